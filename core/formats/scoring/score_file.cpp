#include "core/formats/scoring/score_file.h"

#include "core/analysis/monitoring/column_matches.h"
#include "core/analysis/monitoring/training_overlap.h"
#include "core/formats/scoring/list_order.h"
#include "core/formats/scoring/scored_csv.h"
#include "core/sources/open_table.h"

namespace coppice {
namespace {

bool isRanked(const ScoringChoices& choices) {
    return choices.top || !choices.tieBreak.isEmpty();
}

QStringList splitLists(const QStringList& lists, const QStringList& names) {
    QStringList all;
    for (const QString& list : lists)
        all << splitNames(list, names);
    return all;
}

/// Nothing for all rows in the table's order.
std::optional<Rows> listedRows(const Analysis& analysis, const ScoredRows& scored, const ScoringChoices& choices,
                               QStringList& notes, Progress& progress) {
    if (!isRanked(choices) && choices.condition.isEmpty())
        return std::nullopt;
    Eligible eligible = eligibleRows(scored, {.condition = choices.condition}, progress);
    notes << eligible.warnings;
    const std::int64_t count = std::ssize(eligible.rows);
    if (count == 0)
        notes << tr("No row meets the condition, so the list is empty.");
    if (!isRanked(choices))
        return std::move(eligible.rows);
    const TieBreak tieBreak =
        choices.tieBreak.isEmpty() ? TieBreak() : parseTieBreak(choices.tieBreak, analysis, *scored.prepared());
    Rows listed = rankedRows(analysis, scored, std::move(eligible.rows), tieBreak, progress, choices.matches);
    const std::int64_t taken = choices.top ? choices.top->of(count) : count;
    if (const ListEdge edge = edgeOf(scored, listed, taken); edge.splitsTie())
        notes << tieNote(edge, tieBreak);
    if (taken == 0 && count > 0)
        notes << tr("That share of %1 is less than one row, so the list is empty.").arg(rowsText(count));
    listed.resize(taken);
    return listed;
}

} // namespace

TablePtr openToScore(const Source& source, const ImportOptions& options, const Analysis& analysis, Progress& progress,
                     const ColumnMatches& more) {
    const TablePtr pattern = patternFor(analysis, more);
    auto table = std::make_shared<Table>(
        *openTable(source, options, progress, {.like = pattern.get(), .keepWritten = true, .everyRow = true}));
    if (const QString note =
            trainingOverlap(*analysis.experiment, *withMatches(*table, analysis, more)).note(table->fileName());
        !note.isEmpty())
        table->notes.prepend(note);
    return table;
}

Scoring scoreFile(const QString& input, const ImportOptions& options, const Analysis& analysis,
                  const ModelResult& result, const QString& output, Progress& progress, const ScoringChoices& choices) {
    const Source source = Source::fromFile(input, progress);
    const TablePtr table = openToScore(source, options, analysis, progress, choices.matches);
    const ScoredRows scored(analysis, result, *table, progress, choices.matches);
    Scoring scoring{table->rowCount(), table->rowCount(), table->notes, table->remedies};
    if (!scored.misfits().isEmpty() && !choices.anyway)
        throw Error(scored.misfits().join('\n'), Error::Kind::Misfit);
    scoring.notes << scored.misfits();
    const std::optional<Rows> listed = listedRows(analysis, scored, choices, scoring.notes, progress);
    scoring.written = listed ? std::ssize(*listed) : scoring.rows;
    ScoredLayout layout = choices.layout;
    layout.isRanked = isRanked(choices);
    if (layout.columns) // only the table can tell a list of names from a name with a comma
        layout.columns = splitLists(*layout.columns, table->names());
    for (const Note& note : writeScoredRows(output, scored, listed ? &*listed : nullptr, layout, progress))
        scoring.notes << note.text;
    if (source.fileHasChanged())
        scoring.notes << tr("%1 changed while it was being scored. The scored file holds its rows as they were before. "
                            "Score it again to have the new ones.")
                             .arg(table->fileName());
    return scoring;
}

} // namespace coppice
