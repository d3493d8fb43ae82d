#pragma once

#include "core/base/keys.h"

namespace coppice {

enum class SqlDialect : std::uint8_t { Ansi, Spark, MySql, SqlServer, BigQuery };

const Keys<SqlDialect>& sqlDialects();

} // namespace coppice
