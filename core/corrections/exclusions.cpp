#include "core/corrections/exclusions.h"

#include "core/data/import_options.h"

#include <QRegularExpression>

namespace coppice {
namespace {

/// Such as LoanNr_ChkDgt, Contract ref or Kontonummer, but not Number of calls. Only the values can confirm it.
bool isNamedLikeAReference(QString name) {
    static const QRegularExpression hump("([a-z])([A-Z])");
    static const QRegularExpression words(
        "(^|[^a-z])(id|no|nr|nbr|nro|num|number|n[uú]m[eé]ro|ref|reference|ssn)(?![a-z]|.?of([^a-z]|$))|"
        "(nummer|nr|number)$|#|№|n°",
        QRegularExpression::CaseInsensitiveOption);
    return words.match(name.replace(hump, "\\1 \\2")).hasMatch();
}

/// Long, of one length or nearly, and all but a few different.
bool holdsReferences(const Column& column, const ColumnSummary& summary) {
    constexpr std::int64_t fewestRows = 20;
    return summary.wholeNumbers && summary.min >= 100'000 && summary.max < 20 * summary.min &&
           summary.distinct >= fewestRows && 20 * summary.distinct >= 19 * (column.size() - summary.missing);
}

bool countsRows(const Column& column) {
    constexpr std::int64_t fewestRows = 10;
    const auto breaksStep = [](double before, double after) { return after != before + 1; };
    const double first = column.numbers.front();
    const bool startsLikeRows = first == 0 || first == 1 || column.size() >= 20 * fewestRows;
    return column.size() >= fewestRows && startsLikeRows &&
           std::ranges::adjacent_find(column.numbers, breaksStep) == column.numbers.end();
}

Exclusion exclusionOfNumbers(const Column& column) {
    const std::size_t few = distinctNumbers(column, 1).size();
    if (few == 0)
        return Exclusion::Empty;
    if (few == 1) // being missing or not can still tell something
        return summarise(column, 1).missing > 0 ? Exclusion::None : Exclusion::Constant;
    if (column.isDateOrTime())
        return Exclusion::None;
    if (countsRows(column))
        return Exclusion::Identifier;
    // R and pandas write their row names as a first column without a name.
    constexpr std::int64_t fewestNamedRows = 50;
    const bool unnamedFirst = column.name == "Column 1" && column.size() >= fewestNamedRows;
    if (!unnamedFirst && !isNamedLikeAnId(column.name))
        return isNamedLikeAReference(column.name) && holdsReferences(column, summarise(column)) ? Exclusion::Identifier
                                                                                                : Exclusion::None;
    const ColumnSummary summary = summarise(column);
    if (unnamedFirst && summary.distinct < column.size())
        return Exclusion::None;
    const bool manyValues = 2 * summary.distinct > column.size() - summary.missing || summary.distinct > 1000;
    return summary.wholeNumbers && manyValues ? Exclusion::Identifier : Exclusion::None;
}

Exclusion exclusionOfCategories(const Column& column) {
    const std::int64_t distinct = column.categories.size();
    const std::int64_t present = column.size() - std::ranges::count(column.codes, missingCode);
    if (distinct == 0)
        return Exclusion::Empty;
    if (distinct == 1)
        return present < column.size() ? Exclusion::None : Exclusion::Constant;
    // Every new table comes from another file.
    if (column.name == sourceFileColumn)
        return Exclusion::Identifier;
    if (isNamedLikeAnId(column.name) && (2 * distinct > present || distinct > 1000))
        return Exclusion::Identifier;
    const bool allDifferent = distinct >= 10 && 20 * distinct >= 19 * present;
    if (!allDifferent && (distinct <= 50 || 2 * distinct <= present))
        return Exclusion::None;
    int withSpaces = 0;
    const int looked = static_cast<int>(std::min<std::int64_t>(distinct, 100));
    for (int index = 0; index < looked; ++index)
        withSpaces +=
            column.categories[static_cast<int>(index * distinct / looked)].find(' ') != std::string_view::npos ? 1 : 0;
    return allDifferent && 2 * withSpaces < looked ? Exclusion::Identifier : Exclusion::FreeText;
}

} // namespace

bool isNamedLikeAnId(const QString& name) {
    static const QRegularExpression words(
        "(^|[^a-z])(id|uuid|guid|key)($|[^a-z])|^(index|row|row.?(no|num|number)|unnamed: 0)$|"
        "(account|customer|client|loan|order|case|record|serial|invoice|policy|member|user|"
        "application|agreement|contract|transaction|ticket|acct|cust)"
        ".?(id|no\\.?|nr\\.?|nbr|num|number|ref|reference|#)$",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression camelCase("[a-z](Id|ID)$");
    return words.match(name).hasMatch() || camelCase.match(name).hasMatch();
}

Exclusion exclusionOf(const Column& column) {
    return column.isCategory() ? exclusionOfCategories(column) : exclusionOfNumbers(column);
}

QString exclusionText(Exclusion exclusion) {
    static const Keys<Exclusion> exclusions = {{Exclusion::None, "none"},
                                               {Exclusion::Identifier, "identifier", QT_TR_NOOP("identifier")},
                                               {Exclusion::FreeText, "free_text", QT_TR_NOOP("free text")},
                                               {Exclusion::Constant, "constant", QT_TR_NOOP("constant")},
                                               {Exclusion::Empty, "empty", QT_TR_NOOP("empty")}};
    return exclusions.title(exclusion);
}

} // namespace coppice
