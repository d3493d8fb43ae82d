#pragma once

#include "core/analysis/analysis.h"

namespace coppice {

/// How a model's score moves with one feature.
struct Effect {
    struct Point {
        /// A number, or a category's code; NaN for missing values.
        double value = 0;
        /// Of a model that learned, the partial dependence: the mean score if every row had this value and kept its
        /// others. Of one that was given, the mean outcome of the rows whose value is nearest to this one.
        double height = 0;
    };

    ColumnPtr feature;
    /// Its permutation importance; NaN if that cannot be measured.
    double importance = undefined;
    /// The middle of each tenth of a number's values, or the commonest categories. Any for missing values is last.
    std::vector<Point> points = {};
};

/// Of the model's most important features, the most important first, on a seeded part of the judged sample.
std::vector<Effect> effectsOf(const Analysis& analysis, const ModelResult& result, int mostFeatures,
                              Progress& progress);

} // namespace coppice
