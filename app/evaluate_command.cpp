#include "app/command_support.h"
#include "app/commands.h"
#include "app/terminal.h"
#include "app/validation_flags.h"
#include "app/validation_text.h"
#include "core/analysis/wording/narrative.h"
#include "core/formats/in_place/counted_figures.h"
#include "core/formats/text/json.h"
#include "core/recipe/preparation.h"
#include "core/workflow/model_file.h"
#include "core/workflow/new_data.h"

namespace coppice {
namespace {

/// The columns that --by may name: the training table's, and the new table's own.
Table columnsToGroupBy(const Table& training, const Table& read) {
    Table both = training;
    for (const ColumnPtr& column : read.columns)
        if (matchName(training.names(), column->name) < 0)
            both.columns.push_back(column);
    return both;
}

void evaluateInPlace(const Project& project, const Arguments& arguments, Progress& progress) {
    if (!arguments.save.isEmpty() || !arguments.capImage.isEmpty() || !arguments.renames.isEmpty() ||
        !arguments.import.added.empty() || arguments.import.sampleRows > 0)
        throw Error(tr("--in-place gives figures alone, of the table as the query makes it. Leave out --save, "
                       "--cap-image, --rename, --join, --append and --sample."),
                    Error::Kind::Usage);
    const AnalysisPtr analysis = suitedTo(exportOf("counting-sql"), project.analysis);
    const LeafCounts counts = countLeaves(analysis, arguments.table, arguments.import, arguments.by,
                                          arguments.period.value_or(Period::Quarter), progress);
    if (arguments.json) {
        printJson(countedJson(counts));
        return;
    }
    QString text = countedSummary(counts) + '\n';
    for (const auto& [title, grid] : countedGrids(counts))
        text += '\n' + plainText(grid);
    printSummary(arguments, text);
}

} // namespace

void runEvaluate(const Arguments& arguments, Progress& progress) {
    Project project = openTrained(arguments, progress);
    if (arguments.inPlace) {
        evaluateInPlace(project, arguments, progress);
        return;
    }
    requireRows(project, arguments.project);
    const ColumnMatches matches = matchesOf(arguments, *project.analysis);
    const NewData data = openNewData(arguments.table, arguments.import, *project.analysis, matches, progress);
    const TablePtr& table = data.table;
    ValidationChoices& choices = project.presentation.validation;
    choices = choicesOf(arguments, choices, columnsToGroupBy(*project.analysis->experiment->table, *table));
    const Project without = project;
    const AnalysisPtr analysis = project.analysis = withNewTables(project.analysis, {data}, progress);
    const NewTable& fresh = *analysis->newTables.back();
    QStringList notes;
    for (const Note& note : fresh.sample ? notesOn(*analysis, *fresh.sample) : fresh.notes)
        notes << note.text;
    if (fresh.sample)
        requireGroups(arguments, choices, *fresh.sample);
    else if (!arguments.capImage.isEmpty())
        throw Error(tr("%1 has no outcomes, so it has no CAP. Leave out --cap-image.").arg(table->fileName()));
    else if (!arguments.by.isEmpty())
        notes << tr("Groups are compared by their outcomes, so --by does not apply.");
    if (!arguments.save.isEmpty() && !data.refusal().isEmpty())
        notes << data.refusal();
    printNotes(notes);
    if (!arguments.save.isEmpty())
        saveProject(arguments.save, data.refusal().isEmpty() ? project : without, progress);
    saveExport(project, "cap", arguments, arguments.capImage, progress);
    const std::vector<ValidationPtr> validations = validateAll(analysis, choices, progress);
    if (arguments.json)
        printJson(newTableJson(validations, notes, choices));
    else if (fresh.sample)
        printSummary(arguments,
                     resultsText(*analysis, *fresh.sample) + validationText(validations, choices.limits, true));
    else
        printSummary(arguments, validationText(validations, choices.limits, false).trimmed() + '\n');
}

} // namespace coppice
