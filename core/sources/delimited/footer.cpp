#include "core/sources/delimited/footer.h"

#include "core/data/numbers.h"

#include <QRegularExpression>

#include <algorithm>

namespace coppice {
namespace {

/// The last line that holds more than blanks and separators.
std::string_view lastLine(std::string_view body, char separator) {
    const std::size_t last = body.find_last_not_of(std::string(" \t\r\n") + separator);
    if (last == std::string_view::npos)
        return {};
    const std::size_t start = body.find_last_of("\r\n", last) + 1;
    return body.substr(start, nextLineStart(body, last) - start);
}

int firstFilled(const SampleRecord& record) {
    int column = 0;
    while (record.at(column).empty())
        ++column;
    return column;
}

bool isTotals(const SampleRecord& record, const SampleRecords& firstRows) {
    static const QRegularExpression label("^((grand |sub ?)?totals?|sum|summe|gesamt|totale|totaal):?$",
                                          QRegularExpression::CaseInsensitiveOption);
    const int column = firstFilled(record);
    const auto sameLabel = [&](const SampleRecord& row) {
        return row.start < record.start && row.at(column) == record.at(column);
    };
    const auto isNumber = [](const std::string& cell) { return readNumber(cell).any(); };
    return label.match(fromUtf8(record.at(column))).hasMatch() && std::ranges::none_of(firstRows, sameLabel) &&
           std::ranges::any_of(record.cells, isNumber);
}

/// A sentence or a rule alone in the first cell, in a table whose rows fill more.
bool isFootnote(const SampleRecord& record, const Layout& layout) {
    const std::string_view text = record.at(0);
    if (layout.names.size() < 2 || record.extent() != 1 || readNumber(text).any() ||
        (text.find(' ') == std::string_view::npos &&
         std::string_view("#`*=-_").find(text.front()) == std::string_view::npos))
        return false;
    return std::ranges::none_of(layout.firstRows.begin(),
                                layout.firstRows.begin() + (std::ssize(layout.firstRows) + 1) / 2,
                                [](const SampleRecord& row) { return row.extent() == 1; });
}

} // namespace

void removeFooter(const SourceText& source, Layout& layout) {
    constexpr int mostLines = 10;
    for (int removed = 0; removed < mostLines; ++removed) {
        const std::string_view line = lastLine(layout.body, layout.separator);
        // An odd quote means that the line ends a longer record.
        if (line.empty() || line.data() == layout.body.data() || std::ranges::count(line, '"') % 2 != 0)
            return;
        const SampleRecords records = sampleRecords(line, layout.separator);
        if (records.empty())
            return;
        const SampleRecord& record = records.front();
        const bool totals = isTotals(record, layout.firstRows);
        if (!totals && !isFootnote(record, layout))
            return;
        const QString note =
            totals ? tr("Line %1 was skipped as a row of totals (%2).") : tr("Line %1 was skipped as a footnote (%2).");
        layout.notes << note.arg(QString::number(source.lineAt(line.data())),
                                 quoted(cleanText(record.at(firstFilled(record)))));
        layout.body = {layout.body.data(), line.data()};
        std::erase_if(layout.firstRows, [&](const SampleRecord& row) { return row.start >= line.data(); });
    }
}

} // namespace coppice
