#include "core/corrections/values/finders.h"

#include "core/base/text.h"
#include "core/corrections/extent.h"
#include "core/data/dates.h"
#include "core/data/shown_values.h"

#include <array>
#include <map>

namespace coppice {
namespace {

/// Rows by value.
using CodeRows = std::map<double, std::int64_t>;

std::int64_t rowsOfCodes(const CodeRows& counts) {
    return std::accumulate(counts.begin(), counts.end(), std::int64_t{0},
                           [](std::int64_t sum, const auto& each) { return sum + each.second; });
}

/// 999, -9999, 99.9 or 9999.99.
bool isAllNines(double value) {
    const double size = std::abs(value);
    const double gap = std::pow(10.0, std::floor(std::log10(size)) + 1) - size;
    return size >= 99 && size <= 1e15 && (gap == 1 || std::abs(gap - 0.1) < 1e-6 || std::abs(gap - 0.01) < 1e-6);
}

/// Those, 998 or -9997, or the 77 and 888 that surveys put beside them.
bool looksLikeACode(double value) {
    const double size = std::abs(value);
    if (size < 66 || size > 1e15)
        return false;
    double nines = 99;
    while (nines + 1 <= size)
        nines = 10 * nines + 9;
    if (size != std::floor(size))
        return size > nines && isAllNines(size);
    return nines - size <= 4 || (size > nines / 2 && std::fmod(size, nines / 9) == 0);
}

bool isSmallCode(double value) {
    return value < 0 && value > -10 && value == std::floor(value);
}

bool isRoundNegative(double value) {
    return value < 0 && std::fmod(value, 100) == 0;
}

/// A column's values, parted into those that could be codes and the rest.
class CodeSearch {
public:
    CodeSearch(std::span<const double> values, double least) {
        for (const double value : values) {
            if (isSmallCode(value))
                ++small_[value];
            else if (looksLikeACode(value) || (value == least && isRoundNegative(value)))
                ++large_[value];
            else if (!std::isnan(value))
                addOrdinary(value);
        }
    }

    CodeRows codes() const {
        constexpr int fewestOrdinary = 10;
        constexpr int fewestCoded = 3;
        if (ordinary_ < fewestOrdinary || low_ == high_)
            return {};
        const bool smallAreCodes = smallStandApart();
        const double low = small_.empty() || smallAreCodes ? low_ : std::min(low_, small_.begin()->first);
        CodeRows found = smallAreCodes ? small_ : CodeRows();
        for (const auto& [code, rows] : large_)
            if ((code < 0 && low >= 0) || std::max(low - code, code - high_) > high_ - low)
                found.emplace(code, rows);
        // A real outlier is hardly ever exactly -99 or 9999, so one such row is enough.
        const bool speaksForItself = std::ranges::any_of(
            found, [](const auto& each) { return isAllNines(each.first) && (each.first < 0 || each.first >= 999); });
        if (rowsOfCodes(found) < fewestCoded && !speaksForItself)
            found.clear();
        found.merge(codesBesideScale());
        return found;
    }

private:
    void addOrdinary(double value) {
        ++ordinary_;
        low_ = std::min(low_, value);
        high_ = std::max(high_, value);
        if (value >= 0 && value < std::ssize(nearZero_)) {
            ++nearZero_[static_cast<std::size_t>(value)];
            hasFractions_ |= value != std::floor(value);
        }
    }

    /// A few rows of 9, and perhaps 8, beside answers from 1 to 5 or flags of 0 and 1. A count starts at 0, and may
    /// well reach 9.
    CodeRows codesBesideScale() const {
        constexpr int fewestCoded = 3;
        if (high_ != 9 || low_ < 0 || low_ > 1 || hasFractions_ || nearZero_[9] < fewestCoded ||
            4 * (nearZero_[8] + nearZero_[9]) > ordinary_)
            return {};
        const auto* const scaleEnd = std::find(nearZero_.data() + static_cast<int>(low_), nearZero_.data() + 8, 0);
        const auto top = scaleEnd - nearZero_.data() - 1;
        if (top <= low_ || top > (low_ == 0 ? 1 : 5) || std::accumulate(scaleEnd, nearZero_.data() + 8, 0.0) > 0)
            return {};
        return nearZero_[8] > 0 ? CodeRows{{8, nearZero_[8]}, {9, nearZero_[9]}} : CodeRows{{9, nearZero_[9]}};
    }

    /// A quantity that goes a little below zero thins out there without a gap. Codes leave one, or pile up.
    bool smallStandApart() const {
        constexpr std::int64_t rowsPerCode = 3;
        constexpr double widestCentredScale = 3;
        if (small_.empty() || low_ < 0 || rowsOfCodes(small_) < rowsPerCode * std::ssize(small_))
            return false;
        const auto bothOccur = [](std::int64_t one, std::int64_t next) { return one > 0 && next > 0; };
        // In a scale such as -5, 0, 5 the gaps mean nothing.
        const bool hasUnitSteps = std::ranges::adjacent_find(nearZero_, bothOccur) != nearZero_.end();
        if (!hasUnitSteps && high_ < std::ssize(nearZero_))
            return false;
        const double missed = -small_.begin()->first - static_cast<double>(small_.size());
        const std::int64_t commonest = std::ranges::max_element(small_, {}, &CodeRows::value_type::second)->second;
        return missed >= 2 ||
               (high_ > widestCentredScale && commonest > rowsPerCode * (1 + std::ranges::max(nearZero_)));
    }

    CodeRows small_, large_;
    std::int64_t ordinary_ = 0;
    double low_ = HUGE_VAL;
    double high_ = -HUGE_VAL;
    /// The rows from each whole number up to the next.
    std::array<std::int64_t, 30> nearZero_{};
    bool hasFractions_ = false;
};

/// The first and last days of databases and spreadsheets, where no real date comes within ten years of them.
CodeRows placeholderDates(const Column& column) {
    constexpr double tenYears = 3653 * secondsPerDay;
    std::vector<double> placeholders;
    for (const char* date : {"0001-01-01", "1753-01-01", "1800-01-01", "1899-12-30", "1899-12-31", "1900-01-01",
                             "2099-12-31", "2999-12-31", "9999-01-01", "9999-09-09", "9999-12-31"})
        if (const std::optional<double> day = readDate(date).dayFirst)
            placeholders.push_back(*day);
    CodeRows found;
    Extent real;
    for (const double value : column.numbers)
        if (const auto next = std::ranges::upper_bound(placeholders, value);
            next != placeholders.begin() && value - next[-1] < secondsPerDay)
            ++found[value];
        else
            real.add(value);
    std::erase_if(found, [&](const auto& each) {
        return real.low > real.high || (each.first > real.low - tenYears && each.first < real.high + tenYears);
    });
    return found;
}

CodeRows codesIn(const Column& column) {
    if (column.type == ColumnType::Date)
        return placeholderDates(column);
    if (column.type != ColumnType::Number)
        return {};
    // A code lies at one end of its column, which clears most columns in one quick pass.
    const auto [low, high] = extentOf(column.numbers);
    const bool mayHold =
        isSmallCode(low) || looksLikeACode(low) || isRoundNegative(low) || looksLikeACode(high) || high == 9;
    return mayHold ? CodeSearch(column.numbers, low).codes() : CodeRows();
}

} // namespace

std::optional<Correction> findMissingCodes(const Column& column) {
    const CodeRows codes = codesIn(column);
    if (codes.empty())
        return std::nullopt;
    Correction found{{}, column.name, {}};
    for (const auto& [code, rows] : codes) {
        found.values << column.valueText(code);
        found.evidence << tr("%1 stands in %2.").arg(found.values.back(), rowsText(rows));
    }
    Extent others;
    bool hasBlanks = false;
    for (const double value : column.numbers) {
        hasBlanks |= std::isnan(value);
        if (std::isnan(value) || !codes.contains(value))
            others.add(value);
    }
    found.evidence << tr("The other values run from %1 to %2.")
                          .arg(shownValue(column, others.low), shownValue(column, others.high));
    if (codes.size() > 1 || hasBlanks) {
        found.codeColumn = column.name + " (code)";
        found.evidence << tr("Models can still tell the kinds of missing apart, by the new column %1.")
                              .arg(quoted(found.codeColumn));
    }
    found.text = (codes.size() == 1 ? tr("In %1, %2 lies apart from all other values, so it counts as missing (%3).")
                                    : tr("In %1, %2 lie apart from all other values, so they count as missing (%3)."))
                     .arg(quoted(column.name), listText(found.values, 9), rowsText(rowsOfCodes(codes)));
    return found;
}

} // namespace coppice
