#include "core/formats/grids/workbook.h"

#include "core/base/text.h"
#include "core/data/dates.h"
#include "core/formats/grids/sheet_part.h"
#include "core/formats/office/xml.h"

#include <QRegularExpression>

#include <cmath>

namespace coppice {
namespace {

constexpr qsizetype mostSheetColumns = 16'384;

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
    progress.begin(tr("Writing"), 2 * (rows + std::ssize(sheets)));
    Package package;
    PackagePart book{officeContentType("spreadsheetml.sheet.main")};
    CellStyles styles;
    Xml list("sheets");
    Xml filters("definedNames");
    QStringList names;
    for (const Sheet& sheet : sheets) {
        QString name = legalSheetName(sheet.name, names);
        names << name;
        const QString part = package.add("xl/worksheets/sheet%1.xml", sheetPart(sheet, styles, progress));
        list << Xml("sheet", {{"name", name}, {"sheetId", names.size()}, {"r:id", book.link("worksheet", part)}});
        filters << (Xml::text("definedName", '\'' + name.replace('\'', "''") + "'!$A$1:" + lastCellOf(sheet))
                    << Xml::Attribute("name", "_xlnm._FilterDatabase")
                    << Xml::Attribute("localSheetId", names.size() - 1) << Xml::Attribute("hidden", 1));
    }
    package.parts["xl/styles.xml"] = styles.part();
    book.link("styles", "xl/styles.xml");
    book.bytes = Xml("workbook",
                     {{"xmlns", spreadsheetNamespace},
                      {"xmlns:r", "http://schemas.openxmlformats.org/officeDocument/2006/relationships"}},
                     {Xml("bookViews", {}, {Xml("workbookView")}), list, filters})
                     .document();
    package.parts["xl/workbook.xml"] = std::move(book);
    package.parts[{}].link("officeDocument", "xl/workbook.xml");
    package.write(file);
}

} // namespace coppice
