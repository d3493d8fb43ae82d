#pragma once

#include "core/tree/splitter/best_cut.h"

namespace coppice::splitter {

/// Moves categories to the left one by one, in a node of many classes. A move touches only the classes that the
/// category has, and so does its estimate of the gain, which spares BestCut all cuts that are not near the best.
template <Criterion Measure>
class ClassSweep {
public:
    using Cell = std::uint32_t;

    ClassSweep(const BestCut<ManyClasses<Measure>>& bestCut, const Cell* missing)
        : bestCut_(bestCut), counts_(bestCut.rule().counts()), missing_(missing), left_(counts_.size() + 1) {
        for (std::size_t label = 0; label < counts_.size(); ++label) {
            rows_ += counts_[label];
            start_[0].right += term(counts_[label]);
            if (missing) {
                start_[1].left += term(missing[label]);
                start_[1].right += term(counts_[label] - missing[label]);
            }
        }
        parentWorth_ = worth(start_[0].right, rows_);
    }

    /// Adds a category, which take() knows by its place in the list.
    void list(const Cell* cells) {
        for (Cell label = 0; label < counts_.size(); ++label)
            if (cells[label] > 0)
                entries_.push_back({label, cells[label]});
        ends_.push_back(entries_.size());
    }

    void restart() {
        std::ranges::fill(left_, 0);
        sums_ = start_;
    }
    void take(int group) {
        Cell rows = 0;
        for (const auto [label, moved] : std::span(entries_).subspan(ends_[group], ends_[group + 1] - ends_[group])) {
            move(sums_[0], left_[label], counts_[label], moved);
            if (missing_)
                move(sums_[1], left_[label] + missing_[label], counts_[label], moved);
            left_[label] += moved;
            rows += moved;
        }
        left_.back() += rows;
    }
    bool couldWin() const {
        return isNearBest(sums_[0], left_.back()) ||
               (missing_ && isNearBest(sums_[1], left_.back() + missing_[counts_.size()]));
    }
    const Cell* left() const { return left_.data(); }

private:
    /// Of the classes' terms on each side.
    struct Sums {
        double left = 0;
        double right = 0;
    };

    double term(Cell count) const {
        return Measure == Criterion::Gini ? static_cast<double>(count) * count : logs_.timesCount(count);
    }
    /// A side's impurity times its rows, negated, less what cancels in a gain.
    double worth(double terms, Cell rows) const {
        return Measure == Criterion::Gini ? terms / rows : terms - term(rows);
    }
    void move(Sums& sums, Cell left, Cell all, Cell moved) const {
        sums.left += term(left + moved) - term(left);
        sums.right += term(all - left - moved) - term(all - left);
    }
    bool isNearBest(const Sums& sums, Cell left) const {
        const double roundingRoom = 1e-7 * rows_;
        return std::cmp_greater_equal(std::min(left, rows_ - left), std::max(1, bestCut_.minLeaf())) &&
               bestCut_.isInReach(worth(sums.left, left) + worth(sums.right, rows_ - left) - parentWorth_ +
                                  roundingRoom);
    }

    const BestCut<ManyClasses<Measure>>& bestCut_;
    std::span<const Cell> counts_;
    const Cell* missing_;
    /// The last cell counts the rows of all classes.
    std::vector<Cell> left_;
    Cell rows_ = 0;
    double parentWorth_ = 0;
    std::vector<ClassEntries::Entry> entries_;
    std::vector<std::size_t> ends_ = {0};
    /// With the missing values on the right, and on the left.
    std::array<Sums, 2> start_;
    std::array<Sums, 2> sums_;
    Logarithms logs_;
};

} // namespace coppice::splitter
