#include "core/sources/delimited/heading.h"

#include "core/data/numbers.h"

#include <algorithm>
#include <set>

namespace coppice {
namespace {

/// Qualtrics writes a row of cells like {"ImportId":"QID1"} under its questions.
bool holdsImportIds(const SampleRecords& records, int index) {
    const auto isId = [](const std::string& cell) { return cell.starts_with('{') && cell.find("ImportId") < 4; };
    return index < std::ssize(records) && 2 * std::ranges::count_if(records[index].cells, isId) > records[index].size();
}

/// Judges the first records against the rows that follow them.
class HeadingJudge {
public:
    explicit HeadingJudge(const SampleRecords& records) : records_(records), width_(usualWidth(records)) {
        // Titles and headers are at the top, so the lower half shows what rows are like.
        const std::span<const SampleRecord> rows = std::span(records).subspan(records.size() / 2);
        std::vector<int> fills;
        for (const SampleRecord& row : rows) {
            fills.push_back(row.filled());
            if (row.size() == width_)
                extent_ = std::max(extent_, row.extent());
        }
        std::ranges::sort(fills);
        usualFill_ = fills[fills.size() / 2];
        for (int column = 0; column < width_; ++column)
            (holdsValues(rows, column) ? valueColumns_ : wordColumns_).push_back(column);
    }

    bool isTitle(int index) const {
        const SampleRecord& record = records_[index];
        if (width_ < 2 || index + 1 >= std::ssize(records_))
            return false;
        const bool remark = record.at(0).starts_with('#') || record.at(0).ends_with(':');
        const bool sparse = 2 * record.filled() <= usualFill_ || record.filled() == 1;
        const bool narrow = record.size() < extent_ - 1;
        if ((remark || sparse || narrow) && headerFollows(index))
            return !isGroupRow(index);
        return narrow && record.filled() == 1;
    }

    bool isHeader(int index) const {
        const SampleRecord& record = records_[index];
        const int shift = hasRowNames(index) ? 1 : 0;
        const auto [words, values] = kindsOverValues(record, shift);
        if (words > 0 && (words >= values || !repeatsBelow(index)))
            return true;
        if (values > 0)
            return isSeries(record);
        return !repeatsBelow(index);
    }

    bool hasRowNames(int index) const {
        if (records_[index].size() != width_ - 1 || extent_ != width_)
            return false;
        std::set<std::string_view> names;
        return std::all_of(records_.begin() + index + 1, records_.end(),
                           [&](const SampleRecord& row) { return names.insert(row.at(0)).second; });
    }

    /// The next record says "Response" under a question, and that is no answer which others gave too.
    bool isQuestionRow(int index) const {
        if (index + 2 >= std::ssize(records_) || records_[index].size() < extent_)
            return false;
        const SampleRecord& parts = records_[index + 1];
        int responses = 0;
        for (int column = 0; column < parts.size(); ++column) {
            if (!isResponseName(parts.at(column)))
                continue;
            const auto repeats = [&](const SampleRecord& row) { return row.at(column) == parts.at(column); };
            if (records_[index].at(column).empty() ||
                std::any_of(records_.begin() + index + 2, records_.end(), repeats))
                return false;
            ++responses;
        }
        return responses > 1 || (responses == 1 && parts.at(0).empty() && records_[index].filled() > 1);
    }

    /// Merged cells above the real names: it has gaps or repeats, and the next record is a header too.
    bool isGroupRow(int index) const {
        if (isQuestionRow(index))
            return true;
        const SampleRecord& record = records_[index];
        if (index + 2 >= std::ssize(records_) || record.size() < extent_ || record.at(0).ends_with(':') ||
            (record.filled() == 1 && !record.at(0).empty()) || !holdsOnlyWords(index + 1))
            return false;
        const auto distinct = [&](const SampleRecord& of) {
            std::set<std::string_view> names(of.cells.begin(), of.cells.end());
            names.erase("");
            return std::ssize(names);
        };
        const SampleRecord& next = records_[index + 1];
        const bool gaps = distinct(record) < extent_ - (record.at(0).empty() && next.at(0).empty() ? 1 : 0);
        return gaps && !holdsOnlyWords(index + 2) && (record.filled() < extent_ || distinct(next) > distinct(record));
    }

    /// Words stand over every column of values, and are not those columns' own way to say "unknown".
    bool isUnitsRow(int index, bool onlyIfPlain) const {
        if (index + 1 >= std::ssize(records_) || holdsOnlyWords(index + 1))
            return false;
        const SampleRecord& record = records_[index];
        const auto saysNoUnit = [](const std::string& cell) { return cell.empty() || cell == "-"; };
        if (!holdsOnlyWords(index))
            return !onlyIfPlain && valueColumns_.size() > 1 && std::ranges::all_of(record.cells, saysNoUnit);
        const bool bracketed = std::ranges::any_of(valueColumns_, [&](int column) {
            return record.at(column).starts_with('(') || record.at(column).starts_with('[');
        });
        const bool restEmpty = !wordColumns_.empty() &&
                               std::ranges::all_of(wordColumns_, [&](int column) { return record.at(column).empty(); });
        const auto comesAgain = [&](int column) {
            return isWordCell(record.at(column)) &&
                   std::any_of(records_.begin() + index + 1, records_.end(), [&](const SampleRecord& row) {
                       return row.at(column) == record.at(column) && row.cells != record.cells;
                   });
        };
        const auto isSymbol = [](const std::string& cell) { return fromUtf8(cell).size() <= 3; };
        if (onlyIfPlain)
            return bracketed || (restEmpty && std::ranges::all_of(record.cells, isSymbol)) ||
                   std::ranges::count(records_[index - 1].cells, "ResponseId") > 0;
        return bracketed || restEmpty ||
               (kindsOverValues(record, 0).first > 1 && std::ranges::none_of(valueColumns_, comesAgain));
    }

private:
    /// How many words, and how many values, the record has in the columns that hold values.
    std::pair<int, int> kindsOverValues(const SampleRecord& record, int shift) const {
        std::pair kinds(0, 0);
        for (const int column : valueColumns_) {
            const std::string_view cell = column >= shift ? record.at(column - shift) : "";
            kinds.first += isWordCell(cell) ? 1 : 0;
            kinds.second += isValueCell(cell) ? 1 : 0;
        }
        return kinds;
    }

    bool holdsOnlyWords(int index) const {
        const auto [words, values] = kindsOverValues(records_[index], 0);
        return words > 0 && values == 0;
    }

    /// Whether at least half of the record's words come again in their columns, as categories do and names don't.
    bool repeatsBelow(int index) const {
        const SampleRecord& record = records_[index];
        int words = 0;
        int repeated = 0;
        for (int column = 0; column < record.size(); ++column) {
            if (!isWordCell(record.at(column)))
                continue;
            ++words;
            const auto repeats = [&](const SampleRecord& row) {
                return row.at(column) == record.at(column) && (row.cells != record.cells || width_ == 1);
            };
            repeated += std::any_of(records_.begin() + index + 1, records_.end(), repeats) ? 1 : 0;
        }
        return repeated > 0 && 2 * repeated > words - (width_ > 2 ? 1 : 0);
    }

    /// Names that count up: years, or the 0, 1, 2 of a table that had no names.
    static bool isSeries(const SampleRecord& record) {
        std::vector<double> numbers;
        for (const std::string& cell : record.cells)
            if (const auto number = readNumber(cell).withPoint)
                numbers.push_back(*number);
        if (numbers.size() < 2 ||
            std::ranges::adjacent_find(numbers, [](double a, double b) { return b != a + 1; }) != numbers.end())
            return false;
        return (numbers.front() >= 1900 && numbers.front() <= 2100) || (numbers.front() == 0 && numbers.size() > 3);
    }

    bool headerFollows(int index) const {
        constexpr int mostTitles = 50;
        for (int next = index + 1; next < std::min<int>(std::ssize(records_) - 1, mostTitles); ++next) {
            const SampleRecord& record = records_[next];
            const bool remark = record.at(0).starts_with('#') || record.at(0).ends_with(':');
            if (record.size() < extent_ - 1 || 2 * record.filled() <= usualFill_ || record.filled() == 1 ||
                (remark && record.filled() < usualFill_))
                continue;
            // In a table of words alone, a first row is as good a header as any.
            return isHeader(next) && (!valueColumns_.empty() || records_[index].filled() < record.filled() - 1 ||
                                      records_[index].size() < record.size());
        }
        return false;
    }

    const SampleRecords& records_;
    int width_;
    int extent_ = 0;
    int usualFill_ = 0;
    std::vector<int> valueColumns_;
    std::vector<int> wordColumns_;
};

} // namespace

bool isResponseName(std::string_view cell) {
    return cell == "Response" || cell == "Open-Ended Response";
}

Heading findHeading(const SampleRecords& records, const ImportOptions& options, const QStringList& scored) {
    const HeadingJudge judge(records);
    const auto isName = [&](const std::string& cell) {
        return cell.empty() || scored.contains(cleanText(cell), Qt::CaseInsensitive);
    };
    Heading heading;
    while (!options.dialect.skipRows && judge.isTitle(heading.titles))
        ++heading.titles;
    int next = heading.titles;
    const bool qualtrics = holdsImportIds(records, next + 2);
    const bool named = std::ranges::all_of(records[next].cells, isName) && !judge.isQuestionRow(next);
    const bool grouped =
        !options.keepAllRows && !options.dialect.skipRows && !qualtrics && !named && judge.isGroupRow(next);
    const bool lone = records.size() == 1 && std::ranges::none_of(records[0].cells, isValueCell);
    if (options.dialect.header.value_or(lone || named || grouped || qualtrics || judge.isHeader(next))) {
        heading.groupsAreQuestions = grouped && judge.isQuestionRow(next);
        heading.groups = grouped ? next++ : -1;
        heading.rowNames = judge.hasRowNames(next);
        heading.names = next++;
        if (!options.keepAllRows &&
            (qualtrics || holdsImportIds(records, next) || judge.isUnitsRow(next, !scored.isEmpty()))) {
            heading.unitsAreQuestions =
                qualtrics ||
                (!holdsImportIds(records, next) && std::ranges::count(records[heading.names].cells, "ResponseId") > 0);
            heading.units = next;
            next += qualtrics ? 2 : 1;
        }
    }
    heading.firstRow = next;
    return heading;
}

} // namespace coppice
