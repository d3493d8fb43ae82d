#pragma once

#include "core/analysis/settings/settings.h"

namespace coppice {

/// Warns of each feature that alone predicts the target almost perfectly, or has a sizeable part that is all one class.
/// Features are screened on a sample of `rows`.
Notes leakageWarnings(const Features& features, const Target& target, std::span<const Row> rows, Progress& progress);

} // namespace coppice
