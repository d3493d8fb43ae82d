#pragma once

#include "core/metrics/ranking.h"

namespace coppice {

/// What taking the top rows of a ranking achieves. Inside a run of equal scores, counts are averages over its rows.
struct Cutoff {
    double share = 0;
    double rows = 0;
    /// The positives taken, or the target's sum over the rows taken.
    double gain = 0;
    /// As a share of all: the recall.
    double captured = 0;
    double precision = 0;
    double lift = 0;
    /// The lowest score taken.
    double threshold = 0;
    /// Only some of the rows with the threshold's score are taken.
    bool splitsTie = false;
    double falsePositives = 0;
    double falseNegatives = 0;
    double trueNegatives = 0;
};

Cutoff cutoffAt(const Ranking& ranking, double share);
/// The share of the rows that score `lowest` or more.
double shareFrom(const Ranking& ranking, double lowest);

/// The cut-off's threshold with as few digits as take the same rows.
double shortThreshold(const Ranking& ranking, double share);

/// What a positive earns, and what taking any row costs.
struct Stakes {
    double gainPerPositive = 0;
    double costPerRow = 0;

    bool isSet() const { return gainPerPositive > 0; }
    double profit(double rows, double gain) const { return gain * gainPerPositive - rows * costPerRow; }
    bool operator==(const Stakes&) const = default;
};

/// The corner up to which taking the rows earns most; the first of equals.
int mostProfitableCorner(const Ranking& ranking, const Stakes& stakes);
double mostProfitableShare(const Ranking& ranking, const Stakes& stakes);
/// What such a cut-off earns on rows that did not choose it: each of two random halves is cut where the other peaks.
/// `binary` gains count positives.
double profitOnFreshRows(const Ranking& ranking, const Stakes& stakes, bool binary);

/// A tenth of the rows.
struct Decile {
    double rows = 0;
    double gain = 0;
    double lift = 0;
    /// Of this tenth and those above it.
    Cutoff cumulative;
};

std::vector<Decile> decilesOf(const Ranking& ranking);

} // namespace coppice
