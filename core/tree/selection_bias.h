#pragma once

#include "core/tree/tree.h"

#include <optional>

namespace coppice {

/// A feature whose many categories win a classic tree's splits by chance: noise alone would give it a good part of all
/// that the tree gains. Of several, the worst. One whose split gains far more than noise would is not counted.
std::optional<int> biasedFeature(const Tree& grown);

} // namespace coppice
