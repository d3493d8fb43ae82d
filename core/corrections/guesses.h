#pragma once

#include "core/data/table.h"

namespace coppice {

/// The column that is evidently the outcome; empty if none is.
QString suggestTarget(const Table& table);

/// Whole numbers from 0 up, each rarer than the one before.
bool holdsCounts(const Column& column);

/// The class that is the event, given each one's rows.
int eventAmong(const QStringList& classes, const std::vector<std::int64_t>& sizes);

} // namespace coppice
