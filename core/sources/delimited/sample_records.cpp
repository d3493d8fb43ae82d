#include "core/sources/delimited/sample_records.h"

#include "core/data/numbers.h"
#include "core/sources/delimited/records.h"

#include <algorithm>
#include <map>

namespace coppice {

namespace {

/// One name over numbers such as 1,5 and 2, which are not row names with values.
bool isOneColumnOfDecimals(const SampleRecords& records) {
    const auto isNumber = [](const SampleRecord& record) {
        return record.size() <= 2 &&
               readNumber(record.size() == 2 ? std::string(record.cells[0]).append(",").append(record.cells[1])
                                             : record.cells[0])
                   .withComma;
    };
    return usualWidth(records) == 2 && records.front().size() == 1 &&
           std::all_of(records.begin() + 1, records.end(), isNumber);
}

} // namespace

int SampleRecord::filled() const {
    return static_cast<int>(std::ranges::count_if(cells, [](const std::string& cell) { return !cell.empty(); }));
}

int SampleRecord::extent() const {
    int end = size();
    while (end > 0 && cells[end - 1].empty())
        --end;
    return end;
}

SampleRecords sampleRecords(std::string_view text, char separator) {
    constexpr int mostLines = 300;
    constexpr std::size_t mostBytes = 2'000'000;
    std::size_t end = 0;
    for (int lines = 0; lines < mostLines && end < std::min(text.size(), mostBytes);) {
        const std::size_t start = std::exchange(end, nextLineStart(text, end));
        lines += text.find_first_not_of(" \t\r\n,;|", start) < end ? 1 : 0;
    }
    SampleRecords records;
    forEachRecord(text.substr(0, std::min(end, 2 * mostBytes)), separator, [&](Fields fields, const char* start) {
        SampleRecord record{{}, start};
        for (const std::string_view field : fields)
            record.cells.emplace_back(trimmed(field));
        if (record.filled() > 0)
            records.push_back(std::move(record));
    });
    if (end < text.size() && records.size() > 2)
        records.pop_back(); // it may be cut short
    return records;
}

int usualWidth(const SampleRecords& records) {
    std::map<int, int> counts;
    for (const SampleRecord& record : records)
        ++counts[record.size()];
    int usual = 1;
    int most = 0;
    for (const SampleRecord& record : records) {
        // A record of one field is more often a title or a footnote than a row.
        const int weight = 2 * counts[record.size()] - (record.size() == 1 ? 1 : 0);
        if (weight > most) {
            most = weight;
            usual = record.size();
        }
    }
    return usual;
}

char findSeparator(std::string_view text) {
    if (isOneColumnOfDecimals(sampleRecords(text, ',')))
        return ';';
    char best = ',';
    double bestShare = 0;
    // The comma comes last and loses ties, since it is also a decimal mark and common in text.
    for (const char separator : {'\t', ';', '|', ','}) {
        const SampleRecords records = sampleRecords(text, separator);
        const int width = usualWidth(records);
        if (width < 2)
            continue;
        const auto fitting = static_cast<double>(std::ranges::count(records, width, &SampleRecord::size));
        // A header that is one field short still shows the separator, and one without it counts against it.
        const double firstFits = records.front().size() > 1 ? 0.5 : 0;
        const double share = (fitting + firstFits) / static_cast<double>(records.size());
        if (share > bestShare) {
            bestShare = share;
            best = separator;
        }
    }
    return best;
}

} // namespace coppice
