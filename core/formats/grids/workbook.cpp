#include "core/formats/grids/workbook.h"

#include "core/base/child_process.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/data/dates.h"

#include <QDir>
#include <QRegularExpression>
#include <QScopeGuard>
#include <QTemporaryDir>

#include <clocale>
#include <cmath>
#include <map>
#include <xlsxwriter.h>

namespace coppice {
namespace {

constexpr qsizetype mostSheetColumns = 16'384;
constexpr qsizetype longestCell = 32'767;

Error workbookFailure(const QString& cause) {
    return Error(
        tr("The workbook cannot be made in the temporary folder %1: %2. Free some space there, or save as CSV.")
            .arg(QDir::toNativeSeparators(QDir::tempPath()), cause));
}

QString legalSheetName(QString wanted, const QStringList& taken) {
    constexpr qsizetype longest = 31;
    static const QRegularExpression barred(R"([\[\]:*?/\\\x{0}-\x{1f}])");
    static const QRegularExpression looseEnds(R"(\A['\s]+|['\s]+\z)");
    wanted = wanted.replace(barred, " ").simplified();
    for (int copy = 1;; ++copy) {
        const QString suffix = copy == 1 ? QString() : QStringLiteral(" (%1)").arg(copy);
        QString name = wanted.left(longest - suffix.size());
        if (!name.isEmpty() && name.back().isHighSurrogate())
            name.chop(1);
        name.remove(looseEnds);
        name = (name.isEmpty() ? QStringLiteral("Sheet") : name) + suffix;
        // Excel keeps "History" for itself.
        if (!taken.contains(name, Qt::CaseInsensitive) && name.compare("History", Qt::CaseInsensitive) != 0)
            return name;
    }
}

/// Excel reads _x0041_ as A, and XML has no room for a few characters that the library lets through.
std::string escapedForSheet(std::string_view text) {
    using namespace std::string_view_literals;
    if (text.find("_x") == std::string_view::npos && text.find_first_of("\0\xEF"sv) == std::string_view::npos)
        return std::string(text);
    static const QRegularExpression escape("_(?=x[0-9a-fA-F]{4}_)");
    return fromUtf8(text)
        .replace(escape, "_x005F_")
        .replace(QChar(0), "_x0000_")
        .replace(QChar(0xFFFE), "_xFFFE_")
        .replace(QChar(0xFFFF), "_xFFFF_")
        .toStdString();
}

class XlsxSheet : public SheetWriter {
public:
    XlsxSheet(lxw_workbook* book, const QString& name, const QStringList& headings, Progress& progress)
        : book_(book), sheet_(workbook_add_worksheet(book, name.toUtf8().constData())), headings_(headings),
          widths_(headings.size()), progress_(progress) {
        if (!sheet_ || !sheet_->optimize_tmpfile)
            throw workbookFailure(tr("a sheet cannot be started"));
        lxw_format* bold = workbook_add_format(book);
        format_set_bold(bold);
        format_set_text_wrap(wrapped_);
        for (const QString& heading : headings)
            writeText(heading.toStdString(), bold);
        worksheet_freeze_panes(sheet_, 1, 0);
        row_ = 1;
        column_ = 0;
    }

    void text(std::string_view value) override { writeText(value, std::ssize(value) > widest ? wrapped_ : nullptr); }
    void number(double value, std::string_view format) override {
        constexpr double generalWidth = 9;
        if (std::isfinite(value))
            require(worksheet_write_number(sheet_, row_, column_, value, formatFor(format)));
        // A formatted number that is too wide for its column shows as ####.
        const double digits = std::isfinite(value) ? std::log10(std::abs(value) + 1) * 4 / 3 : 0;
        next(format.empty() ? generalWidth : digits + static_cast<double>(format.size()));
    }
    void date(double seconds) override {
        constexpr double daysTo1970 = 25'569;
        constexpr double firstOfMarch1900 = 61;
        const double days = seconds / secondsPerDay + daysTo1970;
        if (days < firstOfMarch1900)
            text(dateText(seconds).toStdString());
        else
            number(days, std::fmod(seconds, secondsPerDay) == 0 ? "yyyy-mm-dd" : "yyyy-mm-dd hh:mm:ss");
    }
    void endRow() override {
        ++row_;
        column_ = 0;
        progress_.advance();
    }

    void finish() {
        if (!widths_.empty())
            worksheet_autofilter(sheet_, 0, 0, row_ - 1, widths_.size() - 1);
        for (std::size_t column = 0; column < widths_.size(); ++column)
            worksheet_set_column(sheet_, column, column, std::min<double>(widths_[column] + 3, widest), nullptr);
        // The library does not look at what becomes of its writes.
        if (std::fflush(sheet_->optimize_tmpfile) != 0 || std::ferror(sheet_->optimize_tmpfile) != 0)
            throw workbookFailure(tr("there is no room for all of it"));
    }

private:
    static constexpr int widest = 70;

    void writeText(std::string_view value, lxw_format* format) {
        const std::string escaped = escapedForSheet(value);
        if (std::ssize(escaped) > longestCell && fromUtf8(escaped).size() > longestCell)
            throw Error(tr("Row %1 of %2 has %3 characters, and a cell in Excel holds at most %4. Save as CSV instead.")
                            .arg(countText(row_), quoted(headings_.value(column_)),
                                 countText(static_cast<double>(fromUtf8(escaped).size())), countText(longestCell)));
        if (!value.empty())
            require(worksheet_write_string(sheet_, row_, column_, escaped.c_str(), format));
        next(static_cast<double>(value.size()));
    }
    void next(double width) {
        widths_.at(column_) = std::max(widths_.at(column_), width);
        ++column_;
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
    static void require(lxw_error result) {
        if (result != LXW_NO_ERROR)
            throw workbookFailure(QString::fromUtf8(lxw_strerror(result)));
    }

    lxw_workbook* book_;
    lxw_worksheet* sheet_;
    QStringList headings_;
    lxw_format* wrapped_ = workbook_add_format(book_);
    std::vector<double> widths_;
    std::map<std::string, lxw_format*, std::less<>> formats_;
    Progress& progress_;
    lxw_row_t row_ = 0;
    lxw_col_t column_ = 0;
};

void requireRoomInExcel(const Sheet& sheet) {
    if (sheet.rowCount > mostSheetRows)
        throw Error(tr("A sheet in Excel holds at most %1 below its headings, and this has %2. Save fewer rows, or "
                       "save as CSV.")
                        .arg(rowsText(mostSheetRows), rowsText(static_cast<double>(sheet.rowCount))));
    if (sheet.headings.size() > mostSheetColumns)
        throw Error(tr("A sheet in Excel holds at most %1, and this has %2. Save as CSV instead.")
                        .arg(columnsText(mostSheetColumns), columnsText(static_cast<double>(sheet.headings.size()))));
}

/// Only closing a workbook closes the files that hold its rows.
void discardWorkbook(lxw_workbook* book) {
    for (const lxw_sheet* sheet = STAILQ_FIRST(book->sheets); sheet; sheet = STAILQ_NEXT(sheet, list_pointers))
        if (FILE* rows = sheet->u.worksheet->optimize_tmpfile)
            std::fclose(rows);
    lxw_workbook_free(book);
}

/// The library prints numbers with the decimal mark of the locale.
auto plainDecimals() {
    locale_t plain = newlocale(LC_ALL_MASK, "C", nullptr);
    return qScopeGuard([plain, before = uselocale(plain)] {
        uselocale(before);
        freelocale(plain);
    });
}

/// Packing takes longer than writing the rows, and the library cannot be stopped.
void packWorkbook(lxw_workbook* book, Progress& progress) {
    progress.begin(tr("Packing the workbook"), 1);
    QByteArray problem;
    const auto close = [book](std::int64_t) {
        const auto guard = plainDecimals();
        const lxw_error result = workbook_close(book);
        return result == LXW_NO_ERROR ? QByteArray() : QByteArray(lxw_strerror(result));
    };
    if (!inChildProcesses(1, close, [&](std::int64_t, const QByteArray& result) { problem = result; }, progress))
        throw workbookFailure(tr("there is not enough memory"));
    if (!problem.isEmpty())
        throw workbookFailure(QString::fromUtf8(problem));
}

void writeGridCell(SheetWriter& sheet, const Grid::Cell& cell, bool isText) {
    static const QRegularExpression figure(R"(\A(?:[<>] ?|[+-])?\d[\d,]*(?:\.(\d+))?(e[+-]?\d+)?(%)?\z)");
    const QRegularExpressionMatch match = isText ? QRegularExpressionMatch() : figure.match(cell.text);
    if (match.hasMatch() && std::isfinite(cell.value)) {
        const std::string decimals = match.capturedLength(1) > 0 ? '.' + std::string(match.capturedLength(1), '0') : "";
        sheet.number(cell.value, match.capturedLength(2) > 0   ? "0.00E+00"
                                 : match.capturedLength(3) > 0 ? '0' + decimals + '%'
                                                               : "#,##0" + decimals);
    } else if (std::isfinite(cell.value) && isDateValue(cell.value) && cell.text == dateText(cell.value)) {
        sheet.date(cell.value);
    } else {
        sheet.text(!isText && cell.text == fixedText(undefined) ? std::string() : cell.text.toStdString());
    }
}

} // namespace

Sheet sheetOf(const QString& name, const Grid& grid) {
    QStringList headings;
    for (const Grid::Heading& heading : grid.headings)
        headings << heading.title;
    return {name, headings, grid.rowCount, [grid](SheetWriter& sheet) {
                for (int row = 0; row < grid.rowCount; ++row) {
                    for (int column = 0; column < grid.columnCount(); ++column)
                        writeGridCell(sheet, grid.cell(row, column), grid.headings[column].isText);
                    sheet.endRow();
                }
            }};
}

void writeWorkbook(QIODevice& file, const std::vector<Sheet>& sheets, Progress& progress) {
    std::int64_t rows = 0;
    for (const Sheet& sheet : sheets) {
        requireRoomInExcel(sheet);
        rows += sheet.rowCount;
    }
    const QTemporaryDir folder;
    if (!folder.isValid())
        throw workbookFailure(folder.errorString());
    QFile packed(folder.filePath("book.xlsx"));
    QByteArray folderName = QFile::encodeName(folder.path());
    lxw_workbook_options options{.constant_memory = 1, .tmpdir = folderName.data(), .use_zip64 = 0};
    const std::unique_ptr<lxw_workbook, void (*)(lxw_workbook*)> book(
        workbook_new_opt(QFile::encodeName(packed.fileName()).constData(), &options), discardWorkbook);
    if (!book)
        throw std::bad_alloc();

    progress.begin(tr("Writing"), rows);
    QStringList names;
    for (const Sheet& sheet : sheets) {
        const auto guard = plainDecimals();
        names << legalSheetName(sheet.name, names);
        XlsxSheet writer(book.get(), names.back(), sheet.headings, progress);
        sheet.fill(writer);
        writer.finish();
    }
    packWorkbook(book.get(), progress);
    openToRead(packed);
    while (!packed.atEnd()) {
        progress.check();
        file.write(packed.read(1 << 20));
    }
}

} // namespace coppice
