#include "core/tree/weights.h"

#include "core/base/sums.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace coppice {
namespace {

/// For each of `rows`, the squared distance of its outcome from the weighted mean of all.
std::vector<double> squaredDeviations(const Target& target, std::span<const Row> rows) {
    const double total = target.weightOf(rows);
    std::vector<double> means(std::max(1, target.classCount()));
    for (const Row row : rows) {
        if (target.isRegression())
            means[0] += target.weights[row] / total * target.column->numbers[row];
        else
            means[target.labels[row]] += target.weights[row] / total;
    }
    double squares = 0;
    for (const double mean : means)
        squares += mean * mean;
    std::vector<double> deviations;
    deviations.reserve(rows.size());
    for (const Row row : rows)
        deviations.push_back(target.isRegression() ? std::pow(target.column->numbers[row] - means[0], 2)
                                                   : std::max(0.0, 1 - 2 * means[target.labels[row]] + squares));
    return deviations;
}

} // namespace

void setWeights(Target& target, std::span<const double> given, std::span<const Row> rows) {
    const auto [lightest, heaviest] = std::ranges::minmax(rows, {}, [&](Row row) { return given[row]; });
    const double least = given[lightest];
    target.weights = {};
    target.weightUnit = least;
    if (least == given[heaviest])
        return;
    const auto count = static_cast<double>(rows.size());
    PreciseSum sum;
    for (const Row row : rows)
        sum += given[row];
    // A double's 53 bits then hold any sum, with two to spare for a bootstrap that draws the heavy rows often.
    const double step = std::ldexp(1.0, static_cast<int>(std::bit_width(rows.size())) + 2 - 53);
    const auto onGrid = [step](double weight) { return std::max(1.0, std::nearbyint(weight / step)) * step; };
    // With the least weight on the grid its whole multiples are too, so weights such as 1, 2 and 3 tie as counts do.
    auto scaledLeast = least / sum.dividedBy(count);
    if (scaledLeast > 100 * count * step)
        scaledLeast = onGrid(scaledLeast);
    target.weightUnit = least / scaledLeast;
    target.weights.assign(given.size(), 0);
    for (const Row row : rows)
        target.weights[row] = onGrid(given[row] / least * scaledLeast);
}

std::vector<double> evidenceWeights(const Target& target, std::span<const Row> rows) {
    std::vector<double> weights(rows.size(), 1);
    if (!target.isWeighted())
        return weights;
    const std::vector<double> deviations = squaredDeviations(target, rows);
    double information = 0;
    double variance = 0;
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const double weight = weights[index] = target.weights[rows[index]];
        information += weight * deviations[index];
        variance += weight * weight * deviations[index];
    }
    const double scale = variance > 0 ? information / variance : 1;
    constexpr double least = 1e-4; // a histogram takes far less for no rows at all
    for (double& weight : weights)
        weight = std::max(least, weight * scale);
    return weights;
}

} // namespace coppice
