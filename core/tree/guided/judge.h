#pragma once

#include "core/tree/coded/cut_search.h"
#include "core/tree/guided/draft.h"
#include "core/tree/guided/transfer_set.h"

namespace coppice::guided {

/// The sums of some of a transfer set's rows.
template <int Width>
struct alignas(16) Sums {
    /// All rows together weigh as much as the real ones count as evidence.
    double weight = 0;
    double realRows = 0;
    double realWeight = 0;
    /// Of the real rows, weighted.
    double outcomes = 0;
    std::array<double, Width> answers{};

    Sums& operator+=(const Sums& other) {
        weight += other.weight;
        realRows += other.realRows;
        realWeight += other.realWeight;
        outcomes += other.outcomes;
        for (int slot = 0; slot < Width; ++slot)
            answers[slot] += other.answers[slot];
        return *this;
    }
    Sums operator-(const Sums& other) const {
        Sums rest{weight - other.weight, realRows - other.realRows, realWeight - other.realWeight,
                  outcomes - other.outcomes, answers};
        for (int slot = 0; slot < Width; ++slot)
            rest.answers[slot] -= other.answers[slot];
        return rest;
    }
};

/// The teacher has smoothed most of the noise away, so cuts pay only a part of the price that they would on outcomes.
struct Prices {
    static constexpr double part = 0.1;
    static constexpr double rareRows = 5;

    static double priceOfCuts(int count) { return part * coded::freedomOfCuts(count); }
    static double priceOfGroups(int count) { return part * coded::freedomOfGroups(count); }
};

/// Judges the cuts of one node of a guided tree.
template <int Width>
class Judge : public Prices {
public:
    using Cell = Sums<Width>;

    Judge(const TransferSet& transfer, const SplitConstraints& limits, const Standing& standing)
        : transfer_(transfer), limits_(limits), standing_(standing) {}

    /// How well a leaf with these rows and this score would stand for their answers, in chi-square units and less a
    /// constant. With several answers it is by entropy. With one it is by squared error, which is mostly measured
    /// from the score, so a leaf loses if chance has given its real rows a rate that would rank it wrongly.
    double worthOf(const Cell& cell, double score) const {
        if constexpr (Width == 1) {
            constexpr double partFromScore = 0.7;
            const double mean = cell.answers[0] / cell.weight;
            const double miss = mean - transfer_.scale(score);
            return cell.weight * (mean * mean - partFromScore * miss * miss);
        } else {
            double sum = -cell.weight * std::log(cell.weight);
            for (const double share : std::span(cell.answers).first(transfer_.width))
                sum += share > 0 ? share * std::log(share) : 0;
            return 2 * sum;
        }
    }
    bool maySplit(const Cell& cell) const {
        const bool isPure = transfer_.hasTwoClasses && (cell.outcomes == 0 || cell.outcomes == cell.realWeight);
        return !isPure && standing_.depth < limits_.depth && cell.realRows >= 2 * limits_.leastRows;
    }
    Lineage lineageOf(const Cell& child) const {
        return standing_.lineage.child(child.realRows, child.outcomes / child.realWeight, limits_.smoothing);
    }
    std::array<Standing, 2> standingsOf(const Cell& left, const Cell& right, Trend trend) const {
        const std::array lineages = {lineageOf(left), lineageOf(right)};
        const auto ranges = standing_.range.divided(trend, lineages[0].score, lineages[1].score);
        return {{{standing_.depth + 1, lineages[0], ranges[0]}, {standing_.depth + 1, lineages[1], ranges[1]}}};
    }

    /// The children's worth.
    double gain(const Cell& left, const Cell& right, Trend trend) const {
        if (left.realRows < limits_.leastRows || right.realRows < limits_.leastRows)
            return coded::forbidden;
        const double leftScore = lineageOf(left).score;
        const double rightScore = lineageOf(right).score;
        return standing_.range.admits(trend, leftScore, rightScore)
                   ? worthOf(left, leftScore) + worthOf(right, rightScore)
                   : coded::forbidden;
    }
    /// What the children would be worth if their scores were the means of their answers.
    static double ceiling(const Cell& left, const Cell& right)
        requires(Width == 1)
    {
        const double leftMean = left.answers[0] / left.weight;
        const double rightMean = right.answers[0] / right.weight;
        return left.weight * (leftMean * leftMean) + right.weight * (rightMean * rightMean);
    }
    bool isRare(const Cell& cell) const { return cell.realRows < rareRows; }
    int orderings() const { return transfer_.width; }
    static double key(const Cell& cell, int ordering) { return cell.answers[ordering] / cell.weight; }

private:
    const TransferSet& transfer_;
    const SplitConstraints& limits_;
    Standing standing_;
};

} // namespace coppice::guided
