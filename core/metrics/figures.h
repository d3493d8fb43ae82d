#pragma once

#include "core/metrics/ranking.h"

#include <QString>

#include <array>
#include <limits>

namespace coppice {

constexpr double undefined = std::numeric_limits<double>::quiet_NaN();

/// How well a model does on one sample. What does not apply is NaN.
struct Figures {
    /// Counted, whatever they weigh. All other figures are by weight.
    double rows = 0;
    double positives = undefined;
    double positiveShare = undefined;
    double accuracy = undefined;
    double rmse = undefined;
    double rSquared = undefined;

    double accuracyRatio = undefined;
    /// The 95% interval of the accuracy ratio, from DeLong's variance.
    double intervalLow = undefined;
    double intervalHigh = undefined;
    double auc = undefined;
    /// Its standard error, by DeLong.
    double aucError = undefined;
    double areaRatio = undefined;
    double capturedAtHalf = undefined;
    /// The same for a perfect model.
    double perfectAtHalf = undefined;
    double ks = undefined;
    bool belowDiagonal = false;
    /// The model was trained on these rows.
    bool wereLearnedFrom = false;
};

/// The best possible ranking of a sample with so many positives.
Ranking perfectRanking(double rows, double positives);
/// Sets the figures that come from the curve. `binary` gains count positives, which AUC, KS and the interval need.
void measureCurve(const Ranking& ranking, const Ranking& perfect, bool binary, Figures& figures);

/// The placement of a negative, and of a positive, in the segment that ends at corner `end`.
std::array<double, 2> placementsAt(const Ranking& ranking, int end);
/// For each row, the share of the other class that it ranks correctly against: what the paired test compares.
Buffer<double> placements(const Ranking& ranking, std::span<const double> scores, std::span<const double> gains);
/// The two-sided p-value of the paired DeLong test; NaN with fewer than two rows in a class.
double pairedDeLong(std::span<const double> first, std::span<const double> second, std::span<const double> gains,
                    std::span<const double> weights = {});

/// The lowest score of each band in which stability is measured, descending. The last is minus infinity.
std::vector<double> stabilityEdges(const Ranking& expected);
/// The share of the ranking's rows in each of those bands.
std::vector<double> bandShares(const Ranking& ranking, std::span<const double> edges);
/// A band's share of a sample of so many rows.
struct BandShare {
    double share = 0;
    double rows = 0;
};
/// One band's part in the index.
double stabilityTerm(BandShare expected, BandShare actual);
/// The population stability index of `actual` scores, over the deciles of the `expected` ones.
double stabilityIndex(const Ranking& expected, const Ranking& actual);

} // namespace coppice
