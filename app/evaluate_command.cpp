#include "app/command_support.h"
#include "app/commands.h"
#include "app/terminal.h"
#include "core/analysis/narrative.h"
#include "core/analysis/revisions.h"
#include "core/formats/json.h"
#include "core/sources/open_table.h"

namespace coppice {

void runEvaluate(const Arguments& arguments, Progress& progress) {
    Project project = openTrained(arguments, progress);
    const TablePtr table =
        openTable(arguments.table, arguments.import, progress, {.like = project.analysis->experiment->table.get()});
    const AnalysisPtr analysis = project.analysis = withNewData(*project.analysis, *table, progress);
    const Sample& sample = *analysis->sample(Role::NewData);
    QStringList notes;
    for (const Note& note : notesOn(*analysis, sample))
        notes << note.text;
    printNotes(notes);
    saveExport(project, "cap", arguments, arguments.capImage, progress);
    if (arguments.json)
        printJson(evaluationJson(*analysis, sample, notes));
    else
        printSummary(arguments, resultsText(*analysis, sample));
}

} // namespace coppice
