#include "core/tree/thresholds.h"

#include <QLocale>

#include <algorithm>
#include <array>
#include <map>
#include <mutex>

namespace coppice {
namespace {

constexpr std::array powersOfTen = {1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9};

std::optional<WholeRange> scanForWholes(const Column& column) {
    WholeRange range{HUGE_VAL, -HUGE_VAL};
    for (const double value : column.numbers) {
        if (std::isnan(value))
            continue;
        if (value != std::floor(value))
            return std::nullopt;
        range = {std::min(range.lowest, value), std::max(range.highest, value)};
    }
    return range.lowest <= range.highest ? std::optional(range) : std::nullopt;
}

double roundToDecimals(double value, int decimals) {
    return std::round(value * powersOfTen[decimals]) / powersOfTen[decimals] + 0.0; // never -0
}

bool selectsAlike(const Limit& limit, double value) {
    return value == limit.exact || (limit.below < value && value < limit.above);
}

/// The fewest decimals that keep four digits of the limit and select the same rows; nothing if it takes too many.
std::optional<int> decimalsFor(const Limit& limit) {
    const double size = std::abs(limit.exact);
    for (int decimals = 0; decimals < std::ssize(powersOfTen) && size * powersOfTen[decimals] < 1e15; ++decimals) {
        const double rounded = roundToDecimals(limit.exact, decimals);
        const double halfOfFourthDigit = std::pow(10.0, std::floor(std::log10(size)) - 3) / 2;
        if (selectsAlike(limit, rounded) && std::abs(rounded - limit.exact) <= halfOfFourthDigit * (1 + 1e-9))
            return decimals;
    }
    return std::nullopt;
}

QString decimalText(double value, int decimals) {
    static const QLocale english(QLocale::English, QLocale::UnitedStates);
    // Years and the like read better without a thousands mark.
    return std::abs(value) < 10'000 ? QString::number(value, 'f', decimals) : english.toString(value, 'f', decimals);
}

} // namespace

std::optional<WholeRange> wholeRangeOf(const ColumnPtr& column) {
    static std::mutex guard;
    static std::map<std::weak_ptr<const Column>, std::optional<WholeRange>, std::owner_less<>> known;
    if (column->type != ColumnType::Number)
        return std::nullopt;
    const std::scoped_lock lock(guard);
    if (const auto found = known.find(column); found != known.end())
        return found->second;
    std::erase_if(known, [](const auto& entry) { return entry.first.expired(); });
    return known[column] = scanForWholes(*column);
}

std::vector<ThresholdFormat> thresholdFormats(const Tree& tree) {
    std::vector<ThresholdFormat> formats(tree.features.size());
    for (const Node& node : tree.nodes) {
        const Split& split = node.split;
        if (node.isLeaf() || !split.hasThreshold())
            continue;
        ThresholdFormat& format = formats[split.feature];
        if (!std::exchange(format.isUsed, true))
            format.whole = wholeRangeOf(tree.features[split.feature]);
        if (!format.whole)
            format.decimals =
                std::max(format.decimals, decimalsFor({split.threshold, split.below, split.above}).value_or(0));
    }
    return formats;
}

QString limitText(const Limit& limit, const Column& column, const ThresholdFormat& format) {
    if (format.whole && format.whole->countsExactly())
        return thresholdText(std::floor(limit.exact), column);
    const std::optional<int> fewest = column.type == ColumnType::Number ? decimalsFor(limit) : std::nullopt;
    if (!fewest) {
        const Split split{.threshold = limit.exact, .below = limit.below, .above = limit.above, .categories = {}};
        return thresholdText(printedThreshold(split, column.type), column);
    }
    // Digits beyond a double's fifteenth would be noise.
    const int decimals =
        std::abs(limit.exact) * powersOfTen[format.decimals] < 1e15 ? std::max(*fewest, format.decimals) : *fewest;
    const double finer = roundToDecimals(limit.exact, decimals);
    return decimalText(selectsAlike(limit, finer) ? finer : roundToDecimals(limit.exact, *fewest), decimals);
}

QString thresholdText(double value, const Column& column) {
    if (column.type != ColumnType::Number || std::abs(value) < 10'000 || std::abs(value) >= 1e15)
        return column.valueText(value);
    return decimalText(value, QLocale::FloatingPointShortest);
}

} // namespace coppice
