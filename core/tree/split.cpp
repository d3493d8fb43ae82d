#include "core/tree/split.h"

#include "core/data/dates.h"

#include <algorithm>

#include <numeric>

namespace coppice {

int branchOfCategory(std::span<const CategoryRoute> routes, int code) {
    const auto found = std::ranges::lower_bound(routes, code, {}, &CategoryRoute::code);
    return found != routes.end() && found->code == code ? found->branch : noBranch;
}

int Split::knownBranchOf(const Column& column, Row row) const {
    if (column.isMissing(row))
        return missingBranch;
    if (column.isCategory())
        return branchOfCategory(categories, column.codes[row]);
    return column.numbers[row] <= threshold ? 0 : 1;
}

int Split::branchOf(const Column& column, Row row) const {
    const int branch = knownBranchOf(column, row);
    return branch == noBranch ? largestBranch : branch;
}

void Split::narrowTo(double value) {
    if (value > below && value <= threshold)
        below = value;
    if (value < above && value > threshold)
        above = value;
}

bool Split::sendsRowsLike(const Split& other) const {
    return feature == other.feature && missingBranch == other.missingBranch && categories == other.categories &&
           (threshold == other.threshold || (std::isnan(threshold) && std::isnan(other.threshold)));
}

double thresholdBetween(double below, double above) {
    const double middle = std::midpoint(below, above);
    for (const double candidate : {roundToDigits(middle, 15), middle})
        if (below <= candidate && candidate < above)
            return candidate;
    return below;
}

double printedThreshold(const Split& split, ColumnType type) {
    if (!split.hasThreshold())
        return split.threshold;
    if (type == ColumnType::Date) {
        const bool wholeDays = std::fmod(split.below, secondsPerDay) == 0 && std::fmod(split.above, secondsPerDay) == 0;
        const double unit = wholeDays ? secondsPerDay : 1;
        const double rounded = std::floor(split.threshold / unit) * unit;
        return rounded >= split.below ? rounded : split.threshold;
    }
    constexpr int fewestDigits = 4;
    const int wholeDigits = static_cast<int>(std::log10(std::max(1.0, std::abs(split.threshold)))) + 1;
    for (int digits = wholeDigits > 15 ? fewestDigits : std::max(fewestDigits, wholeDigits); digits < 17; ++digits) {
        const double rounded = roundToDigits(split.threshold, digits);
        if (split.below < rounded && rounded < split.above)
            return rounded;
    }
    return split.threshold;
}

} // namespace coppice
