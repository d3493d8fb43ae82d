#include "core/sources/arff/arff.h"

#include "core/data/cells.h"
#include "core/data/column_names.h"
#include "core/data/dates.h"
#include "core/data/limits.h"
#include "core/sources/arff/arff_line.h"
#include "core/sources/arff/java_dates.h"
#include "core/sources/declared_columns.h"
#include "core/sources/delimited/column_notes.h"
#include "core/sources/delimited/source_text.h"

#include <QDateTime>

#include <charconv>

namespace coppice {
namespace {

/// Proposes to move dates in the future back by a century, and does so if `like` would have.
Correction pastBirthYears(ColumnPtr& column, const Table* like) {
    auto moved = std::make_shared<Column>(*column);
    for (double& seconds : moved->numbers)
        if (isInTheFuture(seconds))
            seconds = static_cast<double>(QDateTime::fromMSecsSinceEpoch(std::llround(1000 * seconds), Qt::UTC)
                                              .addYears(-100)
                                              .toMSecsSinceEpoch()) /
                      1000;
    Correction proposal{.kind = birthYearsKind,
                        .column = column->name,
                        .text = tr("In %1, a two-digit year never lies in the future.").arg(quoted(column->name)),
                        .isOn = like && like->isCorrected,
                        .otherColumn = moved};
    for (const Correction& earlier : like ? like->corrections : Corrections())
        proposal.isOn = earlier.key() == proposal.key() ? earlier.isOn : proposal.isOn;
    if (proposal.isOn)
        std::swap(column, proposal.otherColumn);
    return proposal;
}

class ArffReader {
public:
    ArffReader(const Source& source, const ImportOptions& options, Progress& progress)
        : source_(source), text_(source, options.dialect.encoding, progress), options_(options), progress_(progress) {}

    TablePtr read(const ReadHints& hints) {
        const std::string_view text = text_.text();
        progress_.begin(tr("Reading rows"), std::ssize(text));
        firstYear_ =
            options_.dialect.firstYear || !hints.like ? options_.dialect.firstYear : hints.like->dialect.firstYear;
        bool inData = false;
        for (std::size_t at = 0, end = 0; at < text.size() && (!hints.startOnly || rows_ < 1000); at = end) {
            end = nextLineStart(text, at);
            place_ = text.data() + at;
            line_ = ArffLine(text.substr(at, end - at));
            progress_.advance(static_cast<std::int64_t>(end - at));
            if (line_.atEnd())
                continue;
            if (inData)
                readRow();
            else
                inData = readDeclaration();
        }
        auto table = std::make_shared<Table>(tableOfDeclared(source_, std::move(columns_), options_, progress_, hints));
        table->dialect.encoding = text_.encoding();
        noteCenturies(*table, hints.like);
        if (weighted_)
            table->notes << tr("The weights in braces after the rows were left out. To use them, make them a column.");
        return table;
    }

private:
    /// What a declaration says besides the name and the type.
    struct Attribute {
        /// Its values are the declared ones.
        bool isNominal = false;
        JavaDatePattern datePattern;
        /// Of its dates with a two-digit year.
        std::optional<double> latestShortDate;
    };

    Error problem(const QString& text) const { return text_.errorAt(place_, text, Error::Kind::Data); }

    std::string_view takeWord() {
        const std::optional<std::string_view> word = line_.takeWord();
        if (!word)
            throw problem(tr("a value is absent, or a quotation mark or brace is not matched. Mend the line."));
        return *word;
    }

    /// True for the last, after which the rows come.
    bool readDeclaration() {
        const std::string keyword(takeWord());
        if (equalsWord(keyword, "@attribute"))
            readAttribute();
        else if (!equalsWord(keyword, "@relation") && !equalsWord(keyword, "@data"))
            throw problem(
                tr("%1 stands where @attribute or @data belongs. Mend the line.").arg(quoted(fromUtf8(keyword))));
        return equalsWord(keyword, "@data");
    }

    void readAttribute() {
        if (std::ssize(columns_) == limits::columns)
            requireRoomForCells(source_, 0, limits::columns + 1);
        DeclaredColumn& column = columns_.emplace_back();
        Attribute& attribute = attributes_.emplace_back();
        column.name = cleanText(takeWord()).simplified();
        attribute.isNominal = line_.take('{');
        while (attribute.isNominal && !line_.take('}'))
            column.texts.add(takeWord());
        static const QHash<QString, ColumnType> types = {{"numeric", ColumnType::Number},
                                                         {"real", ColumnType::Number},
                                                         {"integer", ColumnType::Number},
                                                         {"string", ColumnType::Category},
                                                         {"date", ColumnType::Date}};
        const QString type = attribute.isNominal ? "string" : fromUtf8(takeWord()).toLower().section('[', 0, 0);
        if (!types.contains(type))
            throw problem(tr("the type %1 is none of numeric, string, date or a list in braces. Remove that attribute.")
                              .arg(quoted(type)));
        column.type = types[type];
        if (column.type == ColumnType::Date && !line_.atEnd())
            attribute.datePattern = JavaDatePattern(fromUtf8(takeWord()));
    }

    void readRow() {
        if (watch_.isDue(++rows_ * std::ssize(columns_) * 8))
            requireRoomForCells(source_, rows_, std::ssize(columns_));
        if (line_.take('{'))
            readSparseCells();
        else
            for (std::size_t column = 0; column < columns_.size(); ++column)
                readCell(column);
        line_.take(',');
        if (line_.take('{'))
            weighted_ = true;
        else if (!line_.atEnd())
            throw problem(tr("this row has more cells than the %1 that are declared. Put quotation marks around any "
                             "cell that holds a comma or a space.")
                              .arg(columnsText(columns_.size())));
    }

    /// Each follows its column's number. Those that are left out are zero, or their column's first value.
    void readSparseCells() {
        std::size_t next = 0;
        const auto fillUpTo = [&](std::size_t end) {
            for (; next < end; ++next) {
                DeclaredColumn& column = columns_[next];
                if (column.type != ColumnType::Category)
                    column.numbers.push_back(0);
                else
                    column.codes.push_back(
                        attributes_[next].isNominal && column.texts.texts().size() > 0 ? 0 : missingCode);
            }
        };
        while (!line_.take('}')) {
            const std::string_view word = takeWord();
            std::size_t column = columns_.size();
            if (std::from_chars(word.begin(), word.end(), column).ptr != word.end() || column < next ||
                column >= columns_.size())
                throw problem(tr("%1 is not the number of a later column. Mend the line.").arg(quoted(fromUtf8(word))));
            fillUpTo(column);
            readCell(next++);
        }
        fillUpTo(columns_.size());
    }

    void readCell(std::size_t index) {
        DeclaredColumn& column = columns_[index];
        const std::string_view word = takeWord();
        const bool missing = word.empty() || (word == "?" && !line_.wasQuoted());
        const int declared = column.texts.texts().size();
        std::optional<double> value = missingNumber;
        if (column.type == ColumnType::Category) {
            column.addText(missing ? std::string_view() : word);
            if (!attributes_[index].isNominal || column.texts.texts().size() == declared)
                return;
            value.reset();
        } else if (!missing) {
            value = column.type == ColumnType::Date ? dateOf(word, index) : numberOf(word);
        }
        if (!value)
            throw problem(tr("%1 is not a value that the declaration of %2 allows. Mend the cell or the declaration.")
                              .arg(quoted(fromUtf8(word)), quoted(column.name)));
        column.numbers.push_back(*value);
    }

    static std::optional<double> numberOf(std::string_view word) {
        double value = 0;
        const auto result = std::from_chars(word.begin() + (word.starts_with('+') ? 1 : 0), word.end(), value);
        if (result.ec != std::errc() || result.ptr != word.end())
            return std::nullopt;
        return std::isfinite(value) ? value : missingNumber;
    }

    std::optional<double> dateOf(std::string_view word, std::size_t index) {
        Attribute& attribute = attributes_[index];
        const DateReadings date = attribute.datePattern.read(word, firstYear_.value_or(usualFirstYear));
        columns_[index].hadZones |= date.hasZone;
        if (date.twoDigitYear && !firstYear_)
            attribute.latestShortDate = std::max(attribute.latestShortDate, date.dayFirst);
        return date.dayFirst;
    }

    void noteCenturies(Table& table, const Table* like) const {
        ReadingNotes notes;
        for (std::size_t index = 0; index < attributes_.size(); ++index) {
            const std::optional<double> latest = attributes_[index].latestShortDate;
            ColumnPtr& column = table.columns[index];
            if (latest && isInTheFuture(*latest) && column->type == ColumnType::Date &&
                isNamedLikeABirthDate(column->name))
                table.corrections.push_back(pastBirthYears(column, like));
            else if (latest)
                noteCentury(column->name, isInTheFuture(*latest) ? dateText(*latest) : "", notes);
        }
        table.notes << notes.texts;
        std::ranges::copy(notes.remedies, std::back_inserter(table.remedies));
    }

    const Source& source_;
    SourceText text_;
    const ImportOptions& options_;
    Progress& progress_;
    std::vector<DeclaredColumn> columns_;
    std::vector<Attribute> attributes_;
    ArffLine line_{std::string_view()};
    const char* place_ = nullptr;
    std::int64_t rows_ = 0;
    std::optional<int> firstYear_;
    GrowthWatch watch_;
    bool weighted_ = false;
};

/// Its first line that is no comment names the relation.
Likeness likenessToArff(std::string_view bytes) {
    constexpr std::size_t longestPreamble = 1 << 20;
    bytes = bytes.substr(bytes.starts_with("\ufeff") ? 3 : 0, longestPreamble);
    for (bytes = trimmed(bytes); bytes.starts_with('%');)
        bytes = trimmed(bytes.substr(nextLineStart(bytes, 0)));
    const std::string_view keyword = "@relation";
    return bytes.size() > keyword.size() && equalsWord(bytes.substr(0, keyword.size()), keyword) &&
                   isBlank(bytes[keyword.size()])
               ? Likeness::Text
               : Likeness::None;
}

TablePtr readArff(const Source& source, const ImportOptions& options, Progress& progress, const ReadHints& hints) {
    if (hints.seeText)
        hints.seeText(source.bytes());
    return ArffReader(source, options, progress).read(hints);
}

} // namespace

TableFormat arffFormat() {
    return {{"arff"}, readArff, QT_TR_NOOP("an ARFF file"), likenessToArff};
}

} // namespace coppice
