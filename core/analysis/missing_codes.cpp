#include "core/analysis/missing_codes.h"

#include "core/base/parallel.h"
#include "core/base/random.h"

#include <algorithm>
#include <map>

namespace coppice {
namespace {

std::vector<double> someValues(const Column& column) {
    constexpr std::int64_t mostValues = 2000;
    const bool whole = column.size() <= mostValues;
    Random random(0);
    std::vector<double> values;
    for (std::int64_t draw = 0; draw < std::min(column.size(), mostValues); ++draw)
        if (const double value = column.numbers[whole ? draw : random.below(column.size())]; !std::isnan(value))
            values.push_back(value);
    return values;
}

/// Nines, or a negative round hundred.
bool looksLikeACode(double value) {
    const double size = std::abs(value);
    const bool nines = size >= 99 && size + 1 == std::pow(10.0, std::round(std::log10(size + 1)));
    return nines || (value < 0 && std::fmod(size, 100) == 0);
}

bool standsApart(double code, std::vector<double> others) {
    constexpr std::size_t fewestCodes = 3;
    constexpr std::size_t fewestOthers = 10;
    if (std::erase(others, code) < fewestCodes || others.size() < fewestOthers)
        return false;
    const auto [low, high] = std::ranges::minmax(others);
    return low < high && ((code < 0 && low >= 0) || std::max(low - code, code - high) > high - low);
}

std::vector<double> codesIn(const Column& column) {
    const std::vector<double> values = column.type == ColumnType::Number ? someValues(column) : std::vector<double>();
    if (values.empty())
        return {};
    const auto [low, high] = std::ranges::minmax(values);
    std::vector<double> codes = {low, high};
    std::erase_if(codes, [&](double code) { return !looksLikeACode(code) || !standsApart(code, values); });
    return codes;
}

} // namespace

Notes missingCodeWarnings(const Features& columns) {
    std::vector<std::vector<double>> codes(columns.size());
    parallelFor(std::ssize(columns), [&](std::int64_t index) { codes[index] = codesIn(*columns[index]); });
    std::map<double, QStringList> namesByCode;
    for (std::size_t index = 0; index < columns.size(); ++index)
        for (const double code : codes[index])
            namesByCode[code] << quoted(columns[index]->name);
    for (auto& [code, names] : namesByCode)
        names.removeDuplicates();
    Notes notes;
    for (const auto& [code, names] : namesByCode)
        notes.push_back({tr("%1 lies far from the other values in %2, and is used as a number. If it stands for a "
                            "missing value, add it to the missing markers.")
                             .arg(exactText(code), listText(names, 3)),
                         {},
                         true});
    return notes;
}

} // namespace coppice
