#include "ui/output/scorecard_exports.h"

#include "core/formats/sql/scorecard_sql.h"
#include "core/formats/text/scorecard_text.h"
#include "ui/output/sql_export.h"

namespace coppice {
namespace {

/// Null unless the current model is one.
const Scorecard* scorecardIn(const ExportRequest& request) {
    return dynamic_cast<const Scorecard*>(request.analysis->current().model.get());
}

bool hasScorecard(const ExportRequest& request) {
    return scorecardIn(request) != nullptr;
}

const Scorecard& requireScorecard(const ExportRequest& request) {
    if (const Scorecard* scorecard = scorecardIn(request))
        return *scorecard;
    throw Error(tr("There is no scorecard. Train one with --model logistic."));
}

PreparedExport pointsTable(const ExportRequest& request, Progress& /*progress*/) {
    return prepareExport([grid = scorecardFileGrid(requireScorecard(request))](QIODevice& file, Progress& progress) {
        writeCsv(file, grid, progress);
    });
}

PreparedExport pointsSql(const ExportRequest& request, Progress& /*progress*/) {
    QStringList notes;
    const QString text = scorecardSql(requireScorecard(request), *request.analysis->experiment, request.sqlTable,
                                      request.dialect, &notes);
    const auto result = std::ranges::find(request.analysis->models, scorecardIn(request),
                                          [](const ModelResult& each) { return each.model.get(); });
    return prepareSql(request, *result, text, notes);
}

} // namespace

std::vector<Export> scorecardExports() {
    return {{.key = "scorecard",
             .title = QT_TR_NOOP("Scorecard as a table"),
             .formats = {"csv"},
             .applies = hasScorecard,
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
