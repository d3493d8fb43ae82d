#include "core/sources/delimited/records.h"

#include "core/base/memory.h"
#include "core/base/text.h"
#include "core/data/cells.h"

#include <csv.h>

#include <array>
#include <string>

namespace coppice {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

/// libcsv, with each record's fields gathered.
class QuotedRecordReader {
public:
    explicit QuotedRecordReader(char separator) {
        csv_init(&parser_, 0);
        csv_set_delim(&parser_, separator);
        csv_set_blk_size(&parser_, 1 << 16);
    }
    ~QuotedRecordReader() { csv_free(&parser_); }
    Q_DISABLE_COPY_MOVE(QuotedRecordReader)

    void read(std::string_view text, const RecordHandler& handle) {
        const char* start = nullptr;
        // A line at a time, so that `handle` never throws through C code and learns where its record starts.
        while (!text.empty()) {
            const std::string_view line = text.substr(0, nextLineStart(text, 0));
            text.remove_prefix(line.size());
            if (!start && !trimmed(line).empty())
                start = line.data();
            if (!start)
                continue;
            if (csv_parse(&parser_, line.data(), line.size(), endField, endRecord, this) != line.size())
                throw std::bad_alloc();
            if (text.empty())
                csv_fini(&parser_, endField, endRecord, this);
            if (complete_)
                deliver(std::exchange(start, nullptr), handle);
        }
    }

private:
    static void endField(void* bytes, std::size_t size, void* self) {
        auto& reader = *static_cast<QuotedRecordReader*>(self);
        reader.bytes_.append(static_cast<const char*>(bytes), size);
        reader.ends_.push_back(reader.bytes_.size());
    }
    static void endRecord(int /*terminator*/, void* self) { static_cast<QuotedRecordReader*>(self)->complete_ = true; }

    void deliver(const char* start, const RecordHandler& handle) {
        fields_.clear();
        std::size_t begin = 0;
        for (const std::size_t end : ends_) {
            fields_.emplace_back(bytes_.data() + begin, end - begin);
            begin = end;
        }
        handle(fields_, start);
        bytes_.clear();
        ends_.clear();
        complete_ = false;
    }

    csv_parser parser_{};
    std::string bytes_;
    std::vector<std::size_t> ends_;
    std::vector<std::string_view> fields_;
    bool complete_ = false;
};

/// Text without quotes needs no state machine, and its fields need no copying.
void forEachUnquotedRecord(std::string_view text, char separator, const RecordHandler& handle) {
    constexpr std::size_t block = 4096;
    std::array<std::uint8_t, 256> endsField{};
    endsField['\n'] = endsField['\r'] = endsField[static_cast<unsigned char>(separator)] = 1;
    std::array<std::uint16_t, block> ends{};
    std::vector<std::string_view> fields;
    const char* fieldStart = text.data();
    const auto endRecord = [&] {
        if (fields.size() > 1 || !trimmed(fields.front()).empty())
            handle(fields, fields.front().data());
        fields.clear();
    };
    for (std::size_t at = 0; at < text.size(); at += block) {
        // Listing the ends first keeps a hard-to-predict branch out of the loop over bytes.
        const std::string_view part = text.substr(at, block);
        std::size_t count = 0;
        for (std::size_t offset = 0; offset < part.size(); ++offset) {
            ends[count] = static_cast<std::uint16_t>(offset);
            count += endsField[static_cast<unsigned char>(part[offset])];
        }
        for (std::size_t index = 0; index < count; ++index) {
            const char* const end = part.data() + ends[index];
            fields.emplace_back(fieldStart, end - fieldStart);
            fieldStart = end + 1;
            if (*end != separator)
                endRecord();
        }
    }
    fields.emplace_back(fieldStart, text.data() + text.size() - fieldStart);
    endRecord();
}

/// Finds the quoted fields of a text, inside which a line end does not end the record.
class QuoteScanner {
public:
    QuoteScanner(const SourceText& source, std::string_view body, char separator)
        : source_(source), body_(body), separator_(separator), nextQuote_(body.find('"')) {}

    /// The first start of a record after `position`. Positions must ascend from call to call.
    std::size_t recordStartAfter(std::size_t position) {
        std::size_t start = nextLineStart(body_, position);
        while (nextQuote_ < start) {
            const std::size_t last = opensField(nextQuote_) ? closingQuote(nextQuote_) : nextQuote_;
            if (last >= start)
                start = nextLineStart(body_, last);
            nextQuote_ = body_.find('"', last + 1);
        }
        return start;
    }

private:
    bool isPadding(char byte) const { return byte != separator_ && (byte == ' ' || byte == '\t'); }
    bool isBoundary(char byte) const { return byte == separator_ || isLineEnd(byte); }

    bool opensField(std::size_t quote) const {
        while (quote > 0 && isPadding(body_[quote - 1]))
            --quote;
        return quote == 0 || isBoundary(body_[quote - 1]);
    }
    bool closesField(std::size_t quote) const {
        do
            ++quote;
        while (quote < body_.size() && isPadding(body_[quote]));
        return quote == body_.size() || isBoundary(body_[quote]);
    }
    std::size_t closingQuote(std::size_t opening) const {
        bool stray = false;
        std::size_t quote = body_.find('"', opening + 1);
        for (; quote != nowhere && !closesField(quote); quote = body_.find('"', quote + 1)) {
            const bool doubled = body_[quote + 1] == '"';
            quote += doubled ? 1 : 0;
            stray = stray || !doubled;
        }
        // Within a line a stray quote is text. Over several, it is a later field's, and rows would be swallowed.
        if (quote == nowhere || (stray && nextLineStart(body_, opening) <= quote))
            throw source_.errorAt(body_.data() + opening,
                                  tr("a quotation mark opens a cell and is never closed. Close or "
                                     "remove it, or check the separator."));
        return quote;
    }

    const SourceText& source_;
    std::string_view body_;
    char separator_;
    std::size_t nextQuote_;
};

} // namespace

void forEachRecord(std::string_view text, char separator, const RecordHandler& handle) {
    if (text.find('"') == nowhere)
        forEachUnquotedRecord(text, separator, handle);
    else
        QuotedRecordReader(separator).read(text, handle);
}

std::vector<std::string_view> cutIntoChunks(const SourceText& source, std::string_view body, char separator,
                                            std::size_t chunkBytes) {
    QuoteScanner scanner(source, body, separator);
    std::vector<std::string_view> chunks;
    for (std::size_t at = 0; at < body.size(); at += chunks.back().size())
        chunks.push_back(body.substr(at, scanner.recordStartAfter(at + chunkBytes) - at));
    return chunks;
}

} // namespace coppice
