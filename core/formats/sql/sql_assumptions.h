#pragma once

#include "core/analysis/analysis.h"
#include "core/formats/sql/sql_dialect.h"

namespace coppice {

/// A script: a comment that names the model and says what each column must hold, and then the statement.
QByteArray sqlScript(const Experiment& experiment, const ModelResult& result, const QString& statement,
                     SqlDialect dialect);

/// One SELECT that counts the rows of `tableName` which do not hold that, in all and by column.
QString checkingSql(const Experiment& experiment, const ModelResult& result, const QString& tableName,
                    SqlDialect dialect);

} // namespace coppice
