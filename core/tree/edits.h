#pragma once

#include "core/tree/grow.h"

namespace coppice {

/// Makes the analyst's changes to a tree. Each returns a new tree whose counts are those of the training rows,
/// or throws an Error that says why the change cannot be made.
class TreeEditor {
public:
    TreeEditor(const Tree& tree, const BinnedData& data, std::span<const Row> trainingRows)
        : tree_(tree), data_(data), rows_(trainingRows) {}

    Tree prune(int id) const;
    /// The branches below stay if the feature and the number of branches do. Values that `split` gives no branch
    /// join the largest.
    Tree setSplit(int id, Split split, Progress& progress) const;
    /// Replaces the node with a branch grown by `options`, whose depth limit counts from the node. A guided tree grows
    /// in the guided way.
    Tree grow(int id, const GrowOptions& options, Progress& progress) const;
    Tree rename(int id, const QString& name) const;

private:
    Tree replace(int id, Tree branch) const;
    /// The nodes of `shape`, depth first, with the figures of `rows`.
    Tree recount(std::vector<Node> shape, int firstId, Rows rows, Progress& progress) const;

    const Tree& tree_;
    const BinnedData& data_;
    std::span<const Row> rows_;
};

} // namespace coppice
