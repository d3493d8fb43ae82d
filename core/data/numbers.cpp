#include "core/data/numbers.h"

#include "core/base/text.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <string>

namespace coppice {
namespace {

constexpr auto currencySigns = std::to_array<std::string_view>(
    {"US$", "AU$", "CA$", "NZ$", "HK$", "A$",  "C$",  "R$",  "S$",  "$",   "€",   "£",   "¥", "₹",
     "₩",   "₽",   "₺",   "zł",  "USD", "EUR", "GBP", "CHF", "JPY", "CAD", "AUD", "INR", "kr"});
constexpr auto minusSigns = std::to_array<std::string_view>({"-", "−", "–"});
constexpr auto spaceMarks = std::to_array<std::string_view>({" ", "\u00a0", "\u202f", "\u2009", "'", "’"});

template <class Marks>
bool takePrefix(std::string_view& text, const Marks& marks) {
    if (text.empty())
        return false;
    const auto found = std::ranges::find_if(
        marks, [&](std::string_view mark) { return text.front() == mark.front() && text.starts_with(mark); });
    if (found == marks.end())
        return false;
    text.remove_prefix(found->size());
    return true;
}

template <class Marks>
bool takeSuffix(std::string_view& text, const Marks& marks) {
    if (text.empty())
        return false;
    const auto found = std::ranges::find_if(
        marks, [&](std::string_view mark) { return text.back() == mark.back() && text.ends_with(mark); });
    if (found == marks.end())
        return false;
    text.remove_suffix(found->size());
    return true;
}

std::string_view takeDigits(std::string_view& text) {
    const std::string_view digits = text.substr(0, std::ranges::find_if_not(text, isDigit) - text.begin());
    text.remove_prefix(digits.size());
    return digits;
}

std::optional<double> fromChars(std::string_view text) {
    double value = 0;
    const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (end != text.data() + text.size() || text.empty())
        return std::nullopt;
    if (problem == std::errc::result_out_of_range)
        return text.find('-', 1) == std::string_view::npos ? HUGE_VAL : 0.0;
    return problem == std::errc() ? std::optional(value) : std::nullopt;
}

/// Unsigned digits in groups of three (or Indian groups of two before the last), a fraction and an exponent.
std::optional<double> readDigits(std::string_view text, char decimal) {
    const std::array<std::string_view, 1> groupMark = {decimal == '.' ? "," : "."};
    std::string plain(takeDigits(text));
    const bool mayGroup = !plain.empty() && plain.size() <= 3 && plain.front() != '0';
    bool pairs = false;
    std::size_t lastGroup = 0;
    while (mayGroup && (takePrefix(text, groupMark) || takePrefix(text, spaceMarks))) {
        const std::string_view group = takeDigits(text);
        pairs = group.size() == 2 && decimal == '.' && (pairs || (lastGroup == 0 && plain.size() <= 2));
        if (group.size() != 3 && !pairs)
            return std::nullopt;
        lastGroup = group.size();
        plain += group;
    }
    if (pairs)
        return std::nullopt;
    if (text.starts_with(decimal)) {
        text.remove_prefix(1);
        plain.append(".").append(takeDigits(text));
    }
    if (plain.empty() || (!text.empty() && text.front() != 'e' && text.front() != 'E'))
        return std::nullopt;
    return fromChars(plain.append(text));
}

/// Strips signs, brackets, currency and per cent from around the digits. Returns the sign, or 0 if they conflict.
int takeDecoration(std::string_view& text, NumberReadings& readings) {
    constexpr std::array<std::string_view, 1> plus = {"+"};
    constexpr std::array<std::string_view, 1> percent = {"%"};
    int signs = 0;
    bool negative = false;
    while (!text.empty() && !(isDigit(text.front()) && isDigit(text.back()))) {
        if (text.size() > 2 && text.front() == '(' && text.back() == ')') {
            text = text.substr(1, text.size() - 2);
            negative = true;
            ++signs;
        } else if (!readings.currency && (takePrefix(text, currencySigns) || takeSuffix(text, currencySigns))) {
            readings.currency = true;
        } else if (!readings.percent && takeSuffix(text, percent)) {
            readings.percent = true;
        } else if (takePrefix(text, minusSigns) || takeSuffix(text, minusSigns)) {
            negative = true;
            ++signs;
        } else if (takePrefix(text, plus)) {
            ++signs;
        } else if (!takePrefix(text, spaceMarks) && !takeSuffix(text, spaceMarks)) {
            break;
        }
        text = trimmed(text);
    }
    if (signs > 1)
        return 0;
    return negative ? -1 : 1;
}

} // namespace

NumberReadings readNumber(std::string_view cell) {
    constexpr std::size_t longestNumber = 400;
    // Those of a currency and an exponent.
    constexpr int mostLetters = 4;
    if (std::ranges::count_if(cell, isLetter) > mostLetters)
        return {};
    // East Asian keyboards type full-width digits and signs, which all start with this byte.
    if (cell.find('\xef') != std::string_view::npos && cell.size() <= longestNumber)
        if (const std::string narrow = fromUtf8(cell).normalized(QString::NormalizationForm_KC).toStdString();
            narrow.find('\xef') == std::string::npos)
            return readNumber(narrow);
    NumberReadings readings;
    const int sign = cell.size() > longestNumber ? 0 : takeDecoration(cell, readings);
    if (sign == 0)
        return {};
    if (cell.empty()) {
        readings.dash = sign < 0;
        return readings;
    }
    if (std::ranges::all_of(cell, isDigit)) {
        constexpr std::string_view largestExact = "9007199254740992";
        readings.zeroPadded = cell.size() > 1 && cell.front() == '0';
        readings.tooLong =
            cell.size() > largestExact.size() || (cell.size() == largestExact.size() && cell > largestExact);
    }
    if (const auto value = readDigits(cell, '.'))
        readings.withPoint = sign * *value;
    if (const auto value = readDigits(cell, ','))
        readings.withComma = sign * *value;
    return readings.any() ? readings : NumberReadings();
}

std::string_view withoutBound(std::string_view cell) {
    std::string_view rest = cell;
    if (rest.ends_with('+'))
        rest.remove_suffix(1);
    for (const std::string_view mark : {">=", "<=", ">", "<", "≥", "≤"})
        if (rest.starts_with(mark)) {
            rest.remove_prefix(mark.size());
            break;
        }
    rest = trimmed(rest);
    return rest.size() < cell.size() && !rest.empty() && readNumber(rest).any() ? rest : cell;
}

std::string_view withoutUnit(std::string_view cell) {
    static constexpr auto multiples = std::to_array<std::string_view>(
        {"k", "mm", "mn", "bn", "mio", "mrd", "thousand", "million", "billion", "trillion", "lakh", "crore"});
    const std::size_t end = cell.find_last_of("0123456789") + 1;
    const std::string_view unit = trimmed(cell.substr(end));
    if (end == 0 || unit.empty() || readNumber(cell).any() || !readNumber(cell.substr(0, end)).any())
        return cell;
    const std::string_view letters = unit.substr(0, std::ranges::find_if_not(unit, isLetter) - unit.begin());
    const bool money = readNumber(cell.substr(0, end)).currency;
    const bool isMultiple = letters == "M" || letters == "B" || (money && (letters == "m" || letters == "b")) ||
                            std::ranges::any_of(multiples, [&](std::string_view knownWord) {
                                return equalsWord(letters, knownWord) && (money || letters != "mm");
                            });
    return isMultiple ? cell : cell.substr(0, end);
}

std::optional<double> readLongPlainNumber(std::string_view cell, char decimal) {
    // 4E9 may be a code, which only its whole column can tell.
    if (const std::size_t letter = cell.find_first_not_of("0123456789");
        letter != std::string_view::npos && letter + 1 < cell.size() && isLetter(cell[letter]) &&
        isDigit(cell[letter + 1]))
        return std::nullopt;
    std::string pointed;
    if (decimal != '.') {
        if (cell.find('.') != std::string_view::npos)
            return std::nullopt;
        pointed = cell;
        std::ranges::replace(pointed, decimal, '.');
        cell = pointed;
    }
    const std::optional<double> value = cell.ends_with('.') ? std::nullopt : fromChars(cell);
    return value && std::isfinite(*value) ? value : std::nullopt;
}

} // namespace coppice
