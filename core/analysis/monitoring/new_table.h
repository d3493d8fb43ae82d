#pragma once

#include "core/analysis/study/experiment.h"

namespace coppice {

struct TableSummary;

/// A table that came after training: one entry of the project's history.
struct NewTable {
    /// Its file's name, with a number after it if that is taken.
    QString name;
    /// Coded as the training table is. Null once only the summary is kept.
    TablePtr table = {};
    /// Those that pass the recipe and weigh something, with an outcome or not. A count lists its row that many times.
    Rows rows = {};
    /// One for each of `rows`; empty without sampling weights.
    Buffer<double> weights = {};
    /// Its rows with outcomes, which is one of the analysis's samples; null if there are none.
    SamplePtr sample = {};
    /// On how it was read and matched to the training table.
    Notes notes = {};
    /// The rows that the recipe left out.
    std::int64_t filtered = 0;
    /// Null for as long as the rows are kept.
    std::shared_ptr<const TableSummary> summary = {};
    /// Of its file, which outlasts the rows.
    std::optional<Fingerprint> fingerprint = {};
};

using NewTablePtr = std::shared_ptr<const NewTable>;

/// The newest table, and the newest with outcomes, keep their rows. Others do while all before the newest have no more.
constexpr std::int64_t mostEarlierRows = 250'000;

/// A population rate corrects the sample that training drew. A new table's share of positives is what it is there to
/// show.
WeightSettings weightsFor(Role role, WeightSettings settings);
/// The rows of another table, read like the experiment's, that pass its recipe and whose target is known.
std::shared_ptr<Sample> sampleOf(Role role, const Table& read, const Experiment& experiment, const Features& required);
/// Another table, read like the experiment's, with or without the target.
NewTable newTableOf(Table read, const QString& name, const Experiment& experiment, const Features& required);
/// One that still has its rows, for another experiment with the same table and target. Throws if it lacks a column.
NewTable newTableAgain(const NewTable& earlier, const Experiment& experiment, const Features& required);
/// Sets the rows and their weights from the table.
void weighNewTable(NewTable& fresh, const Experiment& experiment);

} // namespace coppice
