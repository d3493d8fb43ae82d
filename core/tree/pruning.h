#pragma once

#include "core/tree/grow.h"

namespace coppice {

struct PruningStep {
    /// The price of a leaf, in impurity, from which this subtree is the best.
    double alpha = 0;
    int leaves = 0;
    /// The mean cross-validated Brier score or squared error; NaN if it was not measured. Misclassification
    /// would prune to a bare root wherever positives are rare.
    double cvLoss = missingNumber;
    /// The mean cross-validated accuracy ratio, for two classes and while the tree is small; otherwise NaN.
    double cvRatio = missingNumber;
};

/// Nested subtrees from the grown tree (step 0) to its root. The constructor makes the cost-complexity sequence.
struct PruningPath {
    PruningPath() = default;
    explicit PruningPath(TreePtr grownTree);

    TreePtr grown;
    std::vector<PruningStep> steps;
    /// For each node, the first step at which it is a leaf or gone.
    std::vector<int> leafFrom;
    /// The step that a guided tree chose for itself.
    int guidedStep = 0;

    /// Of classic CART: the step that training took for its ranking, if that is not the one of least loss.
    std::optional<int> rankingStep;

    TreePtr treeAt(int step) const;
    /// The step of least cross-validated loss among those with at most `maxLeaves`; the smallest of equals.
    int bestStep(int maxLeaves) const;
    /// bestStep(), unless another ranks clearly better. The loss hardly tells trees apart when one class is rare, and
    /// then favours the bare root. `noise` is the standard error of an accuracy ratio.
    int bestRankingStep(int maxLeaves, double noise) const;
};

/// Sets each step's cvLoss and cvRatio. `folds` holds the fold, below `foldCount`, of each of `rows`.
/// Advances `progress` by one for each row that a fold's tree learns from.
void crossValidate(PruningPath& path, const BinnedData& data, std::span<const Row> rows,
                   std::span<const std::uint8_t> folds, int foldCount, const GrowOptions& options, Progress& progress);

} // namespace coppice
