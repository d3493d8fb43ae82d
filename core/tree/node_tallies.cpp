#include "core/tree/node_tallies.h"

namespace coppice {
namespace {

NodeTallies emptyTallies(const Tree& tree) {
    const std::vector<double> zeros(tree.nodes.size());
    return {zeros, zeros, zeros, zeros};
}

/// Fills in node `id` from the class weights of the rows judged. The last may be of classes unknown to the tree.
template <class Amount>
void tallyClasses(const Tree& tree, int id, std::span<const Amount> counts, int positive, NodeTallies& tallies) {
    double squares = 0;
    double agreement = 0;
    for (int label = 0; label < tree.classCount; ++label) {
        const double share = tree.score(id, label);
        squares += share * share;
        agreement += share * counts[label];
    }
    for (const Amount count : counts)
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
        const double weight = target.weight(rows[index]);
        tallies.rows[leaf] += weight;
        tallies.gains[leaf] += weight * value;
        errors[leaf] += weight * error;
        tallies.losses[leaf] += weight * error * error;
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

/// `Amount` is whole for rows without weights, which halves the memory that many classes take.
template <class Amount>
NodeTallies tallyLabels(const Tree& tree, const Target& target, int positive, std::span<const Row> rows,
                        std::span<const std::uint32_t> leaves) {
    const std::size_t width = tree.classCount + 1;
    std::vector<Amount> counts(tree.nodes.size() * width);
    for (std::size_t index = 0; index < rows.size(); ++index)
        counts[leaves[index] * width + target.labels[rows[index]]] += static_cast<Amount>(target.weight(rows[index]));
    NodeTallies tallies = emptyTallies(tree);
    for (int id = tree.size() - 1; id >= 0; --id) {
        tallyClasses<Amount>(tree, id, std::span(counts).subspan(id * width, width), positive, tallies);
        for (std::size_t label = 0; id > 0 && label < width; ++label)
            counts[tree.nodes[id].parent * width + label] += counts[id * width + label];
    }
    return tallies;
}

std::vector<NodeTallies::Makeup> makeupsOf(const Tree& tree, const Target& target, int positive,
                                           std::span<const Row> rows, std::span<const std::uint32_t> leaves) {
    std::vector<NodeTallies::Makeup> makeups(tree.nodes.size());
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const Row row = rows[index];
        const auto side = static_cast<std::size_t>(!target.isRegression() && target.labels[row] == positive);
        makeups[leaves[index]].rows[side] += 1;
        makeups[leaves[index]].squaredWeights[side] += target.weights[row] * target.weights[row];
    }
    for (int id = tree.size() - 1; id > 0; --id) {
        for (const int side : {0, 1}) {
            makeups[tree.nodes[id].parent].rows[side] += makeups[id].rows[side];
            makeups[tree.nodes[id].parent].squaredWeights[side] += makeups[id].squaredWeights[side];
        }
    }
    return makeups;
}

} // namespace

NodeTallies tallyNodes(const Tree& tree, const Target& target, int positive, std::span<const Row> rows,
                       std::span<const std::uint32_t> leaves) {
    NodeTallies tallies = target.isRegression() ? tallyValues(tree, target, rows, leaves)
                          : target.isWeighted() ? tallyLabels<double>(tree, target, positive, rows, leaves)
                                                : tallyLabels<std::uint32_t>(tree, target, positive, rows, leaves);
    if (target.isWeighted())
        tallies.makeups = makeupsOf(tree, target, positive, rows, leaves);
    return tallies;
}

NodeTallies trainingTallies(const Tree& tree, int positive) {
    NodeTallies tallies = emptyTallies(tree);
    for (int id = 0; id < tree.size(); ++id) {
        if (tree.classCount > 0) {
            tree.weights.empty() ? tallyClasses(tree, id, tree.countsOf(id), positive, tallies)
                                 : tallyClasses(tree, id, tree.weightsOf(id), positive, tallies);
            continue;
        }
        const Node& node = tree.nodes[id];
        tallies.rows[id] = node.weight;
        tallies.gains[id] = tallies.rows[id] * node.mean;
        const double shift = tree.score(id, 0) - node.mean;
        tallies.losses[id] = tallies.rows[id] * (node.impurity + shift * shift);
    }
    return tallies;
}

} // namespace coppice
