#pragma once

#include "core/tree/grow.h"

#include <optional>

namespace coppice {

constexpr int mostOfferedBands = 4;
/// Up to so many distinct values, every choice of thresholds is weighed. Beyond, the search narrows in from a grid.
constexpr int exactBandValues = 500;

/// The splits of `rows` on the feature of `like` with the least impurity, in two, three and four bands; nothing where
/// the rows allow none. Categories are cut in the order of their rates; with many classes in that of each class, and
/// never worse than the groups of `like`. Missing values keep a branch of their own if
/// they have one in `like`, and otherwise join the band that suits them best. Each band has at least `options.minLeaf`
/// rows.
std::vector<std::optional<Candidate>> bestBands(const Column& column, std::span<const Row> rows, const Target& target,
                                                int positive, const Split& like, const GrowOptions& options,
                                                Progress& progress);

} // namespace coppice
