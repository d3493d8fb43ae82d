#include "core/tree/chaid/groups.h"

#include "core/base/sort.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace coppice::chaid {
namespace {

constexpr int mostBands = 10;

bool hasBandPerValue(const Column& column) {
    return column.type == ColumnType::Ordered && column.categories.size() < mostCategories;
}

/// `categoryOf` gives each row a category below `count`, or `count` itself if its value is missing.
template <class CategoryOf>
std::vector<Group> tally(int count, CategoryOf categoryOf, std::span<const Row> rows, const Target& target) {
    std::vector<int> places(count + 1, -1);
    std::vector<Group> groups;
    std::vector<MomentSum> sums;
    const bool isRegression = target.isRegression();
    std::array<int, 512> ahead{};
    for (std::size_t index = 0; index < rows.size(); ++index) {
        // A node's rows are scattered, and in a loop of their own the waits for memory overlap.
        if (index % ahead.size() == 0)
            std::ranges::transform(rows.subspan(index, std::min(ahead.size(), rows.size() - index)), ahead.begin(),
                                   categoryOf);
        const Row row = rows[index];
        const int category = ahead[index % ahead.size()];
        int& place = places[category];
        if (place < 0) {
            place = static_cast<int>(groups.size());
            groups.push_back(
                {{}, {category < count ? category : missingCategory}, 0, std::vector<double>(target.classCount())});
            sums.emplace_back();
        }
        const double weight = target.weight(row);
        ++groups[place].rows;
        sums[place].add(isRegression ? target.column->numbers[row] : 0, weight, weight * weight);
        if (!isRegression)
            groups[place].classes[target.labels[row]] += weight;
    }
    for (std::size_t place = 0; place < groups.size(); ++place)
        groups[place].absorb(sums[place].moments());
    std::ranges::sort(groups, {}, &Group::categories);
    return groups;
}

void poolRarest(std::vector<Group>& groups) {
    std::ranges::stable_sort(groups, std::greater(), &Group::rows);
    // By halves, since each merger copies its list of categories.
    for (std::size_t rare = groups.size() - mostCategories + 1; rare > 1; rare -= rare / 2) {
        for (std::size_t index = 0; index < rare / 2; ++index) {
            groups[mostCategories - 1 + index].merge(groups.back());
            groups.pop_back();
        }
    }
    std::ranges::sort(groups, {}, &Group::categories);
}

} // namespace

void Group::merge(const Group& other) {
    const auto added = categories.insert(categories.end(), other.categories.begin(), other.categories.end());
    std::ranges::inplace_merge(categories, added);
    absorb(other);
    rows += other.rows;
    std::ranges::transform(classes, other.classes, classes.begin(), std::plus());
}

std::vector<double> bandEdges(const Column& column, std::span<const Row> rows, const Target& target) {
    if (column.isCategory())
        return {};
    if (hasBandPerValue(column)) {
        std::vector<double> edges(std::max(0, column.categories.size() - 1));
        std::iota(edges.begin(), edges.end(), 1.5);
        return edges;
    }
    std::vector<Keyed> sorted;
    for (const Row row : rows)
        if (!column.isMissing(row))
            sorted.push_back({column.numbers[row], row});
    sortByValue(sorted);
    std::vector<double> values;
    std::vector<double> weightsBelow = {0};
    for (const Keyed& item : sorted) {
        if (values.empty() || item.value > values.back()) {
            values.push_back(item.value);
            weightsBelow.push_back(weightsBelow.back());
        }
        weightsBelow.back() += target.weight(item.index);
    }
    // Equal values stay together, in the band in which their middle falls.
    const auto bandOf = [&](std::size_t index) {
        return std::floor(mostBands * (weightsBelow[index] + weightsBelow[index + 1]) / (2 * weightsBelow.back()));
    };
    std::vector<double> edges;
    for (std::size_t index = 1; index < values.size(); ++index)
        if (values.size() <= mostBands || bandOf(index) > bandOf(index - 1))
            edges.push_back(thresholdBetween(values[index - 1], values[index]));
    return edges;
}

std::vector<Group> groupsByCategory(const Column& column, std::span<const double> edges, std::span<const Row> rows,
                                    const Target& target) {
    if (column.isCategory() || hasBandPerValue(column)) {
        const int count = column.categories.size();
        const auto codeOf = [&](Row row) { return column.isMissing(row) ? count : column.codeAt(row); };
        std::vector<Group> groups = tally(count, codeOf, rows, target);
        if (groups.size() > mostCategories)
            poolRarest(groups);
        return groups;
    }
    // Padded to a power of two, the edges are searched without a branch.
    std::array<double, 16> padded;
    padded.fill(HUGE_VAL);
    std::ranges::copy(edges, padded.begin());
    const auto bandOf = [&padded, values = column.numbers.data()](Row row) {
        const double value = values[row];
        std::size_t band = 0;
        for (std::size_t step = padded.size() / 2; step > 0; step /= 2)
            band += step * static_cast<std::size_t>(padded[band + step - 1] < value);
        return static_cast<int>(band) + mostBands * static_cast<int>(std::isnan(value));
    };
    return tally(mostBands, bandOf, rows, target);
}

std::vector<Group> groupsByBranch(const Column& column, const Split& split, std::span<const Row> rows,
                                  const Target& target) {
    return tally(split.branches, [&](Row row) { return split.branchOf(column, row); }, rows, target);
}

} // namespace coppice::chaid
