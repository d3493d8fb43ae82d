#pragma once

#include "core/base/progress.h"
#include "core/models/scorecard/binning.h"

namespace coppice {

/// A characteristic's weight of evidence in each row of some outcomes.
struct EvidenceColumn {
    EvidenceColumn() = default;
    EvidenceColumn(const Binning& binning, const BinnedColumns& columns, std::span<const Row> rows);

    double at(std::size_t index) const { return evidence[bins[index]]; }

    Buffer<std::uint8_t> bins;
    std::vector<double> evidence;
};

/// The log odds of the good class: a constant, and a coefficient for each input.
struct LogisticFit {
    double constant = 0;
    std::vector<double> coefficients;
};

using EvidenceColumns = std::vector<const EvidenceColumn*>;

/// Logistic regression in which no coefficient is negative: an input whose sign would be reversed gets 0.
LogisticFit fitWithRightSigns(const EvidenceColumns& inputs, const Outcomes& outcomes, Progress& progress);

/// For each candidate, the chi-square of the score test for adding it to a fit of `inputs`. It is negative if the
/// candidate's coefficient would be.
std::vector<double> scoreTests(const EvidenceColumns& candidates, const EvidenceColumns& inputs, const LogisticFit& fit,
                               const Outcomes& outcomes, Progress& progress);

/// Pearson's, over the rows; 0 if either is constant.
double correlation(const EvidenceColumn& first, const EvidenceColumn& second);

} // namespace coppice
