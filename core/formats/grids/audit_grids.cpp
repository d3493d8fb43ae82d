#include "core/formats/grids/audit_grids.h"

#include "core/analysis/study/study_corrections.h"
#include "core/corrections/kinds.h"
#include "core/recipe/preparation.h"
#include "core/tree/hand_edit_text.h"

namespace coppice {
namespace {

Grid::Cell tallyCell(std::int64_t count) {
    return {countText(static_cast<double>(count)), static_cast<double>(count)};
}

QString fileAndSheet(const Table& table) {
    return table.sheet.isEmpty() ? table.fileName() : tr("%1, sheet %2").arg(table.fileName(), quoted(table.sheet));
}

} // namespace

Grid sourceGrid(const Analysis& analysis, bool isNarrow) {
    std::vector<std::vector<Grid::Cell>> rows;
    const auto add = [&](const QString& use, const QString& name, const std::optional<Fingerprint>& print) {
        const QString hash = print ? print->sha256 : tr("Not recorded");
        rows.push_back({{use},
                        {isNarrow ? name + '\n' + hash : name},
                        print ? tallyCell(print->bytes) : Grid::Cell{fixedText(undefined)}});
        if (!isNarrow)
            rows.back().push_back({hash});
    };
    const Experiment& experiment = *analysis.experiment;
    const Table& source = *sourceOf(experiment.table);
    add(tr("Table"), fileAndSheet(source), source.fingerprint);
    if (const SamplePtr& holdout = experiment.holdout; holdout && holdout->table != experiment.table)
        add(tr("Holdout"), fileAndSheet(*holdout->table), holdout->table->fingerprint);
    for (const NewTablePtr& table : analysis.newTables)
        add(tr("New table"), table->name, table->table ? table->table->fingerprint : std::nullopt);
    std::vector<Grid::Heading> headings = {
        {tr("Used as"), {}, true}, {isNarrow ? tr("File, and its SHA-256") : tr("File"), {}, true}, {tr("Bytes")}};
    if (!isNarrow)
        headings.push_back({tr("SHA-256"), {}, true});
    return Grid::of(std::move(headings), std::move(rows));
}

Grid rowTrailGrid(const Experiment& experiment) {
    const Table& table = *experiment.table;
    std::int64_t left = sourceOf(experiment.table)->rowCount();
    std::vector<std::vector<Grid::Cell>> rows = {{{tr("Read")}, {fileAndSheet(table)}, {}, tallyCell(left)}};
    const auto add = [&](const QString& step, const QString& text, std::int64_t lost) {
        left -= lost;
        rows.push_back({{step}, {text}, tallyCell(lost), tallyCell(left)});
    };
    for (const Correction& correction : madeAmong(correctionsOf(table)))
        if (!correction.rows.empty())
            add(tr("Totals"), correction.text, std::ssize(correction.rows));
    const Recipe& recipe = recipeOf(table);
    for (std::size_t index = 0; index < recipe.size(); ++index) {
        const Step& step = recipe[index];
        add(tr(kindOf(step).title), stepText(step),
            step.kind == Step::Kind::Filter ? left - table.preparation->outcomes[index].rowsLeft : 0);
    }
    const Target& target = *experiment.target;
    const std::int64_t unknown =
        std::ranges::count_if(allRows(table.rowCount()), [&](Row row) { return !target.isKnown(row); });
    add(tr("Target"), tr("%1 must not be missing").arg(target.column->name), unknown);
    if (const ColumnPtr weights = experiment.weightColumn())
        add(tr("Weights"), tr("%1 must be above 0").arg(weights->name), experiment.dropped - unknown);
    return Grid::of({{tr("Step"), {}, true}, {tr("What it does"), {}, true}, {tr("Rows lost")}, {tr("Rows left")}},
                    std::move(rows));
}

Grid correctionGrid(const Experiment& experiment) {
    std::vector<std::vector<Grid::Cell>> rows;
    for (const Correction& correction : correctionsOf(experiment)) {
        const QString state =
            isQuestion(correction)           ? (correction.isOn ? tr("Open question") : tr("Confirmed by the analyst"))
            : kindOf(correction).setsAside() ? (correction.isOn ? tr("Set aside") : tr("Kept as a feature"))
            : correction.isOn                ? tr("Made")
                                             : tr("Taken back");
        rows.push_back({{state}, {correction.text}, {correction.evidence.join(' ')}});
    }
    return Grid::of({{tr("State"), {}, true}, {tr("What was found"), {}, true}, {tr("Evidence"), {}, true}},
                    std::move(rows));
}

Grid handEditGrid(const Tree& tree) {
    std::vector<std::vector<Grid::Cell>> rows;
    rows.reserve(tree.edits.size());
    for (const HandEdit& edit : tree.edits)
        rows.push_back({tallyCell(std::ssize(rows) + 1),
                        {handEditKinds().title(edit.kind)},
                        {handEditText(edit)},
                        tallyCell(edit.leavesAfter)});
    return Grid::of({{tr("Edit")}, {tr("Kind"), {}, true}, {tr("What was done"), {}, true}, {tr("Leaves")}},
                    std::move(rows));
}

} // namespace coppice
