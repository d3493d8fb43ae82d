#include "core/analysis/assessment/segments.h"

#include "core/analysis/assessment/amounts.h"

#include <QHash>

#include <algorithm>

namespace coppice {
namespace {

SegmentFigures figuresOf(const AssessmentPtr& assessment, const NodeAmounts* amounts, int id) {
    if (!assessment)
        return {};
    const NodeTallies& nodes = assessment->nodes;
    return {.rows = nodes.count(id),
            .positives = nodes.makeups.empty() ? nodes.gains[id] : nodes.makeups[id].rows[1],
            .weight = nodes.rows[id],
            .gain = nodes.gains[id],
            .amount = amounts ? amounts->totals[id] : undefined,
            .positiveAmount = amounts ? amounts->positiveParts[id] : undefined};
}

} // namespace

SegmentFigures& SegmentFigures::operator+=(const SegmentFigures& other) {
    rows += other.rows;
    positives += other.positives;
    weight += other.weight;
    gain += other.gain;
    amount += other.amount;
    positiveAmount += other.positiveAmount;
    return *this;
}

const Keys<Counted>& countedRows() {
    static const Keys<Counted> all = {{Counted::All, "all", QT_TR_NOOP("All rows")},
                                      {Counted::Training, "training", QT_TR_NOOP("Training")},
                                      {Counted::Holdout, "holdout", QT_TR_NOOP("Holdout")}};
    return all;
}

SegmentFigures SegmentSums::of(Counted rows) const {
    SegmentFigures sum = rows == Counted::Holdout ? holdout : training;
    return rows == Counted::All ? sum += holdout : sum;
}

SegmentSums& SegmentSums::operator+=(const SegmentSums& other) {
    training += other.training;
    holdout += other.holdout;
    return *this;
}

RateInterval Segmentation::intervalOf(const Segment& segment) const {
    const SegmentFigures& own = segment.own.training;
    const double positives = isRegression() ? 0 : own.positives;
    GroupMakeup makeup{{own.rows - positives, positives}, {own.rows - positives, positives}};
    if (!training->nodes.makeups.empty())
        makeup.squaredWeights = training->nodes.makeups[segment.node].squaredWeights;
    return isRegression() ? studentInterval(own.rate(), nodeOf(segment).impurity, own.weight, makeup)
                          : wilsonInterval(own.rate(), own.weight, makeup);
}

std::vector<int> leavesByScore(const Tree& tree, int positive) {
    std::vector<int> leaves;
    for (int id = 0; id < tree.size(); ++id)
        if (tree.nodes[id].isLeaf())
            leaves.push_back(id);
    std::ranges::stable_sort(leaves, std::greater(), [&](int id) { return tree.score(id, positive); });
    return leaves;
}

SegmentationPtr segmentationOf(const ExperimentPtr& experiment, const ModelResult& result) {
    const NodeAmounts* trained = amountsOn(result, Role::Training);
    const NodeAmounts* held = amountsOn(result, Role::Holdout);
    Segmentation all{experiment,
                     result.tree(),
                     result.on(Role::Training),
                     result.on(Role::Holdout),
                     trained ? trained->column : nullptr,
                     {}};
    SegmentSums running;
    for (const int id : leavesByScore(*all.tree, experiment->positive)) {
        const SegmentSums own{figuresOf(all.training, trained, id), figuresOf(all.holdout, held, id)};
        all.segments.push_back({id, all.tree->score(id, experiment->positive), own, running += own});
    }
    return std::make_shared<const Segmentation>(std::move(all));
}

QStringList rankedDecisions(const Tree& tree, int positive) {
    QStringList decisions;
    QHash<QString, ScoreGroup> groups;
    for (int id = 0; id < tree.size(); ++id) {
        const Node& node = tree.nodes[id];
        if (!node.isLeaf() || node.decision.isEmpty())
            continue;
        if (!groups.contains(node.decision))
            decisions << node.decision;
        if (ScoreGroup& group = groups[node.decision]; node.weight > 0) {
            group.rows += node.weight;
            group.score += (tree.score(id, positive) - group.score) * node.weight / group.rows;
        }
    }
    std::ranges::stable_sort(decisions, std::greater(), [&](const QString& name) { return groups.value(name).score; });
    return decisions;
}

std::vector<DecisionSummary> summariseDecisions(const Segmentation& segmentation) {
    std::vector<DecisionSummary> summaries;
    QHash<QString, std::size_t> places;
    QStringList decisions = rankedDecisions(*segmentation.tree, segmentation.experiment->positive);
    decisions << QString();
    for (const QString& decision : std::as_const(decisions)) {
        places.insert(decision, summaries.size());
        summaries.push_back({decision, 0, {}});
    }
    for (const Segment& segment : segmentation.segments) {
        DecisionSummary& summary = summaries[places.value(segmentation.nodeOf(segment).decision)];
        ++summary.segments;
        summary.sums += segment.own;
    }
    if (summaries.back().segments == 0)
        summaries.pop_back();
    return summaries;
}

std::vector<int> bandsOf(const Segmentation& segmentation, std::span<const double> thresholds) {
    std::vector<int> bands;
    bands.reserve(segmentation.segments.size());
    for (const Segment& segment : segmentation.segments)
        bands.push_back(static_cast<int>(
            std::ranges::count_if(thresholds, [&](double threshold) { return segment.score < threshold; })));
    return bands;
}

} // namespace coppice
