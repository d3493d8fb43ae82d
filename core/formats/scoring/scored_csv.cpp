#include "core/formats/scoring/scored_csv.h"

#include "core/base/files.h"
#include "core/base/language.h"
#include "core/formats/scoring/listed_cells.h"
#include "core/formats/scoring/scored_sheet.h"
#include "core/formats/scoring/scored_text.h"

namespace coppice {

Notes writeScoredRows(const QString& path, const ScoredRows& scored, const Rows* listed, const ScoredLayout& layout,
                      Progress& progress) {
    const Table& table = scored.cells();
    const ScoredColumns columns = [&] {
        const ForMachines plainly;
        return ScoredColumns(scored, listed, layout);
    }();
    Notes notes = scored.notes();
    for (const QString& name : columns.leadingNames() + columns.trailingNames())
        if (columns.inputNames().contains(name))
            notes.push_back({(columns.leadingNames().contains(name)
                                  ? tr("%1 already has a column %2. The scored file has both, the list's first.")
                                  : tr("%1 already has a column %2. The scored file has both, the model's last."))
                                 .arg(table.fileName(), quoted(name))});

    const std::shared_ptr<const WrittenCells> cells =
        listed ? listedCellsOf(table, *listed, progress) : writtenCellsOf(table);
    writeAtomically(path, [&](QIODevice& file) {
        const ForMachines plainly;
        if (layout.format == ScoredFormat::Workbook)
            writeWorkbook(file, {scoredSheet(columns, *cells, listed ? std::ssize(*listed) : table.rowCount())},
                          progress);
        else
            writeScoredText(file, columns, *cells, layout.format == ScoredFormat::SpreadsheetCsv, progress);
    });
    return notes;
}

} // namespace coppice
