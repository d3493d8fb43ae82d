#pragma once

#include "core/analysis/analysis.h"
#include "core/formats/sql/sql_dialect.h"

namespace coppice {

/// One SELECT that returns the columns of `tableName`, the points and the rank among the reasons of each
/// characteristic, and then the prediction, score, points, decision and reason codes that the current model gives.
/// `notes` gets what the analyst should know.
QString scorecardSql(const Analysis& analysis, const QString& tableName, SqlDialect dialect,
                     QStringList* notes = nullptr);

} // namespace coppice
