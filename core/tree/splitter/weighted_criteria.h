#pragma once

#include "core/tree/splitter/criteria.h"

namespace coppice::splitter {

/// What one class, set against the rest, adds to the gain of a cut. It is convex in the two weights that go left, and 0
/// where they are in the node's proportion, so the corners of a bin bound it whatever a row weighs.
template <Criterion Measure>
struct ClassAgainstRest {
    /// The node's weights. Sums of weights are exact, and so are the differences that give the right side.
    double own = 0;
    double others = 0;

    double gain(double ownLeft, double othersLeft) const {
        const double ownRight = own - ownLeft;
        const double othersRight = others - othersLeft;
        const double left = ownLeft + othersLeft;
        const double right = ownRight + othersRight;
        const double all = own + others;
        if constexpr (Measure == Criterion::Gini) {
            const double excess = ownLeft * othersRight - othersLeft * ownRight;
            return excess * excess / std::max(all * left * right, std::numeric_limits<double>::min());
        } else {
            const auto surprise = [&](double part, double side) {
                return part > 0 ? part * std::log2(part * all / (side * own)) : 0;
            };
            return surprise(ownLeft, left) + surprise(ownRight, right);
        }
    }
    /// It is greatest where all of the bin's class goes left and none of the rest, or the reverse.
    double bound(double ownLeft, double othersLeft, double ownInBin, double othersInBin) const {
        return std::max(gain(ownLeft + ownInBin, othersLeft), gain(ownLeft, othersLeft + othersInBin));
    }
};

template <Criterion Measure>
double weightedTolerance(const NodeTotals& totals) {
    return relativeTolerance * totals.weight * (Measure == Criterion::Gini ? totals.impurity : totals.impurity + 0.1);
}

/// Cells hold the weight of each class, and then the rows.
template <Criterion Measure>
class TwoWeightedClasses {
public:
    using Cell = double;
    using Tally = std::array<Cell, 4>;
    static constexpr bool cheapBound = Measure == Criterion::Gini;

    explicit TwoWeightedClasses(const NodeTotals& totals)
        : weights_{totals.weights[0], totals.weights[1]}, impurity_(totals.impurity),
          tolerance_(weightedTolerance<Measure>(totals)) {}

    /// The fourth cell is padding, for whole vector instructions.
    static constexpr int width() { return 4; }
    static Tally emptyTally() { return {}; }
    static Tally entryOf(Record record) {
        const double weight = record.weight(Task::Classify);
        const double ofSecond = weight * record.label();
        return {weight - ofSecond, ofSecond, static_cast<double>(record.repeats()), 0};
    }
    static std::uint32_t tagOf(Record /*record*/, std::uint32_t index) { return index; }
    static Tally entryOfTag(std::uint32_t tag, const Records& records) { return entryOf(records[tag]); }
    static void add(Cell* cells, const Tally& entry) {
        for (int cell = 0; cell < width(); ++cell)
            cells[cell] += entry[cell];
    }
    static double rows(const Cell* cells) { return cells[2]; }
    std::array<double, 2> rates(const Cell* left, int positive) const {
        return {left[positive] / weightOf(left),
                (weights_[positive] - left[positive]) / (weightOf(weights_.data()) - weightOf(left))};
    }

    double gain(const Cell* left, double /*rows*/) const { return gainOf(left[0], left[1]); }
    double bound(const Cell* left, const Cell* bin) const {
        return std::max(gainOf(left[0] + bin[0], left[1]), gainOf(left[0], left[1] + bin[1]));
    }
    double branchGain(const Cell* cells) const {
        return weightOf(cells) * (impurity_ - impurityOf(Measure, std::span(cells, 2)));
    }
    static int orderings() { return 1; }
    static double key(const Cell* cells, int /*ordering*/) { return cells[1] / weightOf(cells); }
    double tolerance() const { return tolerance_; }

private:
    static double weightOf(const Cell* cells) { return cells[0] + cells[1]; }
    double gainOf(double first, double second) const {
        const double ofFirst = ClassAgainstRest<Measure>{weights_[0], weights_[1]}.gain(first, second);
        if constexpr (Measure == Criterion::Gini)
            return 2 * ofFirst;
        else
            return ofFirst + ClassAgainstRest<Measure>{weights_[1], weights_[0]}.gain(second, first);
    }

    std::array<double, 2> weights_;
    double impurity_;
    double tolerance_;
};

/// Cells hold the weight of each class, then of all, and then the rows.
template <Criterion Measure>
class ManyWeightedClasses {
public:
    using Cell = double;
    using Tally = QVarLengthArray<Cell, 16>;
    struct Entry {
        std::uint32_t label;
        std::uint32_t repeats;
        double weight;
    };
    static constexpr bool cheapBound = false;

    explicit ManyWeightedClasses(const NodeTotals& totals)
        : weights_(totals.weights.data()), classes_(static_cast<int>(totals.weights.size())), weight_(totals.weight),
          impurity_(totals.impurity), tolerance_(weightedTolerance<Measure>(totals)) {
        for (int label = 0; label < classes_; ++label)
            if (totals.counts[label] > 0)
                present_.append(label);
    }

    int width() const { return classes_ + 2; }
    Tally emptyTally() const {
        Tally tally(width());
        std::ranges::fill(tally, 0);
        return tally;
    }
    static Entry entryOf(Record record) { return {record.label(), record.repeats(), record.weight(Task::Classify)}; }
    static std::uint32_t tagOf(Record /*record*/, std::uint32_t index) { return index; }
    static Entry entryOfTag(std::uint32_t tag, const Records& records) { return entryOf(records[tag]); }
    void add(Cell* cells, Entry entry) const {
        cells[entry.label] += entry.weight;
        cells[classes_] += entry.weight;
        cells[classes_ + 1] += entry.repeats;
    }
    double rows(const Cell* cells) const { return cells[classes_ + 1]; }
    std::array<double, 2> rates(const Cell* left, int positive) const {
        return {left[positive] / left[classes_], (weights_[positive] - left[positive]) / (weight_ - left[classes_])};
    }

    double gain(const Cell* left, double /*rows*/) const {
        double sum = 0;
        for (const int label : present_)
            sum += againstRest(label).gain(left[label], left[classes_] - left[label]);
        return sum;
    }
    double bound(const Cell* left, const Cell* bin) const {
        double sum = 0;
        for (const int label : present_)
            sum += againstRest(label).bound(left[label], left[classes_] - left[label], bin[label],
                                            bin[classes_] - bin[label]);
        return sum;
    }
    double branchGain(const Cell* cells) const {
        return cells[classes_] * (impurity_ - impurityOf(Measure, std::span(cells, classes_)));
    }
    /// With two classes left in the node, one order is exact.
    int orderings() const { return present_.size() > 2 ? static_cast<int>(present_.size()) : 1; }
    double key(const Cell* cells, int ordering) const {
        return cells[present_[present_.size() - 1 - ordering]] / cells[classes_];
    }
    double tolerance() const { return tolerance_; }

private:
    ClassAgainstRest<Measure> againstRest(int label) const { return {weights_[label], weight_ - weights_[label]}; }

    const double* weights_;
    int classes_;
    double weight_;
    double impurity_;
    double tolerance_;
    QVarLengthArray<int, 16> present_;
};

} // namespace coppice::splitter
