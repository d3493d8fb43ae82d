#pragma once

#include "core/tree/guided/draft.h"
#include "core/tree/guided/transfer_set.h"

namespace coppice::guided {

struct LeafBudget {
    /// The most leaves that the tree may have.
    int most = 0;
    /// It stops short of that where a leaf is not worth reading.
    bool thrifty = false;
    /// How far it then grows on, for the analyst to choose from.
    int offered = 0;
};

struct Found {
    Draft draft;
    /// The size that is chosen. Splits whose turn is later are only offered.
    int leaves = 1;
};

/// Searches for the tree that comes nearest to the transfer set's answers. Begins a stage of `progress`.
Found searchTree(const TransferSet& transfer, const SplitConstraints& limits, const Standing& start,
                 const LeafBudget& sizes, Progress& progress);

} // namespace coppice::guided
