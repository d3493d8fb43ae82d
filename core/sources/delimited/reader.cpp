#include "core/sources/delimited/reader.h"

#include "core/base/parallel.h"
#include "core/data/matching.h"
#include "core/sources/delimited/column_builder.h"

#include <algorithm>

namespace coppice {
namespace {

using ForcedTypes = std::vector<std::optional<ColumnType>>;

ForcedTypes forcedTypes(const QStringList& names, const Table& table, const Table* like) {
    ForcedTypes types(names.size());
    const std::vector<int> places = matchNames(names, like ? like->names() : QStringList());
    for (std::size_t known = 0; known < places.size(); ++known)
        if (places[known] >= 0)
            types[places[known]] = like->columns[known]->type;
    for (const auto& [name, type] : table.options.types.asKeyValueRange())
        for (const QString& each : splitNames(name, names))
            types[requireName(names, each, table.fileName())] = type;
    return types;
}

/// Chooses the plain form if the first rows allow it.
RawColumn planColumn(const Layout& layout, int index, std::optional<ColumnType> forced, std::optional<char> decimal,
                     const MissingCells& missing) {
    RawColumn column;
    if (forced && forced != ColumnType::Number)
        return column;
    for (const char mark : {'.', ','}) {
        const auto isPlain = [&](const SampleRecord& row) {
            const std::string_view cell = row.at(index);
            double value = 0;
            MarkEvidence evidence;
            return cell.empty() || readPlainNumber(cell, mark, value, evidence) || isMissingMarker(cell) ||
                   missing.contains(cell);
        };
        if (decimal.value_or(mark) == mark && std::ranges::all_of(layout.firstRows, isPlain)) {
            column.form = RawColumn::Form::Plain;
            column.decimal = mark;
            break;
        }
    }
    return column;
}

/// Reads again, as text, the plain columns for which `wrong` holds. Returns whether there were any.
bool rereadAsText(std::vector<RawColumn>& raw, RawColumnReader& reader, Progress& progress,
                  const std::function<bool(int)>& wrong) {
    std::vector<RawColumn*> again(raw.size());
    for (int index = 0; index < std::ssize(raw); ++index)
        if (raw[index].form == RawColumn::Form::Plain && wrong(index))
            again[index] = &(raw[index] = RawColumn());
    const bool any = std::ranges::any_of(again, [](const RawColumn* column) { return column != nullptr; });
    if (any)
        reader.read(again, progress);
    return any;
}

bool isEmptyColumn(const BuiltColumn& built) {
    const Column& column = *built.column;
    return !column.isCategory() && built.markedCells == 0 && built.notes.isEmpty() &&
           std::ranges::all_of(column.numbers, [](double value) { return std::isnan(value); });
}

/// Keeps the columns that have a name or any content, and returns where they stand in the text.
std::vector<WrittenText::Place> adoptColumns(const std::vector<BuiltColumn>& built, const Layout& layout,
                                             Table& table) {
    const auto filledEnd = std::find_if_not(built.rbegin(), built.rend(), isEmptyColumn).base() - built.begin();
    std::vector<WrittenText::Place> places;
    QStringList unnamed;
    QStringList dropped;
    for (int index = 0; index < std::ssize(built); ++index) {
        const bool named = !layout.names[index].isEmpty();
        const bool mayDrop = layout.hasHeader || index >= filledEnd;
        if (!named && mayDrop && isEmptyColumn(built[index])) {
            dropped << QString::number(index + 1);
            continue;
        }
        if (!named && layout.hasHeader)
            unnamed << quoted(built[index].column->name);
        table.columns.push_back(built[index].column);
        places.push_back({index, built[index].wasPlain});
    }
    if (!unnamed.isEmpty())
        table.notes << tr("Columns without a name were named by position: %1.").arg(listText(unnamed));
    if (!dropped.isEmpty())
        table.notes << tr("Skipped empty columns without a name: number %1.").arg(listText(dropped));
    return places;
}

/// A totals row without a label can only be told from its sums, which is too weak a reason to drop it.
void noteUnlabelledTotals(Table& table) {
    constexpr std::int64_t fewestRows = 5;
    QStringList summed;
    for (const ColumnPtr& column : table.columns) {
        if (column->type != ColumnType::Number || table.rowCount() < fewestRows)
            continue;
        const double last = column->numbers.back();
        double sum = 0;
        int terms = 0;
        for (std::size_t row = 0;
             row + 1 < column->numbers.size() && std::abs(sum) <= 2 * std::abs(last) && (sum >= 0 || last < 0); ++row) {
            const double value = column->numbers[row];
            sum += std::isnan(value) ? 0 : value;
            terms += std::abs(value) > 0 ? 1 : 0;
        }
        if (terms >= fewestRows - 1 && last != 0 && std::abs(sum - last) <= 1e-9 * std::abs(last))
            summed << quoted(column->name);
    }
    if (!summed.isEmpty())
        table.notes
            << tr("The last row equals the sum of the others in %1. If it is a row of totals, delete it from the file.")
                   .arg(listText(summed));
}

void recordConventions(const std::vector<ColumnCensus>& census, const std::vector<Convention>& conventions,
                       Dialect& dialect) {
    for (std::size_t index = 0; index < census.size(); ++index) {
        const auto mattered = [](const Votes& votes) { return votes.first + votes.second + votes.open > 0; };
        if (!dialect.decimal && mattered(census[index].decimal))
            dialect.decimal = conventions[index].decimal;
        if (!dialect.dateOrder && mattered(census[index].dateOrder))
            dialect.dateOrder = conventions[index].dateOrder;
    }
}

TablePtr readDelimited(const Source& bytes, const ImportOptions& options, Progress& progress, const ReadHints& hints) {
    const SourceText source(bytes, options.dialect.encoding, progress);
    Layout layout = findLayout(source, options);
    if (hints.startOnly)
        layout.body = cutIntoChunks(source, layout.body, layout.separator, hints.chunkBytes).front();
    auto table = std::make_shared<Table>();
    table->path = source.path();
    table->options = options;
    table->notes = layout.notes;
    table->dialect = {source.encoding(), layout.separator, {}, layout.skipRows, layout.hasHeader, {}};
    const QStringList names = uniqueNames(layout, table->notes);
    const ForcedTypes forced = forcedTypes(names, *table, hints.like);
    const MissingCells missing(options.missing);

    std::vector<RawColumn> raw(names.size());
    std::vector<RawColumn*> all(raw.size());
    for (int index = 0; index < names.size(); ++index) {
        raw[index] = planColumn(layout, index, forced[index], options.dialect.decimal, missing);
        all[index] = &raw[index];
    }
    // Wide tables get longer chunks, since each chunk keeps some state per column.
    const std::size_t chunkBytes = hints.chunkBytes * (1 + names.size() / 200);
    RawColumnReader reader(source, layout, missing, chunkBytes);
    reader.read(all, progress);
    rereadAsText(raw, reader, progress, [&](int index) { return raw[index].failed; });
    table->notes << reader.notes();

    std::vector<ColumnCensus> census(raw.size());
    std::vector<Convention> conventions;
    const auto markIsWrong = [&](int index) {
        return raw[index].evidence.seen && raw[index].decimal != conventions[index].decimal;
    };
    do {
        progress.begin(tr("Finding column types"), std::ssize(raw));
        parallelFor(std::ssize(raw), [&](std::int64_t index) {
            census[index] = takeCensus(raw[index], forced[index]);
            progress.advance();
        });
        conventions =
            settleConventions(census, layout.separator, options.dialect, hints.like ? hints.like->dialect : Dialect());
    } while (rereadAsText(raw, reader, progress, markIsWrong));
    recordConventions(census, conventions, table->dialect);

    std::vector<BuiltColumn> built(raw.size());
    parallelFor(std::ssize(raw), [&](std::int64_t index) {
        progress.check();
        built[index] = buildColumn(names[index], std::move(raw[index]), census[index], conventions[index], missing);
    });
    std::vector<WrittenText::Place> places = adoptColumns(built, layout, *table);
    if (hints.keepWritten)
        table->written = std::make_shared<WrittenText>(source, layout, std::move(places), reader.blocks());
    if (table->rowCount() == 0)
        throw Error(tr("%1 has a header but no rows of data below it.").arg(table->fileName()));
    table->notes << gatherNotes(built);
    noteUnlabelledTotals(*table);
    return table;
}

} // namespace

TableFormat delimitedFormat() {
    return {{"csv", "tsv", "txt", "data", "dat", "test"}, readDelimited};
}

} // namespace coppice
