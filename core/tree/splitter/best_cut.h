#pragma once

#include "core/tree/splitter/criteria.h"

namespace coppice::splitter {

/// What monotone features ask of a node's split.
struct Restraint {
    const Monotone& monotone;
    ScoreRange range;
    /// The feature in each slot.
    std::span<const int> features;
};

/// Keeps the best of a node's cuts. Ties go to the earlier slot, which is the feature's turn, then to the lower rank.
template <class Rule>
class BestCut {
public:
    using Cell = typename Rule::Cell;

    /// `restraint` is null if all features are free.
    BestCut(const Rule& rule, double rows, int minLeaf, const Restraint* restraint)
        : rule_(rule), restraint_(restraint), rows_(rows), minLeaf_(minLeaf), tolerance_(rule.tolerance()),
          joined_(rule.emptyTally()) {}

    const Rule& rule() const { return rule_; }
    int minLeaf() const { return static_cast<int>(minLeaf_); }
    bool found() const { return slot_ >= 0; }
    int slot() const { return slot_; }
    double gain() const { return gain_; }
    /// Where the best cut sends missing values; noBranch if there are none.
    int missingBranch() const { return missingBranch_; }

    /// Whether a cut in `slot` that gains up to `bound` could win.
    bool couldWin(double bound, int slot) const { return bound >= leastToWin(slot); }
    double leastToWin(int slot) const { return slot > slot_ ? gain_ : gain_ - 2 * tolerance_; }
    bool isUnbeatable(double impurity) const { return gain_ >= impurity - tolerance_ / 2; }

    /// Whether a gain comes near enough to the best to win, at least on a tie.
    bool isInReach(double gain) const { return gain >= gain_ - tolerance_; }
    /// Whether one of a multiway split's branches may hold these rows.
    bool admitsBranch(const Cell* cells) const {
        return !restraint_ || restraint_->range.contains(rule_.rates(cells, restraint_->monotone.positive)[0]);
    }

    /// Returns whether this gain is the new best.
    bool offer(double gain, int slot, double rank, int missingBranch) {
        if (!isInReach(gain)) [[likely]]
            return false;
        if (gain <= gain_ + tolerance_ && std::pair(slot, rank) >= std::pair(slot_, rank_))
            return false;
        gain_ = gain;
        slot_ = slot;
        rank_ = rank;
        missingBranch_ = missingBranch;
        return true;
    }

    /// Offers the cut that sends `left` one way, with the `missing` rows, if not null, on the right and then on the
    /// left.
    [[gnu::always_inline]] bool offerCut(const Cell* left, const Cell* missing, int slot, double rank) {
        const bool won = offerSide(left, slot, 2 * rank, missing, missing ? 1 : noBranch);
        return (missing && offerSide(join(left, missing), slot, 2 * rank + 1, nullptr, 0)) || won;
    }

    /// Where every cut is allowed, none inside a bin of one class beats both of the bin's edges.
    bool mayCutInside(const Cell* bin) const {
        if constexpr (requires { Rule::isMixed(bin); })
            if (minLeaf_ == 1 && !restraint_)
                return Rule::isMixed(bin);
        return rule_.rows(bin) > 1;
    }
    /// The most that a cut inside `bin` gains, with missing values on either side.
    double bound(const Cell* left, const Cell* bin, const Cell* missing) {
        const double plain = boundOfSide(left, bin);
        return missing ? std::max(plain, boundOfSide(join(left, missing), bin)) : plain;
    }

private:
    [[gnu::always_inline]] bool offerSide(const Cell* left, int slot, double rank, const Cell* missingOnRight,
                                          int missingBranch) {
        const double rows = rule_.rows(left);
        if (rows < minLeaf_ || rows_ - rows < minLeaf_)
            return false;
        const double gain = rule_.gain(left, rows);
        if (!isInReach(gain)) [[likely]]
            return false;
        return (!restraint_ || keepsTrends(left, slot, missingOnRight)) && offer(gain, slot, rank, missingBranch);
    }
    [[gnu::noinline]] bool keepsTrends(const Cell* left, int slot, const Cell* missingOnRight) const {
        const bool partsOnlyMissing = missingOnRight && rule_.rows(left) + rule_.rows(missingOnRight) == rows_;
        const auto [leftRate, rightRate] = rule_.rates(left, restraint_->monotone.positive);
        return restraint_->range.admits(
            partsOnlyMissing ? Trend::Free : restraint_->monotone.of(restraint_->features[slot]), leftRate, rightRate);
    }
    double boundOfSide(const Cell* left, const Cell* bin) const {
        const double rows = rule_.rows(left);
        const bool allowed = rows + rule_.rows(bin) > minLeaf_ && rows_ - rows > minLeaf_;
        return allowed ? rule_.bound(left, bin) : -std::numeric_limits<double>::infinity();
    }
    const Cell* join(const Cell* left, const Cell* missing) {
        for (int cell = 0; cell < rule_.width(); ++cell)
            joined_[cell] = left[cell] + missing[cell];
        return joined_.data();
    }

    const Rule rule_;
    const Restraint* restraint_;
    double rows_;
    double minLeaf_;
    double tolerance_;
    typename Rule::Tally joined_;
    double gain_ = std::numeric_limits<double>::lowest() / 2;
    int slot_ = -1;
    double rank_ = 0;
    int missingBranch_ = noBranch;
};

} // namespace coppice::splitter
