#pragma once

#include "core/analysis/settings/settings.h"
#include "core/analysis/study/sample.h"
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
    /// Rows without a target, or with a weight of 0.
    std::int64_t dropped = 0;
    GrowOptions growing;
    bool prune = false;
    /// Null unless a learner uses bins.
    std::shared_ptr<const BinnedData> binned;
    Notes notes;

    /// Null if there is none.
    ColumnPtr weightColumn() const {
        return settings.weights.column.isEmpty() ? nullptr : table->column(settings.weights.column);
    }
    /// The features' names, in the table's order.
    QStringList featureNames() const;
    /// The settings with every default spelled out.
    Settings settled() const;
    /// Sets `growing` from the settings, and `binned` if a learner needs it.
    void readyForLearners(int minLeaf, Progress& progress);
};

using ExperimentPtr = std::shared_ptr<const Experiment>;

/// Throws an Error that names whatever in the settings does not fit the table. `holdoutTable` is settings.holdout.file,
/// read like `table`. The samples of `earlier` are shared where they are the same.
ExperimentPtr prepare(const TablePtr& table, const Settings& settings, Progress& progress,
                      const TablePtr& holdoutTable = {}, const Experiment* earlier = nullptr);

/// The same set-up with these training rows and no holdout, and with the defaults that go by their number.
Experiment trainingOn(const Experiment& experiment, Rows rows);

/// Lets printed thresholds select the same holdout rows as the exact ones, as they do training rows.
void narrowToHoldout(Tree& tree, const Experiment& experiment);

} // namespace coppice
