#pragma once

#include "core/data/column.h"

#include <QIcon>

namespace coppice {

/// A small badge for a column's type, which suits light and dark backgrounds.
QIcon typeMark(ColumnType type);

} // namespace coppice
