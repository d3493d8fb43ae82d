#include "core/workflow/new_data.h"

#include "core/analysis/monitoring/alignment.h"
#include "core/analysis/monitoring/history_of_tables.h"
#include "core/analysis/monitoring/new_table.h"
#include "core/analysis/monitoring/unknown_values.h"
#include "core/analysis/revisions.h"
#include "core/base/text.h"
#include "core/data/summary.h"
#include "core/formats/reading/open_like.h"
#include "core/recipe/preparation.h"
#include "core/workflow/table_order.h"

namespace coppice {

bool NewData::invitesMatching() const {
    return unmatched.spare.size() >= std::max<qsizetype>(1, unmatched.needed.size()) &&
           !(unmatched.needed.isEmpty() && unmatched.optional.isEmpty());
}

QString NewData::refusal() const {
    const QString name = table->fileName();
    return overlap.holdsTrainingRows() ? tr("%1 was not added. %2").arg(name, overlap.note(name)) : QString();
}

NewData openNewData(const QString& path, const ImportOptions& options, const Analysis& analysis,
                    const ColumnMatches& matches, Progress& progress) {
    const TablePtr table = openLike(path, options, analysis, matches, progress);
    return {table, matches, unmatchedColumns(analysis, *table), trainingOverlap(*analysis.experiment, *table)};
}

bool canBeJudged(const NewData& data, const Analysis& analysis) {
    const Experiment& experiment = *analysis.experiment;
    const Features required = analysis.current().model->requiredFeatures();
    const TablePtr ready = preparedLike(*experiment.table, *data.table, Replay::EveryRow, required);
    const ColumnPtr target = counterpartOf(experiment.target->column, *ready, *experiment.table);
    if (target && summarise(*target, 0).distinct > 0)
        return true;
    Notes saidWhenScored;
    alignTable(*ready, *experiment.table, required, saidWhenScored);
    return false;
}

QStringList misfitsOfNewest(const Analysis& analysis) {
    QStringList all;
    const NewTable& newest = *analysis.newTables.back();
    for (const ModelResult& result : analysis.models)
        if (newest.sample && result.on(*newest.sample))
            all << UnknownValues(*result.experiment, *result.model, *newest.table).misfits(newest.rows);
    all.removeDuplicates();
    return all;
}

void requireAddable(const NewData& data, const Analysis& analysis) {
    newTableOf(*data.table, data.table->fileName(), *analysis.experiment, requiredByModels(analysis));
}

AnalysisPtr withNewTables(AnalysisPtr analysis, const std::vector<NewData>& arrivals, Progress& progress) {
    std::vector<TablePtr> tables(arrivals.size());
    std::ranges::transform(arrivals, tables.begin(), &NewData::table);
    for (const int index : chronologicalOrder(tables))
        analysis = withNewData(*analysis, *tables[index], progress, arrivals[index].matches);
    return analysis;
}

} // namespace coppice
