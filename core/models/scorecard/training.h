#pragma once

#include "core/models/scorecard/selection.h"

namespace coppice {

/// All that a scorecard is made from. The target and the rows must outlive it.
struct ScorecardInputs {
    Features features;
    const Target& target;
    std::span<const Row> rows;
    int positive = 0;
    /// Of the positive class's probability.
    Monotone monotone = {};
    ScorecardSettings settings = {};
    /// By the position of a feature, that of the one which tells its codes for missing apart.
    QMap<int, int> codeFeatures = {};
};

/// Throws an Error unless the target has two classes. `earlier` is a card of the same features and rows, whose bins are
/// kept where the same is asked of them. It saves time, and changes nothing.
std::shared_ptr<Scorecard> trainScorecard(const ScorecardInputs& inputs, Progress& progress,
                                          const Scorecard* earlier = nullptr);

/// A feature that is not on a card, with the bins that it would have there.
struct LeftOut {
    Characteristic characteristic;
    Omission::Reason reason = Omission::Reason::TooWeak;
    /// Of a near-copy: a position in the card's features.
    int original = -1;
};

/// By falling information value. `earlier` is the same for another card of these features, rows and good class.
std::vector<LeftOut> leftOutOf(const Scorecard& card, const ScorecardInputs& inputs, Progress& progress,
                               std::span<const LeftOut> earlier = {});

} // namespace coppice
