#include "core/workflow/adding_tables.h"

#include "core/corrections/corrected_table.h"
#include "core/sources/combining/added_tables.h"
#include "core/workflow/reviewing.h"

namespace coppice {

AdvisedTable withAddedTables(const TablePtr& table, const SetUp& setUp, const AddedTables& added, Progress& progress) {
    const TablePtr source = sourceOf(table);
    // Only the reader can propose these. The other corrections are looked for again, in all rows.
    const QStringList ofTheReader = {boundsKind, thousandsKind, birthYearsKind};
    const auto read = std::make_shared<Table>(*uncorrected(*source));
    std::erase_if(read->corrections, [&](const Correction& each) { return !ofTheReader.contains(each.kind); });
    changeAddedTables(*read, added, progress);

    Recipe recipe = recipeOf(*table);
    const QStringList names = read->names();
    for (const QString& name : source->names())
        if (!names.contains(name))
            std::erase_if(recipe, [&, later = preparedName(*table, name)](const Step& step) {
                return step.column == (step.kind == Step::Kind::Rename ? name : later);
            });
    SetUp choices = setUp;
    choices.study.takenBack << takenBackIn(*source);
    return AdvisedTable(source->isCorrected ? correctedAndPrepared(*read, recipe, choices, Fit::Columns, progress)
                                            : prepared(read, recipe, Fit::Columns, progress));
}

} // namespace coppice
