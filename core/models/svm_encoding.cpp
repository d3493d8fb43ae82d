#include "core/models/svm_encoding.h"

#include "core/base/parallel.h"
#include "core/base/sums.h"

#include <algorithm>
#include <numeric>

namespace coppice {
namespace {

SvmEncoding::Feature learnLevels(const Column& column, std::span<const Row> rows) {
    std::vector<bool> seen(column.categories.size() + 1);
    for (const Row row : rows)
        seen[column.codes[row] + 1] = true;
    SvmEncoding::Feature feature;
    for (int code = missingCode; code < column.categories.size(); ++code)
        if (seen[code + 1])
            feature.levels.push_back(code);
    return feature;
}

SvmEncoding::Feature learnScale(const Column& column, std::span<const Row> rows) {
    std::vector<double> values;
    for (const Row row : rows)
        if (!column.isMissing(row))
            values.push_back(column.numbers[row]);
    SvmEncoding::Feature feature;
    if (values.empty())
        return feature;
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    feature.median =
        values.size() % 2 == 1 ? *middle : std::midpoint(*std::max_element(values.begin(), middle), *middle);
    values.resize(rows.size(), feature.median);
    std::tie(feature.mean, feature.deviation) = meanAndDeviation(values);
    return feature;
}

} // namespace

std::pair<double, double> meanAndDeviation(std::span<const double> values) {
    const double mean = preciseMean(values);
    // In a unit near the largest value, no square overflows or vanishes.
    double largest = std::numeric_limits<double>::min();
    for (const double value : values)
        largest = std::max(largest, std::abs(value));
    const double unit = std::ldexp(1.0, std::ilogb(largest));
    PreciseSum squares;
    for (const double value : values) {
        const double distance = value / unit - mean / unit;
        squares += distance * distance;
    }
    const double deviation = unit * std::sqrt(squares.dividedBy(static_cast<double>(values.size())));
    const bool varies = std::ranges::adjacent_find(values, std::not_equal_to()) != values.end();
    return {mean, varies && std::isnormal(deviation) ? deviation : 1.0};
}

SvmEncoding SvmEncoding::learn(const Features& columns, std::span<const Row> rows) {
    SvmEncoding encoding{std::vector<Feature>(columns.size())};
    parallelFor(std::ssize(columns), [&](std::int64_t index) {
        const Column& column = *columns[index];
        encoding.features[index] = column.isCategory() ? learnLevels(column, rows) : learnScale(column, rows);
    });
    return encoding;
}

int SvmEncoding::width() const {
    int columns = 0;
    for (const Feature& feature : features)
        columns += std::max<int>(1, std::ssize(feature.levels));
    return columns;
}

double SvmEncoding::encode(int feature, const Column& column, Row row) const {
    const Feature& own = features[feature];
    if (!column.isCategory()) {
        constexpr double farthest = 1e100; // its square is still finite
        return std::clamp(((column.isMissing(row) ? own.median : column.numbers[row]) - own.mean) / own.deviation,
                          -farthest, farthest);
    }
    const auto found = std::ranges::lower_bound(own.levels, column.codes[row]);
    return found != own.levels.end() && *found == column.codes[row] ? static_cast<double>(found - own.levels.begin())
                                                                    : noLevel;
}

} // namespace coppice
