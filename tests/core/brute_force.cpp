#include "tests/core/brute_force.h"

#include "core/tree/router.h"

#include <numeric>
#include <set>

namespace coppice::test {
namespace {

bool anyMissing(const Column& column, const Rows& rows) {
    return std::ranges::any_of(rows, [&](Row row) { return column.isMissing(row); });
}

void addWithMissingOnEachSide(std::vector<Split>& splits, Split split, bool hasMissing) {
    for (const int branch : hasMissing ? std::vector{1, 0} : std::vector{noBranch}) {
        split.missingBranch = branch;
        splits.push_back(split);
    }
}

} // namespace

long double BruteForce::weightOf(const Rows& rows) const {
    long double sum = 0;
    for (const Row row : rows)
        sum += target_.weight(row);
    return sum;
}

long double BruteForce::rateOf(const Rows& rows, int label) const {
    long double sum = 0;
    for (const Row row : rows)
        sum += static_cast<long double>(target_.weight(row)) * target_.gain(row, label);
    return sum / weightOf(rows);
}

long double BruteForce::totalImpurity(const Rows& rows) const {
    long double total = 0;
    if (target_.isRegression()) {
        const long double mean = rateOf(rows, 0);
        for (const Row row : rows)
            total +=
                target_.weight(row) * (target_.column->numbers[row] - mean) * (target_.column->numbers[row] - mean);
        return total;
    }
    std::vector<long double> weights(target_.classCount());
    for (const Row row : rows)
        weights[target_.labels[row]] += target_.weight(row);
    const long double size = std::accumulate(weights.begin(), weights.end(), 0.0L);
    for (const long double weight : weights)
        if (weight > 0)
            total += options_.criterion == Criterion::Gini ? weight * (1 - weight / size)
                                                           : -weight * std::log2(weight / size);
    return total;
}

std::vector<Split> BruteForce::numberSplits(int feature, const Rows& rows) const {
    const Column& column = *features_[feature];
    std::set<double> values;
    for (const Row row : rows)
        if (!column.isMissing(row))
            values.insert(column.numbers[row]);
    const bool hasMissing = anyMissing(column, rows);
    std::vector<Split> splits;
    for (auto value = values.begin(); value != values.end(); ++value) {
        Split split;
        split.feature = feature;
        split.branches = 2;
        split.threshold = std::next(value) == values.end() ? HUGE_VAL : thresholdBetween(*value, *std::next(value));
        addWithMissingOnEachSide(splits, split, hasMissing);
    }
    return splits;
}

std::vector<std::vector<int>> BruteForce::leftSets(const std::map<int, Rows>& groups, const Rows& rows) const {
    std::vector<int> codes;
    codes.reserve(groups.size());
    for (const auto& group : groups)
        codes.push_back(group.first);
    std::set<int, std::greater<>> classes;
    for (const Row row : rows)
        classes.insert(target_.isRegression() ? 0 : target_.labels[row]);
    std::vector<std::vector<int>> sets;
    if (classes.size() > 2 && codes.size() <= 12) {
        for (unsigned subset = 1; subset < 1U << codes.size(); subset += 2) {
            sets.emplace_back();
            for (std::size_t place = 0; place < codes.size(); ++place)
                if ((subset >> place) & 1)
                    sets.back().push_back(codes[place]);
        }
        return sets;
    }
    for (const int label :
         classes.size() > 2 ? std::vector(classes.begin(), classes.end()) : std::vector{*classes.begin()}) {
        std::vector<int> order = codes;
        std::ranges::stable_sort(order, {}, [&](int code) { return rateOf(groups.at(code), label); });
        for (auto end = order.begin(); end != order.end(); ++end)
            sets.emplace_back(order.begin(), end + 1);
    }
    return sets;
}

std::vector<Split> BruteForce::categorySplits(int feature, const Rows& rows) const {
    std::map<int, Rows> groups;
    for (const Row row : rows)
        groups[features_[feature]->codes[row]].push_back(row);
    const std::int64_t missing = std::ssize(groups[missingCode]);
    groups.erase(missingCode);
    const auto splitBy = [&](int branches, const std::function<int(int)>& branchOf) {
        Split split;
        split.feature = feature;
        split.branches = branches;
        for (const auto& group : groups)
            split.categories.push_back({group.first, branchOf(group.first)});
        return split;
    };
    std::vector<Split> splits;
    if (!options_.multiway) {
        for (const std::vector<int>& left : leftSets(groups, rows))
            addWithMissingOnEachSide(
                splits, splitBy(2, [&](int code) { return std::ranges::count(left, code) > 0 ? 0 : 1; }), missing > 0);
        return splits;
    }
    if (std::ranges::any_of(groups, [&](const auto& group) { return std::ssize(group.second) < options_.minLeaf; }))
        return {};
    const auto count = static_cast<int>(groups.size());
    const bool alone = missing >= options_.minLeaf;
    Split split = splitBy(count + (alone ? 1 : 0),
                          [&](int code) { return static_cast<int>(std::distance(groups.begin(), groups.find(code))); });
    for (int branch = alone ? count : 0; branch < split.branches && split.branches > 1; ++branch) {
        split.missingBranch = missing > 0 ? branch : noBranch;
        splits.push_back(split);
    }
    return splits;
}

std::optional<Candidate> BruteForce::bestSplit(const Rows& rows) const {
    const long double own = totalImpurity(rows);
    if (own < 1e-9)
        return std::nullopt;
    std::optional<Candidate> best;
    long double least = HUGE_VAL;
    for (int feature = 0; feature < std::ssize(features_); ++feature) {
        for (const Split& split :
             features_[feature]->isCategory() ? categorySplits(feature, rows) : numberSplits(feature, rows)) {
            std::vector<Rows> branches(split.branches);
            for (const Row row : rows)
                branches[split.knownBranchOf(*features_[feature], row)].push_back(row);
            long double total = 0;
            for (const Rows& branch : branches)
                total += std::ssize(branch) < options_.minLeaf ? HUGE_VAL : totalImpurity(branch);
            if (total < least - 1e-12 * own) {
                least = total;
                best = {split, static_cast<double>(total / weightOf(rows))};
            }
        }
    }
    return best;
}

QString BruteForce::firstDifference(const Tree& tree, const Rows& rows) const {
    for (int id = 0; id < tree.size(); ++id) {
        const Node& node = tree.nodes[id];
        const Rows own = rowsOfNode(tree, id, features_, rows);
        if (node.rows != std::ssize(own) || node.weight != weightOf(own) ||
            std::abs(node.impurity - totalImpurity(own) / weightOf(own)) > 1e-9 ||
            std::abs(tree.rate(id, 0) - rateOf(own, 0)) > 1e-9 * (1 + std::abs(rateOf(own, 0))))
            return QStringLiteral("node %1 has the wrong figures").arg(id);
        const std::optional<Candidate> best =
            options_.maxDepth > 0 && node.depth >= options_.maxDepth ? std::nullopt : bestSplit(own);
        if (best ? !node.split.sendsRowsLike(best->split) : !node.isLeaf())
            return QStringLiteral("node %1 splits on feature %2 at %3, not on %4 at %5")
                .arg(id)
                .arg(node.split.feature)
                .arg(node.split.threshold)
                .arg(best ? best->split.feature : -1)
                .arg(best ? best->split.threshold : 0);
    }
    return {};
}

} // namespace coppice::test
