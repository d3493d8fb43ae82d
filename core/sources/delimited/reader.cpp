#include "core/sources/delimited/reader.h"

#include "core/base/parallel.h"
#include "core/data/date_origins.h"
#include "core/data/matching.h"
#include "core/sources/delimited/better_readings.h"
#include "core/sources/delimited/column_notes.h"
#include "core/sources/delimited/footer.h"
#include "core/sources/delimited/number_like_codes.h"
#include "core/sources/delimited/quoting.h"
#include "core/sources/forced_types.h"

#include <algorithm>

// findLayout() studies the first few hundred lines, and all quotation marks. RawColumnReader cuts the rest between
// records and reads the chunks in parallel, handing irregular quotation marks to libcsv. Columns of plain numbers are
// converted as they are read. Others are kept as their distinct cells, from which their type and conventions are
// settled.

namespace coppice {
namespace {

/// Whether the first rows leave it open that a column's commas part ticked options.
bool mayHoldOptions(const Layout& layout, int index) {
    NumberLikeCodes codes;
    for (const SampleRecord& row : layout.firstRows)
        codes.add(row.at(index), readNumber(row.at(index)).any());
    return codes.mayBeOptions();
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
        if (decimal.value_or(mark) == mark && std::ranges::all_of(layout.firstRows, isPlain) &&
            (mark == '.' || forced || !mayHoldOptions(layout, index))) {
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
    return !column.isCategory() && built.markedCells == 0 && built.notes.texts.isEmpty() &&
           std::ranges::all_of(column.numbers, [](double value) { return std::isnan(value); });
}

/// Keeps the columns that have a name or any content, and returns where they stand in the text.
std::vector<WrittenText::Place> adoptColumns(const std::vector<BuiltColumn>& built, const Layout& layout, Table& table,
                                             ReadingNotes& notes) {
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
        if (built[index].correction)
            table.corrections.push_back(*built[index].correction);
        places.push_back({index, built[index].wasPlain});
    }
    if (!unnamed.isEmpty())
        notes.add(tr("Columns without a name were named by position: %1.").arg(listText(unnamed)));
    if (!dropped.isEmpty())
        notes.add(tr("Skipped empty columns without a name: number %1.").arg(listText(dropped)));
    return places;
}

/// A survey's questions are their columns' display names, where they are short and differ.
QMap<QString, QString> labelsOf(const QStringList& names, const QStringList& questions) {
    constexpr int longest = 80;
    QMap<QString, QString> labels;
    for (int index = 0; index < questions.size(); ++index)
        if (const QString& question = questions[index]; !question.isEmpty() && question.size() <= longest &&
                                                        questions.count(question) == 1 && !names.contains(question))
            labels.insert(names[index], question);
    return labels;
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

/// Beside semicolons the decimal mark is usually a comma, so such a point may part thousands.
bool mayPartThousands(const ColumnCensus& census, const Convention& convention, char separator) {
    return separator == ';' && convention.guessed && convention.decimal == '.' && census.decimal.undecided() &&
           census.decimal.example.contains('.');
}

/// All doubtful columns follow one that shows thousands, or the table that they are read like.
void settleThousands(const std::vector<RawColumn>& raw, const std::vector<ColumnCensus>& census, char separator,
                     const Table* like, std::vector<Convention>& conventions) {
    bool shown = like && std::ranges::any_of(like->corrections,
                                             [](const Correction& each) { return each.kind == thousandsKind; });
    for (std::size_t index = 0; index < raw.size() && !like; ++index)
        shown |= mayPartThousands(census[index], conventions[index], separator) && showsThousands(raw[index]);
    for (std::size_t index = 0; index < raw.size(); ++index)
        conventions[index].pointsAreThousands = shown && mayPartThousands(census[index], conventions[index], separator);
}

std::vector<KnownColumn> knownColumns(const QStringList& names, const Table* like) {
    std::vector<KnownColumn> known(names.size());
    const std::vector<int> places = like ? matchNames(names, like->names()) : std::vector<int>();
    for (std::size_t index = 0; index < places.size(); ++index)
        if (places[index] >= 0)
            known[places[index]] = {like, like->columns[index].get()};
    return known;
}

std::shared_ptr<Table> readRows(const SourceText& source, const Layout& layout, const ImportOptions& options,
                                Progress& progress, const ReadHints& hints, ReadingNotes& notes) {
    auto table = std::make_shared<Table>();
    const Dialect usual = hints.like ? hints.like->dialect : Dialect();
    const char separator = layout.punctuation.separator;
    table->path = source.path();
    table->options = options;
    table->dialect = {source.encoding(),
                      separator,
                      {},
                      layout.skipRows,
                      layout.hasHeader,
                      {},
                      layout.punctuation.quote,
                      options.dialect.firstYear ? options.dialect.firstYear : usual.firstYear};
    notes = layout.notes;
    const QStringList names = uniqueNames(layout, notes);
    table->labels = labelsOf(names, layout.questions);
    const std::vector<ForcedType> forced = forcedTypes(names, *table, hints.like);
    const MissingCells missing(options.missing);

    std::vector<RawColumn> raw(names.size());
    std::vector<RawColumn*> all(raw.size());
    for (int index = 0; index < names.size(); ++index) {
        raw[index] = planColumn(layout, index, forced[index].type, options.dialect.decimal, missing);
        all[index] = &raw[index];
    }
    RawColumnReader reader(source, layout, missing, hints.chunkBytes);
    reader.read(all, progress);
    rereadAsText(raw, reader, progress, [&](int index) { return raw[index].failed; });
    notes.add(reader.notes());

    std::vector<ColumnCensus> census(raw.size());
    std::vector<Convention> conventions;
    const auto markIsWrong = [&](int index) {
        return raw[index].evidence.seen && (raw[index].decimal != conventions[index].decimal ||
                                            mayPartThousands(census[index], conventions[index], separator));
    };
    do {
        progress.begin(tr("Finding column types"), std::ssize(raw));
        parallelFor(std::ssize(raw), [&](std::int64_t index) {
            census[index] = takeCensus(names[index], raw[index], forced[index].type);
            progress.advance();
        });
        conventions = settleConventions(census, separator, options.dialect, usual);
    } while (rereadAsText(raw, reader, progress, markIsWrong));
    recordConventions(census, conventions, table->dialect);
    settleThousands(raw, census, separator, hints.like, conventions);
    const std::vector<KnownColumn> known = knownColumns(names, hints.like);

    std::vector<BuiltColumn> built(raw.size());
    parallelFor(std::ssize(raw), [&](std::int64_t index) {
        progress.check();
        conventions[index].typeNamed = forced[index].named;
        conventions[index].holdsFlags = forced[index].holdsFlags;
        conventions[index].holdsFractions = index < std::ssize(hints.fractions) && hints.fractions[index];
        conventions[index].typeIsFixed = forced[index].type.has_value();
        built[index] = buildCorrectableColumn(names[index], std::move(raw[index]), census[index], conventions[index],
                                              missing, known[index]);
        if (built[index].countsDays && !hints.like && !hints.startOnly)
            requireSpreadsheetDays(*built[index].column);
    });
    std::vector<WrittenText::Place> places = adoptColumns(built, layout, *table, notes);
    if (hints.keepWritten)
        table->written = std::make_shared<WrittenText>(source, layout, std::move(places), reader.blocks());
    if (table->rowCount() == 0)
        throw Error(tr("%1 has a header but no rows of data below it.").arg(table->fileName()));
    notes.add(gatherNotes(built));
    return table;
}

TablePtr readDelimited(const Source& bytes, const ImportOptions& options, Progress& progress, const ReadHints& hints) {
    if (hints.seeText)
        hints.seeText(bytes.bytes());
    const SourceText source(bytes, options.dialect.encoding, progress);
    Layout layout = findLayout(source, options, hints.like ? hints.like->names() : QStringList(), hints.everyRow);
    if (hints.startOnly)
        layout.body = cutIntoChunks(source, layout.body, layout.punctuation, hints.chunkBytes).front();
    ReadingNotes notes;
    std::shared_ptr<Table> table = readRows(source, layout, options, progress, hints, notes);
    if (!hints.everyRow && removeSummingRow(source, *table, layout)) {
        table.reset();
        table = readRows(source, layout, options, progress, hints, notes);
    }
    table->notes = notes.texts;
    table->remedies = notes.remedies;
    return table;
}

} // namespace

TableFormat delimitedFormat() {
    return {{"csv", "tsv", "txt", "data", "dat", "test"}, readDelimited};
}

} // namespace coppice
