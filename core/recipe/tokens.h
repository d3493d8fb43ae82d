#pragma once

#include "core/data/column.h"

#include <QStringList>

#include <vector>

namespace coppice {

struct Token {
    enum class Kind : std::uint8_t { Name, Function, Keyword, Sign, Number, Text, End };

    Kind kind = Kind::End;
    /// Without its quotes. A keyword is in capitals.
    QString text;
    int begin = 0;
    int end = 0;
};

/// The last is Kind::End. Throws a FormulaError.
std::vector<Token> tokensOf(const QString& formula);
const QStringList& formulaKeywords();

/// The columns that a formula names, each once.
QStringList namesIn(const QString& formula);
/// The formula with one of the columns `names` called by another name.
QString withRenamed(QString formula, const QStringList& names, const QString& from, const QString& to);

/// How a formula writes a column's name, a text, and one of a column's values.
QString formulaName(const QString& name);
QString formulaText(const QString& text);
QString formulaValue(const Column& column, const QString& value);

} // namespace coppice
