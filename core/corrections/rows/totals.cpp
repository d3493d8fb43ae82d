#include "core/corrections/rows/totals.h"

#include "core/base/parallel.h"
#include "core/corrections/extent.h"
#include "core/corrections/kinds.h"
#include "core/data/column_names.h"

#include <bitset>
#include <map>

namespace coppice {
namespace {

/// A spreadsheet sums its values before it rounds them.
bool agreesWith(double written, double exact, double tolerance = 1e-4) {
    return std::abs(written - exact) <= tolerance * std::abs(exact);
}

bool hasSummaryLabel(const Table& table, Row row) {
    static const QRegularExpression words =
        anyWord(R"(\w*totaa?l\w*|sum|summa|somme|suma|soma|\w*summe|gesamt\w*|\w*ergebnis|razem|celkem|итого|всего|)"
                R"(\w*[合小総总][計计]|합계|average|avg|mean|mittelwert|moyenne|min(imum)?|max(imum)?|count)");
    return std::ranges::any_of(table.columns, [&](const ColumnPtr& column) {
        return column->isCategory() && speaksOf(column->text(row), words) &&
               2 * std::ranges::count(column->codes, column->codes[row]) < column->size();
    });
}

/// It has a telling label, or leaves a cell empty that the first rows all fill.
bool standsOut(const Table& table, Row row) {
    const Rows first = allRows(std::min<std::int64_t>(table.rowCount() / 2, 200));
    return hasSummaryLabel(table, row) || std::ranges::any_of(table.columns, [&](const ColumnPtr& column) {
               return column->isMissing(row) &&
                      std::ranges::none_of(first, [&](Row each) { return each != row && column->isMissing(each); });
           });
}

/// The rows that each sum the block before them, going down or up, and any that sum all blocks. Empty unless they
/// account for the whole column, which chance hardly does.
Rows blockSums(const Column& column, bool upwards, const Extent& extent) {
    constexpr int fewestTerms = 4;
    const std::int64_t size = column.size();
    Rows sums;
    double block = 0;
    double all = 0;
    std::int64_t terms = 0;
    std::int64_t allTerms = 0;
    for (std::int64_t step = 0; step < size; ++step) {
        const auto row = static_cast<Row>(upwards ? size - 1 - step : step);
        const double value = column.numbers[row];
        if (value == 0 || std::isnan(value))
            continue;
        if ((terms >= 2 && agreesWith(value, block)) || (terms == 0 && sums.size() > 1 && agreesWith(value, all))) {
            sums.push_back(row);
            block = 0;
            terms = 0;
            continue;
        }
        block += value;
        all += value;
        ++terms;
        ++allTerms;
        if (extent.low >= 0 && block > 2 * extent.high)
            return {};
    }
    // A short cycle, such as 0, 1, 2, 3, can sum to its last value every time.
    const auto differ = [&](Row one, Row next) { return column.numbers[one] != column.numbers[next]; };
    const bool isCycle =
        sums.size() > 1 && std::ranges::adjacent_find(sums, differ) == sums.end() && allTerms < 10 * std::ssize(sums);
    return !isCycle && terms == 0 && allTerms >= fewestTerms && allTerms >= 2 * std::ssize(sums) ? sums : Rows();
}

/// The names of the columns in which a row is a total, by row.
using Totals = std::map<Row, QStringList>;

Totals summingRows(const Table& table, const Features& numbers) {
    constexpr std::int64_t beyondChance = 12;
    std::vector<Rows> sums(numbers.size());
    parallelFor(std::ssize(numbers), [&](std::int64_t index) {
        const Extent extent = extentOf(numbers[index]->numbers);
        // Among values of both signs a running sum meets a value by chance, sooner or later.
        if (extent.low < 0 && extent.high > 0 &&
            std::min(-extent.low, extent.high) > 0.5 * std::max(-extent.low, extent.high))
            return;
        for (const bool upwards : {false, true})
            if (sums[index].empty())
                sums[index] = blockSums(*numbers[index], upwards, extent);
    });
    Totals totals;
    for (std::size_t index = 0; index < numbers.size(); ++index)
        for (const Row row : sums[index])
            totals[row] << quoted(numbers[index]->name);
    const auto isSure = [&](const Totals::value_type& total) {
        const bool atAnEnd = total.first == 0 || total.first + 1 == table.rowCount();
        return total.second.size() > 1 || (totals.size() == 1 && atAnEnd && table.rowCount() > beyondChance) ||
               (totals.size() > 2 && table.rowCount() > 2 * beyondChance) || standsOut(table, total.first);
    };
    Totals sure;
    std::ranges::copy_if(totals, std::inserter(sure, sure.end()), isSure);
    return sure;
}

/// Subtotals that say so, also of groups of one row, which blockSums() cannot tell from a repeated value.
void addLabelledSubtotals(const Table& table, const Features& numbers, Totals& totals) {
    static const QRegularExpression words = anyWord(R"(\w*totaa?l\w*|\w*summe|\w*ergebnis|итого|\w*[合小][計计])");
    constexpr int mostLabels = 5000;
    for (const ColumnPtr& labels : table.columns) {
        std::vector<bool> isLabel(labels->categories.size() <= mostLabels ? labels->categories.size() : 0);
        for (int code = 0; code < std::ssize(isLabel); ++code)
            isLabel[code] = speaksOf(labels->categories.text(code), words);
        if (!labels->isCategory() || std::ranges::count(isLabel, true) == 0)
            continue;
        for (const ColumnPtr& column : numbers) {
            Rows matched;
            std::int64_t labelled = 0;
            double block = 0;
            double all = 0;
            for (Row row = 0; row < column->size(); ++row) {
                const double value = column->isMissing(row) ? 0 : column->numbers[row];
                if (labels->isMissing(row) || !isLabel[labels->codes[row]]) {
                    block += value;
                    all += value;
                    continue;
                }
                ++labelled;
                if (agreesWith(value, std::exchange(block, 0)) || agreesWith(value, all))
                    matched.push_back(row);
            }
            if (labelled > 1 && std::ssize(matched) == labelled && all != 0)
                for (const Row row : matched)
                    totals[row] << quoted(column->name);
        }
    }
}

enum Statistic : std::uint8_t { Sum, Mean, Least, Greatest, Count, Deviation, Statistics };

/// Which statistics of the first `body` rows the value could be.
class BodyFigures {
public:
    BodyFigures(const Column& column, std::int64_t body) {
        double squares = 0;
        Extent extent;
        for (const double value : std::span(column.numbers).first(body)) {
            if (std::isnan(value))
                continue;
            extent.add(value);
            figures_[Sum] += value;
            squares += value * value;
            ++figures_[Count];
        }
        figures_[Mean] = figures_[Sum] / figures_[Count];
        figures_[Least] = extent.low;
        figures_[Greatest] = extent.high;
        figures_[Deviation] = std::sqrt((squares - figures_[Sum] * figures_[Mean]) / (figures_[Count] - 1));
    }

    std::bitset<Statistics> matches(double value) const {
        std::bitset<Statistics> found;
        for (std::size_t statistic = 0; statistic < figures_.size(); ++statistic) {
            const bool isRounded = (statistic == Mean || statistic == Deviation) && value != std::floor(value);
            found[statistic] = agreesWith(value, figures_[statistic], isRounded ? 5e-3 : 1e-4);
        }
        return found;
    }

private:
    std::array<double, Statistics> figures_{};
};

/// The rows at the foot that stand out, if each is a statistic of those above and together they are beyond chance.
void addStatisticRows(const Table& table, const Features& numbers, Totals& totals) {
    constexpr int mostRows = 8;
    const std::int64_t rows = table.rowCount();
    std::int64_t body = rows;
    while (rows - body < mostRows && body > 2 * (rows - body) + 4 && standsOut(table, body - 1))
        --body;
    for (; body < rows; ++body) {
        std::vector<BodyFigures> figures;
        for (const ColumnPtr& column : numbers)
            figures.emplace_back(*column, body);
        Totals foot;
        std::bitset<Statistics> seen;
        bool isSure = false;
        for (auto row = static_cast<Row>(body); row < rows; ++row) {
            std::bitset<Statistics> shared = std::bitset<Statistics>().set();
            QStringList names;
            for (std::size_t index = 0; index < numbers.size(); ++index) {
                if (numbers[index]->isMissing(row))
                    continue;
                shared &= figures[index].matches(numbers[index]->numbers[row]);
                names << quoted(numbers[index]->name);
            }
            if (shared.none() || names.isEmpty())
                break;
            foot[row] = names;
            seen |= shared;
            isSure |= shared[Sum] || hasSummaryLabel(table, row);
        }
        isSure |= seen[Least] && seen[Greatest] && foot.size() > 1 && foot.begin()->second.size() > 1;
        if (isSure && std::ssize(foot) == rows - body) {
            totals.merge(foot);
            return;
        }
    }
}

} // namespace

std::optional<Correction> findTotals(const Table& table) {
    constexpr int mostShown = 6;
    Features numbers;
    std::ranges::copy_if(table.columns, std::back_inserter(numbers),
                         [](const ColumnPtr& column) { return column->type == ColumnType::Number; });
    Totals totals = summingRows(table, numbers);
    addLabelledSubtotals(table, numbers, totals);
    addStatisticRows(table, numbers, totals);
    if (totals.empty() || std::ssize(totals) == table.rowCount())
        return std::nullopt;
    Correction found{totalsKind, {}, {}, {}, false};
    QStringList places;
    for (auto& [row, names] : totals) {
        found.rows.push_back(row);
        places << countText(row + 1.0);
        names.removeDuplicates();
        if (found.evidence.size() < mostShown)
            found.evidence << tr("Row %1 summarises %2.").arg(places.back(), listText(names));
    }
    found.text = (totals.size() == 1 ? tr("Row %1 holds a total or summary of other rows, so it is left out.")
                                     : tr("Rows %1 hold totals or summaries of other rows, so they are left out."))
                     .arg(listText(places));
    return found;
}

} // namespace coppice
