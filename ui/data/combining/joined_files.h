#pragma once

#include "core/data/table.h"

class QWidget;

namespace coppice {

/// Asks, for each table that was joined to `training`, which file goes with the new table at `path`. `then` gets the
/// options to read that with, at once if nothing was joined.
void chooseJoinedFiles(QWidget* parent, const Table& training, const QString& path,
                       const std::function<void(const ImportOptions&)>& then);

} // namespace coppice
