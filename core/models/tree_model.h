#pragma once

#include "core/models/model.h"
#include "core/tree/pruning_state.h"

#include <optional>

namespace coppice {

/// A decision tree, with the pruning sequence that it was taken from.
class TreeModel : public Model {
public:
    /// `tree` is the path's subtree at `step`, or with `sizes`, what the analyst made of that.
    TreeModel(TreePtr tree, std::shared_ptr<const PruningPath> path, int step, std::optional<PruningState> sizes = {})
        : Model(tree->features), tree_(std::move(tree)), path_(std::move(path)), step_(step), sizes_(std::move(sizes)) {
    }

    Predictions predict(const Table& table, Rows rows, int positive, Progress& progress) const override;
    std::vector<double> importance() const override { return tree_->importance(); }
    Features requiredFeatures() const override;
    bool scoresEveryClass() const override { return true; }
    std::size_t bytes() const override;

    const TreePtr& tree() const { return tree_; }
    /// As it was trained.
    const std::shared_ptr<const PruningPath>& path() const { return path_; }
    /// Once a split is edited, it stays the step at which that was done.
    int step() const { return step_; }
    /// What the Leaves slider walks, and where it stands.
    const PruningPath& sliderPath() const { return sizes_ ? *sizes_->path : *path_; }
    int sliderStep() const { return sizes_ ? sizes_->step : step_; }
    PruningState sizes() const { return sizes_ ? *sizes_ : PruningState::of(*tree_, path_, step_); }
    /// The analyst has edited or labelled the tree, or moved the slider.
    bool isHandled() const { return sizes_.has_value(); }
    /// Training again would lose edits, names or decisions, even if the slider hides them.
    bool hasHandwork() const;

private:
    TreePtr tree_;
    std::shared_ptr<const PruningPath> path_;
    int step_;
    std::optional<PruningState> sizes_;
};

} // namespace coppice
