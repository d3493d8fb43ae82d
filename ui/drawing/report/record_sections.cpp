#include "core/analysis/wording/narrative.h"
#include "core/formats/grids/audit_grids.h"
#include "core/formats/grids/description.h"
#include "core/formats/grids/figure_grids.h"
#include "core/formats/text/command_line.h"
#include "core/recipe/preparation.h"
#include "ui/drawing/report/sections.h"

namespace coppice {

void writeHandEdits(Reporter& to) {
    const Tree& tree = *to.tree->tree();
    to.report.addHeading(tr("Hand edits"));
    if (!to.tree->keptFrom.isEmpty())
        to.report.addParagraph(tr("The tree's conditions were kept from %1.").arg(to.tree->keptFrom));
    if (!tree.edits.empty())
        to.report.addGrid(handEditGrid(tree), {.isWhole = true});
    else if (tree.hasEdits())
        to.report.addParagraph(tr("The tree was edited by hand in an earlier release, which kept no list of edits."));
    else
        to.report.addParagraph(tr("The tree was not edited by hand."));
}

void writeSources(Reporter& to) {
    const Experiment& experiment = *to.analysis.experiment;
    to.report.addHeading(tr("Source"));
    to.report.addGrid(sourceGrid(to.analysis, !to.report.isWorkbook()), {.isWhole = true});
    if (!sourceOf(experiment.table)->fingerprint)
        to.report.addParagraph(tr("The project was saved without the file's SHA-256. Refresh the table to record it."));
    for (const auto& [theirs, ours] : to.analysis.matches.asKeyValueRange())
        to.report.addParagraph(
            tr("In new tables, the column %1 was matched by hand to %2.").arg(quoted(theirs), quoted(ours)));
    to.report.addHeading(tr("Corrections"));
    if (const Grid corrections = correctionGrid(experiment); corrections.rowCount > 0)
        to.report.addGrid(corrections, {.isWhole = true});
    else
        to.report.addParagraph(experiment.table->isCorrected
                                   ? tr("The table needed no correction.")
                                   : tr("The table was taken as it is, without corrections."));
    to.report.addHeading(tr("Recipe"));
    to.report.addGrid(rowTrailGrid(experiment), {.isWhole = true});
    if (experiment.training && experiment.holdout)
        to.report.addParagraph(tr("Training has %1, and the holdout %2 (%3).")
                                   .arg(rowsText(static_cast<double>(experiment.training->rows.size())),
                                        countText(static_cast<double>(experiment.holdout->rows.size())),
                                        holdoutText(experiment)));
    if (experiment.settings.weights.countsCases())
        to.report.addParagraph(tr("The steps count the table's rows. Every other count is one of cases."));
}

void writeColumnsAndNotes(Reporter& to) {
    const qsizetype mostNotes = to.report.isWorkbook() ? 10'000 : 100;
    const Table& table = *to.analysis.experiment->table;
    to.report.addHeading(tr("Columns"));
    to.report.addParagraph(
        (!recipeOf(table).empty() ? tr("After the recipe, %1 has %2 and %3.") : tr("%1 has %2 and %3."))
            .arg(table.fileName(), rowsText(table.rowCount()), columnsText(table.columnCount())));
    to.report.addGrid(columnGrid(table, summariseColumns(table), to.style()));
    const QStringList notes = allNotes(to.analysis);
    if (!notes.isEmpty())
        to.report.addHeading(tr("Notes"));
    for (const QString& note : notes.mid(0, mostNotes))
        to.report.addParagraph(note);
    if (notes.size() > mostNotes)
        to.report.addParagraph(
            plural("%n more notes are left out here.", "%n more note is left out here.", notes.size() - mostNotes));
}

void writeSettingsAndTerms(Reporter& to) {
    to.report.addHeading(tr("Settings"));
    to.report.addGrid(settingsGrid(to.analysis));
    to.report.addParagraph(tr("This command repeats the analysis, apart from any changes made by hand:"));
    to.report.addCode(commandLineOf(to.analysis));
    to.report.addHeading(tr("Terms"));
    for (const Grid::Heading& heading : modelGrid(to.analysis, *to.analysis.samples.back()).headings)
        if (!heading.explanation.isEmpty())
            to.report.addParagraph(heading.title + ": " + heading.explanation);
}

} // namespace coppice
