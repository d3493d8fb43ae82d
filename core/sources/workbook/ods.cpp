#include "core/sources/workbook/workbooks.h"

#include "core/data/dates.h"
#include "core/data/limits.h"
#include "core/sources/damage.h"
#include "core/sources/workbook/sheet_picker.h"
#include "core/sources/workbook/xml_part.h"

#include <QRegularExpression>

namespace coppice {
namespace {

/// Of a duration such as PT14H30M00S.
std::optional<double> secondsOfDuration(std::string_view text) {
    static const QRegularExpression parts(R"(^P(?:(\d+)D)?T?(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?$)");
    const QRegularExpressionMatch match = parts.match(fromUtf8(text));
    const auto part = [&](int index) { return match.capturedView(index).toDouble(); };
    return match.hasMatch() ? std::optional(secondsPerDay * part(1) + 3600 * part(2) + 60 * part(3) + part(4))
                            : std::nullopt;
}

/// libarchive unpacks the content and Expat parses it. liborcus 0.17 cannot take this class's place: it drops
/// percentages, currencies, times, and formulas that give text.
class OdsContent : public XmlHandler {
public:
    explicit OdsContent(SheetPicker& picker) : picker_(picker) {}

    void open(std::string_view name, const XmlAttributes& attributes) override {
        // Comments and drawings hold paragraphs and tables of their own.
        if (skippedDepth_ > 0 || (inCell_ && textDepth_ == 0 && name != "p" && name != "h") || name == "annotation" ||
            name == "shapes" || name == "dde-links")
            ++skippedDepth_;
        else if (inCell_)
            openText(name, attributes);
        else if (name == "table-cell" || name == "covered-table-cell")
            openCell(attributes);
        else if (name == "table-row")
            rowRepeats_ = std::max(1, attributes.count("number-rows-repeated", 1));
        else if (name == "table")
            openSheet(attributes);
        else if (name == "style")
            style_ = attributes.text("name");
        else if (name == "table-properties" && attributes["display"] == "false")
            hidingStyles_.insert(style_);
    }

    void close(std::string_view name) override {
        if (skippedDepth_ > 0) {
            --skippedDepth_;
        } else if (textDepth_ > 0) {
            --textDepth_;
        } else if (inCell_) {
            closeCell();
        } else if (name == "table-row" && cells_) {
            cells_->moveTo(row_, 0);
            cells_->repeatRow(rowRepeats_ - 1);
            row_ += rowRepeats_;
            column_ = 0;
        }
    }

    void text(std::string_view piece) override {
        // One that is too long is refused later, with its line.
        if (textDepth_ > 0 && skippedDepth_ == 0 && text_.size() <= limits::cellBytes)
            text_ += piece;
    }

private:
    void openSheet(const XmlAttributes& attributes) {
        cells_ = picker_.beginSheet(attributes.text("name"), hidingStyles_.contains(attributes.text("style-name")));
        row_ = column_ = 0;
    }

    void openCell(const XmlAttributes& attributes) {
        inCell_ = true;
        cellRepeats_ = std::max(1, attributes.count("number-columns-repeated", 1));
        type_ = attributes["calcext:value-type"] == "error" ? "error" : attributes["value-type"];
        const bool number = type_ == "float" || type_ == "percentage" || type_ == "currency";
        value_ = attributes[number ? "value" : type_ + "-value"];
        type_ = type_ == "currency" ? "float" : type_;
        rowsSpanned_ = attributes.count("number-rows-spanned", 1);
        hasFormula_ = !attributes["formula"].empty();
        text_.clear();
        paragraphs_ = 0;
    }

    void openText(std::string_view name, const XmlAttributes& attributes) {
        const bool paragraph = textDepth_++ == 0;
        if ((paragraph && paragraphs_++ > 0) || name == "line-break")
            text("\n");
        else if (name == "tab")
            text("\t");
        else if (name == "s")
            text(std::string(std::min(attributes.count("c", 1), 1000), ' '));
    }

    void closeCell() {
        inCell_ = false;
        const bool filled = !value_.empty() || !trimmed(text_).empty();
        for (int copy = 0; cells_ && filled && copy < std::min(cellRepeats_, limits::columns + 1); ++copy) {
            cells_->moveTo(row_, column_ + copy);
            addCell();
            cells_->addMerge(row_, row_ + rowsSpanned_ - 1, column_ + copy);
        }
        if (cells_ && hasFormula_ && type_.empty() && paragraphs_ == 0) {
            cells_->moveTo(row_, column_);
            cells_->addUnworkedFormula();
        }
        column_ += cellRepeats_;
    }

    void addCell() {
        if (type_ == "error")
            cells_->addError();
        else if (value_.empty())
            cells_->addText(text_);
        else if (type_ == "float")
            cells_->addNumber(xmlNumber(value_));
        else if (type_ == "percentage")
            cells_->addFraction(xmlNumber(value_));
        else if (type_ == "boolean")
            cells_->addFlag(value_ == "true");
        else if (const auto date = type_ == "date" ? readDate(value_).dayFirst : std::nullopt)
            cells_->addText(dateText(*date).toStdString());
        else if (const auto time = type_ == "time" ? secondsOfDuration(value_) : std::nullopt;
                 time && isTimeValue(*time))
            cells_->addText(timeText(*time).toStdString());
        else
            cells_->addText(text_.empty() ? value_ : text_);
    }

    SheetPicker& picker_;
    SheetCells* cells_ = nullptr;
    QString style_;
    QSet<QString> hidingStyles_;
    std::int64_t row_ = 0, column_ = 0;
    int rowRepeats_ = 1, cellRepeats_ = 1, rowsSpanned_ = 1;
    int skippedDepth_ = 0, textDepth_ = 0, paragraphs_ = 0;
    bool inCell_ = false, hasFormula_ = false;
    std::string type_, value_, text_;
};

constexpr QLatin1StringView odsManifest("META-INF/manifest.xml");

TablePtr readOds(const Source& source, const ImportOptions& options, Progress& progress, const ReadHints& hints) {
    const ZipFile zip(source.bytes(), source.fileName());
    const ZipFile::Member* const content = zip.find("content.xml");
    progress.begin(tr("Reading sheets"), content ? content->size : 1);
    bool isSpreadsheet = false;
    if (zip.find(odsManifest))
        forEachElement(zip, odsManifest, progress, [&](std::string_view name, const XmlAttributes& attributes) {
            if (name == "encryption-data")
                throw Locked();
            isSpreadsheet |= attributes.text("media-type").contains("opendocument.spreadsheet");
        });
    if (!isSpreadsheet)
        throw Error(tr("%1 holds no workbook: it is a zip archive or another kind of document. Check its name.")
                        .arg(source.fileName()));
    SheetPicker picker(source, options, hints);
    OdsContent handler(picker);
    parseXml(zip, "content.xml", handler, progress);
    return picker.table(progress);
}

Likeness likenessToOds(std::string_view bytes) {
    if (!ZipFile::startsLikeOne(bytes))
        return Likeness::None;
    return ZipFile::holds(bytes, odsManifest) ? Likeness::Full : Likeness::Wrapping;
}

} // namespace

TableFormat odsFormat() {
    return {{"ods"}, readOds, QT_TR_NOOP("an OpenDocument workbook"), likenessToOds};
}

} // namespace coppice
