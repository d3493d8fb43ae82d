#include "core/corrections/features/finders.h"

#include "core/corrections/cell_keys.h"
#include "core/corrections/extent.h"
#include "core/corrections/values/date_numbers.h"
#include "core/data/column_names.h"
#include "core/data/dates.h"

#include <QSet>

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

/// Columns that are one of the `dates` plus another column, such as the day a loan matures, whatever they are called.
Corrections datesInDisguise(const Screening& screening, const Corrections& dates) {
    constexpr std::size_t looked = 40;
    constexpr std::size_t mostDates = 8;
    Corrections found;
    Features numbers = screening.columns;
    std::erase_if(numbers, [](const ColumnPtr& column) { return column->type != ColumnType::Number; });
    QSet<QString> known;
    for (const Correction& date : dates)
        known.insert(date.column);
    for (const Correction& date : std::span(dates).first(std::min(dates.size(), mostDates))) {
        const Column& start = *screening.table.column(date.column);
        Rows rows = screening.rows;
        std::erase_if(rows, [&](Row row) { return start.isMissing(row); });
        if (start.type != ColumnType::Number || rows.size() < looked)
            continue;
        const auto signatureOf = [&](const Column& column, double startFactor) {
            std::uint64_t signature = 0;
            for (const Row row : std::span(rows).first(looked))
                signature = mixedKey(signature ^ std::bit_cast<std::uint64_t>(column.numbers[row] -
                                                                              startFactor * start.numbers[row] + 0.0));
            return signature;
        };
        QHash<quint64, QString> spans;
        for (const ColumnPtr& column : numbers)
            spans.insert(signatureOf(*column, 0), column->name);
        for (const ColumnPtr& column : numbers)
            if (const QString span = spans.value(signatureOf(*column, 1));
                !span.isEmpty() && !known.contains(column->name)) {
                known.insert(column->name);
                found.push_back({{},
                                 column->name,
                                 tr("%1 moves with the row's date, so future rows will lie beyond its values.")
                                     .arg(quoted(column->name)),
                                 {tr("It is %1 + %2.").arg(quoted(start.name), quoted(span))}});
            }
    }
    return found;
}

} // namespace

Corrections findOwnDates(const Screening& screening) {
    Corrections dates = screening.inEach([&](const Column& column) -> std::optional<Correction> {
        const bool isDate = column.type == ColumnType::Date;
        if ((!holdsDates(column) && !isYearOfEvent(column)) || isNamedLikeABirthDate(column.name) ||
            (isDate && !namesAnEvent(column.name) && spansALifetime(column, screening.rows)))
            return std::nullopt;
        const Extent extent = extentOf(column.numbers);
        return Correction{
            {},
            column.name,
            tr("%1 is the row's own date. Future rows will all be later, so it cannot help to score them.")
                .arg(quoted(column.name)),
            {tr("It runs from %1 to %2.").arg(column.valueText(extent.low), column.valueText(extent.high)),
             tr("A model that splits on it would score everyone as it scores the latest rows.")}};
    });
    std::ranges::move(datesInDisguise(screening, dates), std::back_inserter(dates));
    return dates;
}

} // namespace coppice
