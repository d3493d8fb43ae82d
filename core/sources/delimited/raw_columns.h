#pragma once

#include "core/data/numbers.h"
#include "core/sources/delimited/written_text.h"

#include <map>

namespace coppice {

/// A column's cells before its type is settled.
struct RawColumn {
    enum class Form : std::uint8_t {
        Plain, ///< plain numbers, converted as they are read
        Text,  ///< each distinct cell is kept once, to be interpreted later
    };
    Form form = Form::Text;

    char decimal = '.';
    MarkEvidence evidence;
    Buffer<double> numbers;
    /// The words that were read as missing numbers, and how often.
    std::map<std::string, std::int64_t, std::less<>> markers;
    /// A cell was not a plain number, so the column must be read again as text.
    bool failed = false;

    /// Cleaned, distinct and sorted.
    TextList texts;
    Buffer<std::int32_t> codes;
    /// The cells that cleaning changed by more than the spaces around them, with what they became.
    QMap<QString, QString> aliases;
};

/// The cells that the user calls missing.
class MissingCells {
public:
    explicit MissingCells(const QStringList& cells);
    bool contains(std::string_view cell) const;
    /// So that -200 also covers -200.0.
    bool containsNumber(double value) const;
    bool hasNumbers() const { return !numbers_.empty(); }

private:
    std::vector<std::string> texts_;
    std::vector<double> numbers_;
};

/// Reads the rows of a file into columns, in parallel chunks.
class RawColumnReader {
public:
    /// Throws if the rows are too many, or will not fit in memory.
    RawColumnReader(const SourceText& source, const Layout& layout, const MissingCells& missing,
                    std::size_t chunkBytes);

    /// Fills the columns that are not null, each in its form. Throws for a malformed row.
    void read(const std::vector<RawColumn*>& columns, Progress& progress);
    /// Describes the records that were skipped or padded.
    ReadingNotes notes() const;
    /// The chunks that were read.
    std::vector<WrittenText::Block> blocks() const;

private:
    /// How often something happened, and where first.
    struct Occurrences {
        std::int64_t count = 0;
        const char* first = nullptr;
        void add(const char* place, std::int64_t times = 1);
    };
    struct Chunk {
        std::string_view text;
        /// Its rows are first stored from here, leaving room for one per line.
        std::int64_t place = 0;
        std::int64_t rows = 0;
        Occurrences blank, headers, shortRows;
        /// Records of several lines: those whose lines could each be a row, and the others.
        Occurrences swallowing, multiline;
        int lane = 0;
    };
    struct LaneColumn;

    void readChunk(Chunk& chunk, std::span<LaneColumn> columns) const;
    void countLinesOf(std::string_view record, Chunk& chunk) const;
    void checkRecord(Fields fields, const char* start) const;
    void storeOtherCell(std::string_view cell, LaneColumn& column, std::int64_t row) const;
    void joinPlain(RawColumn& column, std::span<LaneColumn* const> parts) const;
    void joinText(RawColumn& column, std::span<LaneColumn* const> parts) const;
    template <class T>
    void closeGaps(Buffer<T>& values) const;

    const SourceText& source_;
    const Layout& layout_;
    const MissingCells& missing_;
    std::vector<Chunk> chunks_;
    std::int64_t room_ = 0;
};

} // namespace coppice
