#pragma once

#include "core/tree/coded/cut.h"
#include "core/tree/monotone.h"
#include "core/tree/tree.h"

namespace coppice::guided {

/// A branch of a guided tree while it is searched for. Drafts are small and shallow, so work on them recurses.
struct Draft {
    /// How well it would stand for its rows' answers if it were a leaf.
    double worth = 0;
    coded::Cut cut;
    /// What the cut pays for the number of others that it was chosen from.
    double price = 0;
    /// Its split is the one that takes the whole tree to this many leaves.
    int turn = 0;
    /// None, or left and right.
    std::vector<Draft> children;

    bool isLeaf() const { return children.empty(); }
    int leaves() const { return isLeaf() ? 1 : children[0].leaves() + children[1].leaves(); }
    /// Of its leaves, less its cuts' prices.
    double totalWorth() const { return isLeaf() ? worth : children[0].totalWorth() + children[1].totalWorth() - price; }

    /// Takes out the splits that gain least, one at a time from the bottom, until it has at most so many leaves.
    void pruneTo(int most);
    /// Takes out every branch that gains less than `least` for each leaf that it adds.
    void pruneBelow(double least);
    /// Sets the splits' turns, so that they come in the reverse of the order in which pruneTo() takes them out.
    void setTurns();
};

/// Where in the tree a branch stands.
struct Standing {
    int depth = 0;
    Lineage lineage;
    ScoreRange range;
};

/// What every split must keep to.
struct SplitConstraints {
    /// Real rows.
    double leastRows = 1;
    int depth = 0;
    double smoothing = 0;
    Monotone monotone;
    /// As in Tree. The search does not know the spread of real rows, so only the planting honours it.
    bool boundsScores = false;
};

} // namespace coppice::guided
