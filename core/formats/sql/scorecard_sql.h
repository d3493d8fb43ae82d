#pragma once

#include "core/analysis/study/experiment.h"
#include "core/formats/sql/sql_dialect.h"
#include "core/models/scorecard.h"

namespace coppice {

/// One SELECT that returns the columns of `tableName`, then the prediction, score and points that the scorecard gives.
/// `notes` gets what the analyst should know.
QString scorecardSql(const Scorecard& scorecard, const Experiment& experiment, const QString& tableName,
                     SqlDialect dialect, QStringList* notes = nullptr);

} // namespace coppice
