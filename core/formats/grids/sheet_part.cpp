#include "core/formats/grids/sheet_part.h"

#include "core/base/text.h"
#include "core/data/column_letters.h"
#include "core/data/dates.h"
#include "core/formats/office/xml.h"

#include <QRegularExpression>

#include <charconv>
#include <cmath>
#include <future>

namespace coppice {
namespace {

constexpr int widestSheetColumn = 70;
constexpr int firstFormattedStyle = 3;

/// Excel reads _x0041_ as A, which is also how it takes the characters that XML has no room for.
void appendCellText(std::string& xml, std::string_view text) {
    const auto needsCare = [](unsigned char byte) {
        return byte < ' ' || byte == '&' || byte == '<' || byte == '>' || byte == 0xEF;
    };
    if (std::ranges::none_of(text, needsCare) && text.find("_x") == std::string_view::npos) {
        xml += text;
        return;
    }
    static const QRegularExpression escape("_(?=x[0-9a-fA-F]{4}_)");
    QString legal;
    for (const QChar letter : fromUtf8(text).replace(escape, "_x005F_").toHtmlEscaped()) {
        if ((letter < u' ' && letter != u'\t' && letter != u'\n') || letter.unicode() >= 0xFFFE)
            legal += "_x" + QString::number(letter.unicode(), 16).toUpper().rightJustified(4, '0') + '_';
        else
            legal += letter;
    }
    xml += legal.toStdString();
}

/// What both passes over a sheet have in common.
class SheetPass : public SheetWriter {
public:
    SheetPass(const Sheet& sheet, CellStyles& styles, Progress& progress)
        : sheet_(sheet), styles_(styles), progress_(progress) {}

    void run() {
        for (const QString& heading : sheet_.headings)
            text(heading.toStdString());
        endRow();
        sheet_.fill(*this);
    }
    void text(std::string_view value) final {
        const int style = std::ssize(value) > widestSheetColumn ? CellStyles::wrapped : CellStyles::plain;
        if (!value.empty())
            takeText(value, row_ == 0 ? CellStyles::bold : style);
        ++column_;
    }
    void number(double value, std::string_view format) final {
        if (std::isfinite(value))
            takeNumber(value, format, styles_.ofFormat(format));
        ++column_;
    }
    void date(double seconds) final {
        constexpr double daysTo1970 = 25'569;
        constexpr double firstOfMarch1900 = 61;
        const double days = seconds / secondsPerDay + daysTo1970;
        if (days < firstOfMarch1900)
            text(dateText(seconds).toStdString());
        else
            number(days, std::fmod(seconds, secondsPerDay) == 0 ? "yyyy-mm-dd" : "yyyy-mm-dd hh:mm:ss");
    }
    void endRow() final {
        takeRowEnd();
        ++row_;
        column_ = 0;
        progress_.advance();
    }

protected:
    virtual void takeText(std::string_view value, int style) = 0;
    virtual void takeNumber(double value, std::string_view format, int style) = 0;
    virtual void takeRowEnd() {}

    const Sheet& sheet() const { return sheet_; }
    int row() const { return row_; }
    int column() const { return column_; }

private:
    const Sheet& sheet_;
    CellStyles& styles_;
    Progress& progress_;
    int row_ = 0;
    int column_ = 0;
};

class MeasuringPass : public SheetPass {
public:
    using SheetPass::SheetPass;

    /// In characters.
    std::vector<double> widths = std::vector<double>(sheet().headings.size());

protected:
    void takeText(std::string_view value, int /*style*/) override {
        constexpr qsizetype longestCell = 32'767;
        if (std::ssize(value) > longestCell && fromUtf8(value).size() > longestCell)
            throw Error(tr("Row %1 of %2 has %3 characters, and a cell in Excel holds at most %4. Save as CSV instead.")
                            .arg(countText(row()), quoted(sheet().headings.value(column())),
                                 countText(static_cast<double>(fromUtf8(value).size())), countText(longestCell)));
        widen(static_cast<double>(value.size()));
    }
    /// A formatted number that is too wide for its column shows as ####.
    void takeNumber(double value, std::string_view format, int /*style*/) override {
        constexpr double generalWidth = 9;
        widen(format.empty() ? generalWidth
                             : std::log10(std::abs(value) + 1) * 4 / 3 + static_cast<double>(format.size()));
    }

private:
    void widen(double width) { widths.at(column()) = std::max(widths.at(column()), width); }
};

class WritingPass : public SheetPass {
public:
    using SheetPass::SheetPass;

    void write(const std::vector<double>& widths, const ByteSink& sink) {
        sink_ = &sink;
        xml_ = R"(<?xml version="1.0" encoding="UTF-8" standalone="yes"?>)";
        const std::string range = "A1:" + lastCellOf(sheet()).remove('$').toStdString();
        put("<worksheet xmlns=\"", spreadsheetNamespace, "\"><dimension ref=\"", range, "\"/>",
            R"(<sheetViews><sheetView workbookViewId="0">)",
            R"(<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>)");
        for (const double width : widths) {
            letters_.push_back(columnLetters(std::ssize(letters_)).toStdString());
            put(letters_.size() == 1 ? "<cols>" : "", "<col min=\"", letters_.size(), "\" max=\"", letters_.size(),
                "\" width=\"", std::min<double>(std::ceil(width) + 3, widestSheetColumn), R"(" customWidth="1"/>)");
        }
        put(widths.empty() ? "" : "</cols>", "<sheetData>");
        run();
        put("</sheetData><autoFilter ref=\"", range, "\"/></worksheet>");
        handOver();
        packing_.get();
    }

protected:
    void takeText(std::string_view value, int style) override {
        openCell(style);
        put(R"(" t="inlineStr"><is><t xml:space="preserve">)");
        appendCellText(xml_, value);
        put("</t></is></c>");
    }
    void takeNumber(double value, std::string_view /*format*/, int style) override {
        openCell(style);
        put("\"><v>", value, "</v></c>");
    }
    void takeRowEnd() override {
        if (!rowNumber_.empty())
            put("</row>");
        rowNumber_.clear();
        if (constexpr std::size_t pieceSize = 1 << 20; xml_.size() >= pieceSize)
            handOver();
    }

private:
    void putOne(std::string_view text) { xml_ += text; }
    template <class Number>
        requires std::is_arithmetic_v<Number>
    void putOne(Number number) {
        std::array<char, 32> digits{};
        xml_.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
    }
    void put(const auto&... pieces) { (putOne(pieces), ...); }

    /// Leaves the last attribute's value open.
    void openCell(int style) {
        if (rowNumber_.empty()) {
            rowNumber_ = std::to_string(row() + 1);
            put("<row r=\"", rowNumber_, "\">");
        }
        put("<c r=\"", letters_.at(column()), rowNumber_);
        if (style != CellStyles::plain)
            put("\" s=\"", style);
    }
    /// One piece is packed while the next is written.
    void handOver() {
        if (packing_.valid())
            packing_.get();
        packing_ = std::async(std::launch::async, *sink_, std::exchange(xml_, {}));
    }

    const ByteSink* sink_ = nullptr;
    std::string xml_;
    /// Empty until the row has a cell.
    std::string rowNumber_;
    std::vector<std::string> letters_;
    std::future<void> packing_;
};

} // namespace

int CellStyles::ofFormat(std::string_view format) {
    if (format.empty())
        return plain;
    const auto index = std::ranges::find(formats_, format) - formats_.begin();
    if (index == std::ssize(formats_))
        formats_.emplace_back(format);
    return firstFormattedStyle + static_cast<int>(index);
}

PackagePart CellStyles::part() const {
    constexpr int firstOwnFormat = 164;
    const auto font = [](const Xml& weight) {
        return Xml("font", {}, {weight, Xml::value("sz", 11), Xml::value("name", "Calibri")});
    };
    const auto fill = [](const char* pattern) {
        return Xml("fill", {}, {Xml("patternFill", {{"patternType", pattern}})});
    };
    const auto style = [](int format, int fontId) {
        return Xml("xf", {{"numFmtId", format}, {"fontId", fontId}, {"fillId", 0}, {"borderId", 0}});
    };
    Xml formats("numFmts", {{"count", formats_.size()}});
    Xml styles("cellXfs", {{"count", firstFormattedStyle + formats_.size()}});
    styles << style(0, 0) << (style(0, 1) << Xml::Attribute("applyFont", 1))
           << (style(0, 0) << Xml::Attribute("applyAlignment", 1) << Xml("alignment", {{"wrapText", 1}}));
    for (int id = firstOwnFormat; const std::string& format : formats_) {
        formats << Xml("numFmt", {{"numFmtId", id}, {"formatCode", fromUtf8(format)}});
        styles << (style(id++, 0) << Xml::Attribute("applyNumberFormat", 1));
    }
    const Xml all(
        "styleSheet", {{"xmlns", spreadsheetNamespace}},
        {formats_.empty() ? Xml() : formats, Xml("fonts", {{"count", 2}}, {font(Xml()), font(Xml("b"))}),
         Xml("fills", {{"count", 2}}, {fill("none"), fill("gray125")}), Xml("borders", {{"count", 1}}, {Xml("border")}),
         Xml("cellStyleXfs", {{"count", 1}}, {style(0, 0)}), styles,
         Xml("cellStyles", {{"count", 1}}, {Xml("cellStyle", {{"name", "Normal"}, {"xfId", 0}, {"builtinId", 0}})})});
    return {officeContentType("spreadsheetml.styles"), all.document()};
}

PackagePart sheetPart(const Sheet& sheet, CellStyles& styles, Progress& progress) {
    MeasuringPass measured(sheet, styles, progress);
    measured.run();
    return {.contentType = officeContentType("spreadsheetml.worksheet"),
            .stream = [&, widths = std::move(measured.widths)](const ByteSink& sink) {
                WritingPass(sheet, styles, progress).write(widths, sink);
            }};
}

QString lastCellOf(const Sheet& sheet) {
    return '$' + columnLetters(std::max<qsizetype>(sheet.headings.size() - 1, 0)) + '$' +
           QString::number(sheet.rowCount + 1);
}

} // namespace coppice
