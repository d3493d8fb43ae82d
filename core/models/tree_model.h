#pragma once

#include "core/models/model.h"
#include "core/tree/pruning.h"

namespace coppice {

/// A decision tree, with the pruning sequence that it was taken from.
class TreeModel : public Model {
public:
    /// `tree` is the path's subtree at `step`, or what the analyst made of that.
    TreeModel(TreePtr tree, std::shared_ptr<const PruningPath> path, int step)
        : Model(tree->features), tree_(std::move(tree)), path_(std::move(path)), step_(step) {}

    Predictions predict(const Table& table, Rows rows, int positive, Progress& progress) const override;
    std::vector<double> importance() const override { return tree_->importance(); }
    Features requiredFeatures() const override;
    bool scoresEveryClass() const override { return true; }
    std::size_t bytes() const override;

    const TreePtr& tree() const { return tree_; }
    const std::shared_ptr<const PruningPath>& path() const { return path_; }
    int step() const { return step_; }

private:
    TreePtr tree_;
    std::shared_ptr<const PruningPath> path_;
    int step_;
};

} // namespace coppice
