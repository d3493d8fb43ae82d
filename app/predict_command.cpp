#include "app/command_support.h"
#include "app/commands.h"
#include "app/terminal.h"
#include "app/validation_flags.h"
#include "core/formats/scoring/score_file.h"
#include "core/formats/text/command_line.h"

namespace coppice {

void runPredict(const Arguments& arguments, Progress& progress) {
    const Project project = openTrained(arguments, progress);
    const Analysis& analysis = *project.analysis;
    ScoringChoices choices = arguments.scoring;
    choices.layout.format = scoredFormatOf(arguments.output, ScoredFormat::PlainCsv);
    choices.layout.names = project.presentation.style.columnNames;
    choices.matches = matchesOf(arguments, analysis);
    Scoring scoring;
    try {
        scoring = scoreFile(arguments.table, arguments.import, analysis, analysis.model(arguments.model),
                            arguments.output, progress, choices);
    } catch (const Error& error) {
        if (error.kind() != Error::Kind::Misfit)
            throw;
        throw Error(error.message() + '\n' +
                    tr("Nothing was scored. Check the table, or add --anyway to score it as it is."));
    }
    printNotes(withRemedyFlags(scoring.notes, scoring.remedies));
    const QString summary =
        !choices.top && scoring.written < scoring.rows
            ? plural("Scored %n rows, and wrote %1 of them into %2.", "Scored %n row, and wrote %1 of them into %2.",
                     scoring.rows)
                  .arg(countText(scoring.written), arguments.output)
        : choices.top ? plural("Scored %n rows, and wrote the top %1 into %2.",
                               "Scored %n row, and wrote the top %1 into %2.", scoring.rows)
                            .arg(countText(scoring.written), arguments.output)
                      : plural("Scored %n rows into %1.", "Scored %n row into %1.", scoring.rows).arg(arguments.output);
    printSummary(arguments, summary + '\n');
}

} // namespace coppice
