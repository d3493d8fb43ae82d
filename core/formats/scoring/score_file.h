#pragma once

#include "core/formats/scoring/scored_layout.h"
#include "core/formats/scoring/scored_rows.h"
#include "core/sources/source.h"

namespace coppice {

/// Reads a table like the analysis's own, with its written cells. Its notes say so if the models learned from its rows.
TablePtr openToScore(const Source& source, const ImportOptions& options, const Analysis& analysis, Progress& progress,
                     const ColumnMatches& more = {});

struct ScoringChoices {
    ScoredLayout layout = {};
    /// Makes the file a ranked list of so many rows.
    std::optional<TopRows> top = {};
    /// Besides those that the analysis remembers. The file keeps its own names.
    ColumnMatches matches = {};
    /// Scores even a table with a column that is too unlike training's to be the same thing.
    bool anyway = false;
    /// A formula that picks the rows to write; empty for all.
    QString condition = {};
    /// A column, a model or "random". Like `top`, it makes the file a ranked list.
    QString tieBreak = {};
};

struct Scoring {
    std::int64_t rows = 0;
    std::int64_t written = 0;
    QStringList notes;
    std::vector<ReadingRemedy> remedies = {};
};

/// Reads the table at `input`, and writes it to `output` with the model's scores. Throws an Error of the
/// kind Misfit, and writes nothing, if a column is too unlike training's.
Scoring scoreFile(const QString& input, const ImportOptions& options, const Analysis& analysis,
                  const ModelResult& result, const QString& output, Progress& progress,
                  const ScoringChoices& choices = {});

} // namespace coppice
