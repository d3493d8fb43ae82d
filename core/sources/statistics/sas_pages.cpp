#include "core/sources/statistics/sas_pages.h"

#include "core/sources/damage.h"

#include <bit>
#include <cmath>

namespace coppice {
namespace {

/// A data set is a header and then pages of one size. A page has its own header, pointers to the subheaders at its end,
/// and then any rows. Subheaders describe the columns, and in a compressed data set also hold the rows. Most numbers
/// are words of 4 or 8 bytes.
class SasMender {
public:
    explicit SasMender(const Source& source)
        : source_(source), file_(source.bytes()), word_(bytesAt(file_, 32, 1) == "3" ? 8 : 4),
          bigEndian_(bytesAt(file_, 37, 1)[0] == 0), shift_(bytesAt(file_, 35, 1) == "3" ? 4 : 0),
          pageSize_(numberAt(200 + shift_, 4)) {}

    MendedSas mend(Progress& progress) {
        const std::size_t headerSize = numberAt(196 + shift_, 4);
        const std::size_t pages = numberAt(204 + shift_, word_);
        if (headerSize < 1024 || pageSize_ < 1024)
            throw Damaged(tr("its pages are too small"));
        for (std::size_t index = 0; index < pages; ++index) {
            progress.check();
            mendPage(headerSize + index * pageSize_);
        }
        if (const auto deleted = static_cast<std::size_t>(mended_.deletedRows); deleted > 0) {
            const std::size_t total = rowSizes_ + 6 * word_;
            if (rowSizes_ == 0 || deleted > numberAt(total, word_))
                throw Damaged(tr("more rows are marked as deleted than it has"));
            setNumber(total, word_, numberAt(total, word_) - deleted);
            setNumber(total + word_, word_, 0);
        }
        return std::move(mended_);
    }

private:
    static constexpr std::size_t kindBits = 0x0F00, rowsOnly = 0x100, mixed = 0x200, hasDeleted = 0x80,
                                 indexBits = 0x9000;

    std::size_t numberAt(std::size_t place, std::size_t size) const {
        const std::string_view bytes = bytesAt(file_, place, size);
        std::uint64_t value = 0;
        for (std::size_t index = 0; index < size; ++index)
            value = value << 8 | static_cast<unsigned char>(bytes[bigEndian_ ? index : size - 1 - index]);
        return value;
    }

    /// Where to change bytes that lie in one page.
    char* editable(std::size_t place, std::size_t size) {
        const std::size_t page = place - (place - numberAt(196 + shift_, 4)) % pageSize_;
        std::string& copy = mended_.patches.try_emplace(page, bytesAt(file_, page, pageSize_)).first->second;
        bytesAt(copy, place - page, size);
        return &copy[place - page];
    }

    void setNumber(std::size_t place, std::size_t size, std::uint64_t value) {
        char* const bytes = editable(place, size);
        for (std::size_t index = 0; index < size; ++index, value >>= 8)
            bytes[bigEndian_ ? size - 1 - index : index] = static_cast<char>(value);
    }

    Error beyondMending(const QString& cause) const {
        return Error(tr("%1 cannot be read as it is: %2. Copy it in SAS with a DATA step, or export it as CSV, and "
                        "open that.")
                         .arg(source_.fileName(), cause));
    }

    void mendPage(std::size_t page) {
        bytesAt(file_, page, pageSize_);
        const std::size_t type = numberAt(page + 4 * word_, 2);
        const std::size_t blocks = numberAt(page + 4 * word_ + 2, 2);
        std::size_t rows = page + 4 * word_ + 8;
        if ((type & kindBits) == rowsOnly) {
            if ((type & hasDeleted) != 0)
                setNumber(page + 4 * word_ + 2, 2, gatherRows(page, rows, rows, blocks));
            return;
        }
        if ((type & indexBits) != 0)
            return;
        const std::size_t pointers = numberAt(page + 4 * word_ + 4, 2);
        std::size_t roomEnd = page + pageSize_;
        for (std::size_t index = 0; index < pointers; ++index, rows += 3 * word_)
            roomEnd = std::min(roomEnd, followPointer(page, rows));
        if ((type & kindBits) == mixed && blocks > pointers && rowSizes_ != 0)
            mendMixedPage(page, rows, blocks - pointers, roomEnd);
    }

    /// Returns where the subheader starts.
    std::size_t followPointer(std::size_t page, std::size_t pointer) {
        constexpr std::size_t plain = 0, skipped = 1, packedRow = 4, deletedRow = 5;
        const std::size_t size = numberAt(pointer + word_, word_);
        const std::size_t state = numberAt(pointer + 2 * word_, 1);
        if (size == 0 || state == skipped)
            return page + pageSize_;
        const std::size_t place = page + numberAt(pointer, word_);
        if (state == deletedRow) {
            setNumber(pointer + 2 * word_, 1, skipped);
            ++mended_.deletedRows;
        } else if (state == plain) {
            readSubheader(place, size);
        } else if (state != packedRow) {
            throw beyondMending(tr("it is compressed, and rows were changed in place, or else it is damaged"));
        }
        return place;
    }

    void readSubheader(std::size_t place, std::size_t size) {
        if (size < 16 || size > pageSize_)
            return;
        const std::size_t first = numberAt(place, 4);
        const std::size_t signature = bigEndian_ && word_ == 8 && first != 0xF7F7F7F7 ? numberAt(place + 4, 4) : first;
        if (signature == 0xF7F7F7F7 && rowSizes_ == 0) {
            rowSizes_ = place;
            rowLength_ = numberAt(place + 5 * word_, word_);
            if (rowLength_ > file_.size())
                throw Damaged::cutShort();
        } else if (signature == 0xFFFFFFFC) {
            const std::size_t each = word_ + 8;
            for (std::size_t at = place + each; at + each + word_ + 4 <= place + size; at += each)
                if (numberAt(at + word_ + 6, 1) == 1 && numberAt(at + word_, 4) == 8)
                    numberPlaces_.push_back(numberAt(at, word_));
        }
    }

    void mendMixedPage(std::size_t page, std::size_t afterPointers, std::size_t count, std::size_t roomEnd) {
        const bool mayBePadded = (afterPointers - page) % 8 == 4;
        const std::size_t aligned = afterPointers + (mayBePadded ? 4 : 0);
        const std::size_t start = !mayBePadded || isPadded(afterPointers, count) ? aligned : afterPointers;
        if (start == aligned && (numberAt(page + 4 * word_, 2) & hasDeleted) == 0)
            return;
        if (aligned + count * rowLength_ > roomEnd)
            throw beyondMending(tr("its first rows are not where SAS puts them"));
        setNumber(rowSizes_ + 15 * word_, word_, gatherRows(page, start, aligned, count));
        std::fill_n(editable(afterPointers, 4), aligned - afterPointers, '\0');
    }

    /// SAS starts the rows on a multiple of eight bytes. Stat/Transfer, which names no minor release, may not. Read
    /// from the wrong place, numbers are absurdly large or small.
    bool isPadded(std::size_t afterPointers, std::size_t count) {
        const std::size_t release = 216 + shift_ + (word_ - 4);
        const std::string_view gap = bytesAt(file_, afterPointers, 4);
        const std::size_t without = absurdNumbers(afterPointers, count);
        const std::size_t with = absurdNumbers(afterPointers + 4, count);
        const bool isBySas = bytesAt(file_, release + 1, 7) != ".0000M0";
        // Blanks may also be the start of a first row, which then leaves the last four bytes unused.
        const bool looksPadded =
            numberAt(afterPointers, 4) == 0 || (gap == "    " && numberAt(afterPointers + count * rowLength_, 4) != 0);
        const bool padded = 2 * with < without || (2 * without >= with && (isBySas || looksPadded));
        if (padded && !isBySas) // or ReadStat would judge for itself
            mended_.patches[release + 7] = std::string(1, '1');
        return padded;
    }

    std::size_t absurdNumbers(std::size_t start, std::size_t count) const {
        std::size_t absurd = 0;
        for (std::size_t row = 0; row < count && (row + 1) * rowLength_ < pageSize_; ++row) {
            for (const std::size_t place : numberPlaces_) {
                const std::size_t at = start + row * rowLength_ + place;
                const double value = at < file_.size() - 8 ? std::bit_cast<double>(std::uint64_t{numberAt(at, 8)}) : 0;
                absurd += value != 0 && (std::abs(value) < 1e-50 || std::abs(value) > 1e50) ? 1 : 0;
            }
        }
        return absurd;
    }

    /// Puts the rows that are not deleted side by side at `to`, and returns their number. A page that has deleted
    /// rows holds a bit for each row, after the rows and its unused bytes.
    std::size_t gatherRows(std::size_t page, std::size_t from, std::size_t to, std::size_t count) {
        const std::size_t type = numberAt(page + 4 * word_, 2);
        const std::size_t marks = from + count * rowLength_ + numberAt(page + 3 * word_, word_);
        if ((type & hasDeleted) != 0)
            bytesAt(file_.substr(page, pageSize_), marks - page, (count + 7) / 8);
        char* const target = editable(to, count * rowLength_);
        std::size_t kept = 0;
        for (std::size_t row = 0; row < count; ++row)
            if ((type & hasDeleted) == 0 || (numberAt(marks + row / 8, 1) & (0x80U >> row % 8)) == 0)
                file_.copy(target + rowLength_ * kept++, rowLength_, from + row * rowLength_);
        setNumber(page + 4 * word_, 2, type & ~hasDeleted);
        mended_.deletedRows += static_cast<std::int64_t>(count - kept);
        return kept;
    }

    const Source& source_;
    std::string_view file_;
    std::size_t word_;
    bool bigEndian_;
    /// Padding within the header.
    std::size_t shift_;
    std::size_t pageSize_;
    /// Where the subheader with the rows' length and number is.
    std::size_t rowSizes_ = 0;
    std::size_t rowLength_ = 0;
    /// Where in a row its full-width numbers are.
    std::vector<std::size_t> numberPlaces_;
    MendedSas mended_;
};

} // namespace

MendedSas mendSasPages(const Source& source, Progress& progress) {
    return SasMender(source).mend(progress);
}

} // namespace coppice
