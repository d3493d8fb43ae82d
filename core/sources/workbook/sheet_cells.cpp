#include "core/sources/workbook/sheet_cells.h"

#include "core/data/column_letters.h"
#include "core/data/dates.h"
#include "core/data/limits.h"
#include "core/sources/damage.h"
#include "core/sources/delimited/layout.h"
#include "core/sources/delimited/reader.h"

#include <charconv>

namespace coppice {
namespace {

/// Many more than a spreadsheet program allows.
constexpr std::int64_t mostRowsRead = 20'000'000;
/// The columns' names are looked for in so many rows.
constexpr std::size_t headingRows = 30;

/// Seconds since 1970. Excel takes 1900 for a leap year, so the days before its 29 February are one out.
double secondsOfDays(double days, bool from1904) {
    const double dayOf1970 = from1904 ? 24'107 : days > 0 && days < 60 ? 25'568 : 25'569;
    const double whole = std::floor(days);
    return (whole - dayOf1970) * secondsPerDay + std::round((days - whole) * secondsPerDay * 1000) / 1000;
}

} // namespace

SheetCells::SheetCells(const Source& source, QString name, ImportOptions options)
    : source_(source), name_(std::move(name)), options_(std::move(options)) {}

void SheetCells::moveTo(std::int64_t row, std::int64_t column) {
    row_ = row;
    column_ = column;
}

void SheetCells::append(std::string_view cell) {
    if (row_ >= mostRowsRead || column_ >= limits::columns)
        throw Error(tr("The sheet %1 of %2 has more than %3 or %4, which is the limit. Delete the cells beyond that.")
                        .arg(quoted(name_), source_.fileName(), rowsText(mostRowsRead), columnsText(limits::columns)));
    if (rows_.empty() || row_ > rows_.back().number)
        rows_.push_back({row_, text_.size()});
    FilledRow& row = rows_.back();
    if (row_ < 0 || row_ < row.number || column_ < row.width)
        throw Damaged(tr("the cells of the sheet %1 are out of order").arg(quoted(name_)));
    text_.append(column_ - std::max(row.width - 1, 0), '\t').append(cell);
    row.width = static_cast<int>(column_) + 1;
    left_ = std::min(left_, row.width - 1);
    right_ = std::max(right_, row.width);
    ++row.cells;
    ++cells_;
    if (watch_.isDue(text_.size()))
        requireRoom(filledRows(), 1, text_.size());
}

void SheetCells::addText(std::string_view text) {
    text = trimmed(text);
    if (text.empty())
        return;
    if (rows_.size() <= headingRows && text.size() < 1000)
        headings_.insert(cleanText(text).simplified().toCaseFolded());
    if (std::ranges::none_of(text, [](char byte) { return byte == '"' || static_cast<unsigned char>(byte) < ' '; }))
        append(text);
    else
        append(('"' + QByteArrayView(text).toByteArray().replace('"', "\"\"").replace('\0', ' ') + '"').toStdString());
}

void SheetCells::addNumber(double number) {
    if (!std::isfinite(number)) {
        addError();
        return;
    }
    // As exactText() writes it, but without the cost of a QString.
    std::array<char, 48> digits{};
    const double size = std::abs(number);
    const auto format =
        size == 0 || (size >= 1e-7 && size < 1e16) ? std::chars_format::fixed : std::chars_format::scientific;
    char* const end = std::to_chars(digits.data(), digits.data() + digits.size(), size == 0 ? 0.0 : number, format).ptr;
    const char mark = options_.dialect.decimal.value_or('.');
    std::replace(digits.data(), end, '.', mark);
    const std::string_view text(digits.data(), end);
    append(text);
    percentLeads_.resize(right_);
    --percentLeads_[column_];
    marks_.resize(right_);
    if (!marks_[column_].certain)
        readPlainNumber(text, mark, number, marks_[column_]);
}

void SheetCells::addFraction(double number) {
    addNumber(number);
    if (std::isfinite(number))
        percentLeads_[column_] += 2;
}

void SheetCells::addNumber(double number, const NumberFormats& formats, std::size_t style) {
    const Shown shown = formats.ofStyle(style);
    if (shown == Shown::Percentage) {
        addFraction(number);
        return;
    }
    const double seconds = shown == Shown::Number ? missingNumber : secondsOfDays(number, formats.from1904);
    if (!isDateValue(seconds) || (shown == Shown::Time && number < 0))
        addNumber(number);
    else if (shown == Shown::Time ? number <= 1 : number >= 0 && number < 1 && !formats.from1904)
        append(timeText(std::round(number * secondsPerDay * 1000) / 1000).toStdString());
    else
        append(dateText(seconds).toStdString());
}

void SheetCells::repeatRow(std::int64_t times) {
    if (times <= 0 || rows_.empty() || rows_.back().number != row_)
        return;
    FilledRow row = rows_.back();
    const QByteArray text = text_.sliced(row.begin);
    requireRoom(filledRows() + times, right_ - left_, text_.size() + times * text.size());
    cells_ += times * row.cells;
    for (; times > 0; --times) {
        ++row.number;
        row.begin = text_.size();
        rows_.push_back(row);
        text_ += text;
    }
}

void SheetCells::requireRoom(std::int64_t rows, std::int64_t width, std::int64_t textBytes) const {
    const std::int64_t bytes =
        textBytes + rows * (std::int64_t{sizeof(FilledRow)} + width * std::int64_t{1 + sizeof(double)});
    if (!isModestTable(std::ssize(source_.bytes()), bytes))
        throw Error(tr("The sheet %1 of %2 reaches to column %3 and would take more than %4, which is past the limit "
                       "for so small a file. Delete the cells outside the table, or save it as CSV.")
                        .arg(quoted(name_), source_.fileName(), columnLetters(right_ - 1), bytesText(bytes)));
    if (bytes > GrowthWatch::step)
        requireMemory(source_.fileName(), bytes);
}

/// As a spreadsheet program saves it: every row is as wide as the widest, and on the line of its number.
QByteArray SheetCells::takeText() {
    requireRoom(filledRows(), right_ - left_, text_.size() + rows_.back().number);
    const QByteArray cells = std::move(text_);
    QByteArray text;
    text.reserve(cells.size() + rows_.back().number + 1 + filledRows() * (right_ - left_) - cells_ + filledRows());
    std::int64_t line = 0;
    for (std::size_t index = 0; index < rows_.size(); ++index) {
        FilledRow& row = rows_[index];
        const qsizetype end = index + 1 < rows_.size() ? rows_[index + 1].begin : cells.size();
        text.append(row.number - std::exchange(line, row.number), '\n');
        const QByteArrayView own = QByteArrayView(cells).first(end).sliced(row.begin + left_);
        row.begin = text.size();
        row.end = text.append(own).append(right_ - row.width, '\t').size();
    }
    return std::move(text.append('\n'));
}

std::vector<std::string_view> SheetCells::cellsOf(const QByteArray& text, const FilledRow& row) {
    return tabbedCells({text.constData() + row.begin, text.constData() + row.end});
}

QByteArray SheetCells::withGapsMended(const QByteArray& text, const ImportOptions& options, Progress& progress) {
    if (gaps_.isEmpty())
        return text;
    const Source whole = Source::fromBytes(source_.path(), text);
    const SourceText decoded(whole, options.dialect.encoding, progress);
    const std::string_view all = decoded.text();
    const qsizetype firstRow = text.size() - (all.data() + all.size() - findLayout(decoded, options, {}).body.data());
    QByteArray mended;
    qsizetype copied = 0;
    GrowthWatch watch;
    for (const FilledRow& row : rows_) {
        progress.check();
        std::vector<std::string_view> cells = cellsOf(text, row);
        gaps_.mend(row.number, left_, cells, row.begin < firstRow);
        mended.append(row.begin - std::exchange(copied, row.end), '\n');
        for (const std::string_view cell : cells)
            mended.append(cell).append('\t');
        mended.chop(1);
        if (watch.isDue(mended.size()))
            requireRoom(filledRows(), right_ - left_, mended.size());
    }
    for (const auto& [column, rows] : gaps_.uncalculated())
        unworked_[column] += std::ssize(rows);
    return mended.append('\n');
}

QString SheetCells::noteOnUnworked(const QByteArray& text, const Table& table) const {
    const QStringList known = table.names();
    QMap<std::int64_t, QString> names;
    for (const FilledRow& row : std::span(rows_).first(std::min(rows_.size(), headingRows))) {
        const std::vector<std::string_view> cells = cellsOf(text, row);
        for (const auto& [column, count] : unworked_)
            if (column >= left_ && column < right_ && !names.contains(column))
                if (const QString name = cleanText(cells[column - left_]).remove('"').simplified();
                    known.contains(name))
                    names.insert(column, quoted(name));
    }
    QStringList columns;
    std::int64_t total = 0;
    for (const auto& [column, count] : unworked_) {
        columns << names.value(column, tr("column %1").arg(columnLetters(column)));
        total += count;
    }
    return plural("Read %n formulas that were never calculated as missing, in %1. To work them out, open the workbook "
                  "in a spreadsheet program, recalculate it and save it.",
                  "Read %n formula that was never calculated as missing, in %1. To work it out, open the workbook in a "
                  "spreadsheet program, recalculate it and save it.",
                  total)
        .arg(listText(columns));
}

Table SheetCells::takeTable(Progress& progress, const ReadHints& hints) {
    if (rows_.empty())
        throw Error(
            tr("The sheet %1 of %2 is empty. Choose another sheet or file.").arg(quoted(name_), source_.fileName()));
    ImportOptions options = options_;
    options.dialect.encoding = QStringLiteral("UTF-8");
    options.dialect.separator = '\t';
    options.dialect.quote = QuoteStyle::Double;
    // A stored 1.125 is not open to guessing. Otherwise the mark is left to any numbers that were typed as text.
    if (std::ranges::any_of(marks_, [](const MarkEvidence& mark) { return mark.seen && !mark.certain; }))
        options.dialect.decimal = options.dialect.decimal.value_or('.');
    ReadHints told = hints;
    for (int column = left_; column < std::ssize(percentLeads_); ++column)
        told.fractions.push_back(percentLeads_[column] > 0);
    const QByteArray text = takeText();
    Table table = *delimitedFormat().read(Source::fromBytes(source_.path(), withGapsMended(text, options, progress)),
                                          options, progress, told);
    table.dialect.encoding.clear();
    table.dialect.separator.reset();
    table.dialect.quote.reset();
    if (errors_ > 0)
        table.notes << plural("Read %n cells with an error, such as #N/A or #DIV/0!, as missing.",
                              "Read %n cell with an error, such as #N/A or #DIV/0!, as missing.", errors_);
    if (!unworked_.empty())
        table.notes << noteOnUnworked(text, table);
    if (gaps_.filledCells() > 0)
        table.notes << plural("Gave %n cells the value of the cell above that they are merged with.",
                              "Gave %n cell the value of the cell above that it is merged with.", gaps_.filledCells());
    return table;
}

} // namespace coppice
