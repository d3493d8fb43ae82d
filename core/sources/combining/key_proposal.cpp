#include "core/sources/combining/key_proposal.h"

#include "core/data/reshaping.h"
#include "core/sources/combining/key_matching.h"

#include <set>

namespace coppice {
namespace {

constexpr std::int64_t rowsToTry = 3000;

/// Spread over the table.
Rows rowsToTryOf(const Table& table) {
    Rows rows(std::min(rowsToTry, table.rowCount()));
    for (std::int64_t index = 0; index < std::ssize(rows); ++index)
        rows[index] = static_cast<Row>(index * table.rowCount() / std::ssize(rows));
    return rows;
}

/// The columns that hold no fractions, those with most different values first.
std::vector<int> byVariety(const Table& table) {
    const Rows rows = rowsToTryOf(table);
    std::vector<std::pair<std::int64_t, int>> ranked;
    for (int index = 0; index < table.columnCount(); ++index) {
        const Column& column = *table.columns[index];
        std::set<double> values;
        for (const Row row : rows)
            if (!column.isMissing(row))
                values.insert(column.isCategory() ? column.codes[row] : column.numbers[row]);
        if (values.size() > 1 && std::ranges::all_of(values, [](double value) { return value == std::floor(value); }))
            ranked.emplace_back(-std::ssize(values), index);
    }
    std::ranges::sort(ranked);
    std::vector<int> order;
    order.reserve(ranked.size());
    for (const auto& [variety, index] : ranked)
        order.push_back(index);
    return order;
}

QString bareName(QString name) {
    name.removeIf([](QChar letter) { return !letter.isLetterOrNumber(); });
    return name.toCaseFolded();
}

struct KeyPair {
    ColumnPtr ours, theirs;
    bool isNamedAlike = false;
    double merit = 0;
};

/// Many rows find a match, and not all the same few, as ages would among customer numbers.
double meritOf(const KeyMatch& match, bool isNamedAlike) {
    const auto rows = static_cast<double>(match.ours.size());
    std::set<int> keys(match.ours.begin(), match.ours.end());
    keys.erase(-1);
    const double reach = static_cast<double>(keys.size()) / std::clamp<double>(match.keyCount, 1, rows);
    const double distinct = match.keyCount / static_cast<double>(match.theirs.size());
    return std::sqrt(static_cast<double>(match.matchedRows()) / rows * reach * std::sqrt(distinct)) *
           (isNamedAlike ? 3 : 1);
}

} // namespace

std::pair<QStringList, QStringList> proposeKeys(const Table& ours, const Table& theirs, Progress& progress) {
    constexpr std::size_t mostNamedAlike = 8;
    // Each pair costs a pass over their rows.
    const std::size_t mostOfOurs = theirs.rowCount() < 20'000 ? 100 : 2;
    const std::vector<int> ourOrder = byVariety(ours);
    const std::vector<int> theirOrder = byVariety(theirs);
    const Rows rows = rowsToTryOf(ours);
    std::vector<KeyPair> pairs;
    std::size_t namedAlike = 0;
    for (std::size_t their = 0; their < std::min<std::size_t>(theirOrder.size(), 200); ++their) {
        const ColumnPtr& other = theirs.columns[theirOrder[their]];
        const QString name = bareName(other->name);
        for (std::size_t our = 0; our < ourOrder.size(); ++our) {
            const Column& own = *ours.columns[ourOrder[our]];
            const bool alike = bareName(own.name) == name && ++namedAlike <= mostNamedAlike;
            if (alike || (their < 2 && our < mostOfOurs))
                pairs.push_back({withRows(own, rows), other, alike});
        }
    }
    progress.begin(tr("Looking for a key"), std::ssize(pairs));
    for (KeyPair& pair : pairs) {
        pair.merit = meritOf(matchKeys({pair.ours}, {pair.theirs}), pair.isNamedAlike);
        progress.advance();
    }
    std::ranges::stable_sort(pairs, std::greater(), &KeyPair::merit);
    if (pairs.empty() || pairs.front().merit == 0)
        return {};
    const KeyPair& best = pairs.front();
    // A customer's rows for several months are told apart by a second key.
    if (matchKeys({best.ours}, {best.theirs}).firstRepeat())
        for (const KeyPair& second : std::span(pairs).subspan(1))
            if (second.isNamedAlike && second.merit > 0)
                if (const KeyMatch both = matchKeys({best.ours, second.ours}, {best.theirs, second.theirs});
                    !both.firstRepeat() && 2 * both.matchedRows() > std::ssize(rows))
                    return {{best.ours->name, second.ours->name}, {best.theirs->name, second.theirs->name}};
    return {{best.ours->name}, {best.theirs->name}};
}

} // namespace coppice
