#include "core/validation/groups.h"

#include "core/base/parallel.h"
#include "core/data/summary.h"
#include "core/tree/column_facts.h"
#include "core/validation/partition.h"
#include "core/validation/scored_rows.h"

#include <algorithm>

namespace coppice {
namespace {

void measureGroup(const Sample& sample, Rows rows, std::span<const double> scores, RankedGroup& group) {
    const Sample own(sample.role, sample.table, sample.target, std::move(rows), sample.positive);
    const bool binary = !own.target->isRegression();
    group.figures.rows = static_cast<double>(own.rows.size());
    group.figures.positives = own.positives;
    group.figures.positiveShare = binary ? own.totalGain / own.totalWeight : undefined;
    if (!own.perfect)
        return;
    group.ranking = std::make_shared<Ranking>(own.ranked(scores));
    measureCurve(*group.ranking, *own.perfect, binary, group.figures);
}

} // namespace

QStringList groupingColumns(const Experiment& experiment) {
    constexpr int mostNumbers = 50; // a number with more is a measurement
    QStringList names;
    for (const ColumnPtr& column : experiment.table->columns) {
        if (column == experiment.target->column)
            continue;
        if (column->type == ColumnType::Date ||
            (column->hasLabels() ? column->categories.size() <= mostGroups
                                 : std::ssize(distinctNumbers(*column, mostNumbers)) <= mostNumbers))
            names << column->name;
    }
    return names;
}

Groups groupsOf(const ModelResult& result, const Assessment& assessment, const QString& column, Period period,
                Progress& progress) {
    const Sample& sample = *assessment.sample;
    const ColumnPtr by = sample.columnToGroupBy(column);
    if (!by)
        return {column, false, {}};
    const Predictions scored = scoredRows(*result.model, assessment, progress);
    const Partition partition = partitionBy(*by, scored.rows, period);
    std::vector<Rows> rows(partition.parts.size());
    std::vector<std::vector<double>> scores(rows.size());
    for (std::size_t index = 0; index < scored.rows.size(); ++index) {
        rows[partition.partOf[index]].push_back(scored.rows[index]);
        scores[partition.partOf[index]].push_back(scored.scores[index]);
    }
    Groups groups{by->name, by->type == ColumnType::Date, std::vector<RankedGroup>(rows.size())};
    progress.begin(tr("Measuring groups"), std::ssize(rows));
    parallelFor(std::ssize(rows), [&](std::int64_t index) {
        const Partition::Part& part = partition.parts[index];
        RankedGroup& group = groups.groups[index] = {part.key, part.title, {}, {}, part.start};
        measureGroup(sample, std::move(rows[index]), scores[index], group);
        progress.advance();
    });
    if (by->isCategory() && !readsAsSteps(*by))
        std::ranges::stable_sort(groups.groups, std::greater(),
                                 [](const RankedGroup& group) { return group.key.isEmpty() ? 0 : group.figures.rows; });
    return groups;
}

} // namespace coppice
