#include "core/sources/declared_columns.h"

#include "core/base/parallel.h"
#include "core/data/cells.h"
#include "core/data/limits.h"
#include "core/data/reshaping.h"
#include "core/sources/damage.h"
#include "core/sources/delimited/layout.h"
#include "core/sources/forced_types.h"
#include "core/sources/sheet_notes.h"

namespace coppice {
namespace {

/// Gives each category the text that `spelling` makes of it. Equal ones merge, and empty ones become missing.
void respell(Column& column, const std::function<QString(std::string_view)>& spelling) {
    TextList texts;
    std::vector<int> places;
    for (int code = 0; code < column.categories.size(); ++code) {
        const std::string text = spelling(column.categories[code]).toStdString();
        places.push_back(text.empty() ? missingCode : texts.size());
        if (!text.empty())
            texts.append(text);
    }
    const std::vector<int> sorted = texts.sortAndMerge();
    for (std::int32_t& code : column.codes)
        code = code < 0 || places[code] < 0 ? missingCode : sorted[places[code]];
    column.categories = std::move(texts);
}

/// An age with a label for "89 or older", or a scale with labels at its ends, is still a number.
bool isMostlyLabelled(const Column& categories, const QHash<QString, QString>& labels) {
    int labelled = 0;
    for (int code = 0; code < categories.categories.size(); ++code)
        labelled += labels.contains(categories.categories.text(code)) ? 1 : 0;
    return 3 * labelled >= 2 * categories.categories.size();
}

void applyLabels(Column& categories, const QHash<QString, QString>& labels) {
    QHash<QString, int> uses;
    for (const QString& label : labels)
        ++uses[label];
    const auto labelOf = [&](const QString& value) {
        const QString label = labels.value(value, value);
        return uses.value(label) > 1 || (!labels.contains(value) && uses.contains(value))
                   ? QStringLiteral("%1 (%2)").arg(label, value)
                   : label;
    };
    for (int code = 0; code < categories.categories.size(); ++code)
        if (const QString written = categories.categories.text(code), label = labelOf(written); label != written)
            categories.aliases.insert(written, label);
    respell(categories, [&](std::string_view code) { return labelOf(fromUtf8(code)); });
}

std::int64_t missingRows(const Column& column) {
    return column.isCategory() ? std::ranges::count(column.codes, missingCode)
                               : std::ranges::count_if(column.numbers, [](double value) { return std::isnan(value); });
}

struct Finished {
    ColumnPtr column;
    /// It has value labels, but too few to be categories.
    bool keptAsNumbers = false;
    /// Cells that are not of the type that was asked for.
    std::int64_t lost = 0;
};

Finished finish(DeclaredColumn declared, const QString& name, std::optional<ColumnType> forced,
                const ImportOptions& options, const Dialect& dialect) {
    Column column{name, declared.type, std::move(declared.numbers), std::move(declared.codes),
                  declared.texts.takeTexts()};
    column.hadZones = declared.hadZones;
    if (column.isCategory()) {
        for (int code = 0; code < column.categories.size(); ++code)
            if (const std::string_view text = trimmed(column.categories[code]);
                !isAscii(text) && cleanText(text) != fromUtf8(text))
                column.aliases.insert(fromUtf8(text), cleanText(text));
        respell(column, cleanText);
        dropUnusedCategories(column);
    }
    const auto dropMarked = [&] {
        if (!options.missing.isEmpty())
            column = withMissing(std::move(column), options.missing);
    };
    dropMarked();
    Finished finished;
    if (!declared.valueLabels.isEmpty() && !column.isDateOrTime() && (forced || !declared.isWeight) &&
        forced.value_or(ColumnType::Category) == ColumnType::Category) {
        Column categories = asCategories(column);
        finished.keptAsNumbers = !forced && !column.isCategory() && !isMostlyLabelled(categories, declared.valueLabels);
        if (!finished.keptAsNumbers) {
            applyLabels(column = std::move(categories), declared.valueLabels);
            dropMarked();
        }
    }
    if (forced && forced != column.type) {
        const std::int64_t missing = missingRows(column);
        column = converted(column, *forced, column.isCategory() ? dialect : Dialect());
        finished.lost = missingRows(column) - missing;
        dropMarked();
    }
    column.aliases.removeIf([&](const auto& alias) { return column.codeOf(alias.value().toStdString()) < 0; });
    finished.column = std::make_shared<Column>(std::move(column));
    return finished;
}

QStringList labelsByCode(const QHash<QString, QString>& labels) {
    QStringList codes = labels.keys();
    std::ranges::sort(codes, {}, [](const QString& code) { return std::pair(code.toDouble(), code); });
    for (QString& code : codes)
        code = labels[code];
    return codes;
}

/// A label that several columns share would make their splits look alike, so it is followed by the name.
QMap<QString, QString> labelsOf(const std::vector<DeclaredColumn>& columns, const QStringList& names) {
    QHash<QString, int> uses;
    for (int index = 0; index < names.size(); ++index)
        ++uses[columns[index].label.isEmpty() ? names[index] : columns[index].label];
    QMap<QString, QString> labels;
    for (int index = 0; index < names.size(); ++index)
        if (const QString& label = columns[index].label; !label.isEmpty() && label != names[index])
            labels.insert(names[index], uses[label] > 1 ? QStringLiteral("%1 (%2)").arg(label, names[index]) : label);
    return labels;
}

} // namespace

void requireRoomForCells(const Source& source, std::int64_t rows, std::int64_t columns) {
    if (rows > limits::rows || columns > limits::columns)
        throw Error(tr("%1 has more than %2 or %3, which is the limit. Open a part of it.")
                        .arg(source.fileName(), rowsText(limits::rows), columnsText(limits::columns)));
    const std::int64_t bytes = rows * columns * std::int64_t{sizeof(double)};
    if (!isModestTable(std::ssize(source.bytes()), bytes))
        throw Error(tr("%1 would take more than %2, which is past the limit for so small a file. If it is not damaged, "
                       "save it as CSV and open that.")
                        .arg(source.fileName(), bytesText(bytes)));
    requireMemory(source.fileName(), bytes);
}

Table tableOfDeclared(const Source& source, std::vector<DeclaredColumn> columns, const ImportOptions& options,
                      Progress& progress, const ReadHints& hints) {
    if (columns.empty() || columns.front().size() == 0)
        throw Error(tr("%1 has no rows of data. Choose a file that holds a table.").arg(source.fileName()));
    Layout layout;
    for (const DeclaredColumn& column : columns) {
        if (column.size() != columns.front().size())
            throw Damaged(tr("its columns differ in length"));
        layout.names << column.name;
    }
    Table table;
    table.path = source.path();
    table.options = options;
    const Dialect usual = hints.like ? hints.like->dialect : Dialect();
    table.dialect.decimal = options.dialect.decimal ? options.dialect.decimal : usual.decimal;
    table.dialect.dateOrder = options.dialect.dateOrder ? options.dialect.dateOrder : usual.dateOrder;
    table.dialect.firstYear = options.dialect.firstYear ? options.dialect.firstYear : usual.firstYear;
    ReadingNotes notes;
    const QStringList names = uniqueNames(layout, notes);
    const std::vector<ForcedType> forced = forcedTypes(names, table, hints.like);
    table.labels = labelsOf(columns, names);
    for (int index = 0; index < names.size(); ++index)
        if (const auto& labels = columns[index].valueLabels;
            !labels.isEmpty() && labels.size() <= limits::orderedValues)
            table.codeOrders.insert(names[index], labelsByCode(labels));

    if (const auto weight = std::ranges::find_if(columns, &DeclaredColumn::isWeight); weight != columns.end())
        table.weight = names[weight - columns.begin()];

    std::vector<Finished> finished(columns.size());
    progress.begin(tr("Gathering columns"), std::ssize(columns));
    parallelFor(std::ssize(columns), [&](std::int64_t index) {
        finished[index] = finish(std::move(columns[index]), names[index], forced[index].type, options, table.dialect);
        progress.advance();
    });
    QStringList numbers;
    for (const Finished& each : finished) {
        table.columns.push_back(each.column);
        if (each.keptAsNumbers)
            numbers << each.column->name;
        if (each.lost > 0)
            notes.add(plural("%1 has %n cells that are not of the type asked for, which were read as missing.",
                             "%1 has %n cell that is not of the type asked for, which was read as missing.", each.lost)
                          .arg(quoted(each.column->name)));
    }
    if (!numbers.isEmpty())
        notes.add(tr("Only some values have labels in %1, so they were read as numbers.").arg(quotedList(numbers)),
                  tr("Read as categories"), optionsWith(numbers, ColumnType::Category));
    const Dialect& asked = options.dialect;
    if (!hints.like && (asked.skipRows || asked.header || asked.separator || asked.quote || options.keepAllRows))
        notes.add(tr("%1 declares its own columns, so the options for the layout of text do not apply.")
                      .arg(source.fileName()));
    table.notes = notes.texts;
    table.remedies = notes.remedies;
    return table;
}

} // namespace coppice
