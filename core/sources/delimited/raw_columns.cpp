#include "core/sources/delimited/raw_columns.h"

#include "core/base/parallel.h"
#include "core/data/limits.h"

#include <QFileInfo>

#include <algorithm>
#include <cstring>

namespace coppice {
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

/// One chunk's share of a column.
struct RawColumnReader::ChunkColumn {
    double* numbers = nullptr;
    std::int32_t* codes = nullptr;
    char decimal = '.';
    MarkEvidence evidence;
    bool failed = false;
    /// The cells of a text column, or the missing markers of a plain one.
    TextIndex texts;
    std::vector<std::int64_t> markerCounts;
};

void RawColumnReader::Occurrences::add(const char* place, std::int64_t times) {
    first = count == 0 ? place : first;
    count += times;
}

RawColumnReader::RawColumnReader(const SourceText& source, const Layout& layout, const MissingCells& missing,
                                 std::size_t chunkBytes)
    : source_(source), layout_(layout), missing_(missing) {
    for (const std::string_view text : cutIntoChunks(source, layout.body, layout.separator, chunkBytes))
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
    std::vector<ChunkColumn> parts(chunks_.size() * width);
    for (std::size_t index = 0; index < width; ++index) {
        RawColumn* column = columns[index];
        if (!column)
            continue;
        const bool plain = column->form == RawColumn::Form::Plain;
        plain ? column->numbers.resize(room_) : column->codes.resize(room_);
        for (std::size_t chunk = 0; chunk < chunks_.size(); ++chunk) {
            ChunkColumn& part = parts[chunk * width + index];
            part.numbers = plain ? column->numbers.data() : nullptr;
            part.codes = plain ? nullptr : column->codes.data();
            part.decimal = column->decimal;
        }
    }

    progress.begin(tr("Reading rows"), std::ssize(chunks_));
    std::vector<std::optional<Error>> errors(chunks_.size());
    parallelFor(std::ssize(chunks_), [&](std::int64_t chunk) {
        try {
            readChunk(chunks_[chunk], std::span(parts).subspan(chunk * width, width));
        } catch (const Error& error) {
            errors[chunk] = error; // kept, so that the earliest is reported on any number of threads
        }
        progress.advance();
    });
    for (const std::optional<Error>& error : errors)
        if (error)
            throw Error(*error);

    progress.begin(tr("Gathering columns"), std::ssize(columns));
    parallelFor(std::ssize(columns), [&](std::int64_t index) {
        if (RawColumn* column = columns[index]) {
            std::vector<ChunkColumn*> own(chunks_.size());
            for (std::size_t chunk = 0; chunk < own.size(); ++chunk)
                own[chunk] = &parts[chunk * width + index];
            column->form == RawColumn::Form::Plain ? joinPlain(*column, own) : joinText(*column, own);
        }
        progress.advance();
    });
}

void RawColumnReader::readChunk(Chunk& chunk, std::span<ChunkColumn> columns) const {
    chunk = {chunk.text, chunk.place, 0, {}, {}, {}};
    const std::size_t named = std::ranges::find_if(layout_.names.rbegin(), layout_.names.rend(),
                                                   [](const QString& name) { return !name.isEmpty(); })
                                  .base() -
                              layout_.names.begin();
    const std::size_t expected = layout_.hasHeader ? named : columns.size();
    const bool mayHoldLongCells = chunk.text.size() > limits::cellBytes;
    forEachRecord(chunk.text, layout_.separator, [&](Fields fields, const char* start) {
        if (!layout_.isRow(fields)) {
            const bool blank =
                std::ranges::all_of(fields, [](std::string_view field) { return trimmed(field).empty(); });
            (blank ? chunk.blank : chunk.headers).add(start);
            return;
        }
        if (fields.size() > columns.size() || mayHoldLongCells)
            checkRecord(fields, start);
        if (fields.size() < expected)
            chunk.shortRows.add(start);
        const std::int64_t row = chunk.place + chunk.rows++;
        for (std::size_t index = 0; index < columns.size(); ++index) {
            ChunkColumn& column = columns[index];
            const std::string_view cell = index < fields.size() ? fields[index] : std::string_view();
            if (!column.numbers || !readPlainNumber(cell, column.decimal, column.numbers[row], column.evidence))
                storeOtherCell(trimmed(cell), column, row);
        }
    });
    for (ChunkColumn& column : columns)
        column.texts.releaseIndex();
}

void RawColumnReader::checkRecord(Fields fields, const char* start) const {
    const std::size_t width = layout_.names.size();
    for (std::size_t index = 0; index < fields.size(); ++index) {
        if (index >= width && !trimmed(fields[index]).empty())
            throw source_.errorAt(start,
                                  tr("this row has %1 cells, but the table has %2. Put quotation marks around any cell "
                                     "that holds the separator, or choose another separator.")
                                      .arg(countText(fields.size()), columnsText(width)));
        if (fields[index].size() > limits::cellBytes)
            throw source_.errorAt(
                start, tr("cell %1 is longer than %2, which is the limit. Shorten it, or check the separator.")
                           .arg(countText(index + 1), bytesText(limits::cellBytes)));
    }
}

void RawColumnReader::storeOtherCell(std::string_view cell, ChunkColumn& column, std::int64_t row) const {
    if (column.codes) {
        column.codes[row] = cell.empty() ? missingCode : column.texts.add(cell);
        return;
    }
    if (!column.numbers || readPlainNumber(cell, column.decimal, column.numbers[row], column.evidence))
        return;
    column.numbers[row] = missingNumber;
    if (cell.empty() || missing_.contains(cell))
        return;
    if (isMissingMarker(cell) || isInfinity(cell)) {
        const int marker = column.texts.add(cell);
        column.markerCounts.resize(column.texts.texts().size());
        ++column.markerCounts[marker];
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

void RawColumnReader::joinPlain(RawColumn& column, std::span<ChunkColumn* const> parts) const {
    for (const ChunkColumn* part : parts) {
        column.failed |= part->failed;
        column.evidence.seen |= part->evidence.seen;
        column.evidence.certain |= part->evidence.certain;
        for (int marker = 0; marker < std::ssize(part->markerCounts); ++marker)
            column.markers[std::string(part->texts.texts()[marker])] += part->markerCounts[marker];
    }
    closeGaps(column.numbers);
}

void RawColumnReader::joinText(RawColumn& column, std::span<ChunkColumn* const> parts) const {
    // Every chunk's texts in one list, whose sorting also merges the repeats.
    std::vector<std::vector<int>> listed(parts.size());
    for (std::size_t chunk = 0; chunk < parts.size(); ++chunk) {
        const TextList texts = parts[chunk]->texts.takeTexts();
        std::string cleaned;
        for (int index = 0; index < texts.size(); ++index) {
            std::string_view text = texts[index];
            if (!isAscii(text))
                text = cleaned = cleanText(text).toStdString();
            const bool absent = text.empty() || missing_.contains(text);
            listed[chunk].push_back(absent ? missingCode : column.texts.size());
            if (!absent)
                column.texts.append(text);
        }
    }
    const std::vector<int> sorted = column.texts.sortAndMerge();
    for (std::size_t chunk = 0; chunk < parts.size(); ++chunk) {
        for (int& place : listed[chunk])
            place = place < 0 ? missingCode : sorted[place];
        for (std::int32_t& code : std::span(column.codes).subspan(chunks_[chunk].place, chunks_[chunk].rows))
            code = code < 0 ? missingCode : listed[chunk][code];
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

QStringList RawColumnReader::notes() const {
    QStringList notes;
    const auto note = [&](Occurrences Chunk::* kind, const std::function<QString(double)>& text) {
        Occurrences all;
        for (const Chunk& chunk : chunks_)
            all.add((chunk.*kind).first, (chunk.*kind).count);
        if (all.count > 0)
            notes << text(all.count).arg(source_.lineAt(all.first));
    };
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
