#include "ui/output/scorecard_exports.h"

#include "core/formats/scorecard/card_grids.h"
#include "core/formats/scorecard/scorecard_sql.h"
#include "ui/drawing/scorecard/card_picture.h"
#include "ui/output/sql_export.h"

namespace coppice {
namespace {

bool hasScorecard(const ExportRequest& request) {
    return scorecardOf(request.analysis->current()) != nullptr;
}

CardWords requireScorecard(const ExportRequest& request) {
    if (hasScorecard(request))
        return CardWords(request.analysis->current(), request.format == "csv" ? Style() : request.style);
    throw Error(tr("There is no scorecard. Train one with --model logistic."));
}

Picture pointsPicture(const ExportRequest& request) {
    return cardPicture(requireScorecard(request), request.theme());
}

PreparedExport pointsTable(const ExportRequest& request, Progress& preparing) {
    const CardWords words = requireScorecard(request);
    if (request.format == "xlsx")
        return prepareExport([sheets = cardSheets(words, *request.analysis, preparing)](
                                 QIODevice& file, Progress& progress) { writeWorkbook(file, sheets, progress); });
    return prepareExport(
        [grid = cardFileGrid(words)](QIODevice& file, Progress& progress) { writeCsv(file, grid, progress); });
}

PreparedExport pointsSql(const ExportRequest& request, Progress& /*progress*/) {
    QStringList notes;
    requireScorecard(request);
    const QString text = scorecardSql(*request.analysis, request.sqlTable, request.dialect, &notes);
    return prepareSql(request, request.analysis->current(), text, notes);
}

} // namespace

std::vector<Export> scorecardExports() {
    return {{.key = "scorecard",
             .title = QT_TR_NOOP("Scorecard"),
             .formats = QStringList{"csv", "xlsx"} + imageFormats().keys(),
             .applies = hasScorecard,
             .picture = pointsPicture,
             .document = pointsTable},
            {.key = "scorecard-sql",
             .title = QT_TR_NOOP("Scorecard as SQL"),
             .formats = {"sql"},
             .applies = hasScorecard,
             .document = pointsSql,
             .fileStem = "scorecard",
             .takesSqlOptions = true}};
}

} // namespace coppice
