#include "core/models/scorecard/best_bins.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/data/dates.h"
#include "core/data/numbers.h"
#include "core/data/reshaping.h"
#include "core/models/scorecard/partition.h"
#include "core/models/scorecard/round_edges.h"
#include "core/tree/coded/cut_search.h"

#include <algorithm>
#include <numeric>

namespace coppice {
namespace {

/// The rows up to each edge, and then those above the last. Missing values are left out.
std::vector<BinTally> cellsBetween(std::span<const double> edges, const Column& column, const Outcomes& outcomes) {
    // Padded to a power of two, the edges are searched without a branch.
    std::array<double, 64> padded;
    padded.fill(HUGE_VAL);
    std::ranges::copy(edges, padded.begin());
    std::vector<BinTally> cells(edges.size() + 1);
    for (std::size_t index = 0; index < outcomes.rows.size(); ++index) {
        const double value = column.numbers[outcomes.rows[index]];
        std::size_t passed = 0;
        for (std::size_t step = padded.size() / 2; step > 0; step /= 2)
            passed += step * static_cast<std::size_t>(padded[passed + step - 1] < value);
        if (!std::isnan(value))
            cells[passed] += outcomes.at(index);
    }
    return cells;
}

std::vector<BinTally> cellsByCategory(const Column& column, const Outcomes& outcomes) {
    std::vector<BinTally> cells(column.categories.size());
    for (std::size_t index = 0; index < outcomes.rows.size(); ++index)
        if (const int code = column.codes[outcomes.rows[index]]; code >= 0)
            cells[code] += outcomes.at(index);
    return cells;
}

/// Returns the number of bins.
int cutNumber(Binning& binning, const Column& column, const Outcomes& outcomes, const BinRequest& request) {
    constexpr double clearlyBetter = 10;
    constexpr double clearlyBetterShare = 0.1;
    const std::vector<double> edges = candidateEdges(column, outcomes.rows);
    const Partitioner partitioner(cellsBetween(edges, column, outcomes), outcomes);
    const auto bestOf = [&](bool turns) {
        return std::ranges::max({partitioner.best(Trend::Rising, turns), partitioner.best(Trend::Falling, turns)}, {},
                                &Runs::gain);
    };
    Runs best = request.risk == Trend::Free ? bestOf(false) : partitioner.best(request.risk, false);
    if (request.risk == Trend::Free) {
        const double margin = request.mayTurn ? 0 : std::max(clearlyBetter, clearlyBetterShare * best.gain);
        if (Runs turning = bestOf(true); turning.gain > best.gain + margin)
            best = std::move(turning);
    }
    for (const int start : best.starts)
        binning.edges.push_back(edges[start - 1]);
    binning.luck = best.starts.empty() ? 0 : std::log(static_cast<double>(edges.size()));
    return static_cast<int>(best.starts.size()) + 1;
}

/// Categories that stay together.
struct CategoryGroup {
    std::vector<int> codes;
    BinTally tally;
};

/// From the lowest bad rate up. The rare categories are one group, but for any whose rate is beyond all chance.
std::vector<CategoryGroup> groupsByRate(std::span<const BinTally> cells, const Outcomes& outcomes) {
    constexpr double rareShare = 0.005;
    constexpr std::int64_t rareRows = 4;
    constexpr double beyondAllChance = 20;
    std::vector<CategoryGroup> groups;
    CategoryGroup rare;
    for (int code = -1; const BinTally& cell : cells) {
        ++code;
        if (cell.rows == 0)
            continue;
        const bool standsAlone =
            (cell.rows >= rareRows && cell.weight >= rareShare * outcomes.total.weight) ||
            (cell.rows >= outcomes.leastRows() && outcomes.chiSquare(cell, outcomes.total.badRate()) > beyondAllChance);
        CategoryGroup& group = standsAlone ? groups.emplace_back() : rare;
        group.codes.push_back(code);
        group.tally += cell;
    }
    if (!rare.codes.empty())
        groups.push_back(std::move(rare));
    std::ranges::stable_sort(groups, {}, [](const CategoryGroup& group) { return group.tally.badRate(); });
    return groups;
}

/// Groups in some order, joined into bins of neighbours.
struct Grouping {
    std::vector<CategoryGroup> groups;
    /// The bin of each.
    std::vector<int> bins = {};
    double gain = 0;
};

Grouping groupingOf(std::vector<CategoryGroup> groups, const Outcomes& outcomes, Trend risk) {
    constexpr std::size_t mostCells = 60;
    const std::size_t perCell = groups.size() / mostCells + 1;
    std::vector<BinTally> cells(std::max<std::size_t>(1, (groups.size() + perCell - 1) / perCell));
    for (std::size_t place = 0; place < groups.size(); ++place)
        cells[place / perCell] += groups[place].tally;
    const Runs best = Partitioner(cells, outcomes).best(risk, false);
    Grouping grouping{std::move(groups), {}, best.gain};
    for (std::size_t place = 0; place < grouping.groups.size(); ++place)
        grouping.bins.push_back(static_cast<int>(
            std::ranges::upper_bound(best.starts, static_cast<int>(place / perCell)) - best.starts.begin()));
    return grouping;
}

/// Keeps neighbours in the natural order together, which suits grades such as A1 to G5.
Grouping naturalGrouping(const Column& column, std::span<const BinTally> cells, const Outcomes& outcomes) {
    std::vector<CategoryGroup> groups;
    for (const int code : naturalOrder(column))
        if (cells[code].rows > 0)
            groups.push_back({{code}, cells[code]});
    return std::ranges::max({groupingOf(groups, outcomes, Trend::Rising), groupingOf(groups, outcomes, Trend::Falling)},
                            {}, &Grouping::gain);
}

/// Returns the number of bins.
int groupCategories(Binning& binning, const Column& column, const Outcomes& outcomes) {
    constexpr int mostGrades = 50;
    constexpr double nearlyAsGood = 0.9;
    const std::vector<BinTally> cells = cellsByCategory(column, outcomes);
    Grouping best = groupingOf(groupsByRate(cells, outcomes), outcomes, Trend::Rising);
    // Sorted by their rates, even categories of pure noise seem to have a trend.
    binning.luck = coded::freedomOfGroups(static_cast<int>(best.groups.size()));
    if (best.gain <= binning.luck) {
        std::ranges::fill(best.bins, 0);
        binning.luck = 0;
    } else if (column.categories.size() <= mostGrades) {
        if (Grouping ordered = naturalGrouping(column, cells, outcomes);
            ordered.gain >= std::max(best.gain - binning.luck, nearlyAsGood * best.gain))
            best = std::move(ordered);
    }
    binning.binOfCategory.assign(column.categories.size(), noBranch);
    for (std::size_t place = 0; place < best.groups.size(); ++place)
        for (const int code : best.groups[place].codes)
            binning.binOfCategory[code] = best.bins[place];
    return best.bins.empty() ? 1 : best.bins.back() + 1;
}

std::optional<double> edgeIn(const QString& word, const Column& column) {
    const std::string text = word.trimmed().toStdString();
    if (column.type == ColumnType::Ordered)
        return column.codeOf(text) < 0 ? std::nullopt : std::optional(column.codeOf(text) + 1.5);
    return column.type == ColumnType::Date   ? readDate(text).with(DateOrder::DayFirst)
           : column.type == ColumnType::Time ? readKnownTime(text)
                                             : readNumber(text).withPoint;
}

/// Returns the number of bins.
int takeOwnEdges(Binning& binning, const Column& column, const OwnBins& own) {
    for (const QStringList& words : own) {
        const std::optional<double> edge = words.size() == 1 ? edgeIn(words.front(), column) : std::nullopt;
        if (!edge || !std::isfinite(*edge))
            throw Error(tr("%1 is no value of %2, so a bin cannot end there. Set its bins again, or leave them to "
                           "Coppice.")
                            .arg(quoted(words.join('|')), quoted(column.name)));
        binning.edges.push_back(*edge);
    }
    std::ranges::sort(binning.edges);
    binning.edges.erase(std::unique(binning.edges.begin(), binning.edges.end()), binning.edges.end());
    return static_cast<int>(binning.edges.size()) + 1;
}

/// Training's categories that no group names form one more bin. Returns the number of bins.
int takeOwnGroups(Binning& binning, const Column& column, const OwnBins& own, const Outcomes& outcomes) {
    binning.binOfCategory.assign(column.categories.size(), noBranch);
    const std::vector<BinTally> cells = cellsByCategory(column, outcomes);
    int count = 0;
    for (const QStringList& names : own) {
        bool isUsed = false;
        for (const QString& name : names) {
            const int code = column.codeOf(column.aliases.value(name, name).toStdString());
            if (code >= 0 && cells[code].rows > 0 && binning.binOfCategory[code] == noBranch) {
                binning.binOfCategory[code] = count;
                isUsed = true;
            }
        }
        count += int{isUsed};
    }
    if (count == 0 && !own.isEmpty())
        throw Error(tr("%1 has none of the categories in its bins, such as %2. Set its bins again, or leave them to "
                       "Coppice.")
                        .arg(quoted(column.name), quoted(own.front().value(0))));
    bool hasRest = count == 0;
    for (std::size_t code = 0; code < cells.size(); ++code) {
        if (cells[code].rows > 0 && binning.binOfCategory[code] == noBranch) {
            binning.binOfCategory[code] = count;
            hasRest = true;
        }
    }
    return count + int{hasRest};
}

/// How many of two or more cells go to the lower side. A division that leaves a fair part on both beats any other.
int bestDivision(std::span<const BinTally> cells, const BinTally& whole, const Outcomes& outcomes) {
    std::pair<bool, double> most = {false, -1};
    int best = 1;
    BinTally low;
    for (int count = 1; count < std::ssize(cells); ++count) {
        low += cells[count - 1];
        const BinTally high{whole.rows - low.rows, whole.weight - low.weight, whole.bad - low.bad};
        const std::pair merit(std::min(low.rows, high.rows) >= std::max(outcomes.leastRows(), whole.rows / 5),
                              outcomes.chiSquare(low, whole.badRate()) + outcomes.chiSquare(high, whole.badRate()));
        if (merit > most)
            std::tie(most, best) = std::pair(merit, count);
    }
    return best;
}

/// Nothing if they are too many to be markers.
std::optional<QStringList> wordsForMissing(const Column& column) {
    constexpr int mostMarkers = 20;
    QStringList words;
    for (int code = 0; column.unread && code < std::min(column.unread->categories.size(), mostMarkers + 1); ++code)
        words << column.unread->categories.text(code);
    return words.size() <= mostMarkers ? std::optional(words) : std::nullopt;
}

/// A plain blank is no code, and keeps the bin of missing values.
std::vector<int> codesForMissing(const BinnedColumns& columns, const Outcomes& outcomes) {
    if (!columns.codes)
        return {};
    std::vector<bool> occurs(columns.codes->categories.size());
    for (const Row row : outcomes.rows)
        if (columns.values->isMissing(row) && columns.codes->codes[row] >= 0)
            occurs[columns.codes->codes[row]] = true;
    std::vector<int> codes;
    for (int code = 0; code < std::ssize(occurs) && std::ssize(codes) < Binning::mostCodeBins; ++code)
        if (occurs[code] && columns.codes->categories[code].find_first_of("0123456789") != std::string_view::npos)
            codes.push_back(code);
    return codes;
}

} // namespace

Binning binningOf(const BinnedColumns& columns, const Outcomes& outcomes, const BinRequest& request) {
    const Column& column = *columns.values;
    Binning binning;
    int valueBins = 0;
    if (column.isCategory())
        valueBins = request.own ? takeOwnGroups(binning, column, *request.own, outcomes)
                                : groupCategories(binning, column, outcomes);
    else
        valueBins =
            request.own ? takeOwnEdges(binning, column, *request.own) : cutNumber(binning, column, outcomes, request);
    if (valueBins > Binning::mostValueBins)
        throw Error(tr("%1 would have more than %2 bins, which is the limit. Merge some of them.")
                        .arg(quoted(column.name), countText(Binning::mostValueBins)));
    binning.missingWords = wordsForMissing(column);
    binning.missingCodes = codesForMissing(columns, outcomes);
    binning.bins.resize(valueBins + binning.missingCodes.size() + 1);
    binning.bins = binning.tally(columns, outcomes);
    binning.bins.pop_back();
    if (request.missingWith > 0 && request.missingWith <= valueBins)
        binning.missingWith = request.missingWith - 1;
    binning.weighEvidence(outcomes, column.isCategory() ? Trend::Free : request.risk);
    return binning;
}

bool suitsColumn(const OwnBins& own, const Column& column) {
    if (!column.isCategory())
        return std::ranges::all_of(own,
                                   [&](const QStringList& bin) { return bin.size() == 1 && edgeIn(bin[0], column); });
    return own.isEmpty() || std::ranges::any_of(own, [&](const QStringList& names) {
               return std::ranges::any_of(names,
                                          [&](const QString& name) { return column.codeOf(name.toStdString()) >= 0; });
           });
}

OwnBins ownBinsOf(const Binning& binning, const Column& column) {
    OwnBins own;
    for (int code = 0; code < std::ssize(binning.binOfCategory); ++code) {
        if (const int bin = binning.binOfCategory[code]; bin != noBranch) {
            own.resize(std::max<qsizetype>(own.size(), bin + 1));
            own[bin] << column.categories.text(code);
        }
    }
    for (const double edge : binning.edges)
        own << QStringList(column.valueText(edge));
    return own;
}

std::optional<double> bestEdgeWithin(const Binning& binning, int bin, const Column& column, const Outcomes& outcomes) {
    const auto isInside = [&](Row row) { return binning.binOf({&column}, row) == bin; };
    Outcomes inside = outcomes;
    Rows rows;
    for (std::size_t index = 0; index < outcomes.rows.size(); ++index) {
        if (!isInside(outcomes.rows[index]))
            continue;
        inside.isBad[rows.size()] = outcomes.isBad[index];
        if (!inside.weights.empty())
            inside.weights[rows.size()] = outcomes.weights[index];
        rows.push_back(outcomes.rows[index]);
    }
    inside.rows = rows;
    const std::vector<double> edges = candidateEdges(column, rows);
    if (edges.empty())
        return std::nullopt;
    return edges[bestDivision(cellsBetween(edges, column, inside), binning.bins[bin], outcomes) - 1];
}

std::vector<int> worseCategoriesWithin(const Binning& binning, int bin, const Column& column,
                                       const Outcomes& outcomes) {
    const std::vector<BinTally> all = cellsByCategory(column, outcomes);
    std::vector<int> codes = binning.categoriesOf(bin);
    std::ranges::stable_sort(codes, {}, [&](int code) { return all[code].rows > 0 ? all[code].badRate() : 0; });
    std::vector<BinTally> cells(codes.size());
    std::ranges::transform(codes, cells.begin(), [&](int code) { return all[code]; });
    return {codes.begin() + bestDivision(cells, binning.bins[bin], outcomes), codes.end()};
}

double informationValue(const Column& column, const Target& target, int positive, std::span<const Row> rows) {
    constexpr std::size_t mostRows = 50'000;
    const Rows sample = coded::atMost(rows, mostRows, 0);
    return binningOf({&column}, Outcomes(target, positive, sample)).informationValue();
}

} // namespace coppice
