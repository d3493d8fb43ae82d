#include "core/sources/delimited/footer.h"

#include "core/data/numbers.h"

#include <QRegularExpression>

#include <algorithm>

namespace coppice {
namespace {

constexpr int mostFooterLines = 10;

/// The last records of the body, from the bottom up, as far as each is one line. The first row is never among them.
SampleRecords lastRecords(const Layout& layout) {
    SampleRecords records;
    for (std::string_view body = layout.body; std::ssize(records) < mostFooterLines;) {
        const std::size_t last = body.find_last_not_of(std::string(" \t\r\n") + layout.punctuation.separator);
        const std::size_t start = last == std::string_view::npos ? 0 : body.find_last_of("\r\n", last) + 1;
        if (start == 0)
            break;
        const std::string_view line = body.substr(start, nextLineStart(body, last) - start);
        // An odd quote means that the line ends a longer record.
        if (!layout.punctuation.linesAreRecords && std::ranges::count(line, '"') % 2 != 0)
            break;
        if (const SampleRecords own = sampleRecords(line, layout.punctuation); !own.empty())
            records.push_back(own.front());
        body = body.substr(0, start);
    }
    return records;
}

void cutAt(const SampleRecord& record, Layout& layout) {
    layout.body = {layout.body.data(), record.start};
    std::erase_if(layout.firstRows, [&](const SampleRecord& row) { return row.start >= record.start; });
}

/// The upper half of the first rows, which no footer reaches.
std::span<const SampleRecord> usualRows(const Layout& layout) {
    return std::span(layout.firstRows).first((layout.firstRows.size() + 1) / 2);
}

/// It leaves a cell empty that all the usual rows fill.
bool lacksUsualCell(const SampleRecord& record, const Layout& layout) {
    for (int column = 0; column < layout.names.size(); ++column)
        if (record.at(column).empty() &&
            std::ranges::none_of(usualRows(layout), [&](const SampleRecord& row) { return row.at(column).empty(); }))
            return true;
    return false;
}

int firstFilled(const SampleRecord& record) {
    int column = 0;
    while (record.at(column).empty())
        ++column;
    return column;
}

/// What is left under totals: a remark, a side calculation, or another statistic.
bool isScrap(const SampleRecord& record, const Layout& layout) {
    static const QRegularExpression statistic(
        R"(^(average|avg|mean|median|min(imum)?|max(imum)?|count|st\.?d\.? ?(dev|ev)?):?$)",
        QRegularExpression::CaseInsensitiveOption);
    return (2 * record.filled() <= layout.names.size() + 1 && lacksUsualCell(record, layout)) ||
           statistic.match(fromUtf8(record.at(firstFilled(record)))).hasMatch();
}

/// A total is larger than each of its terms, in some column.
bool outweighs(const SampleRecord& record, const SampleRecords& firstRows) {
    const auto sizeOf = [](const SampleRecord& row, int column) {
        const NumberReadings number = readNumber(row.at(column));
        return std::abs(number.withPoint.value_or(number.withComma.value_or(0)));
    };
    for (int column = 0; column < record.extent(); ++column)
        if (const double size = sizeOf(record, column);
            size > 0 && std::ranges::all_of(firstRows, [&](const SampleRecord& row) {
                return row.start >= record.start || sizeOf(row, column) < size;
            }))
            return true;
    return false;
}

/// The word alone is not enough: a customer may be called Total.
bool isTotals(const SampleRecord& record, const Layout& layout) {
    const SampleRecords& firstRows = layout.firstRows;
    static const QRegularExpression label("^((grand |sub ?)?totals?|sum|summe|gesamt|totale|totaal):?$",
                                          QRegularExpression::CaseInsensitiveOption);
    const int column = firstFilled(record);
    const auto sameLabel = [&](const SampleRecord& row) {
        return row.start < record.start && row.at(column) == record.at(column);
    };
    const auto isNumber = [](const std::string& cell) { return readNumber(cell).any(); };
    return label.match(fromUtf8(record.at(column))).hasMatch() && std::ranges::none_of(firstRows, sameLabel) &&
           std::ranges::any_of(record.cells, isNumber) &&
           (lacksUsualCell(record, layout) || outweighs(record, firstRows));
}

/// A sentence or a rule alone in the first cell, in a table whose rows fill more.
bool isFootnote(const SampleRecord& record, const Layout& layout) {
    const std::string_view text = record.at(0);
    if (layout.punctuation.separator == ' ' && text.starts_with('#'))
        return std::ranges::none_of(usualRows(layout),
                                    [](const SampleRecord& row) { return row.at(0).starts_with('#'); });
    if (layout.names.size() < 2 || record.extent() != 1 || readNumber(text).any() ||
        (text.find(' ') == std::string_view::npos &&
         std::string_view("#`*=-_").find(text.front()) == std::string_view::npos))
        return false;
    return std::ranges::none_of(usualRows(layout), [](const SampleRecord& row) { return row.extent() == 1; });
}

/// It has no separators or follows a blank line, so it is not just a row with a name and nothing else.
bool standsApart(const SampleRecord& record, const Layout& layout) {
    const std::string_view above(layout.body.data(), record.start);
    const std::size_t last = above.find_last_not_of(std::string(" \t\r\n") + layout.punctuation.separator);
    return record.size() == 1 || nextLineStart(above, last) < above.size();
}

bool speaksOfTotals(const SampleRecord& record) {
    static const QRegularExpression word(R"(\b(total|sum|all\b|gesamt))", QRegularExpression::CaseInsensitiveOption);
    return word.match(fromUtf8(record.at(firstFilled(record)))).hasMatch();
}

/// Whether the column's value in a row is the sum of those above, up to a relative `tolerance`.
bool sumsRowsAbove(const Column& column, std::int64_t row, double tolerance) {
    constexpr int fewestTerms = 4;
    const double total = column.type == ColumnType::Number ? column.numbers[row] : 0;
    double sum = 0;
    int terms = 0;
    for (std::int64_t above = 0;
         above < row && std::abs(total) > 0 && std::abs(sum) <= 2 * std::abs(total) && (sum >= 0 || total < 0);
         ++above) {
        const double value = column.numbers[above];
        sum += std::isnan(value) ? 0 : value;
        terms += std::abs(value) > 0 ? 1 : 0;
    }
    return terms >= fewestTerms && std::abs(sum - total) <= tolerance * std::abs(total);
}

QStringList summedColumns(const Table& table, std::int64_t row, double tolerance) {
    QStringList summed;
    for (const ColumnPtr& column : table.columns)
        if (sumsRowsAbove(*column, row, tolerance))
            summed << quoted(column->name);
    return summed;
}

void noteScraps(std::int64_t lines, ReadingNotes& notes) {
    if (lines > 0)
        notes.addSkipped(plural("Skipped %n rows under the totals.", "Skipped %n row under the totals.", lines));
}

} // namespace

void removeFooter(const SourceText& source, Layout& layout, bool everyRow) {
    int scraps = 0;
    SampleRecords last = lastRecords(layout);
    if (everyRow) {
        last.erase(std::ranges::find_if_not(last, [&](const SampleRecord& each) { return isFootnote(each, layout); }),
                   last.end());
        while (!last.empty() && !standsApart(last.back(), layout))
            last.pop_back();
    }
    for (const SampleRecord& record : last) {
        const bool totals = isTotals(record, layout);
        if (!totals && (scraps > 0 || !isFootnote(record, layout))) {
            if (!isScrap(record, layout))
                return;
            ++scraps;
            continue;
        }
        const QString note =
            totals ? tr("Line %1 was skipped as a row of totals (%2).") : tr("Line %1 was skipped as a footnote (%2).");
        layout.notes.addSkipped(
            note.arg(QString::number(source.lineAt(record.start)), quoted(cleanText(record.at(firstFilled(record))))));
        noteScraps(std::exchange(scraps, 0), layout.notes);
        cutAt(record, layout);
    }
}

bool removeSummingRow(const SourceText& source, const Table& table, Layout& layout) {
    // A spreadsheet sums its values before it rounds them.
    constexpr double rounding = 1e-4;
    const SampleRecords last = table.options.keepAllRows ? SampleRecords() : lastRecords(layout);
    bool onlyScrapsBelow = true;
    for (int below = 0; below < std::min(std::ssize(last), table.rowCount()); ++below) {
        const SampleRecord& record = last[below];
        const bool unlike = lacksUsualCell(record, layout) && (onlyScrapsBelow || record.at(0).empty());
        const QStringList summed = unlike || speaksOfTotals(record)
                                       ? summedColumns(table, table.rowCount() - 1 - below, rounding)
                                       : QStringList();
        if (summed.isEmpty()) {
            onlyScrapsBelow &= isScrap(record, layout);
            continue;
        }
        layout.notes.addSkipped(tr("Line %1 was skipped as a row of totals: it holds the sum of %2.")
                                    .arg(QString::number(source.lineAt(record.start)), listText(summed)));
        if (onlyScrapsBelow) {
            noteScraps(below, layout.notes);
            cutAt(record, layout);
        } else {
            layout.skippedTotals = record.cells;
            std::erase_if(layout.firstRows, [&](const SampleRecord& row) { return row.start == record.start; });
        }
        return true;
    }
    return false;
}

} // namespace coppice
