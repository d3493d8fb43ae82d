#pragma once

#include "core/tree/pruning.h"

#include <map>

namespace coppice {

/// The trees that the Leaves slider moves between, with what it must remember of the nodes that it hides.
/// Until a split is edited they are those of training. From then on they have the edits in them.
struct PruningState {
    struct Label {
        QString name;
        QString decision;
    };

    /// `tree` is the path's subtree at `at`, with the same splits.
    static PruningState of(const Tree& tree, std::shared_ptr<const PruningPath> sequence, int at);

    std::shared_ptr<const PruningPath> path;
    /// The step of the tree that is shown.
    int step = 0;
    /// Of each node of the path's largest tree. Those that were never shown have numbers from Tree::nextNumber on.
    std::vector<int> numbers = {};
    /// Of hidden nodes, by number. One that has none takes its parent's decision.
    std::map<int, Label> labels = {};

    /// Moves to another step from `shown`, and returns the tree there.
    Tree moveTo(int wanted, Tree shown);
    /// Takes in a change of decisions, which then also hold for the nodes hidden under those leaves.
    void relabel(const Tree& before, const Tree& after);
    /// Takes in an edit of the branch at `id`. Smaller trees are then prunings of `after`, and larger ones go on as
    /// before at its other leaves.
    void reshape(const Tree& before, const TreePtr& after, int id);
    /// Takes in another list of features, and returns `shown` with them. `places` has each old feature's new position,
    /// or -1 for one that `shown` does not use, whose hidden splits go.
    Tree translate(Tree shown, const Features& features, std::span<const int> places);
    /// By feature, whether the tree that is shown splits on it, or the way to a hidden edit, name or decision does.
    std::vector<bool> featuresInUse() const;
};

} // namespace coppice
