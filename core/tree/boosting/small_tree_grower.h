#pragma once

#include "core/base/random.h"
#include "core/tree/boosting/ensemble.h"
#include "core/tree/coded/cut_search.h"

namespace coppice::boosting {

struct SmallTreeOptions {
    int leaves = 16;
    /// How many cuts of a number each node tries.
    int tries = 32;
    /// The weight that is added to each leaf's, which draws its value toward 0.
    double ridge = 5;
    /// The share of a leaf's value that is taken.
    double rate = 0.07;
};

/// Grows one boosted tree after another, best leaf first. It takes gradients, and knows nothing of the loss.
class SmallTreeGrower {
public:
    SmallTreeGrower(const coded::CodedRows& rows, std::span<const coded::Scale> scales, const Monotone& monotone,
                    const SmallTreeOptions& options)
        : rows_(rows), scales_(scales), monotone_(monotone), options_(options), leaves_(options.leaves) {}

    /// `pulls` holds each row's curvature and negative gradient. It reorders `places`, the rows to learn from.
    /// `gains` gets the gain of each fork.
    SmallTree grow(std::span<const coded::Moment> pulls, std::span<std::uint32_t> places, std::span<const int> features,
                   Random& random, std::vector<double>& gains);

private:
    struct Leaf {
        std::span<std::uint32_t> places;
        coded::Moment total;
        ScoreRange range;
        std::vector<coded::Moment> histogram;
        coded::Offer<coded::Moment> best;
    };

    void findCut(Leaf& leaf, Random& random) const;
    void splitLeaf(Leaf& leaf, Leaf& added);
    double valueOf(const coded::Moment& sums, const ScoreRange& range) const;

    const coded::CodedRows& rows_;
    std::span<const coded::Scale> scales_;
    const Monotone& monotone_;
    SmallTreeOptions options_;
    std::vector<Leaf> leaves_;
    coded::Places scratch_;
    std::span<const coded::Moment> pulls_;
    std::span<const int> features_;
    std::vector<std::size_t> offsets_;
    /// The gain that one degree of freedom brings on noise.
    double noise_ = 1;
    /// The weight of a category that counts as rare.
    double rareWeight_ = 0;
};

} // namespace coppice::boosting
