#include "app/command_support.h"
#include "app/commands.h"
#include "app/style_flags.h"
#include "app/terminal.h"
#include "core/analysis/study/study_corrections.h"
#include "core/analysis/wording/file_labels.h"
#include "core/formats/grids/description.h"
#include "core/formats/text/command_line.h"
#include "core/formats/text/json.h"

#include <QElapsedTimer>

namespace coppice {

void runInspect(const Arguments& arguments, Progress& progress) {
    QElapsedTimer timer;
    timer.start();
    const TablePtr read = openTable(arguments, progress);
    const double seconds = static_cast<double>(timer.nsecsElapsed()) / 1e9;
    const TablePtr table = readied(read, arguments, arguments.recipe, progress);
    const double preparing = static_cast<double>(timer.nsecsElapsed()) / 1e9 - seconds;
    printNotes(withRemedyFlags(table->notes, table->remedies));
    printLines(correctionLines(correctionsOf(*table)));
    const Style style = styleOf(arguments, withFileLabels({}, *table), *table, nullptr);
    if (arguments.json) {
        QJsonObject json = inspectionJson(*table);
        json.insert("seconds", QJsonObject{{"read", seconds}, {"prepare", preparing}});
        printJson(json);
        return;
    }
    printResult(rowsText(table->rowCount()) + ", " + columnsText(table->columnCount()) + "\n\n" +
                plainText(columnGrid(*table, summariseColumns(*table), style)));
}

} // namespace coppice
