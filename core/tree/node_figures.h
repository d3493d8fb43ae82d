#pragma once

#include "core/tree/tree.h"

namespace coppice {

/// Sets the node's figures from its rows, and returns its class counts.
std::vector<std::uint32_t> measureNode(Node& node, std::span<const Row> rows, const Target& target,
                                       Criterion criterion);

} // namespace coppice
