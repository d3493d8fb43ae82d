#include "core/sources/delimited/raw_columns.h"

#include "core/base/parallel.h"
#include "core/data/limits.h"
#include "core/sources/delimited/cell_index.h"
#include "core/sources/delimited/quoting.h"

#include <QFileInfo>
#include <QStringDecoder>

#include <algorithm>
#include <bit>
#include <cstring>

namespace coppice {
namespace {

/// A field without the spaces that SAS and others put in front of a number.
std::string_view withoutPadding(std::string_view field) {
    while (field.starts_with(' ')) {
        const std::uint64_t others = qFromLittleEndian<quint64>(field.data()) ^ 0x2020'2020'2020'2020;
        field.remove_prefix(std::min<std::size_t>(std::countr_zero(others) / 8, field.size()));
    }
    return field;
}

/// As SQL's TRIM leaves a cell that is not blank.
std::string_view withoutSpaces(std::string_view cell) {
    const std::size_t first = cell.find_first_not_of(' ');
    return cell.substr(first, cell.find_last_not_of(' ') + 1 - first);
}

/// Qt would drop a byte-order mark at the start.
QString textWithMark(std::string_view cell) {
    return QStringDecoder(QStringDecoder::Utf8, QStringDecoder::Flag::ConvertInitialBom)(QByteArrayView(cell));
}

} // namespace

MissingCells::MissingCells(const QStringList& cells) {
    for (const QString& cell : cells) {
        texts_.push_back(cleanText(cell.toStdString()).toStdString());
        const NumberReadings number = readNumber(texts_.back());
        if (number.any() && !number.zeroPadded)
            numbers_.push_back(number.withPoint.value_or(number.withComma.value_or(0)));
    }
}

bool MissingCells::contains(std::string_view cell) const {
    return std::ranges::find(texts_, cell) != texts_.end();
}

bool MissingCells::containsNumber(double value) const {
    return std::ranges::find(numbers_, value) != numbers_.end();
}

/// A column's share of the chunks that one thread reads.
struct RawColumnReader::LaneColumn {
    double* numbers = nullptr;
    std::int32_t* codes = nullptr;
    char decimal = '.';
    MarkEvidence evidence;
    bool failed = false;
    /// The cells of a text column, or the missing markers of a plain one.
    CellIndex texts;
    std::vector<std::int64_t> markerCounts;
};

void RawColumnReader::Occurrences::add(const char* place, std::int64_t times) {
    first = count == 0 ? place : first;
    count += times;
}

RawColumnReader::RawColumnReader(const SourceText& source, const Layout& layout, const MissingCells& missing,
                                 std::size_t chunkBytes)
    : source_(source), layout_(layout), missing_(missing) {
    for (const std::string_view text : cutIntoChunks(source, layout.body, layout.punctuation, chunkBytes))
        chunks_.emplace_back().text = text;
    parallelFor(std::ssize(chunks_),
                [&](std::int64_t index) { chunks_[index].rows = countLines(chunks_[index].text); });
    for (Chunk& chunk : chunks_) {
        chunk.place = room_;
        room_ += chunk.rows;
    }
    const QString file = QFileInfo(source.path()).fileName();
    if (room_ > limits::rows)
        throw Error(tr("%1 has %2 lines, and the limit is %3. Open a sample of its rows.")
                        .arg(file, countText(room_), countText(limits::rows)));
    const std::int64_t needed = room_ * layout.names.size() * std::int64_t{sizeof(double)};
    if (const std::int64_t spare = spareMemory(); needed > spare)
        throw Error(tr("%1 needs about %2 of memory, and there is %3. Open fewer of its rows or columns.")
                        .arg(file, bytesText(needed), bytesText(spare)));
}

void RawColumnReader::read(const std::vector<RawColumn*>& columns, Progress& progress) {
    const std::size_t width = columns.size();
    const std::size_t lanes = std::min<std::size_t>(threadCount(), chunks_.size());
    std::vector<LaneColumn> parts(lanes * width);
    for (std::size_t index = 0; index < width; ++index) {
        RawColumn* column = columns[index];
        if (!column)
            continue;
        const bool plain = column->form == RawColumn::Form::Plain;
        plain ? column->numbers.resize(room_) : column->codes.resize(room_);
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            LaneColumn& part = parts[lane * width + index];
            part.numbers = plain ? column->numbers.data() : nullptr;
            part.codes = plain ? nullptr : column->codes.data();
            part.decimal = column->decimal;
        }
    }

    progress.begin(tr("Reading rows"), std::ssize(chunks_));
    std::vector<std::optional<Error>> errors(chunks_.size());
    std::atomic<std::size_t> next = 0;
    parallelFor(static_cast<std::int64_t>(lanes), [&](std::int64_t lane) {
        for (std::size_t chunk = next++; chunk < chunks_.size(); chunk = next++) {
            try {
                readChunk(chunks_[chunk], std::span(parts).subspan(lane * width, width));
            } catch (const Error& error) {
                errors[chunk] = error; // kept, so that the earliest is reported on any number of threads
            }
            chunks_[chunk].lane = static_cast<int>(lane);
            progress.advance();
        }
    });
    for (const std::optional<Error>& error : errors)
        if (error)
            throw Error(*error);

    progress.begin(tr("Gathering columns"), std::ssize(columns));
    parallelFor(std::ssize(columns), [&](std::int64_t index) {
        if (RawColumn* column = columns[index]) {
            std::vector<LaneColumn*> own(lanes);
            for (std::size_t lane = 0; lane < lanes; ++lane)
                own[lane] = &parts[lane * width + index];
            column->form == RawColumn::Form::Plain ? joinPlain(*column, own) : joinText(*column, own);
        }
        progress.advance();
    });
}

void RawColumnReader::readChunk(Chunk& chunk, std::span<LaneColumn> columns) const {
    chunk = {chunk.text, chunk.place, 0, {}, {}, {}, {}, {}};
    const std::size_t named = std::ranges::find_if(layout_.names.rbegin(), layout_.names.rend(),
                                                   [](const QString& name) { return !name.isEmpty(); })
                                  .base() -
                              layout_.names.begin();
    const std::size_t expected = layout_.hasHeader ? named : columns.size();
    const bool mayHoldLongCells = chunk.text.size() > limits::cellBytes;
    const char* previous = chunk.text.data();
    layout_.forEachLine(chunk.text, [&](Fields fields, const char* start) {
        if (!layout_.punctuation.linesAreRecords)
            countLinesOf({std::exchange(previous, start), start}, chunk);
        if (!layout_.isRow(fields)) {
            if (layout_.repeatsHeader(fields))
                chunk.headers.add(start);
            else if (std::ranges::all_of(fields, [](std::string_view field) { return trimmed(field).empty(); }))
                chunk.blank.add(start);
            return;
        }
        if (fields.size() > columns.size() || mayHoldLongCells)
            checkRecord(fields, start);
        if (fields.size() < expected)
            chunk.shortRows.add(start);
        const std::int64_t row = chunk.place + chunk.rows++;
        for (std::size_t index = 0; index < columns.size(); ++index) {
            LaneColumn& column = columns[index];
            const std::string_view cell = index < fields.size() ? fields[index] : std::string_view();
            if (column.codes)
                column.codes[row] = cell.empty() ? missingCode : column.texts.add(cell);
            else if (column.numbers &&
                     !readPlainNumber(withoutPadding(cell), column.decimal, column.numbers[row], column.evidence))
                storeOtherCell(trimmed(cell), column, row);
        }
    });
    if (!layout_.punctuation.linesAreRecords)
        countLinesOf({previous, chunk.text.data() + chunk.text.size()}, chunk);
}

void RawColumnReader::countLinesOf(std::string_view record, Chunk& chunk) const {
    if (const std::string_view text = trimmed(record); countLineEnds(text) > 0)
        (linesLookLikeRows(record, layout_.punctuation, static_cast<int>(layout_.names.size())) ? chunk.swallowing
                                                                                                : chunk.multiline)
            .add(text.data());
}

void RawColumnReader::checkRecord(Fields fields, const char* start) const {
    const std::size_t width = layout_.names.size();
    for (std::size_t index = 0; index < fields.size(); ++index) {
        if (index >= width && !trimmed(fields[index]).empty())
            throw source_.errorAt(start,
                                  tr("this row has %1 cells, but the table has %2. Put quotation marks around any cell "
                                     "that holds the separator, or choose another separator or --quote style.")
                                      .arg(countText(fields.size()), columnsText(width)));
        if (fields[index].size() > limits::cellBytes)
            throw source_.errorAt(
                start, tr("cell %1 is longer than %2, which is the limit. Shorten it, or check the separator.")
                           .arg(countText(index + 1), bytesText(limits::cellBytes)));
    }
}

void RawColumnReader::storeOtherCell(std::string_view cell, LaneColumn& column, std::int64_t row) const {
    if (readPlainNumber(cell, column.decimal, column.numbers[row], column.evidence))
        return;
    column.numbers[row] = missingNumber;
    if (cell.empty() || missing_.contains(cell))
        return;
    if (const int marker = column.texts.add(cell); marker < std::ssize(column.markerCounts)) {
        ++column.markerCounts[marker];
    } else if (isMissingMarker(cell) || isInfinity(cell)) {
        column.markerCounts.push_back(1);
    } else {
        column.failed = true;
        column.numbers = nullptr;
    }
}

template <class T>
void RawColumnReader::closeGaps(Buffer<T>& values) const {
    std::int64_t rows = 0;
    for (const Chunk& chunk : chunks_) {
        if (rows != chunk.place)
            std::memmove(values.data() + rows, values.data() + chunk.place, chunk.rows * sizeof(T));
        rows += chunk.rows;
    }
    values.resize(rows);
}

void RawColumnReader::joinPlain(RawColumn& column, std::span<LaneColumn* const> parts) const {
    for (const LaneColumn* part : parts) {
        column.failed |= part->failed;
        column.evidence.seen |= part->evidence.seen;
        column.evidence.certain |= part->evidence.certain;
        for (int marker = 0; marker < std::ssize(part->markerCounts); ++marker)
            column.markers[std::string(part->texts.texts()[marker])] += part->markerCounts[marker];
    }
    closeGaps(column.numbers);
}

void RawColumnReader::joinText(RawColumn& column, std::span<LaneColumn* const> parts) const {
    // Every lane's texts in one list, whose sorting also merges the repeats. Codes are shifted by one here, so that
    // missing cells need no branch.
    std::vector<std::vector<int>> listed(parts.size(), {missingCode});
    for (std::size_t lane = 0; lane < parts.size(); ++lane) {
        const CellIndex cells = std::move(parts[lane]->texts);
        std::string cleaned;
        for (int index = 0; index < cells.texts().size(); ++index) {
            std::string_view text = trimmed(cells.texts()[index]);
            if (!isAscii(text))
                text = cleaned = cleanText(text).toStdString();
            const bool absent = text.empty() || missing_.contains(text);
            listed[lane].push_back(absent ? missingCode : column.texts.size());
            if (absent)
                continue;
            column.texts.append(text);
            if (const std::string_view written = withoutSpaces(cells.texts()[index]); written != text)
                column.aliases.insert(textWithMark(written), fromUtf8(text));
        }
    }
    const std::vector<int> sorted = column.texts.sortAndMerge();
    for (std::vector<int>& places : listed)
        for (int& place : places)
            place = place < 0 ? missingCode : sorted[place];
    for (const Chunk& chunk : chunks_) {
        const int* const places = listed[chunk.lane].data();
        for (std::int32_t& code : std::span(column.codes).subspan(chunk.place, chunk.rows))
            code = places[code + 1];
    }
    closeGaps(column.codes);
}

std::vector<WrittenText::Block> RawColumnReader::blocks() const {
    std::vector<WrittenText::Block> blocks;
    Row first = 0;
    for (const Chunk& chunk : chunks_) {
        blocks.push_back({chunk.text, first});
        first += chunk.rows;
    }
    return blocks;
}

ReadingNotes RawColumnReader::notes() const {
    ReadingNotes notes;
    const auto gathered = [&](Occurrences Chunk::* kind) {
        Occurrences all;
        for (const Chunk& chunk : chunks_)
            all.add((chunk.*kind).first, (chunk.*kind).count);
        return all;
    };
    const auto note = [&](Occurrences Chunk::* kind, const std::function<QString(double)>& text) {
        if (const Occurrences all = gathered(kind); all.count > 0)
            notes.add(text(all.count).arg(source_.lineAt(all.first)));
    };
    // Where many cells hold line ends, some lines look like rows by chance.
    if (const Occurrences all = gathered(&Chunk::swallowing); all.count > gathered(&Chunk::multiline).count)
        notes.add(tr("A quotation mark on line %1 joins several lines into one cell, though each looks like a row.")
                      .arg(source_.lineAt(all.first)),
                  tr("Read the marks as text"), optionsWith(&Dialect::quote, QuoteStyle::None));
    note(&Chunk::blank, [](double rows) {
        return plural("Skipped %n rows with nothing but separators, the first on line %1.",
                      "Skipped %n row with nothing but separators, the first on line %1.", rows);
    });
    note(&Chunk::headers, [](double rows) {
        return plural("Skipped %n rows repeating the header, the first on line %1.",
                      "Skipped %n row repeating the header, the first on line %1.", rows);
    });
    note(&Chunk::shortRows, [](double rows) {
        return plural("Found %n rows with too few cells, the first on line %1. The absent cells are missing values.",
                      "Found %n row with too few cells, the first on line %1. The absent cells are missing values.",
                      rows);
    });
    return notes;
}

} // namespace coppice
