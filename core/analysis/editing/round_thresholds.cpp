#include "core/analysis/editing/round_thresholds.h"

#include "core/base/text.h"
#include "core/data/dates.h"

#include <QDate>

#include <algorithm>
#include <array>

namespace coppice {
namespace {

/// The round values on either side of a threshold, from the roundest pair to the least round.
using RoundPairs = std::vector<std::array<double, 2>>;

std::array<double, 2> multiplesAround(double value, double unit) {
    const double count = std::floor(value / unit);
    return {roundToDigits(count * unit, 15) + 0.0, roundToDigits((count + 1) * unit, 15) + 0.0}; // never -0
}

RoundPairs roundNumbers(double value) {
    constexpr int mostDigits = 15;
    RoundPairs pairs;
    for (int digit = 0; digit < mostDigits && value != 0; ++digit) {
        const double unit = std::pow(10.0, std::ceil(std::log10(std::abs(value))) - digit);
        if (!std::isnormal(unit))
            continue;
        pairs.push_back(multiplesAround(value, unit));
        pairs.push_back(multiplesAround(value, unit / 2));
    }
    return pairs;
}

RoundPairs roundTimes(double value) {
    RoundPairs pairs;
    for (const double seconds : {3600, 1800, 900, 300, 60, 1})
        pairs.push_back(multiplesAround(value, seconds));
    return pairs;
}

/// A period of whole days ends with its last day, and any other at the midnight after it.
RoundPairs roundDates(double value, bool wholeDays) {
    const QDate origin(1970, 1, 1);
    const QDate day = origin.addDays(static_cast<qint64>(std::floor(value / secondsPerDay)) + (wholeDays ? 1 : 0));
    const auto endBefore = [&](QDate start) {
        return static_cast<double>(origin.daysTo(start) - (wholeDays ? 1 : 0)) * secondsPerDay;
    };
    RoundPairs pairs;
    for (const int months : {12, 3, 1}) {
        const QDate start(day.year(), (day.month() - 1) / months * months + 1, 1);
        pairs.push_back({endBefore(start), endBefore(start.addMonths(months))});
    }
    pairs.push_back(multiplesAround(value, secondsPerDay));
    const RoundPairs times = roundTimes(value);
    pairs.insert(pairs.end(), times.begin(), times.end());
    return pairs;
}

RoundPairs roundValues(double value, const ThresholdProfile& profile, ColumnType type) {
    if (type == ColumnType::Date) {
        const auto [below, above] = profile.valuesAround(value);
        return roundDates(value, std::fmod(below, secondsPerDay) == 0 && std::fmod(above, secondsPerDay) == 0);
    }
    return type == ColumnType::Time     ? roundTimes(value)
           : type == ColumnType::Number ? roundNumbers(value)
                                        : RoundPairs();
}

} // namespace

std::vector<double> roundThresholds(std::vector<double> thresholds, const ThresholdProfile& profile, ColumnType type) {
    const auto rowsUpTo = [&](double value) { return profile.sides(value).first.rows; };
    for (std::size_t index = 0; index < thresholds.size(); ++index) {
        const double value = thresholds[index];
        const double own = rowsUpTo(value);
        const double lower = index > 0 ? rowsUpTo(thresholds[index - 1]) : 0;
        const double upper = rowsUpTo(index + 1 < thresholds.size() ? thresholds[index + 1] : HUGE_VAL);
        const auto distance = [&](double to) { return std::pair(std::abs(rowsUpTo(to) - own), std::abs(to - value)); };
        const double smaller = std::min(own - lower, upper - own);
        const double mayMove = std::clamp(rowsUpTo(HUGE_VAL) / 100, smaller / 10, smaller / 3);
        for (const std::array<double, 2>& pair : roundValues(value, profile, type)) {
            if (const double nearer = std::ranges::min(pair, {}, distance); distance(nearer).first <= mayMove) {
                thresholds[index] = nearer;
                break;
            }
        }
    }
    return thresholds;
}

} // namespace coppice
