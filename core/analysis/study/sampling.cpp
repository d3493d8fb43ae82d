#include "core/analysis/study/sampling.h"

#include "core/base/random.h"
#include "core/base/sort.h"
#include "core/recipe/evaluation.h"

#include <algorithm>
#include <numeric>

namespace coppice {
namespace {

/// The stratum of each row, and the size of each stratum.
struct Strata {
    Buffer<Label> ofRow;
    std::vector<std::int64_t> sizes;
};

Strata strataOf(const Target& target, std::span<const Row> rows) {
    constexpr int tenths = 10;
    Strata strata{Buffer<Label>(rows.size()),
                  std::vector<std::int64_t>(target.isRegression() ? tenths : target.classCount())};
    if (target.isRegression()) {
        Buffer<Keyed> order(rows.size());
        for (std::uint32_t index = 0; index < rows.size(); ++index)
            order[index] = {target.column->numbers[rows[index]], index};
        sortByValue(order);
        const std::size_t used = std::clamp<std::size_t>(rows.size() / tenths, 1, tenths);
        for (std::size_t rank = 0; rank < order.size(); ++rank)
            strata.ofRow[order[rank].index] = static_cast<Label>(rank * used / order.size());
    } else {
        std::ranges::transform(rows, strata.ofRow.begin(), [&](Row row) { return target.labels[row]; });
    }
    for (const Label stratum : strata.ofRow)
        ++strata.sizes[stratum];
    return strata;
}

/// Shares `count` out by largest remainder.
std::vector<std::int64_t> quotasOf(const std::vector<std::int64_t>& sizes, std::int64_t count) {
    const std::int64_t total = std::accumulate(sizes.begin(), sizes.end(), std::int64_t{0});
    std::vector<std::int64_t> quotas(sizes.size());
    std::ranges::transform(sizes, quotas.begin(), [&](std::int64_t size) { return size * count / total; });
    for (std::int64_t left = count - std::accumulate(quotas.begin(), quotas.end(), std::int64_t{0}); left > 0; --left) {
        const auto owed = [&](std::size_t stratum) { return sizes[stratum] * count - quotas[stratum] * total; };
        std::optional<std::size_t> best;
        for (std::size_t stratum = 0; stratum < sizes.size(); ++stratum)
            if (quotas[stratum] + 1 < sizes[stratum] && (!best || owed(stratum) > owed(*best)))
                best = stratum;
        if (!best)
            break;
        ++quotas[*best];
    }
    return quotas;
}

/// Draws a mark for one row of each group, and gives it to all of the group's rows.
template <class Draw>
std::vector<std::uint8_t> drawnByGroup(const Target& target, std::span<const Row> rows, Draw draw) {
    if (target.groups.empty())
        return draw(rows);
    std::vector<std::int32_t> places(target.groups.size(), -1);
    Rows firsts;
    for (const Row row : rows)
        if (std::int32_t& place = places[target.groups[row]]; place < 0) {
            place = static_cast<std::int32_t>(firsts.size());
            firsts.push_back(row);
        }
    const std::vector<std::uint8_t> ofFirsts = draw(firsts);
    std::vector<std::uint8_t> marks(rows.size());
    std::ranges::transform(rows, marks.begin(), [&](Row row) { return ofFirsts[places[target.groups[row]]]; });
    return marks;
}

std::vector<std::uint8_t> marksOfDraw(const Target& target, std::span<const Row> rows, std::int64_t count,
                                      Sampling sampling, std::uint32_t seed) {
    std::vector<std::uint8_t> drawn(rows.size());
    if (sampling == Sampling::Shuffle) {
        Rows order = allRows(std::ssize(rows));
        shuffleLikeNumPy(order, seed);
        for (const Row place : std::span(order).first(count))
            drawn[place] = 1;
    } else {
        // Selection sampling: each row is taken with the chance that its stratum's quota still needs.
        Strata strata = strataOf(target, rows);
        std::vector<std::int64_t> quotas = quotasOf(strata.sizes, count);
        Random random(seed, 0);
        for (std::size_t place = 0; place < rows.size(); ++place) {
            const Label stratum = strata.ofRow[place];
            drawn[place] = static_cast<std::uint8_t>(random.below(strata.sizes[stratum]--) < quotas[stratum]);
            quotas[stratum] -= drawn[place];
        }
    }
    return drawn;
}

std::vector<std::uint8_t> foldsOfRows(const Target& target, std::span<const Row> rows, int foldCount,
                                      std::uint32_t seed) {
    const Strata strata = strataOf(target, rows);
    std::vector<std::uint8_t> cards(rows.size());
    for (std::size_t card = 0; card < cards.size(); ++card)
        cards[card] = static_cast<std::uint8_t>(card % foldCount);
    // Each stratum owns a run of the cards, and each of its rows draws one at random.
    std::vector<std::int64_t> starts(strata.sizes.size());
    std::exclusive_scan(strata.sizes.begin(), strata.sizes.end(), starts.begin(), std::int64_t{0});
    std::vector<std::int64_t> left = strata.sizes;
    std::vector<std::uint8_t> folds(rows.size());
    Random random(seed, 1);
    for (std::size_t place = 0; place < rows.size(); ++place) {
        const Label stratum = strata.ofRow[place];
        const std::int64_t pick = starts[stratum] + random.below(left[stratum]);
        folds[place] = std::exchange(cards[pick], cards[starts[stratum] + --left[stratum]]);
    }
    return folds;
}

} // namespace

RowSplit drawRows(const Target& target, std::span<const Row> rows, std::int64_t count, Sampling sampling,
                  std::uint32_t seed) {
    const std::vector<std::uint8_t> drawn = drawnByGroup(target, rows, [&](std::span<const Row> some) {
        const std::int64_t share = std::max<std::int64_t>(count * std::ssize(some) / std::ssize(rows), 1);
        return marksOfDraw(target, some, std::min(share, std::ssize(some) - 1), sampling, seed);
    });
    RowSplit split;
    split.rest.reserve(rows.size() - count);
    split.drawn.reserve(count);
    for (std::size_t place = 0; place < rows.size(); ++place)
        (drawn[place] != 0 ? split.drawn : split.rest).push_back(rows[place]);
    return split;
}

RowSplit drawWhere(const Table& table, const Rows& rows, const QString& condition, Progress& progress) {
    const Formula formula = parseCondition(condition, table);
    RowSplit split{{}, rowsWhere(formula, rows, progress)};
    std::ranges::set_difference(rows, split.drawn, std::back_inserter(split.rest));
    if (split.drawn.empty() || split.rest.empty())
        throw Error((split.drawn.empty() ? tr("The holdout's condition %1 is true of no row. Change it. %2")
                                         : tr("The holdout's condition %1 leaves no row to train on. Change it. %2"))
                        .arg(quoted(condition), formula.warnings.value(0))
                        .trimmed());
    return split;
}

Features datesIn(const Table& table, const QString& condition) {
    Features dates;
    for (const Term& term : condition.isEmpty() ? std::vector<Term>() : parseCondition(condition, table).terms)
        if (term.column && term.type == ValueType::Date && std::ranges::find(dates, term.column) == dates.end())
            dates.push_back(term.column);
    return dates;
}

RowSplit drawLatest(const Column& dates, const Rows& rows, std::int64_t count) {
    std::vector<double> known;
    for (const Row row : rows)
        if (!dates.isMissing(row))
            known.push_back(dates.numbers[row]);
    std::ranges::sort(known, std::greater());
    RowSplit split;
    if (!known.empty()) {
        // The rows of one date stay together, on the side that comes nearer to the share.
        const auto [first, end] =
            std::ranges::equal_range(known, known[std::min(count, std::ssize(known)) - 1], std::greater());
        const bool takesIt = end != known.end() &&
                             (first == known.begin() || end - known.begin() - count <= count - (first - known.begin()));
        for (const Row row : rows)
            (dates.numbers[row] > *first || (takesIt && dates.numbers[row] == *first) ? split.drawn : split.rest)
                .push_back(row);
    }
    if (split.drawn.empty())
        throw Error(tr("%1 has only one date, so no rows are the latest. Choose another column for the holdout.")
                        .arg(quoted(dates.name)));
    return split;
}

std::vector<std::uint8_t> drawFolds(const Target& target, std::span<const Row> rows, int foldCount,
                                    std::uint32_t seed) {
    return drawnByGroup(target, rows,
                        [&](std::span<const Row> some) { return foldsOfRows(target, some, foldCount, seed); });
}

} // namespace coppice
