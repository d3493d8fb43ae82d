#pragma once

#include "core/data/cells.h"

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace coppice {

/// What a cell may mean as a number. `1,250` has both readings, and `1,25` only one.
struct NumberReadings {
    std::optional<double> withPoint;
    std::optional<double> withComma;
    /// A whole number with a leading zero.
    bool zeroPadded = false;
    /// A whole number beyond 2^53, whose last digits a double would lose.
    bool tooLong = false;
    bool currency = false;
    bool percent = false;
    /// A dash in place of digits: zero in accounting.
    bool dash = false;

    bool any() const { return withPoint || withComma; }
    std::optional<double> with(char decimal) const { return decimal == ',' ? withComma : withPoint; }
};

/// Reads a trimmed cell as people write numbers. A value beyond a double's range is an infinity.
NumberReadings readNumber(std::string_view cell);

/// The number in a trimmed cell such as `36 months` or `125 b`, without the unit or flag after it. Any other cell as
/// it is, also one such as `5k`, whose last letters change the number.
std::string_view withoutUnit(std::string_view cell);

/// The number in a trimmed cell such as `>90`, `≤ 5` or `25+`. Any other cell as it is.
std::string_view withoutBound(std::string_view cell);

/// What plain numbers have shown about their decimal mark.
struct MarkEvidence {
    bool seen = false;
    /// Some cell's mark cannot be a thousands mark.
    bool certain = false;
};

std::optional<double> readLongPlainNumber(std::string_view cell, char decimal);

/// Reads the usual cell, such as -12.5, exactly and without the cost of readNumber(). False for anything else.
[[gnu::always_inline]] inline bool readPlainNumber(std::string_view cell, char decimal, double& value,
                                                   MarkEvidence& evidence) {
    static constexpr std::array<double, 16> powers = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                      1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    static constexpr std::array<double, 2> signs = {1.0, -1.0};
    if (cell.empty())
        return false;
    const int negative = cell.front() == '-' ? 1 : 0;
    const char* const first = cell.data() + negative;
    const char* const end = cell.data() + cell.size();
    const char* at = first;
    std::uint64_t mantissa = 0;
    for (; at != end && isDigit(*at); ++at)
        mantissa = mantissa * 10 + (*at - '0');
    const std::ptrdiff_t wholeDigits = at - first;
    if (wholeDigits == 0 || (wholeDigits > 1 && *first == '0'))
        return false;
    std::ptrdiff_t decimals = 0;
    if (at != end && *at == decimal) {
        const char* const fraction = ++at;
        for (; at != end && isDigit(*at); ++at)
            mantissa = mantissa * 10 + (*at - '0');
        decimals = at - fraction;
        if (decimals == 0 || (at != end && *at != 'e' && *at != 'E'))
            return false;
        if (!evidence.certain)
            evidence = {true, decimals != 3 || wholeDigits > 3 || *first == '0'};
    } else if (at == end && wholeDigits > 15) {
        return false;
    }
    if (at == end && wholeDigits + decimals <= 15) {
        // Both operands are exact, so the quotient is the correctly rounded value.
        value = signs[negative] * (static_cast<double>(static_cast<std::int64_t>(mantissa)) / powers[decimals]);
        return true;
    }
    const std::optional<double> read = readLongPlainNumber(cell, decimal);
    value = read.value_or(0);
    return read.has_value();
}

} // namespace coppice
