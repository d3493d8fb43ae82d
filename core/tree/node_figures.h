#pragma once

#include "core/tree/tree.h"

namespace coppice {

/// A node's rows by class, as TreeBuilder takes them.
struct ClassSums {
    std::vector<std::uint32_t> counts;
    /// Empty without sampling weights.
    std::vector<double> weights;
};

/// Sets the node's figures from its rows.
ClassSums measureNode(Node& node, std::span<const Row> rows, const Target& target, Criterion criterion);

} // namespace coppice
