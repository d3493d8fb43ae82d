#pragma once

#include "core/tree/boosting/small_tree_grower.h"

#include <memory>

namespace coppice::boosting {

/// What is known of each row that boosting learns from.
struct Outcomes {
    /// Its class, or its standardised target.
    std::vector<double> values;
    std::vector<double> weights;
};

/// What one boosted model so far predicts for each row, and how the next tree should change that.
class Objective {
public:
    Objective() = default;
    virtual ~Objective() = default;
    Q_DISABLE_COPY_MOVE(Objective)

    /// Sets the curvature and negative gradient at `places`. Returns whether the tree that they shape may use monotone
    /// features.
    virtual bool pull(std::span<const std::uint32_t> places, Random& random, std::span<coded::Moment> pulls) = 0;
    /// Gives the tree, grown on `places`, its final values, and adds them to the fit. `leaves` has every row's leaf.
    virtual void add(SmallTree& tree, std::span<const std::uint32_t> places, std::span<const coded::Code> leaves) = 0;
    /// The summed log loss or squared error.
    virtual double loss(std::span<const std::uint32_t> places) const = 0;
};

/// A fit at the ensemble's start.
std::unique_ptr<Objective> makeObjective(const Ensemble& ensemble, const Outcomes& outcomes, const Monotone& monotone,
                                         const SmallTreeOptions& options);

} // namespace coppice::boosting
