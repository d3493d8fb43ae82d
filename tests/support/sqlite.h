#pragma once

#include "core/data/table.h"

#include <QSqlQuery>

namespace coppice::test {

/// A query on a database in memory, whose table "my data" holds the rows. Dates are text.
QSqlQuery sqliteWith(const Table& table);

} // namespace coppice::test
