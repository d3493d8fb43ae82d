#pragma once

#include "core/data/column.h"

#include <QStringList>

#include <span>

namespace coppice {

enum class Task : std::uint8_t { Classify, Regress };

using Label = std::int16_t;
constexpr Label missingLabel = -1;

/// What a model learns to predict, for each row of a table.
struct Target {
    ColumnPtr column;
    Task task = Task::Classify;
    /// Empty in regression.
    QStringList classes;
    /// Positions in `classes`. In new data, a class that training never saw is classCount().
    Buffer<Label> labels;
    /// Sampling weights, or empty if all rows weigh alike. Their mean is 1, and they lie on a grid on which any sum of
    /// them is exact. Count weights are not here: a sample lists such a row once for each of its cases.
    Buffer<double> weights = {};
    /// What a weight of 1 is in the units of the weight column.
    double weightUnit = 1;
    /// For each row, the first of those that must stay with it in every division, such as one customer's. Empty if
    /// each row stands alone.
    Rows groups = {};

    bool isRegression() const { return task == Task::Regress; }
    int classCount() const { return static_cast<int>(classes.size()); }
    bool isKnown(Row row) const { return isRegression() ? !column->isMissing(row) : labels[row] != missingLabel; }
    bool isWeighted() const { return !weights.empty(); }
    double weight(Row row) const { return weights.empty() ? 1 : weights[row]; }
    double weightOf(std::span<const Row> rows) const {
        if (!isWeighted())
            return static_cast<double>(rows.size());
        double sum = 0;
        for (const Row row : rows)
            sum += weights[row];
        return sum;
    }
    /// What the row adds to a CAP curve for each unit of its weight: 1 for the positive class, or the target's value.
    double gain(Row row, int positive) const {
        return isRegression() ? column->numbers[row] : static_cast<double>(labels[row] == positive);
    }
};

using TargetPtr = std::shared_ptr<const Target>;

} // namespace coppice
