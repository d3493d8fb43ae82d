#include "core/analysis/assessment/steadiness.h"

#include "core/analysis/assessment/segments.h"
#include "core/analysis/wording/narrative.h"
#include "core/metrics/chance.h"

namespace coppice {
namespace {

constexpr double fewestLeafRows = 5;
constexpr double criticalZ = 2.5758293035489;

/// How many times the variance of the node's rate is that of as many unweighted rows as it weighs.
double designEffect(const Tree& tree, const NodeTallies& judged, int id, double rate) {
    if (judged.makeups.empty())
        return 1;
    if (tree.classCount == 0)
        return judged.makeups[id].squaredWeights[0] / judged.rows[id];
    // A class that the node lacks is taken to weigh as it does in the whole sample.
    const auto typicalWeight = [&](int side) {
        const int node = judged.makeups[id].rows[side] > 0 ? id : 0;
        const double weight = side == 1 ? judged.gains[node] : judged.rows[node] - judged.gains[node];
        return weight > 0 ? judged.makeups[node].squaredWeights[side] / weight : 1;
    };
    return std::lerp(typicalWeight(1), typicalWeight(0), rate);
}

/// Of a number target within the node, over both samples.
double pooledVariance(const Tree& tree, const NodeTallies& judged, int id) {
    const Node& node = tree.nodes[id];
    const double miss = judged.rate(id) - tree.score(id, 0);
    const double squares = node.weight * node.impurity + judged.losses[id] - judged.rows[id] * miss * miss;
    const double weight = node.weight + judged.rows[id];
    return std::max(0.0, squares) / (weight - 2 * weight / (static_cast<double>(node.rows) + judged.count(id)));
}

/// The move of all rows together, which takes a leaf's training rate to the rate that is expected of it: a factor on
/// the odds, a factor on means that are all positive, or else a step.
class OverallMove {
public:
    OverallMove(const Tree& tree, int positive, const NodeTallies& judged, std::span<const int> leaves)
        : isRate_(tree.classCount > 0) {
        const auto expectedGain = [&] {
            double sum = 0;
            for (const int id : leaves)
                sum += judged.rows[id] * (*this)(tree.rate(id, positive));
            return sum;
        };
        if (isRate_) {
            constexpr int halvings = 32;
            double stride = 2;
            for (int round = 0; round < halvings; ++round, stride /= 2)
                factor_ *= std::exp(expectedGain() < judged.gains[0] ? stride : -stride);
        } else if (expectedGain() > 0 && judged.gains[0] > 0 &&
                   std::ranges::all_of(leaves, [&](int id) { return tree.nodes[id].mean >= 0; })) {
            factor_ = judged.gains[0] / expectedGain();
        } else {
            step_ = (judged.gains[0] - expectedGain()) / judged.rows[0];
        }
    }

    double operator()(double rate) const {
        return isRate_ ? factor_ * rate / (1 - rate + factor_ * rate) : factor_ * rate + step_;
    }

private:
    bool isRate_;
    double factor_ = 1;
    double step_ = 0;
};

/// Whether the leaf's rate differs from `expected` beyond chance.
bool differsFrom(double expected, const Tree& tree, const NodeTallies& judged, int id) {
    const double trained = tree.nodes[id].weight;
    const double difference = std::abs(judged.rate(id) - expected);
    const double pooled = (expected * trained + judged.gains[id]) / (trained + judged.rows[id]);
    const double spread = (1 / trained + 1 / judged.rows[id]) * designEffect(tree, judged, id, pooled);
    if (tree.classCount > 0) // with a continuity correction, since leaves are small
        return difference - spread / 2 > criticalZ * std::sqrt(pooled * (1 - pooled) * spread);
    return difference > criticalZ * std::sqrt(pooledVariance(tree, judged, id) * spread) + 1e-12 * std::abs(pooled);
}

/// The judged rows of some leaves together.
struct JudgedPart {
    double rows = 0;
    double weight = 0;
    double gain = 0;
    /// Of `gain`.
    double variance = 0;

    void add(const Tree& tree, const NodeTallies& judged, int id) {
        if (judged.rows[id] <= 0)
            return;
        const double count = judged.count(id);
        // With two rows more of each class, or a leaf of one class would seem certain.
        const double rate = (judged.rate(id) * count + 2) / (count + 4);
        rows += count;
        weight += judged.rows[id];
        gain += judged.gains[id];
        variance += judged.rows[id] * designEffect(tree, judged, id, rate) *
                    (tree.classCount > 0 ? rate * (1 - rate) : pooledVariance(tree, judged, id));
    }
    double rate() const { return gain / weight; }
    double error() const { return std::sqrt(variance) / weight; }
    /// In standard errors.
    double leadOver(const JudgedPart& other) const {
        return (rate() - other.rate()) / std::hypot(error(), other.error());
    }
};

} // namespace

std::vector<LeafDoubt> leafDoubts(const Tree& tree, int positive, const NodeTallies& judged) {
    const std::vector<int> leaves = leavesByScore(tree, positive);
    const OverallMove move(tree, positive, judged, leaves);
    std::vector<LeafDoubt> doubts(tree.nodes.size());
    // Each leaf is set against the one that is most surely low of those that score higher.
    int lowestId = -1;
    JudgedPart lowest;
    const auto ceilingOf = [](const JudgedPart& part) { return part.rate() + 2 * part.error(); };
    for (const int id : leaves) {
        if (judged.count(id) < fewestLeafRows)
            continue;
        // A leaf that has stayed where it was has not drifted, however far others have moved the whole.
        const double trained = tree.rate(id, positive);
        doubts[id].hasDrifted = differsFrom(trained, tree, judged, id) && differsFrom(move(trained), tree, judged, id);
        JudgedPart own;
        own.add(tree, judged, id);
        if (lowestId >= 0 && tree.score(lowestId, positive) > tree.score(id, positive) &&
            own.leadOver(lowest) > criticalZ) {
            doubts[id].reversedWith = lowestId;
            doubts[lowestId].reversedWith = id;
        }
        if (lowestId < 0 || ceilingOf(own) < ceilingOf(lowest)) {
            lowestId = id;
            lowest = own;
        }
    }
    return doubts;
}

std::vector<DecisionReversal> reversedDecisions(const Tree& tree, const QStringList& ranked, const NodeTallies& judged,
                                                int leastRows) {
    QHash<QString, JudgedPart> parts;
    for (int id = 0; id < tree.size(); ++id)
        if (tree.nodes[id].isLeaf() && !tree.nodes[id].decision.isEmpty())
            parts[tree.nodes[id].decision].add(tree, judged, id);
    QStringList large = ranked;
    large.removeIf([&](const QString& decision) { return parts.value(decision).rows < std::max(1, leastRows); });
    std::vector<DecisionReversal> reversals;
    for (qsizetype place = 1; place < large.size(); ++place) {
        const JudgedPart higher = parts.value(large[place - 1]);
        const JudgedPart lower = parts.value(large[place]);
        if (lower.rate() > higher.rate())
            reversals.push_back(
                {large[place - 1], large[place], higher.rate(), lower.rate(), normalTail(lower.leadOver(higher))});
    }
    return reversals;
}

QString reversalSentence(const Experiment& experiment, const DecisionReversal& reversal, const QString& place,
                         const Style& style) {
    return (experiment.target->isRegression()
                ? tr("Two decisions are in the wrong order in %1: the mean of %2 is %3 for %4, but %5 for %6.")
                : tr("Two decisions are in the wrong order in %1: the rate of %2 is %3 for %4, but %5 for %6."))
        .arg(place, style.outcomeText(experiment), rateText(experiment, reversal.higherRate), quoted(reversal.higher),
             rateText(experiment, reversal.lowerRate), quoted(reversal.lower));
}

} // namespace coppice
