#include "core/strategy/decision_groups.h"

#include "core/analysis/wording/narrative.h"
#include "core/validation/calibration.h"
#include "core/validation/partition.h"

#include <map>

namespace coppice {
namespace {

using Group = DecisionGroups::Group;

/// The newest periods, for as long as each falls well short of the earlier half, if chance cannot explain it.
void markImmature(std::span<Group> periods, bool scoresAreProbabilities) {
    const auto scale = [=](const Group& period) {
        return scoresAreProbabilities ? period.all.predicted : period.all.weight;
    };
    double positives = 0, scales = 0;
    for (const Group& period : periods.first(periods.size() / 2)) {
        positives += period.all.positives;
        scales += scale(period);
    }
    const double level = positives / scales;
    DecisionTally recent;
    double expected = 0;
    std::size_t first = periods.size();
    while (first > periods.size() / 2 && periods[first - 1].all.positives < 0.75 * level * scale(periods[first - 1])) {
        recent += periods[--first].all;
        expected += level * scale(periods[first]);
    }
    const double meanWeight = recent.weight / recent.rows;
    if (expected - recent.positives > 2.33 * std::sqrt(expected * meanWeight))
        for (Group& period : periods.subspan(first))
            period.isImmature = true;
}

} // namespace

double DecisionGroups::lowestToHighest(int decision) const {
    constexpr int fewestRows = 30;
    std::vector<double> shares;
    for (const Group& group : groups)
        if (group.all.rows >= fewestRows && !group.title.isEmpty())
            shares.push_back(group.weights[decision] / group.all.weight);
    return shares.size() < 2 ? undefined : std::ranges::min(shares) / std::ranges::max(shares);
}

DecisionGroups decisionsBy(const Appraisal& appraisal, const QString& column) {
    const Analysis& analysis = *appraisal.analysis;
    const ColumnPtr known = column.isEmpty() ? nullptr : analysis.experiment->table->column(column);
    DecisionGroups made{known ? known->name : QString(), !known || known->type == ColumnType::Date, {}};
    std::map<QString, std::pair<double, Group>> byKey;
    for (const SampleAppraisal& on : appraisal.samples) {
        const Sample& sample = on.sample();
        const ColumnPtr own = known ? sample.columnToGroupBy(known->name) : nullptr;
        if (known && !own)
            continue;
        const Partition partition =
            own ? partitionBy(*own, sample.rows, made.isInTime ? std::optional(Period::Month) : std::nullopt)
                : Partition{{{QString::number(byKey.size()), sampleName(analysis, sample)}},
                            Buffer<int>(sample.rows.size(), 0)};
        std::vector<Group*> groups;
        for (const Partition::Part& part : partition.parts) {
            const double order = part.key.isEmpty()       ? HUGE_VAL
                                 : std::isnan(part.start) ? static_cast<double>(byKey.size())
                                                          : part.start;
            const Group empty{
                part.key.isEmpty() ? QString() : part.title, {}, std::vector<double>(appraisal.decisions.size())};
            groups.push_back(&byKey.try_emplace(part.key, order, empty).first->second.second);
        }
        for (std::size_t index = 0; index < sample.rows.size(); ++index) {
            const DecisionTally tally = on.tallyOf(index, on.decisions[index]);
            Group& group = *groups[partition.partOf[index]];
            group.all += tally;
            group.weights[on.decisions[index]] += tally.weight;
        }
    }
    std::multimap<double, Group> ordered;
    for (const auto& [key, placed] : byKey)
        ordered.insert(placed);
    for (const auto& [order, group] : ordered)
        made.groups.push_back(group);
    if (made.isInTime && !analysis.experiment->target->isRegression())
        markImmature(std::span(made.groups).first(made.groups.size() - byKey.count(QString())),
                     givesProbabilities(*analysis.experiment, analysis.current()));
    return made;
}

} // namespace coppice
