#include "core/formats/scoring/score_file.h"

#include "core/analysis/monitoring/column_matches.h"
#include "core/analysis/monitoring/training_overlap.h"
#include "core/formats/scoring/scored_csv.h"
#include "core/sources/open_table.h"

namespace coppice {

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
    Rows listed;
    if (choices.top) {
        listed = scored.ranked();
        scoring.written = choices.top->of(scoring.rows);
        if (const ListEdge edge = edgeOf(scored, listed, scoring.written); edge.splitsTie())
            scoring.notes << tieNote(edge);
        if (scoring.written == 0)
            scoring.notes
                << tr("That share of %1 is less than one row, so the list is empty.").arg(rowsText(scoring.rows));
        listed.resize(scoring.written);
    }
    for (const Note& note : writeScoredRows(output, scored, choices.top ? &listed : nullptr, choices.layout, progress))
        scoring.notes << note.text;
    if (source.fileHasChanged())
        scoring.notes << tr("%1 changed while it was being scored. The scored file holds its rows as they were before. "
                            "Score it again to have the new ones.")
                             .arg(table->fileName());
    return scoring;
}

} // namespace coppice
