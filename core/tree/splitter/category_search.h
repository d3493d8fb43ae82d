#pragma once

#include "core/tree/splitter/class_sweep.h"
#include "core/tree/splitter/histograms.h"

#include <numeric>

namespace coppice::splitter {

/// Offers a node's splits on one category column.
template <class Rule>
class CategorySearch {
public:
    using Cell = typename Rule::Cell;

    explicit CategorySearch(Progress& progress) : progress_(progress) {}

    /// Takes the categories' sums from a histogram.
    void gather(const Rule& rule, const Histograms<Rule>& histograms, int place) {
        groups_.clear();
        histograms.valueBins(place).forEach(
            [&](int bin) { groups_.push_back({bin, histograms.cells(place) + bin * rule.width()}); });
        missing_ = histograms.missing(place);
    }

    /// Sums a column that has more categories than a histogram has bins.
    void gather(const Rule& rule, const Records& records, const Column& column) {
        const std::size_t width = rule.width();
        placeOfCode_.resize(std::max<std::size_t>(placeOfCode_.size(), column.categories.size() + 1), -1);
        groups_.clear();
        cells_.clear();
        for (std::size_t index = 0; index < records.count; ++index) {
            const int code = column.codes[records[index].row()];
            int& place = placeOfCode_[code + 1];
            if (place < 0) {
                place = static_cast<int>(groups_.size());
                groups_.push_back({code, nullptr});
                cells_.resize(cells_.size() + width);
            }
            rule.add(cells_.data() + place * width, rule.entryOf(records[index]));
        }
        for (Group& group : groups_)
            group.cells = cells_.data() + std::exchange(placeOfCode_[group.code + 1], -1) * width;
        std::ranges::sort(groups_, {}, &Group::code);
        missing_ = groups_.front().code == missingCode ? groups_.front().cells : nullptr;
        if (missing_)
            groups_.erase(groups_.begin());
    }

    /// Offers the gathered categories' splits, and writes the routes of one that wins to `split`.
    void search(BestCut<Rule>& bestCut, int slot, bool multiway, Split& split) {
        constexpr std::size_t mostForAllSubsets = 12;
        if (groups_.empty())
            return;
        branches_.resize(groups_.size());
        bool won = false;
        if (multiway) {
            won = offerMultiway(bestCut, slot);
        } else if (bestCut.rule().orderings() > 1 && groups_.size() <= mostForAllSubsets) {
            won = offerAllSubsets(bestCut, slot);
        } else {
            won = offerOrderings(bestCut, slot);
        }
        if (!won)
            return;
        split.categories.clear();
        for (std::size_t group = 0; group < groups_.size(); ++group)
            split.categories.push_back({groups_[group].code, branches_[group]});
        split.branches = multiway ? std::max(static_cast<int>(groups_.size()), bestCut.missingBranch() + 1) : 2;
    }

private:
    struct Group {
        int code;
        const Cell* cells;
    };
    /// Moves groups to the left one by one, and leaves it to BestCut to judge each cut.
    struct PlainSweep {
        const Rule& rule;
        const std::vector<Group>& groups;
        typename Rule::Tally sum;

        void restart() { sum = rule.emptyTally(); }
        void take(int group) { addCells(rule, sum.data(), groups[group].cells); }
        static bool couldWin() { return true; }
        const Cell* left() const { return sum.data(); }
    };

    bool offerOrderings(BestCut<Rule>& bestCut, int slot) {
        const int orderings = bestCut.rule().orderings();
        bool won = false;
        const auto offerAll = [&](auto& sweep) {
            for (int ordering = 0; ordering < orderings; ++ordering) {
                progress_.check();
                won = offerOrdering(bestCut, slot, ordering, sweep) || won;
            }
        };
        if constexpr (requires { bestCut.rule().counts(); }) {
            constexpr int fewOrderings = 8;
            if (orderings > fewOrderings) {
                ClassSweep sweep(bestCut, missing_);
                for (const Group& group : groups_)
                    sweep.list(group.cells);
                offerAll(sweep);
                return won;
            }
        }
        PlainSweep sweep{bestCut.rule(), groups_, {}};
        offerAll(sweep);
        return won;
    }

    template <class Sweep>
    bool offerOrdering(BestCut<Rule>& bestCut, int slot, int ordering, Sweep& sweep) {
        const Rule& rule = bestCut.rule();
        const int count = static_cast<int>(groups_.size());
        order_.clear();
        for (int group = 0; group < count; ++group)
            order_.emplace_back(rule.key(groups_[group].cells, ordering), group);
        std::ranges::sort(order_);
        sweep.restart();
        int bestTaken = 0;
        for (int taken = 1; taken <= count; ++taken) {
            sweep.take(order_[taken - 1].second);
            if (sweep.couldWin() &&
                bestCut.offerCut(sweep.left(), missing_, slot, static_cast<double>(ordering) * count + taken))
                bestTaken = taken;
        }
        for (int rank = 0; bestTaken > 0 && rank < count; ++rank)
            branches_[order_[rank].second] = rank < bestTaken ? 0 : 1;
        return bestTaken > 0;
    }

    /// The first category stays left, and the others change sides one at a time, in Gray-code order.
    bool offerAllSubsets(BestCut<Rule>& bestCut, int slot) {
        const Rule& rule = bestCut.rule();
        auto left = rule.emptyTally();
        addCells(rule, left.data(), groups_[0].cells);
        unsigned subset = 1;
        unsigned best = 0;
        for (unsigned step = 1;; ++step) {
            if (bestCut.offerCut(left.data(), missing_, slot, subset))
                best = subset;
            const std::size_t moved = std::countr_zero(step) + 1;
            if (moved >= groups_.size())
                break;
            subset ^= 1U << moved;
            for (int cell = 0; cell < rule.width(); ++cell)
                left[cell] = (subset >> moved) & 1 ? left[cell] + groups_[moved].cells[cell]
                                                   : left[cell] - groups_[moved].cells[cell];
        }
        for (std::size_t group = 0; group < groups_.size(); ++group)
            branches_[group] = (best >> group) & 1 ? 0 : 1;
        return best != 0;
    }

    /// Missing values get a branch of their own, or if they are too few, join the category that suits them best.
    bool offerMultiway(BestCut<Rule>& bestCut, int slot) {
        const Rule& rule = bestCut.rule();
        const int count = static_cast<int>(groups_.size());
        std::iota(branches_.begin(), branches_.end(), 0);
        double gain = 0;
        int unfit = 0;
        for (const Group& group : groups_) {
            gain += rule.branchGain(group.cells);
            unfit += rule.rows(group.cells) < bestCut.minLeaf() || !bestCut.admitsBranch(group.cells) ? 1 : 0;
        }
        if (unfit > 0)
            return false;
        if (missing_ && rule.rows(missing_) >= bestCut.minLeaf())
            return bestCut.admitsBranch(missing_) && bestCut.offer(gain + rule.branchGain(missing_), slot, 0, count);
        if (count < 2)
            return false;
        if (!missing_)
            return bestCut.offer(gain, slot, 0, noBranch);
        bool won = false;
        for (int group = 0; group < count; ++group) {
            auto joined = rule.emptyTally();
            addCells(rule, joined.data(), groups_[group].cells);
            addCells(rule, joined.data(), missing_);
            if (!bestCut.admitsBranch(joined.data()))
                continue;
            won = bestCut.offer(gain - rule.branchGain(groups_[group].cells) + rule.branchGain(joined.data()), slot,
                                group, group) ||
                  won;
        }
        return won;
    }

    Progress& progress_;
    std::vector<Group> groups_;
    const Cell* missing_ = nullptr;
    std::vector<int> branches_;
    std::vector<std::pair<double, int>> order_;
    std::vector<Cell> cells_;
    std::vector<int> placeOfCode_;
};

} // namespace coppice::splitter
