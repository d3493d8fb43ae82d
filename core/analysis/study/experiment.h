#pragma once

#include "core/analysis/settings/set_up.h"
#include "core/analysis/study/sample.h"
#include "core/tree/grow.h"

namespace coppice {

struct Experiment;
using ExperimentPtr = std::shared_ptr<const Experiment>;

/// A table and settings made ready for one model: every default settled, and the rows divided. The experiments of a
/// study share their table, their target and their samples.
struct Experiment {
    TablePtr table;
    Settings settings;
    TargetPtr target;
    int positive = 0;
    /// In the order of their names.
    Features features;
    /// Null if no model of the study learns; then all rows are the holdout.
    SamplePtr training;
    SamplePtr holdout;
    /// Rows without a target, or with a weight of 0.
    std::int64_t dropped = 0;
    GrowOptions growing;
    bool prune = false;
    /// Null unless its learner uses bins.
    std::shared_ptr<const BinnedData> binned;
    Notes notes;
    /// Set in a model that was handed on without its rows: how many it learned from. The table then holds only
    /// stand-ins, which tell what values each column has.
    std::optional<int> absentRows;
    /// Those that depend on the target, and the questions. The table holds the others.
    Corrections corrections;

    /// Null if there is none.
    ColumnPtr weightColumn() const {
        return settings.weights.column.isEmpty() ? nullptr : table->column(settings.weights.column);
    }
    /// The features' names, in the table's order.
    QStringList featureNames() const;
    bool holdsRows() const { return !absentRows; }
    /// How many rows the model learned from, whether or not they are at hand.
    std::int64_t trainingRowCount() const { return absentRows ? *absentRows : std::ssize(training->rows); }
    /// False for a model that is given, such as an existing score.
    bool learns() const;
    /// The settings with every default spelled out.
    Settings settled() const;
    /// Sets `growing` from the settings, and `binned` if the learner needs it: that of a sibling with the same
    /// features, if there is one.
    void readyForLearner(int minLeaf, std::span<const ExperimentPtr> siblings, Progress& progress);
};

/// One experiment for each model. Throws an Error that names whatever in the set-up does not fit the table.
/// `holdoutTable` is the study's holdout file, read like `table`. Whatever still serves is taken over from the
/// `earlier` experiments, which are of one study on this table.
std::vector<ExperimentPtr> prepareModels(const TablePtr& table, const SetUp& setUp, Progress& progress,
                                         const TablePtr& holdoutTable = {}, std::vector<ExperimentPtr> earlier = {});

/// The study with one model's features and corrections, without readying a learner or reading a holdout file.
Experiment previewOf(const TablePtr& table, const Settings& settings, Progress& progress);
/// The same set-up with these training rows and no holdout, and with the defaults that go by their number.
Experiment trainingOn(const Experiment& experiment, Rows rows);

/// Lets printed thresholds select the same holdout rows as the exact ones, as they do training rows.
void narrowToHoldout(Tree& tree, const Experiment& experiment);

} // namespace coppice
