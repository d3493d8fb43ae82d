#include "app/command_support.h"
#include "app/commands.h"
#include "app/terminal.h"
#include "core/formats/score_file.h"

namespace coppice {

void runPredict(const Arguments& arguments, Progress& progress) {
    const AnalysisPtr analysis = openTrained(arguments, progress).analysis;
    const Scoring scoring = scoreFile(arguments.table, arguments.import, *analysis, analysis->model(arguments.model),
                                      arguments.output, progress);
    printNotes(scoring.notes);
    printSummary(arguments,
                 plural("Scored %n rows into %1.", "Scored %n row into %1.", scoring.rows).arg(arguments.output) +
                     '\n');
}

} // namespace coppice
