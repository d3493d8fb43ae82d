#pragma once

#include <span>
#include <vector>

namespace coppice {

/// Places a tree's nodes, given depth first by their parents' positions (-1 for the root). Returns each node's
/// position across, from 0, in card widths: nodes of one depth are at least 1 apart, a parent is centred over its
/// children, and branches are packed as closely as their outlines allow.
std::vector<double> tidyPositions(std::span<const int> parents);

} // namespace coppice
