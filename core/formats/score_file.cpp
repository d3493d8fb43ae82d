#include "core/formats/score_file.h"

#include "core/formats/scored_csv.h"
#include "core/sources/open_table.h"

namespace coppice {

Scoring scoreFile(const QString& input, const ImportOptions& options, const Analysis& analysis,
                  const ModelResult& result, const QString& output, Progress& progress) {
    const Source source = Source::fromFile(input, progress);
    const TablePtr table =
        openTable(source, options, progress, {.like = analysis.experiment->table.get(), .keepWritten = true});
    Scoring scoring{table->rowCount(), table->notes};
    for (const Note& note : writeScoredCsv(output, analysis, result, *table, progress))
        scoring.notes << note.text;
    if (source.fileHasChanged())
        scoring.notes << tr("%1 changed while it was being scored. The scored file holds its rows as they were before. "
                            "Score it again to have the new ones.")
                             .arg(table->fileName());
    return scoring;
}

} // namespace coppice
