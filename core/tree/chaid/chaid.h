#pragma once

#include "core/tree/grow.h"

namespace coppice {

/// Kass's CHAID, as docs/methods.md defines it. Its results are the same on any number of threads.
class Chaid {
public:
    /// Cuts the numbers into bands, once for all nodes. `target` must outlive it.
    Chaid(Features features, const Target& target, std::span<const Row> trainingRows, Progress& progress);

    /// Advances `progress` by one for each row.
    Tree grow(std::span<const Row> rows, const GrowOptions& options, Progress& progress) const;
    /// The grouping of each feature that has one, significant or not, the lowest adjusted p-value first.
    std::vector<Candidate> candidates(std::span<const Row> rows, const GrowOptions& options, Progress& progress) const;
    /// Tests every split of a branch anew, whoever made it. `rows` are those of its top.
    void retest(Tree& branch, std::span<const Row> rows, Progress& progress) const;

private:
    /// As candidates(), but the splits have yet to be shown their rows.
    std::vector<Split> splitsOf(std::span<const Row> rows, const GrowOptions& options, Progress& progress) const;

    Features features_;
    const Target& target_;
    /// By feature.
    std::vector<std::vector<double>> edges_;
};

} // namespace coppice
