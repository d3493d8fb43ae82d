#include "core/sources/workbook/workbooks.h"

#include "core/sources/damage.h"
#include "core/sources/workbook/plain_row.h"
#include "core/sources/workbook/sheet_picker.h"
#include "core/sources/workbook/xml_part.h"

#include <QDir>
#include <QRegularExpression>

namespace coppice {
namespace {

using namespace std::string_view_literals;

/// Any UTF-16 unit may be written like _x000D_, and one that XML cannot hold must be.
std::string_view unescaped(std::string& text) {
    if (text.find("_x") == std::string::npos)
        return text;
    static const QRegularExpression escape("_x([0-9A-Fa-f]{4})_");
    const QString escaped = fromUtf8(text);
    QString plain;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch& match : escape.globalMatch(escaped)) {
        plain += QStringView(escaped).first(match.capturedStart()).sliced(copied);
        plain += QChar(match.capturedView(1).toUShort(nullptr, 16));
        copied = match.capturedEnd();
    }
    return text = plain.append(QStringView(escaped).sliced(copied)).toStdString();
}

/// Gathers the text of a value, or of a string's runs without their phonetic guides.
class TextGatherer : public XmlHandler {
public:
    void open(std::string_view name, const XmlAttributes& /*attributes*/) override {
        inGuide_ |= name == "rPh";
        inText_ = (name == "v" || name == "t") && !inGuide_;
    }
    void close(std::string_view name) override {
        inText_ = false;
        inGuide_ &= name != "rPh";
    }
    void text(std::string_view piece) override {
        if (inText_)
            gathered += piece;
    }

protected:
    std::string gathered;

private:
    bool inText_ = false;
    bool inGuide_ = false;
};

class SharedStrings : public TextGatherer {
public:
    void close(std::string_view name) override {
        TextGatherer::close(name);
        if (name != "si")
            return;
        texts_.append(unescaped(gathered));
        gathered.clear();
    }
    std::string_view at(int index) const {
        if (index >= texts_.size())
            throw Damaged(tr("a cell refers to text that is absent"));
        return texts_[index];
    }

private:
    TextList texts_;
};

/// libarchive unpacks the parts and Expat parses them. liborcus 0.17 cannot take this class's place: it drops inline
/// strings, which streaming writers use for all text, and formulas that give TRUE or FALSE.
class XlsxSheet : public TextGatherer {
public:
    XlsxSheet(SheetCells& cells, const SharedStrings& strings, const NumberFormats& formats, bool mayBeUncalculated)
        : cells_(cells), strings_(strings), formats_(formats), mayBeUncalculated_(mayBeUncalculated) {}

    void open(std::string_view name, const XmlAttributes& attributes) override {
        TextGatherer::open(name, attributes);
        if (name == "c") {
            beginCell(attributes["r"], attributes["t"], attributes["s"]);
        } else if (name == "is") {
            value_ = std::exchange(gathered, {});
        } else if (name == "mergeCell") {
            addMerge(attributes["ref"]);
        } else if (name == "f") {
            hasFormula_ = true;
        } else if (name == "row") {
            beginRow(attributes["r"]);
        }
    }

    void close(std::string_view name) override {
        TextGatherer::close(name);
        if (name == "is")
            inline_ = std::exchange(gathered, value_);
        if (name == "c")
            endCell();
    }

    std::string_view shortcutEnd() const override { return "</row>"; }
    bool takeShortcut(std::string_view markup) override {
        if (!plain_.read(markup))
            return false;
        beginRow(plain_.number);
        for (const PlainRow::Cell& cell : plain_.cells) {
            beginCell(cell.reference, cell.type, cell.style);
            (cell.isInline ? inline_.emplace() : gathered) = cell.text;
            endCell();
        }
        return true;
    }

private:
    void beginRow(std::string_view number) {
        const int counted = number.empty() ? 0 : xmlCount(number);
        row_ = counted > 0 ? counted - 1 : row_ + 1;
        column_ = -1;
    }

    void beginCell(std::string_view reference, std::string_view type, std::string_view style) {
        column_ = columnOf(reference).value_or(column_ + 1);
        if (type_ != type)
            type_ = type;
        style_ = style.empty() ? 0 : xmlCount(style);
        hasFormula_ = false;
        inline_.reset();
        gathered.clear();
    }

    void endCell() {
        cells_.moveTo(row_, column_);
        // Some programs write a cell's text both inline and as its value.
        if (inline_ && (gathered.empty() || (type_ == "inlineStr"sv && !inline_->empty())))
            cells_.addText(unescaped(*inline_));
        else if (type_ == "str"sv || type_ == "inlineStr"sv || type_ == "d"sv)
            cells_.addText(unescaped(gathered));
        else if (type_ == "e"sv)
            cells_.addError();
        else if (!trimmed(gathered).empty())
            addValue();
        else if (hasFormula_)
            cells_.addUnworkedFormula();
    }

    /// Of a reference such as AB12.
    static std::optional<std::int64_t> columnOf(std::string_view reference) {
        std::int64_t column = 0;
        for (const char letter : reference.substr(0, 5))
            column = isLetter(letter) ? 26 * column + (letter | 0x20) - 'a' + 1 : column;
        return column > 0 ? std::optional(column - 1) : std::nullopt;
    }

    /// Of a range such as A2:A11.
    void addMerge(std::string_view range) {
        const auto rowOf = [](std::string_view cell) {
            return xmlCount(cell.substr(cell.find_last_not_of("0123456789") + 1)) - 1;
        };
        if (const std::size_t colon = range.find(':'); colon != std::string_view::npos)
            cells_.addMerge(rowOf(range.substr(0, colon)), rowOf(range), columnOf(range.substr(0, colon)).value_or(0));
    }

    void addNumber(double number) {
        cells_.addNumber(number, formats_, style_);
        if (hasFormula_ && mayBeUncalculated_)
            cells_.doubtFormula(number);
    }

    void addValue() {
        if (type_.empty() || type_ == "n"sv)
            addNumber(xmlNumber(gathered));
        else if (type_ == "s"sv)
            cells_.addText(strings_.at(xmlCount(gathered)));
        else if (type_ == "b"sv)
            cells_.addFlag(gathered == "1" || gathered == "true");
        else
            throw Damaged(tr("a cell has the unknown type %1").arg(quoted(fromUtf8(type_))));
    }

    SheetCells& cells_;
    const SharedStrings& strings_;
    const NumberFormats& formats_;
    bool mayBeUncalculated_;
    std::int64_t row_ = -1;
    std::int64_t column_ = -1;
    std::string type_, value_;
    std::optional<std::string> inline_;
    int style_ = 0;
    bool hasFormula_ = false;
    PlainRow plain_;
};

/// Another part of the workbook, which one part refers to.
struct Relation {
    QString id;
    /// Such as "worksheet".
    QString type;
    QString part;
};

std::vector<Relation> relationsOf(const ZipFile& zip, const QString& part, Progress& progress) {
    const QString folder = part.left(part.lastIndexOf('/') + 1);
    std::vector<Relation> relations;
    forEachElement(zip, folder + "_rels/" + part.mid(folder.size()) + ".rels", progress,
                   [&](std::string_view name, const XmlAttributes& attributes) {
                       const QString target = attributes.text("Target").replace('\\', '/');
                       if (name == "Relationship")
                           relations.push_back(
                               {attributes.text("Id"), attributes.text("Type").section('/', -1),
                                QDir::cleanPath(target.startsWith('/') ? target.mid(1) : folder + target)});
                   });
    return relations;
}

/// Empty if there is none. Some programs refer to parts that they had no need to write.
QString partOfType(const ZipFile& zip, const std::vector<Relation>& relations, const QString& type) {
    const auto found = std::ranges::find(relations, type, &Relation::type);
    return found != relations.end() && zip.find(found->part) ? found->part : QString();
}

void readStyles(const ZipFile& zip, const QString& part, NumberFormats& formats, Progress& progress) {
    // Other lists hold such elements too: named styles, and conditional formats.
    std::string list;
    forEachElement(zip, part, progress, [&](std::string_view name, const XmlAttributes& attributes) {
        if (name == "numFmts" || name == "cellXfs" || name == "cellStyleXfs" || name == "dxfs")
            list = name;
        else if (name == "numFmt" && list == "numFmts")
            formats.define(attributes.count("numFmtId", 0), attributes.text("formatCode"));
        else if (name == "xf" && list == "cellXfs")
            formats.addStyle(attributes.count("numFmtId", 0));
    });
}

struct ListedSheet {
    QString name;
    QString part;
    bool hidden = false;
};

std::vector<ListedSheet> listSheets(const ZipFile& zip, const QString& book, const std::vector<Relation>& relations,
                                    NumberFormats& formats, Progress& progress) {
    std::vector<ListedSheet> sheets;
    forEachElement(zip, book, progress, [&](std::string_view name, const XmlAttributes& attributes) {
        if (name == "workbookPr")
            formats.from1904 |= attributes["date1904"] == "1" || attributes["date1904"] == "true";
        if (name != "sheet")
            return;
        const auto relation = std::ranges::find(relations, attributes.text("id"), &Relation::id);
        std::string title(attributes["name"]);
        if (relation != relations.end() && relation->type == "worksheet")
            sheets.push_back({fromUtf8(unescaped(title)), relation->part,
                              attributes.text("state").endsWith("hidden", Qt::CaseInsensitive)});
    });
    return sheets;
}

/// It asks to be calculated when it is opened, and lacks the order of calculation that Excel would have saved.
bool mayBeUncalculated(const ZipFile& zip, const QString& book, const std::vector<Relation>& relations,
                       Progress& progress) {
    bool asks = false;
    forEachElement(zip, book, progress, [&](std::string_view name, const XmlAttributes& attributes) {
        asks |= name == "calcPr" && (attributes["fullCalcOnLoad"] == "1" || attributes["fullCalcOnLoad"] == "true");
    });
    return asks && partOfType(zip, relations, "calcChain").isEmpty();
}

TablePtr readXlsx(const Source& source, const ImportOptions& options, Progress& progress, const ReadHints& hints) {
    const ZipFile zip(source.bytes(), source.fileName());
    double partBytes = 0;
    for (const ZipFile::Member& member : zip.members())
        partBytes += member.name.endsWith(".xml") ? static_cast<double>(member.size) : 0;
    progress.begin(tr("Reading sheets"), static_cast<std::int64_t>(std::min(partBytes, 1e15)));

    const QString book =
        zip.find("_rels/.rels") ? partOfType(zip, relationsOf(zip, {}, progress), "officeDocument") : QString();
    if (book.endsWith(".bin"))
        throw Error(
            tr("%1 is a binary workbook (xlsb), which Coppice does not read. Open it in Excel, and save it as xlsx.")
                .arg(source.fileName()));
    if (book.isEmpty() || book.startsWith("word/") || book.startsWith("ppt/"))
        throw Error(tr("%1 holds no workbook: it is a zip archive or another kind of document. Check its name.")
                        .arg(source.fileName()));
    const std::vector<Relation> relations = relationsOf(zip, book, progress);
    NumberFormats formats;
    if (const QString part = partOfType(zip, relations, "styles"); !part.isEmpty())
        readStyles(zip, part, formats, progress);
    SharedStrings strings;
    if (const QString part = partOfType(zip, relations, "sharedStrings"); !part.isEmpty())
        parseXml(zip, part, strings, progress);

    const bool doubtful = mayBeUncalculated(zip, book, relations, progress);
    SheetPicker picker(source, options, hints);
    for (const ListedSheet& listed : listSheets(zip, book, relations, formats, progress)) {
        if (SheetCells* cells = picker.beginSheet(listed.name, listed.hidden)) {
            XlsxSheet sheet(*cells, strings, formats, doubtful);
            parseXml(zip, listed.part, sheet, progress);
        }
    }
    return picker.table(progress);
}

Likeness likenessToXlsx(std::string_view bytes) {
    if (!ZipFile::startsLikeOne(bytes))
        return Likeness::None;
    return ZipFile::holds(bytes, "_rels/.rels") ? Likeness::Full : Likeness::Wrapping;
}

} // namespace

TableFormat xlsxFormat() {
    return {{"xlsx", "xlsm"}, readXlsx, QT_TR_NOOP("an Excel workbook"), likenessToXlsx};
}

} // namespace coppice
