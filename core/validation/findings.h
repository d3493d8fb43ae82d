#pragma once

#include "core/analysis/wording/style.h"
#include "core/validation/traffic_lights.h"
#include "core/validation/validation.h"

namespace coppice {

/// What a finding is about, and so the chart that it leads to.
enum class Topic : std::uint8_t {
    Ranking,
    Calibration,
    Groups,
    ScoreShift,
    FeatureShift,
    LeafShift,
    History,
    Folds,
    Review
};
const Keys<Topic>& topics();

struct Finding {
    Light light = Light::Green;
    Topic topic = Topic::Ranking;
    /// A position in Validation::reviews.
    int review = 0;
    /// A sentence or two, which name the sample.
    QString text;
    /// The key of the grade or group, or the feature's name, that it singles out.
    QString subject = {};
    /// Setting Settings::folds to usualFolds would answer it.
    bool offersFolds = false;
    /// The limit that set the light; empty for a note.
    QString rule = {};
};

/// Worst first, and of equals the newest sample's. It is quick, so a change of limits needs no new validation.
std::vector<Finding> validationFindings(const Validation& validation, const Limits& limits, const Style& style = {});
/// Only those of the last review.
std::vector<Finding> newestFindings(const Validation& validation, const Limits& limits);

} // namespace coppice
