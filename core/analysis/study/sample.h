#pragma once

#include "core/analysis/settings/settings.h"
#include "core/metrics/figures.h"
#include "core/models/model.h"

#include <array>

namespace coppice {

/// What a sample is to an analysis.
enum class Role : std::uint8_t { Training, Holdout, NewData };

/// The most values or periods that a sample is divided by.
constexpr int mostGroups = 1000;

/// Rows with known outcomes, on which models are judged.
struct Sample {
    Sample(Role part, TablePtr source, TargetPtr outcomes, Rows members, int positiveClass);

    /// Of `rows[index]`.
    double weightAt(std::size_t index) const { return weights.empty() ? 1 : weights[index]; }
    /// The curve of a score for each of `rows`.
    Ranking ranked(std::span<const double> scores) const { return Ranking::fromRows(scores, gains, weights); }
    /// A column to divide the rows by, with every value that it has; null if there is none of that name.
    ColumnPtr columnToGroupBy(const QString& wanted) const;

    Role role;
    /// Coded as the training table is.
    TablePtr table;
    /// Of another table: the columns to group by that this coding would lose or blur. May be null.
    TablePtr ownColumns;
    TargetPtr target;
    /// In order. With count weights, a row is listed once for each of its cases.
    Rows rows;
    int positive;
    Buffer<double> gains;
    /// Like `gains`, one for each of `rows`; empty without sampling weights.
    Buffer<double> weights;
    double totalWeight = 0;
    /// By weight.
    double totalGain = 0;
    /// Counted, whatever they weigh.
    double positives = undefined;
    /// The best possible curve; null if the sample has no CAP.
    std::shared_ptr<const Ranking> perfect;
    /// Why it has none: a sentence, given the sample's name.
    std::function<QString(const QString&)> whyNoCap;
    /// Of new data, its name in the history.
    QString name;
    /// On how new data was read and matched to the training table.
    Notes notes;
    /// The rows of another table that the recipe left out as it was read.
    std::int64_t filtered = 0;
};

using SamplePtr = std::shared_ptr<const Sample>;

} // namespace coppice
