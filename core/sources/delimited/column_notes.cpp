#include "core/sources/delimited/column_notes.h"

#include "core/data/dates.h"

#include <QDate>

#include <algorithm>
#include <unordered_map>

namespace coppice {
namespace {

constexpr int mostNamed = 20;

/// looseSpelling(), at a small part of its cost where the text is ASCII.
std::string looseBytes(std::string_view text) {
    if (!isAscii(text))
        return looseSpelling(fromUtf8(text)).toStdString();
    std::string loose;
    for (const char byte : trimmed(text))
        if (!isBlank(byte) || !loose.ends_with(' '))
            loose += isBlank(byte) ? ' ' : isLetter(byte) ? static_cast<char>(byte | 0x20) : byte;
    if (loose.ends_with('.'))
        loose.pop_back();
    return loose;
}

QStringList quotedAll(QStringList texts) {
    for (QString& text : texts)
        text = quoted(text);
    return texts;
}

void noteFlags(const std::vector<BuiltColumn>& columns, ReadingNotes& notes) {
    QStringList flaggedIn, examples, units, unitsIn;
    for (const BuiltColumn& built : columns) {
        if (!built.flagged.isEmpty()) {
            flaggedIn << built.column->name;
            examples << quoted(built.flagged);
        }
        units << built.droppedUnits;
        if (!built.droppedUnits.isEmpty())
            unitsIn << quoted(built.column->name);
    }
    units.removeDuplicates();
    if (!flaggedIn.isEmpty())
        notes.add(
            tr("Cells like %1 were not read as numbers in %2.").arg(examples.front(), listText(quotedAll(flaggedIn))),
            tr("Read as numbers"), optionsWith(flaggedIn, ColumnType::Number));
    if (!units.isEmpty())
        notes.add(tr("Left out %1 after the numbers in %2.").arg(listText(units), listText(unitsIn)));
}

} // namespace

void noteCentury(const QString& column, const QString& futureDate, ReadingNotes& notes) {
    const QString name = quoted(column);
    if (futureDate.isEmpty()) {
        notes.add(tr("%1 has two-digit years, which were read as 1969 to 2068.").arg(name));
        return;
    }
    const int thisYear = QDate::currentDate().year();
    notes.add(
        tr("%1 has two-digit years, which were read as 1969 to 2068, so %2 lies in the future.").arg(name, futureDate),
        tr("Read as %1 to %2").arg(thisYear - 99).arg(thisYear), optionsWith(&Dialect::firstYear, thisYear - 99));
}

QString cellsText(std::int64_t cells) {
    return plural("%n cells", "%n cell", cells);
}

void noteNumbersLikeDates(BuiltColumn& built) {
    const Column& column = *built.column;
    const auto allAre = [&](auto fits) {
        constexpr int fewestValues = 10;
        return column.type == ColumnType::Number &&
               std::ranges::all_of(column.numbers, [&](double value) { return std::isnan(value) || fits(value); }) &&
               std::ranges::count_if(column.numbers, [](double value) { return !std::isnan(value); }) >= fewestValues;
    };
    const auto isDayNumber = [](double value) { return value > 36'500 && value < 48'000; };
    const auto isCompactDate = [](double value) {
        const int digits = value > 19'000'000 && value < 21'000'000 ? static_cast<int>(value) : 0;
        return digits == value && QDate::isValid(digits / 10'000, digits / 100 % 100, digits % 100);
    };
    const QString text =
        allAre(isDayNumber)     ? tr("%1 was read as numbers, but they look like a spreadsheet's day numbers.")
        : allAre(isCompactDate) ? tr("%1 was read as numbers, but they look like dates such as 20241231.")
                                : QString();
    if (!text.isEmpty())
        built.notes.add(text.arg(quoted(column.name)), tr("Read as dates"),
                        optionsWith({column.name}, ColumnType::Date));
}

void noteCategories(BuiltColumn& built) {
    const Column& column = *built.column;
    for (const std::string_view marker : {"?", "NA", "N/A", "NaN", "NULL", "null", "#N/A"})
        if (column.codeOf(marker) >= 0)
            built.keptMarkers << fromUtf8(marker);

    constexpr int freeText = 50'000;
    if (column.categories.size() > freeText)
        return;
    std::unordered_map<std::string, int> byLooseText(column.categories.size());
    QStringList pairs;
    for (int code = 0; code < column.categories.size(); ++code)
        if (const auto [twin, isNew] = byLooseText.try_emplace(looseBytes(column.categories[code]), code); !isNew)
            pairs << quoted(column.categories.text(twin->second)) + " / " + quoted(column.categories.text(code));
    if (!pairs.isEmpty())
        built.notes.add(tr("%1 has categories that differ only in letter case, spacing or a full stop, and they were "
                           "kept apart: %2.")
                            .arg(quoted(column.name), listText(pairs, 3)));
}

ReadingNotes gatherNotes(const std::vector<BuiltColumn>& columns) {
    ReadingNotes notes;
    noteFlags(columns, notes);
    QStringList markers, markedIn, keptIn;
    ImportOptions kept;
    for (const BuiltColumn& built : columns) {
        notes.add(built.notes);
        if (built.centuryAssumed)
            noteCentury(built.column->name, built.futureDate, notes);
        markers << built.markers;
        kept.missing << built.keptMarkers;
        if (built.markedCells > 0)
            markedIn << QStringLiteral("%1 (%2)").arg(quoted(built.column->name), cellsText(built.markedCells));
        if (!built.keptMarkers.isEmpty())
            keptIn << quoted(built.column->name);
    }
    markers.removeDuplicates();
    kept.missing.removeDuplicates();
    if (!markers.isEmpty())
        notes.add(tr("Read %1 as missing in %2.").arg(listText(markers), listText(markedIn, mostNamed)));
    if (!kept.missing.isEmpty())
        notes.add(tr("Kept %1 as a category in %2. If it means missing, add it to the missing markers.")
                      .arg(listText(quotedAll(kept.missing)), listText(keptIn, mostNamed)),
                  tr("Treat as missing"), kept);
    return notes;
}

} // namespace coppice
