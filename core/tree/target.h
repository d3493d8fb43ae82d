#pragma once

#include "core/data/column.h"

#include <QStringList>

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

    bool isRegression() const { return task == Task::Regress; }
    int classCount() const { return static_cast<int>(classes.size()); }
    bool isKnown(Row row) const { return isRegression() ? !column->isMissing(row) : labels[row] != missingLabel; }
    /// What the row adds to a CAP curve: 1 for the positive class, or the target's value.
    double gain(Row row, int positive) const {
        return isRegression() ? column->numbers[row] : static_cast<double>(labels[row] == positive);
    }
};

using TargetPtr = std::shared_ptr<const Target>;

} // namespace coppice
