#include "core/formats/grids/workbook.h"

#include "core/base/text.h"
#include "core/data/dates.h"
#include "core/formats/grids/xlsx_file.h"

#include <QRegularExpression>

#include <cmath>

namespace coppice {
namespace {

constexpr qsizetype mostSheetColumns = 16'384;
constexpr qsizetype longestCell = 32'767;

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
    XlsxSheet(XlsxFile& book, const QString& name, const QStringList& headings, Progress& progress)
        : book_(book), headings_(headings), widths_(headings.size()), progress_(progress) {
        book.beginSheet(name);
        for (const QString& heading : headings)
            writeText(heading.toStdString(), XlsxFile::Look::Bold);
        row_ = 1;
        column_ = 0;
    }

    void text(std::string_view value) override {
        writeText(value, std::ssize(value) > widest ? XlsxFile::Look::Wrapped : XlsxFile::Look::Plain);
    }
    void number(double value, std::string_view format) override {
        constexpr double generalWidth = 9;
        if (std::isfinite(value))
            book_.number(row_, column_, value, format);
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
        for (double& width : widths_)
            width = std::min<double>(width + 3, widest);
        book_.endSheet(row_, widths_);
    }

private:
    static constexpr int widest = 70;

    void writeText(std::string_view value, XlsxFile::Look look) {
        const std::string escaped = escapedForSheet(value);
        if (std::ssize(escaped) > longestCell && fromUtf8(escaped).size() > longestCell)
            throw Error(tr("Row %1 of %2 has %3 characters, and a cell in Excel holds at most %4. Save as CSV instead.")
                            .arg(countText(row_), quoted(headings_.value(column_)),
                                 countText(static_cast<double>(fromUtf8(escaped).size())), countText(longestCell)));
        if (!value.empty())
            book_.text(row_, column_, escaped, look);
        next(static_cast<double>(value.size()));
    }
    void next(double width) {
        widths_.at(column_) = std::max(widths_.at(column_), width);
        ++column_;
    }

    XlsxFile& book_;
    QStringList headings_;
    std::vector<double> widths_;
    Progress& progress_;
    std::uint32_t row_ = 0;
    std::uint16_t column_ = 0;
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
    XlsxFile book(progress);
    progress.begin(tr("Writing"), rows);
    QStringList names;
    for (const Sheet& sheet : sheets) {
        names << legalSheetName(sheet.name, names);
        XlsxSheet writer(book, names.back(), sheet.headings, progress);
        sheet.fill(writer);
        writer.finish();
    }
    book.packInto(file);
}

} // namespace coppice
