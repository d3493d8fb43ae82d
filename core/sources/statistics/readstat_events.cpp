#include "core/sources/statistics/readstat_events.h"

#include "core/base/worker.h"
#include "core/data/column.h"
#include "core/sources/damage.h"

#include <array>
#include <readstat.h>

namespace coppice {
namespace {

/// What the worker tells its parent. Each is followed by its fields.
enum class Event : std::uint8_t {
    Contents,
    Variable,
    Weight,
    NumberLabel,
    TextLabel,
    Number,
    Text,
    DeclaredMissing,
    WantsBlock, ///< the parent answers with that block of the file, so the worker never holds all of it
    End
};

constexpr std::int64_t readStatBlockBytes = 1 << 18;

/// The file as the worker sees it. The block after the one that is being read is asked for ahead of time.
class RemoteFile {
public:
    RemoteFile(std::int64_t size, MessageWriter& events) : size_(size), events_(events) {}

    readstat_off_t seek(readstat_off_t offset, readstat_io_flags_t whence) {
        offset += whence == READSTAT_SEEK_CUR ? position_ : whence == READSTAT_SEEK_END ? size_ : 0;
        return offset < 0 || offset > size_ ? -1 : position_ = offset;
    }

    std::int64_t read(char* target, std::size_t size) {
        const std::int64_t start = position_;
        const std::int64_t end = start + static_cast<std::int64_t>(std::min<std::size_t>(size, size_ - start));
        while (position_ < end) {
            if (position_ / readStatBlockBytes != held_)
                fetch(position_ / readStatBlockBytes);
            const std::int64_t within = position_ % readStatBlockBytes;
            const std::int64_t count = std::min<std::int64_t>(end - position_, block_.size() - within);
            std::memcpy(target + (position_ - start), block_.constData() + within, count);
            position_ += count;
        }
        return end - start;
    }

private:
    void ask(std::int64_t block) {
        sendToParent(events_.put(Event::WantsBlock, asked_ = block).bytes());
        events_.clear();
    }

    void fetch(std::int64_t block) {
        if (asked_ != block) {
            if (asked_ >= 0)
                receiveFromParent();
            ask(block);
        }
        block_ = receiveFromParent();
        held_ = block;
        ask(block + 1);
    }

    std::int64_t size_;
    MessageWriter& events_;
    QByteArray block_;
    std::int64_t position_ = 0, held_ = -1, asked_ = -1;
};

/// The worker's side: it feeds ReadStat, and writes down what that finds.
class EventWriter {
public:
    explicit EventWriter(std::int64_t fileSize) : file_(fileSize, events_) {}

    void run(StatisticsKind kind, bool ignoresEncoding, int mostRows) {
        static constexpr std::array parsers = {readstat_parse_sas7bdat, readstat_parse_xport, readstat_parse_sav,
                                               readstat_parse_por, readstat_parse_dta};
        readstat_parser_t* parser = readstat_parser_init();
        connectInput(parser);
        connectHandlers(parser);
        // ReadStat's own decoding carries the last letter of a Hebrew or Vietnamese text over to the next.
        readstat_set_handler_character_encoding(parser, nullptr);
        if (ignoresEncoding)
            readstat_set_file_character_encoding(parser, "UTF-8");
        readstat_set_row_limit(parser, mostRows);
        put(Event::End, parsers.at(static_cast<std::size_t>(kind))(parser, "", this));
        sendToParent(events_.bytes());
    }

private:
    static EventWriter& of(void* user) { return *static_cast<EventWriter*>(user); }
    static std::string_view orEmpty(const char* text) { return text ? text : ""; }
    static std::uint32_t columnOf(const readstat_variable_t* variable) { return readstat_variable_get_index(variable); }

    template <class... Fields>
    int put(Event event, const Fields&... fields) {
        if (events_.isFull()) {
            sendToParent(events_.bytes());
            events_.clear();
        }
        events_.put(event, fields...);
        return READSTAT_HANDLER_OK;
    }

    void connectInput(readstat_parser_t* parser) {
        readstat_set_io_ctx(parser, &file_);
        readstat_set_open_handler(parser, [](const char*, void*) { return 0; });
        readstat_set_close_handler(parser, [](void*) { return 0; });
        readstat_set_update_handler(parser, [](long, readstat_progress_handler, void*, void*) { return READSTAT_OK; });
        readstat_set_seek_handler(parser, [](readstat_off_t offset, readstat_io_flags_t whence, void* file) {
            return static_cast<RemoteFile*>(file)->seek(offset, whence);
        });
        readstat_set_read_handler(parser, [](void* target, std::size_t size, void* file) -> ssize_t {
            return static_cast<RemoteFile*>(file)->read(static_cast<char*>(target), size);
        });
    }

    static void connectHandlers(readstat_parser_t* parser) {
        readstat_set_metadata_handler(parser, [](readstat_metadata_t* file, void* user) {
            return of(user).put(Event::Contents, file->row_count, file->var_count, file->file_format_version,
                                orEmpty(file->file_encoding));
        });
        readstat_set_variable_handler(parser, [](int, readstat_variable_t* variable, const char* labelSet, void* user) {
            return of(user).put(Event::Variable, orEmpty(readstat_variable_get_name(variable)),
                                orEmpty(readstat_variable_get_label(variable)),
                                orEmpty(readstat_variable_get_format(variable)), orEmpty(labelSet),
                                readstat_variable_get_type_class(variable) == READSTAT_TYPE_CLASS_STRING);
        });
        readstat_set_fweight_handler(parser, [](readstat_variable_t* variable, void* user) -> int {
            return variable ? of(user).put(Event::Weight, columnOf(variable)) : READSTAT_HANDLER_OK;
        });
        readstat_set_value_label_handler(parser, [](const char* set, readstat_value_t value, const char* label,
                                                    void* user) {
            return readstat_value_type_class(value) == READSTAT_TYPE_CLASS_STRING
                       ? of(user).put(Event::TextLabel, orEmpty(set), orEmpty(label),
                                      orEmpty(readstat_string_value(value)))
                       : of(user).put(Event::NumberLabel, orEmpty(set), orEmpty(label), readstat_double_value(value));
        });
        readstat_set_value_handler(parser, [](int, readstat_variable_t* variable, readstat_value_t value, void* user) {
            return of(user).putValue(variable, value);
        });
    }

    int putValue(readstat_variable_t* variable, readstat_value_t value) {
        const std::uint32_t column = columnOf(variable);
        const bool missing = readstat_value_is_missing(value, variable) != 0;
        if (missing && (readstat_value_is_system_missing(value) == 0 || readstat_value_is_tagged_missing(value) != 0))
            put(Event::DeclaredMissing, column);
        if (readstat_variable_get_type_class(variable) == READSTAT_TYPE_CLASS_STRING)
            return put(Event::Text, column, orEmpty(missing ? nullptr : readstat_string_value(value)));
        return put(Event::Number, column, missing ? missingNumber : readstat_double_value(value));
    }

    MessageWriter events_;
    RemoteFile file_;
};

void serveReadStat() {
    MessageReader job(receiveFromParent());
    EventWriter writer(job.take<std::int64_t>());
    const auto kind = job.take<StatisticsKind>();
    const bool ignoresEncoding = job.take<bool>();
    writer.run(kind, ignoresEncoding, job.take<int>());
    for (;;) // the parent may still be sending a block
        receiveFromParent();
}

const WorkerTask readStatTask("readstat", serveReadStat);

/// The parent's side.
class EventReader {
public:
    EventReader(std::string_view bytes, const ReadStatJob& job, StatisticsHandler& handler, Progress& progress)
        : bytes_(bytes), job_(job), handler_(handler), progress_(progress), worker_(readStatTask, progress) {}

    readstat_error_t run() {
        const std::int64_t size = std::ssize(bytes_);
        worker_.send(MessageWriter().put(size, job_.kind, job_.ignoresEncoding, job_.mostRows).bytes());
        while (!result_)
            for (MessageReader events(worker_.receive()); !events.atEnd();)
                replayOne(events);
        return *result_;
    }

private:
    void replayOne(MessageReader& events) {
        switch (const auto event = events.take<Event>()) {
        case Event::Number: {
            const auto column = events.take<std::uint32_t>();
            handler_.number(column, events.take<double>());
            break;
        }
        case Event::Text: {
            const auto column = events.take<std::uint32_t>();
            handler_.text(column, events.takeText());
            break;
        }
        case Event::DeclaredMissing:
            handler_.declaredMissing(events.take<std::uint32_t>());
            break;
        case Event::Contents:
            handler_.contents({events.take<std::int64_t>(), events.take<std::int64_t>(), events.take<std::int64_t>(),
                               events.takeText()});
            break;
        case Event::Variable:
            handler_.variable(
                {events.takeText(), events.takeText(), events.takeText(), events.takeText(), events.take<bool>()});
            break;
        case Event::Weight:
            handler_.weight(events.take<std::uint32_t>());
            break;
        case Event::NumberLabel:
        case Event::TextLabel: {
            const std::string_view set = events.takeText();
            const std::string_view label = events.takeText();
            const std::string value = event == Event::TextLabel ? std::string(events.takeText())
                                                                : exactText(events.take<double>()).toStdString();
            handler_.valueLabel(set, value, label);
            break;
        }
        case Event::WantsBlock:
            sendBlock(std::min<std::size_t>(events.take<std::int64_t>() * readStatBlockBytes, bytes_.size()));
            break;
        case Event::End:
            result_ = events.take<readstat_error_t>();
            break;
        }
    }

    void sendBlock(std::size_t start) {
        progress_.advance(static_cast<std::int64_t>(start - std::exchange(position_, start)));
        block_ = bytes_.substr(start, readStatBlockBytes);
        auto patch = job_.patches.upper_bound(start);
        if (patch != job_.patches.begin())
            --patch;
        for (const std::size_t end = start + block_.size(); patch != job_.patches.end() && patch->first < end; ++patch)
            if (const std::size_t from = std::max(patch->first, start); from < patch->first + patch->second.size())
                patch->second.copy(&block_[from - start], end - from, from - patch->first);
        worker_.send(block_);
    }

    std::string_view bytes_;
    const ReadStatJob& job_;
    StatisticsHandler& handler_;
    Progress& progress_;
    Worker worker_;
    std::string block_;
    std::size_t position_ = 0;
    std::optional<readstat_error_t> result_;
};

} // namespace

void runReadStat(const Source& source, const ReadStatJob& job, StatisticsHandler& handler, Progress& progress) {
    progress.begin(tr("Reading rows"), std::ssize(source.bytes()));
    readstat_error_t result = READSTAT_OK;
    try {
        result = EventReader(source.bytes(), job, handler, progress).run();
    } catch (const WorkerDied&) {
        throw Damaged(tr("reading broke off within it"));
    }
    switch (result) {
    case READSTAT_OK:
        return;
    case READSTAT_ERROR_READ:
    case READSTAT_ERROR_SEEK:
    case READSTAT_ERROR_ROW_COUNT_MISMATCH:
        throw Damaged::cutShort();
    case READSTAT_ERROR_UNSUPPORTED_CHARSET:
        throw Error(tr("%1 declares an encoding that Coppice does not know, or is damaged. Name its encoding in Import "
                       "options or with --encoding (windows-1252 and UTF-8 are common).")
                        .arg(source.fileName()),
                    Error::Kind::Import);
    default:
        throw Damaged(tr("its structure is not valid (%1)").arg(readstat_error_message(result)));
    }
}

} // namespace coppice
