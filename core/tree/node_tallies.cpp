#include "core/tree/node_tallies.h"

namespace coppice {
namespace {

NodeTallies emptyTallies(const Tree& tree) {
    const std::vector<double> zeros(tree.nodes.size());
    return {zeros, zeros, zeros, zeros};
}

/// Fills in node `id` from the class counts of the rows judged. The last count may be of classes unknown to the tree.
void tallyClasses(const Tree& tree, int id, std::span<const std::uint32_t> counts, int positive, NodeTallies& tallies) {
    double squares = 0;
    double agreement = 0;
    for (int label = 0; label < tree.classCount; ++label) {
        const double share = tree.score(id, label);
        squares += share * share;
        agreement += share * counts[label];
    }
    for (const std::uint32_t count : counts)
        tallies.rows[id] += count;
    tallies.gains[id] = counts[positive];
    tallies.correct[id] = counts[tree.majority(id)];
    tallies.losses[id] = tallies.rows[id] * (1 + squares) - 2 * agreement;
}

NodeTallies tallyValues(const Tree& tree, const Target& target, std::span<const Row> rows,
                        std::span<const std::uint32_t> leaves) {
    NodeTallies tallies = emptyTallies(tree);
    std::vector<double> errors(tree.nodes.size());
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const std::uint32_t leaf = leaves[index];
        const double value = target.column->numbers[rows[index]];
        const double error = value - tree.score(static_cast<int>(leaf), 0);
        tallies.rows[leaf] += 1;
        tallies.gains[leaf] += value;
        errors[leaf] += error;
        tallies.losses[leaf] += error * error;
    }
    for (int id = tree.size() - 1; id > 0; --id) {
        const int parent = tree.nodes[id].parent;
        const double shift = tree.score(id, 0) - tree.score(parent, 0);
        tallies.rows[parent] += tallies.rows[id];
        tallies.gains[parent] += tallies.gains[id];
        errors[parent] += errors[id] + shift * tallies.rows[id];
        tallies.losses[parent] += tallies.losses[id] + shift * (2 * errors[id] + shift * tallies.rows[id]);
    }
    return tallies;
}

} // namespace

NodeTallies tallyNodes(const Tree& tree, const Target& target, int positive, std::span<const Row> rows,
                       std::span<const std::uint32_t> leaves) {
    if (target.isRegression())
        return tallyValues(tree, target, rows, leaves);
    const std::size_t width = tree.classCount + 1;
    std::vector<std::uint32_t> counts(tree.nodes.size() * width);
    for (std::size_t index = 0; index < rows.size(); ++index)
        ++counts[leaves[index] * width + target.labels[rows[index]]];
    NodeTallies tallies = emptyTallies(tree);
    for (int id = tree.size() - 1; id >= 0; --id) {
        tallyClasses(tree, id, std::span(counts).subspan(id * width, width), positive, tallies);
        for (std::size_t label = 0; id > 0 && label < width; ++label)
            counts[tree.nodes[id].parent * width + label] += counts[id * width + label];
    }
    return tallies;
}

NodeTallies trainingTallies(const Tree& tree, int positive) {
    NodeTallies tallies = emptyTallies(tree);
    for (int id = 0; id < tree.size(); ++id) {
        if (tree.classCount > 0) {
            tallyClasses(tree, id, tree.countsOf(id), positive, tallies);
            continue;
        }
        const Node& node = tree.nodes[id];
        tallies.rows[id] = static_cast<double>(node.rows);
        tallies.gains[id] = tallies.rows[id] * node.mean;
        const double shift = tree.score(id, 0) - node.mean;
        tallies.losses[id] = tallies.rows[id] * (node.impurity + shift * shift);
    }
    return tallies;
}

bool isUnstable(const Tree& tree, int id, int positive, const NodeTallies& holdout) {
    constexpr double fewestRows = 5;
    constexpr double criticalZ = 2.5758293035489;
    const auto trained = static_cast<double>(tree.nodes[id].rows);
    const double held = holdout.rows[id];
    if (held < fewestRows)
        return false;
    const double difference = holdout.rate(id) - tree.rate(id, positive);
    const double pooled = (tree.rate(id, positive) * trained + holdout.gains[id]) / (trained + held);
    const double spread = 1 / trained + 1 / held;
    if (tree.classCount > 0) // with a continuity correction, since leaves are small
        return std::abs(difference) - spread / 2 > criticalZ * std::sqrt(pooled * (1 - pooled) * spread);
    const double miss = holdout.rate(id) - tree.score(id, positive);
    const double squares = trained * tree.nodes[id].impurity + holdout.losses[id] - held * miss * miss;
    return std::abs(difference) >
           criticalZ * std::sqrt(squares / (trained + held - 2) * spread) + 1e-12 * std::abs(pooled);
}

} // namespace coppice
