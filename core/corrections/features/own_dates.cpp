#include "core/corrections/features/finders.h"

#include "core/corrections/extent.h"
#include "core/corrections/values/date_numbers.h"
#include "core/data/column_names.h"
#include "core/data/dates.h"

namespace coppice {
namespace {

/// Births, and other dates of a person's past, spread over decades in no order, and new rows fall among the old ones.
bool spansALifetime(const Column& column, const Rows& rows) {
    constexpr double quarterCentury = 25 * 365.25 * secondsPerDay;
    Extent extent;
    for (const Row row : rows)
        extent.add(column.numbers[row]);
    return extent.width() > quarterCentury && !std::ranges::is_sorted(column.numbers) &&
           !std::ranges::is_sorted(column.numbers, std::greater());
}

/// Such as the day of an application or a sale, however long the table's history.
bool namesAnEvent(const QString& name) {
    static const QRegularExpression words =
        anyWord(R"(issue\w*|appl\w*|approv\w*|disburs\w*|origination|order|sale|transaction|invoice|snapshot|)"
                R"(report\w*|observ\w*|period|timestamp|antrag\w*|^date$|^datum$|^fecha$)");
    return speaksOf(name, words);
}

/// Such as ApprovalFY. A year alone may be a model's or a building's, which new rows share.
bool isYearOfEvent(const Column& column) {
    static const QRegularExpression words = anyWord("year|yr|fy|jahr|annee|ano|anno");
    if (column.type != ColumnType::Number || !speaksOf(column.name, words) || !namesAnEvent(column.name))
        return false;
    const Extent extent = extentOf(column.numbers);
    return extent.low >= 1950 && extent.high <= 2100;
}

} // namespace

Corrections findOwnDates(const Screening& screening) {
    return screening.inEach([&](const Column& column) -> std::optional<Correction> {
        const bool isDate = column.type == ColumnType::Date;
        if ((!holdsDates(column) && !isYearOfEvent(column)) || isNamedLikeABirthDate(column.name) ||
            (isDate && !namesAnEvent(column.name) && spansALifetime(column, screening.rows)))
            return std::nullopt;
        const Extent extent = extentOf(column.numbers);
        return Correction{
            {},
            column.name,
            tr("%1 dates the row, and every future row will lie beyond its last date.").arg(quoted(column.name)),
            {tr("It runs from %1 to %2.").arg(column.valueText(extent.low), column.valueText(extent.high)),
             tr("A model that splits on it would score everyone as it scores the latest rows.")}};
    });
}

} // namespace coppice
