#pragma once

#include "core/analysis/analysis.h"

namespace coppice {

/// Finds a node of the tree that the analyst saw, in whatever the steps before theirs have made of that tree.
class NodeAddress {
public:
    NodeAddress(const Analysis& seen, int node);

    /// Throws if the tree was trained anew, or no longer has the node.
    int in(const Analysis& analysis) const;

private:
    struct Turn {
        int feature;
        int branches;
        int branch;
    };

    std::weak_ptr<const PruningPath> grown_;
    std::vector<Turn> turns_;
};

} // namespace coppice
