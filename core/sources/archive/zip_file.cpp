#include "core/sources/archive/zip_file.h"

#include "core/base/parallel.h"
#include "core/base/system.h"
#include "core/sources/damage.h"
#include "core/sources/expansion.h"

#include <archive.h>
#include <archive_entry.h>

namespace coppice {
namespace {

class EntryReader {
public:
    explicit EntryReader(std::string_view bytes) {
        archive_read_support_format_zip_seekable(archive_.get());
        if (archive_read_open_memory(archive_.get(), bytes.data(), bytes.size()) != ARCHIVE_OK)
            throw Damaged(tr("it ends too soon, without its list of contents"));
    }

    /// Null after the last.
    archive_entry* next() {
        archive_entry* entry = nullptr;
        const int status = archive_read_next_header(archive_.get(), &entry);
        if (status < ARCHIVE_WARN)
            throw damage();
        return status == ARCHIVE_EOF ? nullptr : entry;
    }

    /// Of the current entry.
    bool isPackedBy(const char* method) const {
        return QByteArray(archive_format_name(archive_.get())).contains(method);
    }

    /// Empty at the entry's end, once its checksum has been found right. It lasts until the call after the next.
    std::string_view nextBlock() {
        block_.swap(blockBefore_);
        block_.resize(1 << 18);
        const la_ssize_t size = archive_read_data(archive_.get(), block_.data(), block_.size());
        if (size < 0)
            throw damage();
        return {block_.data(), static_cast<std::size_t>(size)};
    }

private:
    Damaged damage() const {
        return Damaged(tr("its content does not unpack (%1)")
                           .arg(QString::fromUtf8(archive_error_string(archive_.get())).trimmed()));
    }

    /// libarchive gives names in the thread's locale, and none at all if that cannot spell them.
    std::shared_ptr<void> locale_ = useUtf8OnThisThread();
    std::unique_ptr<archive, int (*)(archive*)> archive_{archive_read_new(), archive_read_free};
    std::vector<char> block_, blockBefore_;
};

} // namespace

bool ZipFile::startsLikeOne(std::string_view bytes) {
    return bytes.starts_with("PK\3\4") || bytes.starts_with("PK\5\6");
}

bool ZipFile::holds(std::string_view bytes, const QString& member) {
    try {
        return ZipFile(bytes, {}).find(member) != nullptr;
    } catch (const Damaged&) {
        return false;
    }
}

ZipFile::ZipFile(std::string_view bytes, QString fileName) : bytes_(bytes), fileName_(std::move(fileName)) {
    if (bytes.starts_with("PK\5\6")) // the end of a list of contents, with nothing before it
        return;
    EntryReader reader(bytes);
    for (int position = 0; archive_entry* entry = reader.next(); ++position)
        if (archive_entry_filetype(entry) == AE_IFREG)
            members_.push_back(
                {QString::fromUtf8(archive_entry_pathname(entry)).normalized(QString::NormalizationForm_C),
                 std::max<std::int64_t>(archive_entry_size(entry), 0), position});
}

const ZipFile::Member* ZipFile::find(const QString& name) const {
    const auto found = std::ranges::find_if(
        members_, [&](const Member& member) { return member.name.compare(name, Qt::CaseInsensitive) == 0; });
    return found == members_.end() ? nullptr : &*found;
}

void ZipFile::read(const Member& member, Progress& progress, const BlockHandler& handle) const {
    requireModestUnpacking(fileName_, std::ssize(bytes_), member.size);
    requireModestUnpacking(fileName_, std::ssize(bytes_), unpacked_ += member.size);
    EntryReader reader(bytes_);
    archive_entry* entry = nullptr;
    for (int position = 0; position <= member.position; ++position)
        entry = reader.next();
    if (archive_entry_is_encrypted(entry) != 0)
        throw Locked();
    if (reader.isPackedBy("deflation-64"))
        throw Error(tr("%1 is packed with Deflate64, which Windows uses for large files and Coppice does not read. "
                       "Unpack it, and open the table inside.")
                        .arg(fileName_));
    std::int64_t left = member.size;
    for (std::string_view block = reader.nextBlock(), next; !block.empty(); block = next) {
        left -= std::ssize(block);
        if (left < 0)
            throw Damaged(tr("%1 is larger than its list of contents says").arg(quoted(member.name)));
        // The next block is unpacked while this one is handled.
        parallelFor(2, [&](std::int64_t task) {
            if (task == 0)
                handle(block);
            else
                next = reader.nextBlock();
        });
        progress.advance(std::ssize(block));
    }
    if (left > 0)
        throw Damaged::cutShort();
}

} // namespace coppice
