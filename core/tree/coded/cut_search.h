#pragma once

#include "core/tree/coded/cut.h"
#include "core/tree/monotone.h"

#include <algorithm>

namespace coppice::coded {

constexpr double forbidden = -HUGE_VAL;

/// What the best of so many cuts of a number gains on pure noise beyond a single cut, in chi-square units.
inline double freedomOfCuts(int cuts) {
    return 0.8 * std::log(std::max(cuts, 1));
}

/// The same for the best division of so many groups. The root term covers the luck of one node.
inline double freedomOfGroups(int groups) {
    return std::max(0.0, 0.64 * (groups - 1) + std::sqrt(std::max(groups - 4, 0)) - 1);
}

/// A cut, and what it is worth.
template <class Cell>
struct Offer {
    Cut cut;
    /// Less the price.
    double gain = forbidden;
    /// What the cut pays for the number of others that it was chosen from.
    double price = 0;
    Cell left;

    bool found() const { return gain > forbidden; }
};

/// Finds the best cut of one feature from its histogram. Cells have a `weight`, and add and subtract. A judge offers:
///
///   gain(left, right, trend)   or `forbidden`
///   ceiling(left, right)       optional: no less than the gain, and much cheaper
///   priceOfCuts(count), priceOfGroups(count)
///   isRare(cell)               such categories move as one group
///   orderings(), key(cell, ordering)   the orders in which categories are tried
template <class Cell, class Judge>
class CutSearch {
public:
    CutSearch(const Judge& judge, const Cell& total) : judge_(judge), total_(total) {}

    /// Makes numbers try only about `count` evenly spaced cuts, which start at a place that `draw` picks.
    void thin(int count, std::uint32_t draw) {
        tries_ = count;
        draw_ = draw;
    }

    /// Replaces `best` if this feature has a better cut. Of equal cuts the first stays.
    void improve(Offer<Cell>& best, int feature, const Scale& scale, Trend trend, const Cell* cells) {
        if (scale.isCategory)
            tryCategories(best, feature, std::span(cells, scale.size()));
        else
            tryNumbers(best, feature, trend, std::span(cells, scale.size()));
    }

private:
    /// Subtraction leaves crumbs in cells that have no rows.
    static bool isEmpty(const Cell& cell) { return cell.weight < 1e-7; }

    /// The best cut of one pass over the bins.
    struct Leader {
        double gain = forbidden;
        int position = 0;
        bool missingGoesRight = false;
        Cell left;
    };

    void weigh(Leader& leader, const Cell& left, int position, bool missingGoesRight, Trend trend) const {
        if constexpr (requires { judge_.ceiling(left, left); })
            if (judge_.ceiling(left, total_ - left) <= leader.gain)
                return;
        if (const double gain = judge_.gain(left, total_ - left, trend); gain > leader.gain) [[unlikely]]
            leader = {gain, position, missingGoesRight, left};
    }
    void weighWithMissing(Leader& leader, Cell left, const Cell& missing, int position, Trend trend) const {
        weigh(leader, left, position, true, trend);
        if (!isEmpty(missing))
            weigh(leader, left += missing, position, false, trend);
    }
    bool rightIsLarger(const Leader& leader) const { return 2 * leader.left.weight < total_.weight; }

    void tryNumbers(Offer<Cell>& best, int feature, Trend trend, std::span<const Cell> cells) const {
        const int top = static_cast<int>(cells.size()) - 1;
        const Cell& missing = cells[missingValues];
        int low = 1;
        int high = top;
        while (low < high && isEmpty(cells[low]))
            ++low;
        while (low < high && isEmpty(cells[high]))
            --high;
        const int stride = (high - low - 1) / tries_ + 1;
        Leader leader;
        leader.gain = best.gain;
        Cell left;
        int cuts = 0;
        for (int code = low, next = low + (stride > 1 ? static_cast<int>(draw_ % stride) : 0); next < high;
             next += stride) {
            const double before = left.weight;
            for (; code <= next; ++code)
                left += cells[code];
            if (left.weight - before < 1e-7)
                continue;
            ++cuts;
            weighWithMissing(leader, left, missing, next, trend);
        }
        if (!isEmpty(missing))
            weigh(leader, total_ - missing, top, true, Trend::Free);
        if (leader.gain <= best.gain)
            return;
        const double price = judge_.priceOfCuts(cuts);
        if (leader.gain - price <= best.gain)
            return;
        // Bins that the node lacks are shared between the sides.
        int gapEnd = leader.position;
        while (gapEnd < high && isEmpty(cells[gapEnd + 1]))
            ++gapEnd;
        const bool missingGoesRight = isEmpty(missing) ? rightIsLarger(leader) : leader.missingGoesRight;
        best = {{feature, static_cast<Code>((leader.position + gapEnd) / 2), missingGoesRight, {}},
                leader.gain - price,
                price,
                leader.left};
    }

    /// Lists the groups, and returns the rare categories' sum, which is the group of `otherCategories`.
    Cell gatherGroups(std::span<const Cell> cells) {
        constexpr int fewCategories = 4;
        const bool many = std::ranges::count_if(cells.subspan(1), std::not_fn(isEmpty)) > fewCategories;
        Cell rare = cells[otherCategories];
        groups_.clear();
        for (int code = otherCategories + 1; code < std::ssize(cells); ++code) {
            if (isEmpty(cells[code]))
                continue;
            if (many && judge_.isRare(cells[code]))
                rare += cells[code];
            else
                groups_.emplace_back(0, code);
        }
        if (!isEmpty(rare))
            groups_.emplace_back(0, otherCategories);
        return rare;
    }

    void tryCategories(Offer<Cell>& best, int feature, std::span<const Cell> cells) {
        const Cell rare = gatherGroups(cells);
        const auto cellOf = [&](int code) -> const Cell& { return code == otherCategories ? rare : cells[code]; };
        const Cell& missing = cells[missingValues];
        const int count = static_cast<int>(groups_.size());
        const double price = judge_.priceOfGroups(count);
        for (int ordering = 0; ordering < judge_.orderings(); ++ordering) {
            for (auto& [key, code] : groups_)
                key = judge_.key(cellOf(code), ordering);
            std::ranges::sort(groups_);
            Leader leader;
            Cell left;
            for (int taken = 1; taken < count; ++taken)
                weighWithMissing(leader, left += cellOf(groups_[taken - 1].second), missing, taken, Trend::Free);
            if (count > 0 && !isEmpty(missing))
                weigh(leader, total_ - missing, count, true, Trend::Free);
            if (leader.gain - price > best.gain)
                best = {categoryCut(feature, cells, leader), leader.gain - price, price, leader.left};
        }
    }

    /// Categories that the node lacks go with the rare ones, or if there are none, with the larger side.
    Cut categoryCut(int feature, std::span<const Cell> cells, const Leader& leader) const {
        const auto rare = std::ranges::find(groups_, int{otherCategories}, &std::pair<double, int>::second);
        const bool restGoesRight =
            rare == groups_.end() ? rightIsLarger(leader) : rare - groups_.begin() >= leader.position;
        Cut cut{feature, 0, isEmpty(cells[missingValues]) ? rightIsLarger(leader) : leader.missingGoesRight,
                std::vector<std::uint8_t>(cells.size(), static_cast<std::uint8_t>(restGoesRight))};
        for (int rank = 0; rank < std::ssize(groups_); ++rank)
            cut.sides[groups_[rank].second] = static_cast<std::uint8_t>(rank >= leader.position);
        cut.sides[missingValues] = static_cast<std::uint8_t>(cut.missingGoesRight);
        return cut;
    }

    const Judge& judge_;
    Cell total_;
    int tries_ = Scale::mostNumberBins;
    std::uint32_t draw_ = 0;
    /// Each group's key and code.
    std::vector<std::pair<double, int>> groups_;
};

/// Judges cuts of plain rows by the squared error that they remove, each paying in full for its freedom.
struct PlainJudge {
    /// Of one row's value.
    double variance = 1;
    double leastRows = 1;
    double rareRows = 5;

    double gain(const Moment& left, const Moment& right, Trend /*trend*/) const {
        if (left.weight < leastRows || right.weight < leastRows)
            return forbidden;
        const double step = left.sum / left.weight - right.sum / right.weight;
        return step * step * left.weight * right.weight / (left.weight + right.weight) / variance;
    }
    static double priceOfCuts(int count) { return freedomOfCuts(count); }
    static double priceOfGroups(int count) { return freedomOfGroups(count); }
    bool isRare(const Moment& cell) const { return cell.weight < rareRows; }
    static int orderings() { return 1; }
    static double key(const Moment& cell, int /*ordering*/) { return cell.sum / cell.weight; }
};

} // namespace coppice::coded
