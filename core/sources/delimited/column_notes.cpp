#include "core/sources/delimited/column_notes.h"

#include "core/data/cells.h"
#include <QDate>

namespace coppice {
namespace {

constexpr int mostNamed = 20;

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

void noteCategories(BuiltColumn& built) {
    const Column& column = *built.column;
    for (const std::string_view marker : {"?", "NA", "N/A", "NaN", "NULL", "null", "#N/A"})
        if (column.codeOf(marker) >= 0)
            built.keptMarkers << fromUtf8(marker);
}

ReadingNotes gatherNotes(const std::vector<BuiltColumn>& columns) {
    ReadingNotes notes;
    noteFlags(columns, notes);
    QStringList markers, markedIn, keptIn;
    ImportOptions kept;
    for (const BuiltColumn& built : columns) {
        notes.add(built.notes);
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
