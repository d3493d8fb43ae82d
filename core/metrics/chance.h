#pragma once

#include <utility>

namespace coppice {

/// Tests of a rate against a predicted one. The counts need not be whole, so that they can be effective ones.
double jeffreysP(double rows, double positives, double predicted);
/// The chance of so many positives or more.
double binomialP(double rows, double positives, double predicted);
/// The 95% Jeffreys interval of the rate.
std::pair<double, double> jeffreysInterval(double rows, double positives);

/// The chance of a value above this one.
double normalTail(double z);
double chiSquareTail(double statistic, double freedom);
/// The value that is exceeded with this chance.
double chiSquareAbove(double chance, double freedom);
double studentAbove(double chance, double freedom);
/// The logarithms of such chances, which on many rows are themselves too small for a double.
double logChiSquareTail(double statistic, double freedom);
double logFTail(double statistic, double freedom, double errorFreedom);

} // namespace coppice
