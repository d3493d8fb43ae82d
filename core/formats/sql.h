#pragma once

#include "core/analysis/experiment.h"
#include "core/tree/tree.h"

namespace coppice {

enum class SqlDialect : std::uint8_t { Ansi, Spark };

inline const Keys<SqlDialect>& sqlDialects() {
    static const Keys<SqlDialect> dialects = {{SqlDialect::Ansi, "ansi", QT_TR_NOOP("ANSI")},
                                              {SqlDialect::Spark, "spark", QT_TR_NOOP("Spark")}};
    return dialects;
}

/// One SELECT that returns the columns of `tableName`, then the prediction, score and leaf that the tree gives.
QString treeSql(const Tree& tree, const Experiment& experiment, const QString& tableName, SqlDialect dialect);

} // namespace coppice
