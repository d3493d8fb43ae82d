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

constexpr std::size_t blockRows = 512;

/// A node's rows are scattered. In a loop that does nothing else, the waits for their memory overlap.
template <class Value>
std::array<Value, blockRows> gathered(const Buffer<Value>& values, std::span<const Row> block) {
    std::array<Value, blockRows> found{};
    for (std::size_t index = 0; index < block.size() && !values.empty(); ++index)
        found[index] = values[block[index]];
    return found;
}

/// `categoryOf` takes a row and its one of `values`, and gives a category below `count`, or `count` if it is missing.
template <class Value, class CategoryOf>
std::vector<Group> tally(const Buffer<Value>& values, int count, CategoryOf categoryOf, std::span<const Row> rows,
                         const Target& target) {
    std::vector<int> places(count + 1, -1);
    std::vector<Group> groups;
    std::vector<MomentSum> sums;
    const bool isRegression = target.isRegression();
    for (std::size_t begin = 0; begin < rows.size(); begin += blockRows) {
        const std::span<const Row> block = rows.subspan(begin, std::min(blockRows, rows.size() - begin));
        const auto own = gathered(values, block);
        const auto labels = gathered(target.labels, isRegression ? block.first(0) : block);
        const auto outcomes = gathered(target.column->numbers, isRegression ? block : block.first(0));
        const auto weights = gathered(target.weights, block);
        for (std::size_t index = 0; index < block.size(); ++index) {
            const int category = categoryOf(block[index], own[index]);
            int& place = places[category];
            if (place < 0) {
                place = static_cast<int>(groups.size());
                groups.push_back(
                    {{}, {category < count ? category : missingCategory}, 0, std::vector<double>(target.classCount())});
                sums.emplace_back();
            }
            const double weight = target.isWeighted() ? weights[index] : 1;
            ++groups[place].rows;
            sums[place].add(outcomes[index], weight, weight * weight);
            if (!isRegression)
                groups[place].classes[labels[index]] += weight;
        }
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
    const int count = column.categories.size();
    if (column.isCategory()) {
        std::vector<Group> groups =
            tally(column.codes, count, [count](Row, int code) { return code < 0 ? count : code; }, rows, target);
        if (groups.size() > mostCategories)
            poolRarest(groups);
        return groups;
    }
    if (hasBandPerValue(column)) {
        const auto placeOf = [count](Row, double rank) {
            return std::isnan(rank) ? count : static_cast<int>(rank) - 1;
        };
        return tally(column.numbers, count, placeOf, rows, target);
    }
    // Padded to a power of two, the edges are searched without a branch.
    std::array<double, 16> padded;
    padded.fill(HUGE_VAL);
    std::ranges::copy(edges, padded.begin());
    const auto bandOf = [&padded](Row, double value) {
        std::size_t band = 0;
        for (std::size_t step = padded.size() / 2; step > 0; step /= 2)
            band += step * static_cast<std::size_t>(padded[band + step - 1] < value);
        return static_cast<int>(band) + mostBands * static_cast<int>(std::isnan(value));
    };
    return tally(column.numbers, mostBands, bandOf, rows, target);
}

std::vector<Group> groupsByBranch(const Column& column, const Split& split, std::span<const Row> rows,
                                  const Target& target) {
    return tally(
        column.numbers, split.branches, [&](Row row, double) { return split.branchOf(column, row); }, rows, target);
}

} // namespace coppice::chaid
