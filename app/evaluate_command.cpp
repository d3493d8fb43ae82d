#include "app/command_support.h"
#include "app/commands.h"
#include "app/terminal.h"
#include "core/analysis/alignment.h"
#include "core/analysis/narrative.h"
#include "core/analysis/revisions.h"
#include "core/formats/json.h"

namespace coppice {

void runEvaluate(const Arguments& arguments, Progress& progress) {
    const AnalysisPtr saved = openAnalysis(arguments, progress);
    const SourceText source = SourceText::fromFile(arguments.table, arguments.import.dialect.encoding, progress);
    const AnalysisPtr analysis =
        withNewData(*saved, *readLike(*saved->experiment->table, source, arguments.import, progress), progress);
    QStringList notes;
    for (const Note& note : notesOn(*analysis, Role::NewData))
        notes << note.text;
    printNotes(notes);
    saveCapImage(analysis, arguments);
    if (arguments.json)
        printJson(evaluationJson(*analysis, Role::NewData, notes));
    else
        printResult(resultsText(*analysis, Role::NewData));
}

} // namespace coppice
