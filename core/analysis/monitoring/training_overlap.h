#pragma once

#include "core/analysis/study/experiment.h"

namespace coppice {

/// How much of another table the models have met before.
struct TrainingOverlap {
    std::int64_t rows = 0;
    /// Those that equal a training row. 0 where so few do, or rows are so alike, that it may be chance.
    std::int64_t learned = 0;
    /// It has the very rows of the experiment's table, in any order.
    bool isWhole = false;

    /// It is not new data.
    bool holdsTrainingRows() const { return isWhole || 2 * learned > rows; }
    /// Empty if there is no overlap.
    QString note(const QString& fileName) const;
};

/// Compares the values of the columns that both tables have, so a file's name, format, order and further columns make
/// no difference. `read` was read like the experiment's table, and is not yet prepared.
TrainingOverlap trainingOverlap(const Experiment& experiment, const Table& read);

} // namespace coppice
