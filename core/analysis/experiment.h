#pragma once

#include "core/analysis/sample.h"
#include "core/analysis/settings.h"
#include "core/tree/grow.h"

namespace coppice {

/// A table and settings made ready for models: every default settled, and the rows divided.
struct Experiment {
    TablePtr table;
    Settings settings;
    TargetPtr target;
    int positive = 0;
    /// In the order of their names. Empty if nothing is trained.
    Features features;
    /// Null if nothing is trained; then all rows are the holdout.
    SamplePtr training;
    SamplePtr holdout;
    /// Rows without a target.
    std::int64_t dropped = 0;
    GrowOptions growing;
    bool prune = false;
    /// Null unless a tree or forest is trained.
    std::shared_ptr<const BinnedData> binned;
    Notes notes;

    /// The features' names, in the table's order.
    QStringList featureNames() const;
};

using ExperimentPtr = std::shared_ptr<const Experiment>;

/// Throws an Error that names whatever in the settings does not fit the table. `holdoutTable` is settings.holdout.file,
/// read like `table`; it is read here if null.
ExperimentPtr prepare(const TablePtr& table, const Settings& settings, Progress& progress, TablePtr holdoutTable = {});

/// The rows of another table, read like the experiment's, whose target is known.
SamplePtr sampleOf(const Table& other, const Experiment& experiment, const Features& required, Notes& notes);

} // namespace coppice
