#pragma once

#include "core/tree/monotone.h"
#include "core/tree/tree.h"

namespace coppice {

/// The splits on a monotone feature across which raising it, all else equal, moves some row's score the wrong way.
/// Only a hand edit can make one.
std::vector<int> trendBreaks(const Tree& tree, const Monotone& monotone);

/// The scores that the leaves of a new branch at node `id` may have without breaking a trend. It has the node's own.
ScoreRange roomAt(const Tree& tree, int id, const Monotone& monotone);

} // namespace coppice
