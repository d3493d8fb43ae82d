#include "core/recipe/tokens.h"

#include "core/data/limits.h"
#include "core/recipe/formula.h"

#include <QRegularExpression>

#include <ranges>

namespace coppice {
namespace {

const QRegularExpression& bareName() {
    static const QRegularExpression pattern(R"([\p{L}_][\p{L}\p{M}\p{N}_.]*)");
    return pattern;
}

QString matchAt(const QRegularExpression& pattern, const QString& text, int position) {
    return pattern.match(text, position, QRegularExpression::NormalMatch, QRegularExpression::AnchorAtOffsetMatchOption)
        .captured();
}

QString inQuotes(QString text, QChar quote) {
    return quote + text.replace(quote, QString(2, quote)) + quote;
}

Token quotedToken(const QString& formula, int begin) {
    const QChar quote = formula[begin];
    QString text;
    for (int at = begin + 1; at < formula.size(); ++at) {
        const bool isQuote = formula[at] == quote;
        at += isQuote ? 1 : 0; // a doubled one stands for itself
        if (isQuote && (at == formula.size() || formula[at] != quote))
            return {quote == '"' ? Token::Kind::Name : Token::Kind::Text, text.normalized(QString::NormalizationForm_C),
                    begin, at};
        text += formula[at];
    }
    throw FormulaError(tr("This quotation is never closed. End it with %1.").arg(quote), formula, begin,
                       static_cast<int>(formula.size()));
}

Token tokenAt(const QString& formula, int begin) {
    static const QRegularExpression number(R"(([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?)");
    static const QRegularExpression sign("<=|>=|<>|!=|==|[-+*/=<>(),≤≥≠]");
    static const QRegularExpression opening(R"(\s*\()");
    const auto token = [&](Token::Kind kind, const QString& text) {
        return Token{kind, text, begin, begin + static_cast<int>(text.size())};
    };
    const QChar first = formula[begin];
    if (first == '"' || first == '\'')
        return quotedToken(formula, begin);
    if (const QString digits = matchAt(number, formula, begin); !digits.isEmpty())
        return token(Token::Kind::Number, digits);
    if (const QString mark = matchAt(sign, formula, begin); !mark.isEmpty())
        return token(Token::Kind::Sign, mark);
    if (const QString word = matchAt(bareName(), formula, begin); !word.isEmpty()) {
        if (formulaKeywords().contains(word, Qt::CaseInsensitive))
            return token(Token::Kind::Keyword, word.toUpper());
        const bool called = !matchAt(opening, formula, begin + static_cast<int>(word.size())).isEmpty();
        return token(called ? Token::Kind::Function : Token::Kind::Name, word);
    }
    throw FormulaError(QStringView(u"‘’“”`[").contains(first)
                           ? tr("Use straight quotes: 'single' for a text, and \"double\" for a column's name.")
                           : tr("%1 has no meaning in a formula. If it is part of a column's name, put the name in "
                                "double quotes.")
                                 .arg(quoted(formula.mid(begin, first.isHighSurrogate() ? 2 : 1))),
                       formula, begin, begin + 1);
}

} // namespace

const QStringList& formulaKeywords() {
    static const QStringList keywords = {"AND",  "OR",   "NOT",  "IN",   "BETWEEN", "IS",
                                         "NULL", "CASE", "WHEN", "THEN", "ELSE",    "END"};
    return keywords;
}

std::vector<Token> tokensOf(const QString& formula) {
    if (formula.size() > limits::formulaLength)
        throw FormulaError(tr("The formula is longer than %1 characters, which is the limit. Split it into several.")
                               .arg(countText(limits::formulaLength)),
                           formula, limits::formulaLength, limits::formulaLength + 1);
    const int size = static_cast<int>(formula.size());
    std::vector<Token> tokens;
    for (int at = 0; at < size;)
        at = formula[at].isSpace() ? at + 1 : tokens.emplace_back(tokenAt(formula, at)).end;
    tokens.push_back({Token::Kind::End, {}, size, size});
    return tokens;
}

QStringList namesIn(const QString& formula) {
    QStringList names;
    for (const Token& token : tokensOf(formula))
        if (token.kind == Token::Kind::Name)
            names << token.text;
    names.removeDuplicates();
    return names;
}

QString withRenamed(QString formula, const QStringList& names, const QString& from, const QString& to) {
    const std::vector<Token> tokens = tokensOf(formula);
    for (const Token& token : std::views::reverse(tokens))
        if (token.kind == Token::Kind::Name && names.value(matchName(names, token.text)) == from)
            formula.replace(token.begin, token.end - token.begin, formulaName(to));
    return formula;
}

QString formulaName(const QString& name) {
    const bool bare = matchAt(bareName(), name, 0) == name && !formulaKeywords().contains(name, Qt::CaseInsensitive);
    return bare ? name : inQuotes(name, '"');
}

QString formulaText(const QString& text) {
    return inQuotes(text, '\'');
}

QString formulaValue(const Column& column, const QString& value) {
    return column.type == ColumnType::Number ? value : formulaText(value);
}

} // namespace coppice
