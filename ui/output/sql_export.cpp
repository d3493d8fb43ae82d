#include "ui/output/sql_export.h"

#include "core/formats/in_place/counting_sql.h"
#include "core/formats/sql/sql_assumptions.h"

namespace coppice {

PreparedExport prepareSql(const ExportRequest& request, const ModelResult& result, const QString& statement,
                          const QStringList& notes) {
    const QByteArray script = sqlScript(*request.analysis->experiment, result, statement, request.dialect);
    PreparedExport prepared = prepareExport([script](QIODevice& file, Progress&) { file.write(script); });
    prepared.notes = notes;
    return prepared;
}

Export checkingSqlExport() {
    const auto document = [](const ExportRequest& request, Progress&) {
        const ModelResult& result = request.analysis->current();
        return prepareSql(request, result,
                          checkingSql(*request.analysis->experiment, result, request.sqlTable, request.dialect));
    };
    return {.key = "checking-sql",
            .title = QT_TR_NOOP("SQL that checks the table"),
            .formats = {"sql"},
            .applies =
                [](const ExportRequest& request) {
                    return exportOf("sql").applies(request) || exportOf("scorecard-sql").applies(request);
                },
            .document = document,
            .fileStem = "check",
            .takesSqlOptions = true};
}

Export countingSqlExport() {
    const auto document = [](const ExportRequest& request, Progress&) {
        const Analysis& analysis = *request.analysis;
        return prepareSql(request, analysis.current(),
                          countingSql(analysis, request.sqlTable, request.dialect,
                                      periodColumnOf(analysis, request.validating.choices)));
    };
    return {.key = "counting-sql",
            .title = QT_TR_NOOP("SQL that counts by leaf"),
            .formats = {"sql"},
            .applies = [](const ExportRequest& request) { return canBeCounted(*request.analysis); },
            .document = document,
            .fileStem = "count",
            .takesSqlOptions = true};
}

} // namespace coppice
