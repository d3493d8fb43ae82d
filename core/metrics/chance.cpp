#include "core/metrics/chance.h"

#include <boost/math/distributions/students_t.hpp>
#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/gamma.hpp>
#include <cmath>
#include <numbers>

namespace coppice {
namespace {

namespace policies = boost::math::policies;

// Sums in doubles are exact enough and much quicker, and an extreme count gives the nearest answer, not an exception.
constexpr policies::policy<policies::promote_double<false>, policies::domain_error<policies::ignore_error>,
                           policies::overflow_error<policies::ignore_error>,
                           policies::evaluation_error<policies::ignore_error>>
    plainly{};

/// Below this a tail is taken from the first term of its continued fraction, which so far out is good to a few digits.
constexpr double leastTail = 1e-300;

} // namespace

double jeffreysP(double rows, double positives, double predicted) {
    return boost::math::ibeta(positives + 0.5, rows - positives + 0.5, predicted, plainly);
}

double binomialP(double rows, double positives, double predicted) {
    return positives <= 0 ? 1 : boost::math::ibeta(positives, rows - positives + 1, predicted, plainly);
}

std::pair<double, double> jeffreysInterval(double rows, double positives) {
    const auto quantile = [&](double chance) {
        return boost::math::ibeta_inv(positives + 0.5, rows - positives + 0.5, chance, plainly);
    };
    return {positives > 0 ? quantile(0.025) : 0, positives < rows ? quantile(0.975) : 1};
}

double normalTail(double z) {
    return std::erfc(z / std::numbers::sqrt2) / 2;
}

double chiSquareTail(double statistic, double freedom) {
    return std::isinf(statistic) ? 0 : boost::math::gamma_q(freedom / 2, statistic / 2, plainly);
}

double chiSquareAbove(double chance, double freedom) {
    return 2 * boost::math::gamma_q_inv(freedom / 2, chance, plainly);
}

double studentAbove(double chance, double freedom) {
    return -boost::math::quantile(boost::math::students_t(freedom), chance);
}

double logChiSquareTail(double statistic, double freedom) {
    if (const double tail = chiSquareTail(statistic, freedom); tail > leastTail || std::isinf(statistic))
        return std::log(tail);
    const double shape = freedom / 2;
    const double half = statistic / 2;
    return shape * std::log(half) - half - boost::math::lgamma(shape, plainly) - std::log(half + 1 - shape);
}

double logFTail(double statistic, double freedom, double errorFreedom) {
    if (std::isinf(statistic))
        return -HUGE_VAL;
    const double a = errorFreedom / 2;
    const double b = freedom / 2;
    const double odds = statistic * freedom / errorFreedom;
    // Of the two forms, the one whose argument is the further from 1 loses no digits.
    const double tail = odds < 1 ? boost::math::ibetac(b, a, odds / (1 + odds), plainly)
                                 : boost::math::ibeta(a, b, 1 / (1 + odds), plainly);
    if (tail > leastTail)
        return std::log(tail);
    const double logBeta =
        boost::math::lgamma(a, plainly) + boost::math::lgamma(b, plainly) - boost::math::lgamma(a + b, plainly);
    return b * std::log(odds) - (a + b) * std::log1p(odds) - std::log(a) - logBeta -
           std::log1p(-(a + b) / (a + 1) / (1 + odds));
}

} // namespace coppice
