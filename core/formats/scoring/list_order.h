#pragma once

#include "core/formats/scoring/list_choices.h"
#include "core/formats/scoring/scored_rows.h"

namespace coppice {

/// A column of the table, or else a model, or else "random". Throws a usage error for any other word.
TieBreak parseTieBreak(const QString& word, const Analysis& analysis, const Table& table);

/// The rows that a list may take, and what the analyst should know about that choice.
struct Eligible {
    Rows rows;
    /// Of the whole table, those in the positive class, whether or not they were left out.
    std::int64_t positives = 0;
    QStringList warnings = {};
};

/// In the table's order. Throws an Error if the condition does not fit the table.
Eligible eligibleRows(const ScoredRows& scored, const ListOrder& order, Progress& progress);
/// Highest score first, and rows without a score last. `more` are the column matches that `scored` was made with.
Rows rankedRows(const Analysis& analysis, const ScoredRows& scored, Rows rows, const TieBreak& tieBreak,
                Progress& progress, const ColumnMatches& more = {});

/// Says which of the tied rows are in the list; empty unless it splits a tie.
QString tieNote(const ListEdge& edge, const TieBreak& tieBreak);

/// The share of so many rows, rounded to the nearest.
std::int64_t controlSize(std::int64_t rows, double share);
/// That many of the listed rows, drawn at random, in the table's order.
Rows controlGroup(Rows listed, double share, std::uint32_t seed);

} // namespace coppice
