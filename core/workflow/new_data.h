#pragma once

#include "core/analysis/analysis.h"
#include "core/analysis/monitoring/column_matches.h"
#include "core/analysis/monitoring/training_overlap.h"

/// Tables that come after training.
namespace coppice {

/// Another table, read like the one that the models learned from.
struct NewData {
    TablePtr table;
    /// Those that were made by hand for this table.
    ColumnMatches matches;
    Unmatched unmatched;
    TrainingOverlap overlap;

    /// Some of its columns may be ones that it seems to lack, under other names.
    bool invitesMatching() const;
    /// Why it stays out of the history; empty if it may join.
    QString refusal() const;
};

NewData openNewData(const QString& path, const ImportOptions& options, const Analysis& analysis,
                    const ColumnMatches& matches, Progress& progress);

/// Whether it has outcomes to judge the models by. Throws if it has none and the current model cannot score it either.
bool canBeJudged(const NewData& data, const Analysis& analysis);

/// A sentence for each column of the newest table that is too unlike training's for one of the models.
QStringList misfitsOfNewest(const Analysis& analysis);

/// Throws whatever adding it to the history would.
void requireAddable(const NewData& data, const Analysis& analysis);

/// Adds the tables to the history, from the oldest to the newest.
AnalysisPtr withNewTables(AnalysisPtr analysis, const std::vector<NewData>& arrivals, Progress& progress);

} // namespace coppice
