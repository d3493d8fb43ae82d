#include "core/corrections/features/finders.h"

#include "core/corrections/cell_keys.h"
#include "core/corrections/extent.h"
#include "core/data/shown_values.h"

#include <map>

namespace coppice {
namespace {

/// Below this, a measurement can part the classes without a single error by luck.
constexpr std::size_t enoughToTrustPerfection = 150;
constexpr std::size_t mostBands = 50;

/// The rows with each of a column's values; empty if it has more than `most`.
std::map<std::uint64_t, Rows> rowsByValue(const Column& column, const Rows& rows, std::size_t most) {
    std::map<std::uint64_t, Rows> byValue;
    for (const Row row : rows) {
        byValue[cellKey(column, row)].push_back(row);
        if (byValue.size() > most)
            return {};
    }
    return byValue;
}

Extent extentAmong(const Column& column, const Rows& rows) {
    Extent extent;
    for (const Row row : rows)
        extent.add(column.numbers[row]);
    return extent;
}

bool hasTwoSizeableValues(const std::map<std::uint64_t, Rows>& byValue) {
    constexpr std::size_t sizeable = 20;
    return std::ranges::count_if(byValue, [](const auto& each) { return each.second.size() >= sizeable; }) >= 2;
}

/// Each of many classes has one value of the column, as each sub-grade has one grade.
bool groupsTheClasses(const Screening& screening, const Column& column) {
    constexpr std::size_t fewestRows = 300;
    const auto byValue = rowsByValue(column, screening.rows, screening.target->classCount());
    if (screening.rows.size() < fewestRows || !hasTwoSizeableValues(byValue))
        return false;
    std::vector<std::size_t> commonest(screening.classRows.size());
    std::size_t largest = 0;
    for (const auto& [value, rows] : byValue) {
        std::vector<std::size_t> own(commonest.size());
        for (const Row row : rows)
            ++own[screening.target->labels[row]];
        std::ranges::transform(commonest, own, commonest.begin(), std::ranges::max);
        largest = std::max(largest, rows.size());
    }
    const std::size_t strays =
        screening.rows.size() - std::accumulate(commonest.begin(), commonest.end(), std::size_t{0});
    return 100 * strays <= screening.rows.size() - largest;
}

/// The column's values are bands of the target that touch but never overlap. Separate clusters would leave gaps.
bool bandsTheTarget(const Screening& screening, const Column& column) {
    const auto byValue = rowsByValue(column, screening.rows, mostBands);
    std::vector<Extent> bands;
    bands.reserve(byValue.size());
    for (const auto& [value, rows] : byValue)
        bands.push_back(extentAmong(*screening.target->column, rows));
    std::ranges::sort(bands, {}, [](const Extent& band) { return std::pair(band.low, band.high); });
    const auto isApart = [](const Extent& below, const Extent& above) {
        return above.low < below.high || above.low - below.high > 0.15 * std::max(below.width(), above.width());
    };
    return hasTwoSizeableValues(byValue) && std::ranges::adjacent_find(bands, isApart) == bands.end();
}

/// The column puts the rows in the target's own order, or its reverse, as its logarithm would.
bool ranksAsTheTarget(const Screening& screening, const Column& column) {
    const Buffer<double>& outcomes = screening.target->column->numbers;
    double agreeing = 0;
    double pairs = 0;
    for (std::size_t index = 0; index < screening.rows.size(); ++index)
        for (std::size_t other = index + 1; other < std::min(index + 20, screening.rows.size()); ++other) {
            const Row a = screening.rows[index];
            const Row b = screening.rows[other];
            const double product = (column.numbers[a] - column.numbers[b]) * (outcomes[a] - outcomes[b]);
            pairs += std::abs(product) > 0 ? 1 : 0;
            agreeing += product > 0 ? 1 : 0;
        }
    return pairs > 0 && std::abs(2 * agreeing / pairs - 1) >= 0.985;
}

bool restates(const Screening& screening, const Column& column) {
    constexpr double nearlyAll = 0.97;
    const double explained = screening.explainedBy(column);
    const bool isLarge = screening.rows.size() >= enoughToTrustPerfection;
    if (screening.target->isRegression())
        return (explained > 0.2 && bandsTheTarget(screening, column)) ||
               (column.isCategory() ? isLarge && explained >= 0.999
                                    : explained > 0.5 && ranksAsTheTarget(screening, column));
    if (explained >= nearlyAll)
        return isLarge || !rowsByValue(column, screening.rows, screening.target->classCount() + 2).empty();
    return !screening.hasTwoClasses() && groupsTheClasses(screening, column);
}

} // namespace

QStringList outcomesAlong(const Screening& screening, const Column& column) {
    constexpr std::size_t mostLines = 6;
    const Target& target = *screening.target;
    const auto range = [](const Column& of, const Extent& extent) {
        return tr("%1 runs from %2 to %3")
            .arg(quoted(of.name), shownValue(of, extent.low), shownValue(of, extent.high));
    };
    std::vector<Rows> parts;
    for (auto& [value, rows] :
         rowsByValue(column, screening.rows, column.isCategory() ? screening.rows.size() : mostLines))
        parts.push_back(std::move(rows));
    std::ranges::stable_sort(parts, std::greater(), &Rows::size);
    parts.resize(std::min(parts.size(), mostLines));
    QStringList lines;
    for (const Rows& rows : parts) {
        std::vector<double> sizes(target.classCount());
        for (const Row row : target.isRegression() ? Rows() : rows)
            ++sizes[target.labels[row]];
        const auto commonest = std::ranges::max_element(sizes);
        lines << QStringLiteral("%1 (%2): %3.")
                     .arg(column.isMissing(rows[0]) ? tr("Empty") : quoted(column.text(rows[0])), rowsText(rows.size()),
                          target.isRegression()
                              ? range(*target.column, extentAmong(*target.column, rows))
                              : tr("%1 have %2")
                                    .arg(percentText(*commonest / static_cast<double>(rows.size())),
                                         screening.classText(static_cast<int>(commonest - sizes.begin()))));
    }
    for (int label = 0; parts.empty() && label < std::min<int>(target.classCount(), mostLines); ++label) {
        Rows rows = screening.rows;
        std::erase_if(rows, [&](Row row) { return target.labels[row] != label || column.isMissing(row); });
        if (!rows.empty())
            lines << tr("Where %1, %2.").arg(screening.classText(label), range(column, extentAmong(column, rows)));
    }
    if (const double explained = screening.explainedBy(column); explained > 0.5)
        lines << tr("Alone, it explains %1 of the target in training rows that were hidden from it.")
                     .arg(percentText(explained, 0));
    return lines;
}

Corrections findRestatements(const Screening& screening) {
    return screening.inEach([&](const Column& column) -> std::optional<Correction> {
        if (!restates(screening, column))
            return std::nullopt;
        return Correction{{},
                          column.name,
                          tr("%1 says the same as %2 in other terms, so it gives the outcome away.")
                              .arg(quoted(column.name), quoted(screening.target->column->name)),
                          outcomesAlong(screening, column)};
    });
}

} // namespace coppice
