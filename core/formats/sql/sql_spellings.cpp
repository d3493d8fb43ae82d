#include "core/formats/sql/sql_spellings.h"

#include "core/data/cells.h"
#include "core/data/matching.h"

namespace coppice {
namespace {

/// As SQLite's LOWER does it.
QString withAsciiLowered(QString text) {
    for (QChar& letter : text)
        letter = letter.unicode() < 0x80 ? letter.toLower() : letter;
    return text;
}

QString lowerCaseOf(const QString& value) {
    return "LOWER(" + value + ')';
}

} // namespace

SqlSpellings::SqlSpellings(const Column& column, const SqlWords& words) : column_(column), words_(words) {
    const CategoryMatcher matcher(column);
    for (const QStringList& all : matcher.forms()) {
        const auto code = static_cast<int>(forms_.size());
        Forms& forms = forms_.emplace_back();
        for (const QString& form : all) {
            const bool ignoresCase = matcher.codeOf(form.toUpper()) == code && matcher.codeOf(form.toLower()) == code;
            if (ignoresCase)
                forms.lowered << withAsciiLowered(form) << form.toLower() << withAsciiLowered(form.toUpper());
            // Beyond ASCII, engines lower letters in their own ways.
            if (!ignoresCase || !isAscii(form.toStdString()))
                forms.exact << form;
        }
        forms.lowered.removeDuplicates();
    }
}

QString SqlSpellings::isIn(const QString& value, const QStringList& categories, bool negated) const {
    std::vector<Constant> lowered, exact;
    for (const QString& category : categories) {
        const int code = column_.codeOf(category.toStdString());
        if (code < 0) { // a damaged project can hold bytes that are no text
            exact.push_back({.text = category});
            continue;
        }
        const Forms& forms = forms_.at(code);
        for (const QString& form : forms.lowered)
            lowered.push_back({.text = form});
        for (const QString& form : forms.exact)
            exact.push_back({.text = form});
    }
    QString inAnyCase = words_.isIn(lowerCaseOf(value), ValueType::Text, lowered, negated);
    QString asWritten = words_.isIn(value, ValueType::Text, exact, negated);
    if (lowered.empty() || exact.empty())
        return lowered.empty() ? asWritten : inAnyCase;
    return '(' + inAnyCase + (negated ? " AND " : " OR ") + asWritten + ')';
}

QString SqlSpellings::spelled(const QString& value) const {
    // A step may repeat the text many times, so of many categories only those with aliases are spelled out.
    constexpr int mostSpelledOut = 100;
    const QStringList aliased = column_.aliases.values();
    QString inAnyCase, asWritten;
    for (int code = 0; code < column_.categories.size(); ++code) {
        const QString category = column_.categories.text(code);
        if (column_.categories.size() > mostSpelledOut && !aliased.contains(category))
            continue;
        for (const QString& form : forms_[code].lowered)
            inAnyCase += " WHEN " + words_.string(form) + " THEN " + words_.string(category);
        for (const QString& form : forms_[code].exact)
            if (form != category)
                asWritten += " WHEN " + words_.string(form) + " THEN " + words_.string(category);
    }
    QString text =
        asWritten.isEmpty() ? value : "CASE " + words_.exactText(value) + asWritten + " ELSE " + value + " END";
    return inAnyCase.isEmpty() ? text
                               : "CASE " + words_.exactText(lowerCaseOf(value)) + inAnyCase + " ELSE " + text + " END";
}

} // namespace coppice
