#include "app/command_support.h"
#include "app/commands.h"
#include "app/terminal.h"
#include "core/analysis/alignment.h"
#include "core/formats/scored_csv.h"

namespace coppice {

void runPredict(const Arguments& arguments, Progress& progress) {
    const AnalysisPtr analysis = openAnalysis(arguments, progress);
    const ModelResult& result = analysis->model(arguments.model);
    const SourceText source = SourceText::fromFile(arguments.table, arguments.import.dialect.encoding, progress);
    const TablePtr table = readLike(*analysis->experiment->table, source, arguments.import, progress);
    printNotes(table->notes);
    for (const Note& note : writeScoredCsv(arguments.output, *analysis, result, source, *table, progress))
        printNotes({note.text});
    printResult(tr("Scored %1 into %2.").arg(rowsText(table->rowCount()), arguments.output) + '\n');
}

} // namespace coppice
