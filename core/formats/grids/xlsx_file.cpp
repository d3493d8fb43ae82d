#include "core/formats/grids/xlsx_file.h"

#include "core/base/files.h"
#include "core/base/text.h"

#include <QDir>

#include <map>
#include <xlsxwriter.h>

namespace coppice {
namespace {

/// What the worker is told. Each is followed by its fields.
enum class XlsxOrder : std::uint8_t { BeginSheet, Text, Number, EndSheet, Pack };

/// The worker's side. After a failure it passes over the orders, and tells of it at the end.
class XlsxScribe {
public:
    XlsxScribe(std::string folder, const std::string& path) : folder_(std::move(folder)) {
        lxw_workbook_options options{.constant_memory = 1, .tmpdir = folder_.data(), .use_zip64 = 0};
        book_ = workbook_new_opt(path.c_str(), &options);
        if (!book_)
            throw std::bad_alloc();
        bold_ = workbook_add_format(book_);
        format_set_bold(bold_);
        wrapped_ = workbook_add_format(book_);
        format_set_text_wrap(wrapped_);
    }

    void obey(MessageReader& orders) {
        switch (orders.take<XlsxOrder>()) {
        case XlsxOrder::BeginSheet:
            beginSheet(std::string(orders.takeText()));
            break;
        case XlsxOrder::Text:
            writeText(orders);
            break;
        case XlsxOrder::Number:
            writeNumber(orders);
            break;
        case XlsxOrder::EndSheet:
            endSheet(orders);
            break;
        case XlsxOrder::Pack:
            sendToParent(MessageWriter().put(isSound() ? workbook_close(book_) : result_).bytes());
            break;
        }
    }

private:
    bool isSound() const { return result_ == LXW_NO_ERROR; }

    void beginSheet(const std::string& name) {
        sheet_ = workbook_add_worksheet(book_, name.c_str());
        if (sheet_ && sheet_->optimize_tmpfile)
            worksheet_freeze_panes(sheet_, 1, 0);
        else
            result_ = LXW_ERROR_CREATING_TMPFILE;
    }

    void writeText(MessageReader& orders) {
        const auto row = orders.take<std::uint32_t>();
        const auto column = orders.take<std::uint16_t>();
        text_ = orders.takeText();
        const auto look = orders.take<XlsxFile::Look>();
        lxw_format* format = look == XlsxFile::Look::Plain ? nullptr : look == XlsxFile::Look::Bold ? bold_ : wrapped_;
        if (isSound())
            result_ = worksheet_write_string(sheet_, row, column, text_.c_str(), format);
    }

    void writeNumber(MessageReader& orders) {
        const auto row = orders.take<std::uint32_t>();
        const auto column = orders.take<std::uint16_t>();
        const auto value = orders.take<double>();
        lxw_format* format = formatFor(orders.takeText());
        if (isSound())
            result_ = worksheet_write_number(sheet_, row, column, value, format);
    }

    void endSheet(MessageReader& orders) {
        const auto rows = orders.take<std::uint32_t>();
        const auto columns = orders.take<std::size_t>();
        for (std::size_t column = 0; column < columns; ++column)
            if (const auto width = orders.take<double>(); isSound())
                worksheet_set_column(sheet_, column, column, width, nullptr);
        if (isSound() && columns > 0)
            worksheet_autofilter(sheet_, 0, 0, rows - 1, columns - 1);
        // The library does not look at what becomes of its writes.
        if (isSound() && (std::fflush(sheet_->optimize_tmpfile) != 0 || std::ferror(sheet_->optimize_tmpfile) != 0))
            result_ = LXW_ERROR_READING_TMPFILE;
    }

    lxw_format* formatFor(std::string_view pattern) {
        if (pattern.empty())
            return nullptr;
        if (const auto known = formats_.find(pattern); known != formats_.end())
            return known->second;
        const auto added = formats_.emplace(pattern, workbook_add_format(book_)).first;
        format_set_num_format(added->second, added->first.c_str());
        return added->second;
    }

    std::string folder_, text_;
    lxw_workbook* book_ = nullptr;
    lxw_worksheet* sheet_ = nullptr;
    lxw_format* bold_ = nullptr;
    lxw_format* wrapped_ = nullptr;
    std::map<std::string, lxw_format*, std::less<>> formats_;
    lxw_error result_ = LXW_NO_ERROR;
};

void serveXlsx() {
    MessageReader orders(receiveFromParent());
    const std::string folder(orders.takeText());
    XlsxScribe scribe(folder, std::string(orders.takeText()));
    for (;; orders = MessageReader(receiveFromParent()))
        while (!orders.atEnd())
            scribe.obey(orders);
}

const WorkerTask xlsxTask("xlsx", serveXlsx);

Error workbookFailure(const QString& cause) {
    return Error(
        tr("The workbook cannot be made in the temporary folder %1: %2. Free some space there, or save as CSV.")
            .arg(QDir::toNativeSeparators(QDir::tempPath()), cause));
}

QString packedPath(const QTemporaryDir& folder) {
    return folder.filePath("book.xlsx");
}

} // namespace

XlsxFile::XlsxFile(Progress& progress) : progress_(progress), worker_(xlsxTask, progress) {
    if (!folder_.isValid())
        throw workbookFailure(folder_.errorString());
    orders_.put(QFile::encodeName(folder_.path()).toStdString(), QFile::encodeName(packedPath(folder_)).toStdString());
}

void XlsxFile::beginSheet(const QString& name) {
    orders_.put(XlsxOrder::BeginSheet, name.toStdString());
}

void XlsxFile::text(std::uint32_t row, std::uint16_t column, std::string_view value, Look look) {
    orders_.put(XlsxOrder::Text, row, column, value, look);
    sendIfFull();
}

void XlsxFile::number(std::uint32_t row, std::uint16_t column, double value, std::string_view format) {
    orders_.put(XlsxOrder::Number, row, column, value, format);
    sendIfFull();
}

void XlsxFile::endSheet(std::uint32_t rows, const std::vector<double>& widths) {
    orders_.put(XlsxOrder::EndSheet, rows, widths.size());
    for (const double width : widths)
        orders_.put(width);
}

void XlsxFile::sendIfFull() {
    if (!orders_.isFull())
        return;
    try {
        worker_.send(orders_.bytes());
    } catch (const WorkerDied&) {
        throw workbookFailure(tr("there is not enough memory"));
    }
    orders_.clear();
}

void XlsxFile::packInto(QIODevice& file) {
    progress_.begin(tr("Packing the workbook"), 1);
    try {
        worker_.send(orders_.put(XlsxOrder::Pack).bytes());
        if (const auto result = MessageReader(worker_.receive()).take<lxw_error>(); result != LXW_NO_ERROR)
            throw workbookFailure(result == LXW_ERROR_READING_TMPFILE ? tr("there is no room for all of it")
                                                                      : QString::fromUtf8(lxw_strerror(result)));
    } catch (const WorkerDied&) {
        throw workbookFailure(tr("there is not enough memory"));
    }
    QFile packed(packedPath(folder_));
    openToRead(packed);
    while (!packed.atEnd()) {
        progress_.check();
        file.write(packed.read(1 << 20));
    }
}

} // namespace coppice
