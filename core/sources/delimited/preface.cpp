#include "core/sources/delimited/preface.h"

#include "core/data/cells.h"
#include "core/sources/delimited/heading.h"
#include "core/sources/delimited/separator.h"
#include "core/sources/delimited/source_text.h"

#include <algorithm>

namespace coppice {
namespace {

/// A line, parted by any separator that is not used as a sentence would use it.
struct LooseLine {
    /// From the first that is filled to the last.
    std::vector<std::string_view> cells;
    std::size_t end = 0;

    bool isSentence() const { return cells.size() == 1 && std::ranges::count(cells[0], ' ') >= 3; }
};

bool partsCells(std::string_view text, std::size_t at, std::size_t cellStart) {
    if (text[at] != ',' && text[at] != ';')
        return text[at] == '\t' || text[at] == '|';
    const char next = at + 1 < text.size() ? text[at + 1] : '\n';
    const auto groupsDigits = [&] {
        return at > cellStart && isDigit(text[at - 1]) && isDigit(next) &&
               std::ranges::count(text.substr(cellStart, at - cellStart), ' ') >= 2;
    };
    return next != ' ' && !groupsDigits();
}

LooseLine looseLineAt(std::string_view text, std::size_t start) {
    LooseLine line;
    std::size_t at = start;
    const auto endCell = [&] {
        if (const std::string_view cell = trimmed(text.substr(start, at - start)); !cell.empty() || !line.cells.empty())
            line.cells.push_back(cell);
        start = at + 1;
    };
    for (bool inQuotes = false; at < text.size() && (inQuotes || !isLineEnd(text[at])); ++at) {
        if (text[at] == '"' && text[start] == '"')
            inQuotes = !inQuotes;
        else if (!inQuotes && partsCells(text, at, start))
            endCell();
    }
    endCell();
    while (!line.cells.empty() && line.cells.back().empty())
        line.cells.pop_back();
    line.end = at < text.size() ? nextLineStart(text, at) : at;
    return line;
}

/// Whether the text starts with a header of so many names or more, above rows that are parted as it is.
bool startsWithTable(std::string_view text, std::size_t leastWidth, const ImportOptions& options) {
    std::size_t at = 0;
    for (int index = 0; index < 3 && at < text.size(); ++index) {
        const LooseLine line = looseLineAt(text, at);
        if (line.cells.size() < (index == 0 ? leastWidth : 2))
            return false;
        at = line.end;
    }
    const SampleRecords records = sampleRecords(
        text, findSeparator(text, options.dialect.separator, options.dialect.quote.value_or(QuoteStyle::Double)));
    if (records.size() < 2)
        return false;
    const Heading heading = findHeading(records, options);
    if (heading.names < 0 || heading.firstRow >= std::ssize(records))
        return false;
    const SampleRecord& names = records[heading.names];
    for (int column = 0; column < names.size(); ++column)
        if (holdsValues(std::span(records).subspan(heading.firstRow), column))
            return std::ranges::none_of(names.cells, isValueCell);
    return false;
}

/// Pairs of a name and what it names. In a table of two columns, only the header's second cell would be a word.
bool areFacts(const std::vector<LooseLine>& pairs) {
    constexpr std::size_t mostFacts = 30;
    const auto namesWord = [](const LooseLine& pair) { return isWordCell(pair.cells[1]); };
    return pairs.size() > 1 && pairs.size() <= mostFacts &&
           std::ranges::all_of(pairs, [](const LooseLine& pair) { return isWordCell(pair.cells[0]); }) &&
           (!namesWord(pairs.front()) || std::any_of(pairs.begin() + 1, pairs.end(), namesWord));
}

} // namespace

std::string_view prefaceOf(std::string_view text, const ImportOptions& options) {
    constexpr std::size_t mostBytes = 1 << 16;
    const std::string_view top = text.substr(0, mostBytes);
    std::vector<LooseLine> pairs;
    std::size_t proseEnd = 0;
    bool hasSentence = false;
    std::size_t at = 0;
    for (LooseLine line; at < top.size() && (line = looseLineAt(top, at)).cells.size() < 3; at = line.end) {
        if (line.cells.size() == 2)
            pairs.push_back(line);
        if (pairs.empty()) {
            proseEnd = line.end;
            hasSentence |= line.isSentence();
        }
    }
    const auto endsPreface = [&](std::size_t end, std::size_t leastWidth) {
        return end < top.size() && startsWithTable(text.substr(end, 2 * mostBytes), leastWidth, options);
    };
    if (areFacts(pairs) && endsPreface(at, 3))
        return text.substr(0, at);
    return text.substr(0, hasSentence && endsPreface(proseEnd, 2) ? proseEnd : 0);
}

} // namespace coppice
