#pragma once

#include "core/formats/sql/sql_words.h"

namespace coppice {

/// The formula as an expression that gives the same values. `columnSql` gives a column's, which must need no brackets;
/// nor does the result. `shorten`, if given, may put a name in place of any value. Throws if it would be too long for a
/// database.
QString formulaSql(const Formula& formula, const SqlWords& words,
                   const std::function<QString(const Column&)>& columnSql,
                   const std::function<QString(const QString&)>& shorten = {});

/// Throws if the text is too long for a database.
QString modestSql(const QString& sql);

} // namespace coppice
