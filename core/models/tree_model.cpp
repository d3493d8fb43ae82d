#include "core/models/tree_model.h"

#include "core/tree/router.h"

namespace coppice {

Predictions TreeModel::predict(const Table& table, Rows rows, int positive, Progress& progress) const {
    const Buffer<std::uint32_t> leaves = leavesOf(*tree_, featuresIn(table), rows);
    progress.check();
    Predictions predictions{std::move(rows), Buffer<double>(leaves.size()),
                            Buffer<Label>(tree_->classCount > 0 ? leaves.size() : 0)};
    for (std::size_t index = 0; index < leaves.size(); ++index)
        predictions.scores[index] = tree_->score(static_cast<int>(leaves[index]), positive);
    for (std::size_t index = 0; index < predictions.labels.size(); ++index)
        predictions.labels[index] = static_cast<Label>(tree_->majority(static_cast<int>(leaves[index])));
    return predictions;
}

std::size_t TreeModel::bytes() const {
    std::size_t sum = tree_->nodes.size() * sizeof(Node) + tree_->counts.size() * sizeof(std::uint32_t) +
                      tree_->weights.size() * sizeof(double) + tree_->features.size() * 2 * sizeof(ColumnPtr);
    for (const Node& node : tree_->nodes)
        sum += node.split.categories.size() * sizeof(CategoryRoute);
    return sum;
}

Features TreeModel::requiredFeatures() const {
    Features used(features().size());
    for (const Node& node : tree_->nodes)
        if (!node.isLeaf())
            used[node.split.feature] = features()[node.split.feature];
    std::erase(used, nullptr);
    return used;
}

} // namespace coppice
