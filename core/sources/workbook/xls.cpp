#include "core/sources/workbook/workbooks.h"

#include "core/sources/workbook/compound_file.h"
#include "core/sources/workbook/sheet_picker.h"
#include "core/sources/workbook/xls_records.h"

#include <bit>

namespace coppice {
namespace {

/// The types of record that matter here.
enum XlsRecord : std::uint16_t {
    FormulaRecord = 0x06,
    EndRecord = 0x0A,
    EpochRecord = 0x22,
    PasswordRecord = 0x2F,
    CodePageRecord = 0x42,
    SheetRecord = 0x85,
    ShortNumbersRecord = 0xBD,
    RichLabelRecord = 0xD6,
    StyleRecord = 0xE0,
    MergesRecord = 0xE5,
    StringsRecord = 0xFC,
    SharedLabelRecord = 0xFD,
    NumberRecord = 0x203,
    LabelRecord = 0x204,
    FlagOrErrorRecord = 0x205,
    FormulaTextRecord = 0x207,
    ShortNumberRecord = 0x27E,
    FormatRecord = 0x41E,
    BeginRecord = 0x809,
};

/// Thirty bits of an integer or of a double, which may count hundredths.
double shortNumber(std::uint32_t bits) {
    const double value = (bits & 2U) != 0 ? static_cast<std::int32_t>(bits) >> 2
                                          : std::bit_cast<double>(std::uint64_t{bits & ~3U} << 32);
    return (bits & 1U) != 0 ? value / 100 : value;
}

/// libgsf opens the container, and the records are read here, because FreeXL 1.0 leaves every formula and every TRUE or
/// FALSE empty.
class XlsBook {
public:
    XlsBook(std::string_view stream, Progress& progress) : records_(stream), progress_(progress) {
        progress.begin(tr("Reading sheets"), std::ssize(stream));
        if (records_.next() != BeginRecord)
            throw Damaged(tr("it does not start as a workbook does"));
        constexpr int excel97 = 0x600, worksheet = 0x10;
        unicode_ = records_.take<quint16>() == excel97;
        if (!unicode_)
            records_.useCodePage(1252);
        if (records_.take<quint16>() == worksheet) // some programs write a sheet without a workbook around it
            sheets_.push_back({QStringLiteral("Sheet1"), 0, false});
        for (int type = records_.next(); type != EndRecord; type = records_.next())
            readSetting(type);
    }

    void showSheets(SheetPicker& picker) {
        std::size_t readUpTo = 0;
        std::ranges::stable_sort(sheets_, {}, &Listed::place);
        for (const Listed& sheet : sheets_) {
            if (sheet.place < readUpTo)
                throw Damaged(tr("its sheets overlap"));
            if (SheetCells* cells = picker.beginSheet(sheet.name, sheet.hidden)) {
                readSheet(sheet.place, *cells);
                readUpTo = records_.place();
                addCells(*cells);
            }
        }
    }

private:
    struct Listed {
        QString name;
        std::size_t place = 0;
        bool hidden = false;
    };
    struct Stored {
        enum class Kind : std::uint8_t { Number, DoubtfulNumber, Text, Flag, Error };
        std::uint16_t row = 0, column = 0, style = 0;
        Kind kind = Kind::Number;
        /// Of text, its position in `texts_`.
        double value = 0;
    };

    void readSetting(int type) {
        progress_.advance(4 + records_.left());
        if (type == PasswordRecord)
            throw Locked();
        if (type == EpochRecord) {
            formats_.from1904 = records_.take<quint16>() != 0;
        } else if (type == CodePageRecord && !unicode_) {
            records_.useCodePage(records_.take<quint16>());
        } else if (type == FormatRecord) {
            const int format = records_.take<quint16>();
            formats_.define(format, records_.takeText(unicode_ ? records_.take<quint16>() : records_.take<quint8>()));
        } else if (type == StyleRecord) {
            records_.skip(2);
            formats_.addStyle(records_.take<quint16>());
        } else if (type == SheetRecord) {
            const std::size_t place = records_.take<quint32>();
            const bool hidden = (records_.take<quint8>() & 3) != 0;
            if (const bool hasCells = records_.take<quint8>() == 0; hasCells)
                sheets_.push_back({records_.takeText(records_.take<quint8>()), place, hidden});
        } else if (type == StringsRecord) {
            records_.skip(4);
            // Some programs count more strings than they write.
            for (auto count = records_.take<quint32>(); count > 0 && records_.hasMore(); --count)
                takeText();
            sharedTexts_ = texts_.size();
        }
    }

    int takeText() {
        progress_.check();
        texts_.append(records_.takeText(records_.take<quint16>()).toStdString());
        return texts_.size() - 1;
    }

    void readSheet(std::size_t place, SheetCells& cells) {
        records_.seek(place);
        if (records_.next() != BeginRecord)
            throw Damaged(tr("a sheet is not where it should be"));
        stored_.clear();
        // A chart on the sheet has its own beginning and end, and its own numbers.
        for (int depth = 1; depth > 0;) {
            const int type = records_.next();
            progress_.advance(4 + records_.left());
            depth += type == BeginRecord ? 1 : type == EndRecord ? -1 : 0;
            if (depth == 1 && type == MergesRecord)
                readMerges(cells);
            else if (depth == 1)
                readCells(type);
        }
    }

    void readMerges(SheetCells& cells) {
        for (records_.skip(2); records_.left() >= 8; records_.skip(2)) {
            const int firstRow = records_.take<quint16>();
            const int lastRow = records_.take<quint16>();
            cells.addMerge(firstRow, lastRow, records_.take<quint16>());
        }
    }

    Stored& beginCell() {
        return stored_.emplace_back(
            Stored{records_.take<quint16>(), records_.take<quint16>(), records_.take<quint16>()});
    }

    void setCell(Stored::Kind kind, double value) {
        stored_.back().kind = kind;
        stored_.back().value = value;
    }

    void readCells(int type) {
        switch (type) {
        case NumberRecord:
            beginCell();
            setCell(Stored::Kind::Number, records_.take<double>());
            break;
        case ShortNumberRecord:
        case ShortNumbersRecord:
            readShortNumbers();
            break;
        case SharedLabelRecord:
            beginCell();
            setCell(Stored::Kind::Text, records_.take<quint32>());
            if (stored_.back().value >= sharedTexts_)
                throw Damaged(tr("a cell refers to text that is absent"));
            break;
        case LabelRecord:
        case RichLabelRecord:
            beginCell();
            setCell(Stored::Kind::Text, takeText());
            break;
        case FlagOrErrorRecord: {
            beginCell();
            const int value = records_.take<quint8>();
            setCell(records_.take<quint8>() != 0 ? Stored::Kind::Error : Stored::Kind::Flag, value);
            break;
        }
        case FormulaRecord:
            readFormula();
            break;
        case FormulaTextRecord:
            if (!stored_.empty() && stored_.back().value < 0 && stored_.back().kind == Stored::Kind::Text)
                stored_.back().value = takeText();
            break;
        default: // formatting
            break;
        }
    }

    void readShortNumbers() {
        Stored cell{records_.take<quint16>(), records_.take<quint16>()};
        for (; records_.left() >= 6; ++cell.column) {
            cell.style = records_.take<quint16>();
            cell.value = shortNumber(records_.take<quint32>());
            stored_.push_back(cell);
        }
    }

    /// A result that is no number is marked within the bits of one. Text follows in a record of its own.
    void readFormula() {
        beginCell();
        const auto bits = records_.take<quint64>();
        constexpr int flag = 1, error = 2, calculateAlwaysAndOnOpening = 3;
        const bool doubtful = (records_.take<quint16>() & calculateAlwaysAndOnOpening) == calculateAlwaysAndOnOpening;
        if (bits >> 48 != 0xFFFF)
            setCell(doubtful ? Stored::Kind::DoubtfulNumber : Stored::Kind::Number, std::bit_cast<double>(bits));
        else if ((bits & 0xFF) == flag)
            setCell(Stored::Kind::Flag, static_cast<double>((bits >> 16) & 0xFF));
        else
            setCell((bits & 0xFF) == error ? Stored::Kind::Error : Stored::Kind::Text, -1);
    }

    /// The records may come in any order, and of two for one cell the later counts.
    void addCells(SheetCells& cells) {
        const auto placeOf = [](const Stored& cell) { return std::pair(cell.row, cell.column); };
        if (!std::ranges::is_sorted(stored_, {}, placeOf))
            std::ranges::stable_sort(stored_, {}, placeOf);
        for (std::size_t index = 0; index < stored_.size(); ++index) {
            const Stored& cell = stored_[index];
            if (index + 1 < stored_.size() && placeOf(stored_[index + 1]) == placeOf(cell))
                continue;
            progress_.check();
            cells.moveTo(cell.row, cell.column);
            switch (cell.kind) {
            case Stored::Kind::Number:
            case Stored::Kind::DoubtfulNumber:
                cells.addNumber(cell.value, formats_, cell.style);
                if (cell.kind == Stored::Kind::DoubtfulNumber)
                    cells.doubtFormula(cell.value);
                break;
            case Stored::Kind::Text:
                cells.addText(cell.value < 0 ? std::string_view() : texts_[static_cast<int>(cell.value)]);
                break;
            case Stored::Kind::Flag:
                cells.addFlag(cell.value != 0);
                break;
            case Stored::Kind::Error:
                cells.addError();
                break;
            }
        }
    }

    XlsRecords records_;
    Progress& progress_;
    bool unicode_ = true;
    NumberFormats formats_;
    std::vector<Listed> sheets_;
    /// Those that the sheets share, and then their own.
    TextList texts_;
    int sharedTexts_ = 0;
    std::vector<Stored> stored_;
};

/// The version in the first record of a workbook that has no container; nothing for any other file.
std::optional<int> bareVersion(std::string_view bytes) {
    // Its type is 0x0?09 and its size is small, which no text could start with.
    const bool begins = bytes.size() > 8 && (valueAt<quint16>(bytes, 0) & ~0x0E00) == 9 &&
                        valueAt<quint16>(bytes, 2) >= 4 && valueAt<quint16>(bytes, 2) <= 16 && bytes[4] == 0;
    return begins ? std::optional<int>(bytes[1]) : std::nullopt;
}

std::string workbookStream(const Source& source) {
    if (const std::optional<int> version = bareVersion(source.bytes())) {
        if (*version != BeginRecord >> 8)
            throw Error(tr("%1 is in the format of Excel 4 or older, which Coppice does not read. Save it as xlsx.")
                            .arg(source.fileName()));
        return std::string(source.bytes());
    }
    for (const char* name : {"Workbook", "Book"})
        if (std::optional<std::string> stream = compoundStream(source.bytes(), name))
            return std::move(*stream);
    if (compoundStream(source.bytes(), "EncryptedPackage"))
        throw Locked();
    throw Error(
        tr("%1 holds no workbook: it is damaged, or another kind of Office document. Choose a file that holds a table.")
            .arg(source.fileName()));
}

TablePtr readXls(const Source& source, const ImportOptions& options, Progress& progress, const ReadHints& hints) {
    SheetPicker picker(source, options, hints);
    const std::string stream = workbookStream(source);
    XlsBook(stream, progress).showSheets(picker);
    return picker.table(progress);
}

} // namespace

TableFormat xlsFormat() {
    return {{"xls"}, readXls, QT_TR_NOOP("an Excel 97 workbook"), [](std::string_view bytes) {
                return isCompoundFile(bytes) || bareVersion(bytes) ? Likeness::Full : Likeness::None;
            }};
}

} // namespace coppice
