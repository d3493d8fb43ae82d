#include "core/tree/coded/coding.h"

#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/base/sort.h"

#include <algorithm>
#include <array>

namespace coppice::coded {
namespace {

std::vector<double> edgesOf(const Column& column, std::span<const Row> rows) {
    constexpr std::size_t sampleSize = 30'000;
    std::vector<Keyed> sorted;
    for (const Row row : atMost(rows, sampleSize, 0))
        if (!column.isMissing(row))
            sorted.push_back({column.numbers[row], 0});
    sortByValue(sorted);
    // The values at which a bin is full: each distinct one, if there are bins enough.
    std::vector<double> marks;
    const auto markEvery = [&](std::size_t share) {
        marks.clear();
        for (std::size_t index = 0, inBin = share; index < sorted.size(); ++index, ++inBin) {
            const bool isNew = index == 0 || sorted[index].value > marks.back();
            if (isNew &&
                (inBin >= share || sorted[index].value == sorted[std::min(index + share, sorted.size()) - 1].value)) {
                marks.push_back(sorted[index].value);
                inBin = 0;
            }
        }
    };
    markEvery(1);
    const bool binPerValue = marks.size() <= Scale::mostNumberBins;
    for (std::size_t share = sorted.size() / Scale::mostNumberBins + 1; marks.size() > Scale::mostNumberBins;
         share += share / 8 + 1)
        markEvery(share);
    std::vector<double> edges;
    for (std::size_t next = 1; next < marks.size(); ++next)
        edges.push_back(binPerValue || column.isDateOrTime() ? thresholdBetween(marks[next - 1], marks[next])
                                                             : roundestIn(marks[next - 1], marks[next]));
    return edges;
}

std::vector<int> commonCategories(const Column& column, std::span<const Row> rows) {
    std::vector<std::uint32_t> counts(column.categories.size());
    for (const Row row : rows)
        if (column.codes[row] >= 0)
            ++counts[column.codes[row]];
    std::vector<int> common;
    for (int category = 0; category < std::ssize(counts); ++category)
        if (counts[category] > 1)
            common.push_back(category);
    if (common.size() > Scale::mostCategoryBins) {
        std::ranges::stable_sort(common, std::greater(), [&](int category) { return counts[category]; });
        common.resize(Scale::mostCategoryBins);
        std::ranges::sort(common);
    }
    return common;
}

} // namespace

double roundestIn(double low, double high) {
    if (low <= 0 && high > 0)
        return 0;
    const int magnitude = static_cast<int>(std::floor(std::log10(std::max(std::abs(low), std::abs(high))))) + 1;
    for (int power = magnitude; power > magnitude - 15 && std::abs(power) <= 22; --power) {
        // Whole powers of ten are exact, so the result is the double nearest to a short decimal.
        const double ten = std::pow(10.0, std::abs(power));
        for (const double step : {5.0, 1.0}) {
            const double digits = std::ceil((power < 0 ? low * ten : low / ten) / step) * step;
            if (const double value = power < 0 ? digits / ten : digits * ten; value >= low && value < high)
                return value;
        }
    }
    return thresholdBetween(low, high);
}

Scale::Scale(const Column& column, std::span<const Row> rows) : isCategory(column.isCategory()) {
    if (isCategory)
        categories = commonCategories(column, rows);
    else
        edges = edgesOf(column, rows);
}

Code Scale::codeOfCategory(int category) const {
    if (category == missingCode)
        return missingValues;
    const auto found = std::ranges::lower_bound(categories, category);
    return found != categories.end() && *found == category ? static_cast<Code>(found - categories.begin() + 2)
                                                           : otherCategories;
}

void Scale::code(const Column& column, std::span<const Row> rows, Code* codes) const {
    if (isCategory) {
        for (const Row row : rows)
            *codes++ = codeOfCategory(column.codes[row]);
        return;
    }
    // Padded to a power of two, the edges are searched without a branch.
    std::array<double, mostNumberBins + 1> padded;
    padded.fill(HUGE_VAL);
    std::ranges::copy(edges, padded.begin());
    for (const Row row : rows) {
        const double value = column.numbers[row];
        std::size_t passed = 0;
        for (std::size_t step = padded.size() / 2; step > 0; step /= 2)
            passed += step * static_cast<std::size_t>(padded[passed + step - 1] < value);
        *codes++ = std::isnan(value) ? missingValues : static_cast<Code>(passed + 1);
    }
}

CodedRows::CodedRows(const Features& features, std::span<const Scale> scales, std::span<const int> used,
                     std::span<const Row> rows, Progress& progress)
    : count(rows.size()), columns(features.size()) {
    parallelFor(std::ssize(used), [&](std::int64_t place) {
        progress.check();
        const int feature = used[place];
        columns[feature].resize(count);
        scales[feature].code(*features[feature], rows, columns[feature].data());
    });
}

std::vector<Scale> scalesOf(const Features& features, std::span<const int> used, std::span<const Row> rows,
                            Progress& progress) {
    std::vector<Scale> scales(features.size());
    parallelFor(std::ssize(used), [&](std::int64_t place) {
        progress.check();
        scales[used[place]] = Scale(*features[used[place]], rows);
    });
    return scales;
}

Rows atMost(std::span<const Row> rows, std::size_t most, std::uint64_t seed) {
    if (rows.size() <= most)
        return {rows.begin(), rows.end()};
    Random random(seed);
    Rows drawn;
    drawn.reserve(most);
    for (std::size_t index = 0; drawn.size() < most; ++index)
        if (random.below(rows.size() - index) < most - drawn.size())
            drawn.push_back(rows[index]);
    return drawn;
}

} // namespace coppice::coded
