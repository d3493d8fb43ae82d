#include "core/data/percentages.h"

#include "core/data/matching.h"

#include <algorithm>
#include <array>
#include <charconv>

namespace coppice {
namespace {

struct Magnitudes {
    double median = 0;
    double largest = 0;
};

/// Of the values that are not zero.
Magnitudes magnitudesOf(const Column& column) {
    std::vector<double> sizes;
    for (const double value : column.numbers)
        if (std::abs(value) > 0)
            sizes.push_back(std::abs(value));
    if (sizes.empty())
        return {};
    const auto middle = sizes.begin() + std::ssize(sizes) / 2;
    std::ranges::nth_element(sizes, middle);
    return {*middle, std::ranges::max(sizes)};
}

/// Where `known` does not say, its values do: 45% cannot be 45 among numbers that never pass 1.
Percent scaleOf(const Column& known, bool isOfWorkbook, const Column& column) {
    if (known.percent != Percent::None)
        return known.percent;
    const Magnitudes usual = magnitudesOf(known);
    const double points = magnitudesOf(column).median * (column.percent == Percent::Fraction ? 100 : 1);
    const bool isFraction = (isOfWorkbook && usual.median <= 1) || (points > 3 * usual.largest && usual.median < 10);
    return isFraction ? Percent::Fraction : Percent::Points;
}

} // namespace

double withPointMoved(double value, int places) {
    if (!std::isfinite(value))
        return value;
    std::array<char, 48> text{};
    char* const limit = text.data() + text.size();
    char* end = std::to_chars(text.data(), limit, value, std::chars_format::scientific).ptr;
    char* const mark = std::find(text.data(), end, 'e');
    int exponent = 0;
    std::from_chars(mark + (mark[1] == '+' ? 2 : 1), end, exponent);
    end = std::to_chars(mark + 1, limit, exponent + places).ptr;
    std::from_chars(text.data(), end, value);
    return value;
}

void scalePercentagesLike(Table& table, const Table& like) {
    const std::vector<int> places = matchNames(table.names(), like.names());
    for (std::size_t index = 0; index < places.size(); ++index) {
        if (places[index] < 0)
            continue;
        ColumnPtr& column = table.columns[places[index]];
        if (column->percent == Percent::None)
            continue;
        const Percent scale = scaleOf(*like.columns[index], !like.sheets.isEmpty(), *column);
        if (scale == column->percent)
            continue;
        auto scaled = std::make_shared<Column>(*column);
        scaled->percent = scale;
        for (double& value : scaled->numbers)
            value = withPointMoved(value, scale == Percent::Points ? 2 : -2);
        column = scaled;
    }
}

} // namespace coppice
