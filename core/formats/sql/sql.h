#pragma once

#include "core/analysis/study/experiment.h"
#include "core/formats/sql/sql_source.h"
#include "core/strategy/strategy.h"
#include "core/tree/tree.h"

namespace coppice {

/// One SELECT that returns the columns of `tableName`, then the prediction, score and leaf that the tree gives,
/// its segment and decision if the tree has any, and the check. `notes` gets what the analyst should know.
QString treeSql(const Tree& tree, const Experiment& experiment, const QString& tableName, SqlDialect dialect,
                QStringList* notes = nullptr, const Strategy& strategy = {});

/// Those results, for a statement of another shape, which may use the `more` columns too.
SqlSource treeSource(const Tree& tree, const Experiment& experiment, const QString& tableName, SqlDialect dialect,
                     const Strategy& strategy, const Features& more, SqlSource::Rows rows);

} // namespace coppice
