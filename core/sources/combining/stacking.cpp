#include "core/sources/combining/stacking.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/data/limits.h"
#include "core/data/matching.h"
#include "core/sources/combining/combined_columns.h"
#include "core/sources/sheet_notes.h"

#include <QDir>

namespace coppice {
namespace {

/// Files of one name are told apart by their sheet, or else by their folder.
QStringList fileTitles(const std::vector<TablePtr>& tables) {
    QStringList titles;
    for (const TablePtr& table : tables) {
        const auto namesakes = std::ranges::count(tables, table->fileName(), &Table::fileName);
        const auto copies = std::ranges::count(tables, table->path, &Table::path);
        titles << (copies > 1      ? table->fileName() + '/' + table->sheet
                   : namesakes > 1 ? QFileInfo(table->path).dir().dirName() + '/' + table->fileName()
                                   : table->fileName());
    }
    return titles;
}

ColumnPtr sourceFileColumnOf(const std::vector<TablePtr>& tables) {
    auto column = std::make_shared<Column>(Column{sourceFileColumn, ColumnType::Category, {}, {}, {}});
    for (const QString& title : fileTitles(tables))
        column->categories.append(title.toStdString());
    const std::vector<int> codes = column->categories.sortAndMerge();
    for (std::size_t index = 0; index < tables.size(); ++index) {
        const std::size_t start = column->codes.size();
        column->codes.resize(start + tables[index]->rowCount());
        std::fill(column->codes.begin() + start, column->codes.end(), codes[index]);
    }
    return column;
}

void requireNewRows(const std::vector<TablePtr>& tables) {
    std::int64_t rows = 0;
    for (std::size_t index = 0; index < tables.size(); ++index) {
        const Table& table = *tables[index];
        for (const TablePtr& earlier : std::span(tables).first(index))
            if (table.fingerprint && earlier->fingerprint == table.fingerprint && earlier->sheet == table.sheet)
                throw Error(tr("%1 is the same file as %2, so its rows would count twice. Leave it out.")
                                .arg(table.fileName(), earlier->fileName()));
        rows += table.rowCount();
        if (rows > limits::rows)
            throw Error(tr("With %1 the table would have more than %2, which is the limit.")
                            .arg(table.fileName(), rowsText(limits::rows)));
    }
}

/// Gives `wanted` the part's new columns, and says what it lacks and brings.
QStringList adoptNames(const Table& part, const Table& first, QStringList& wanted, AddedTable& entry) {
    const QStringList own = part.names();
    const std::vector<int> places = matchNames(own, wanted);
    QStringList lacked;
    for (int index = 0; index < first.columnCount(); ++index)
        if (places[index] < 0)
            lacked << wanted[index];
    if (lacked.size() == first.columnCount())
        throw Error(tr("%1 has none of the columns of %2, so its rows do not belong under those. Check its header.")
                        .arg(part.fileName(), first.fileName()));
    entry.columns.clear();
    for (int index = 0; index < own.size(); ++index)
        if (std::ranges::count(places, index) == 0)
            entry.columns << own[index];
    wanted << entry.columns;
    QStringList notes = {plural("Added %n rows.", "Added %n row.", part.rowCount())};
    if (!lacked.isEmpty())
        notes.front() += ' ' + tr("They lack %1.").arg(quotedList(lacked));
    if (!entry.columns.isEmpty())
        notes.front() += ' ' + tr("The rows above them lack %1.").arg(quotedList(entry.columns));
    return notes + part.notes;
}

const Correction* proposalFor(const Table& table, const ColumnPtr& column) {
    const auto found = std::ranges::find_if(table.corrections, [&](const Correction& proposal) {
        return column && proposal.otherColumn && proposal.column == column->name;
    });
    return found == table.corrections.end() ? nullptr : &*found;
}

/// What the reader proposed for a column of any part, made for the whole column.
std::optional<Correction> stackedProposal(const std::vector<TablePtr>& tables, std::vector<ColumnPiece> pieces,
                                          const QString& name) {
    std::optional<Correction> whole;
    for (std::size_t index = 0; index < tables.size(); ++index) {
        const Correction* const proposal = proposalFor(*tables[index], pieces[index].column);
        if (proposal && !whole)
            whole = *proposal;
        if (proposal && whole->kind == proposal->kind)
            pieces[index].column = proposal->otherColumn;
    }
    if (whole) {
        whole->column = name;
        whole->otherColumn = stacked(pieces, name);
    }
    return whole;
}

} // namespace

void stackRows(Table& first, const std::vector<StackedPart>& parts) {
    std::vector<TablePtr> tables = {std::make_shared<Table>(first)};
    for (const StackedPart& part : parts)
        tables.push_back(part.table);
    requireNewRows(tables);
    QStringList names = first.names();
    for (const StackedPart& part : parts) {
        AddedTable& entry = first.options.added.emplace_back(part.asked);
        entry.rows = part.table->rowCount();
        for (const QString& note : adoptNames(*part.table, *tables.front(), names, entry))
            first.notes << entry.note(note);
    }
    std::vector<std::vector<ColumnPiece>> pieces(names.size());
    for (const TablePtr& table : tables)
        for (std::size_t index = 0; const int place : matchNames(table->names(), names))
            pieces[index++].push_back({place < 0 ? nullptr : table->columns[place], table->rowCount()});
    first.columns.resize(names.size());
    parallelFor(names.size(),
                [&](std::int64_t index) { first.columns[index] = stacked(pieces[index], names.at(index)); });
    first.corrections.clear();
    for (int index = 0; index < names.size(); ++index)
        if (std::optional<Correction> proposal = stackedProposal(tables, pieces[index], names[index]))
            first.corrections.push_back(std::move(*proposal));
    if (matchName(names, sourceFileColumn) < 0) {
        first.columns.push_back(sourceFileColumnOf(tables));
        first.options.added.back().columns << sourceFileColumn;
    }
    if (first.written)
        first.written = writtenCellsOfParts(first, tables);
}

void addSourceFileColumn(Table& table) {
    table.columns.push_back(sourceFileColumnOf({std::make_shared<Table>(table)}));
}

} // namespace coppice
