#pragma once

#include "core/models/model.h"
#include "core/tree/grow.h"
#include "core/tree/router.h"

namespace coppice {

struct ForestOptions {
    int trees = 400;
    int minLeaf = 1;
    Criterion criterion = Criterion::Gini;
    std::uint64_t seed = 0;
    /// The most that the trees may take together.
    std::int64_t memoryBudget = std::min(memoryLimit() / 2, spareMemory() / 4 * 3);
};

/// A forest that would not fit in memory, with a leaf size at which it would.
class ForestTooLarge : public Error {
public:
    ForestTooLarge(const QString& message, int minLeaf) : Error(message), minLeaf_(minLeaf) {}
    int suggestedMinLeaf() const { return minLeaf_; }

private:
    int minLeaf_;
};

class Forest : public Model {
public:
    /// A class's share of a leaf, or the leaf's mean. A leaf's votes are consecutive.
    struct Vote {
        double value = 0;
        std::int32_t label = 0;
        std::int32_t isLast = 1;
    };
    /// Its router leads to the position of a leaf's first vote.
    struct Member {
        Router router;
        std::vector<Vote> votes;

        std::size_t bytes() const { return router.bytes() + votes.size() * sizeof(Vote); }
    };
    struct Parts {
        int classCount = 0;
        /// Tree i drew its rows from stream i of this seed, which is how its out-of-bag rows are found again.
        std::uint64_t seed = 0;
        std::vector<Member> members;
        std::vector<double> importance;
        /// A leaf's votes add up to the mean weight of its rows, and not to 1. Most leaves hold one class, so their
        /// shares alone would not show the weights.
        bool votesByWeight = false;
    };

    Forest(Features features, Parts parts) : Model(std::move(features)), parts_(std::move(parts)) {}
    /// Throws ForestTooLarge after one tree, if so many of its size would exceed the budget.
    static std::shared_ptr<Forest> train(const BinnedData& data, std::span<const Row> rows,
                                         const ForestOptions& options, Progress& progress);

    Predictions predict(const Table& table, Rows rows, int positive, Progress& progress) const override;
    /// Out of bag: each row is scored by the trees that did not draw it.
    Predictions predictTraining(const Table& table, Rows rows, int positive, Progress& progress) const override;
    std::vector<double> importance() const override { return parts_.importance; }
    bool isJudgedOutOfBag() const override { return true; }
    bool scoresEveryClass() const override { return true; }
    std::size_t bytes() const override;

    double scoringCost() const override { return 80 * static_cast<double>(parts_.members.size()); }
    const Parts& parts() const { return parts_; }

private:
    /// `inBag[tree][i]`, if given, bars the tree from voting on `rows[i]`. A row without votes scores NaN.
    Predictions vote(const Table& table, Rows rows, const std::vector<std::vector<bool>>& inBag, int positive,
                     Progress& progress) const;

    Parts parts_;
};

} // namespace coppice
