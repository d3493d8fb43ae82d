#pragma once

#include "ui/output/exports.h"

namespace coppice {

/// A model's statement as a script, in the request's dialect.
PreparedExport prepareSql(const ExportRequest& request, const ModelResult& result, const QString& statement,
                          const QStringList& notes = {});

/// The statement that counts the rows which a model's SQL cannot score rightly.
Export checkingSqlExport();
/// The statement that counts a table's rows and positives by leaf, so that a tree can be judged where they lie.
Export countingSqlExport();

} // namespace coppice
