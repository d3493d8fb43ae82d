#include "core/tree/chaid/chaid.h"

#include "core/base/parallel.h"
#include "core/tree/chaid/merging.h"
#include "core/tree/coded/coding.h"
#include "core/tree/node_figures.h"
#include "core/tree/row_partition.h"

#include <algorithm>

namespace coppice {
namespace {

std::shared_ptr<const SplitTest> adjustedTest(const Column& column, std::span<const chaid::Group> categories,
                                              std::span<const chaid::Group> groups) {
    SplitTest test = chaid::testOf(groups);
    test.logP += chaid::logWaysToGroup(categories, static_cast<int>(groups.size()), !column.isCategory());
    return std::make_shared<const SplitTest>(test);
}

Split splitInto(std::span<const chaid::Group> groups, const Column& column, std::span<const double> edges) {
    Split split;
    split.branches = static_cast<int>(groups.size());
    std::vector<Limit> cuts;
    for (int branch = 0; branch < split.branches; ++branch) {
        std::span<const int> values = groups[branch].categories;
        if (values.back() == chaid::missingCategory) {
            split.missingBranch = branch;
            values = values.first(values.size() - 1);
        }
        if (column.isCategory())
            for (const int code : values)
                split.categories.push_back({code, branch});
        else if (branch + 1 < split.branches)
            cuts.push_back({groups[branch + 1].isOnlyMissing() ? HUGE_VAL : edges[values.back()]});
    }
    std::ranges::sort(split.categories);
    if (!cuts.empty())
        split.setCuts(cuts);
    return split;
}

} // namespace

Chaid::Chaid(Features features, const Target& target, std::span<const Row> trainingRows, Progress& progress)
    : features_(std::move(features)), target_(target), edges_(features_.size()) {
    constexpr std::size_t mostSorted = 100'000;
    const Rows sample = coded::atMost(trainingRows, mostSorted, 0);
    parallelFor(std::ssize(features_), [&](std::int64_t feature) {
        progress.check();
        edges_[feature] = chaid::bandEdges(*features_[feature], sample, target_);
    });
}

std::vector<Split> Chaid::splitsOf(std::span<const Row> rows, const GrowOptions& options, Progress& progress) const {
    std::vector<Split> splits(features_.size());
    parallelFor(std::ssize(features_), [&](std::int64_t feature) {
        progress.check();
        const Column& column = *features_[feature];
        const std::vector<chaid::Group> categories = chaid::groupsByCategory(column, edges_[feature], rows, target_);
        const std::vector<chaid::Group> groups =
            chaid::merged(categories, !column.isCategory(), options.alpha, options.minLeaf);
        if (groups.size() < 2)
            return;
        Split& split = splits[feature] = splitInto(groups, column, edges_[feature]);
        split.feature = static_cast<int>(feature);
        split.test = adjustedTest(column, categories, groups);
    });
    std::erase_if(splits, [](const Split& split) { return split.branches == 0; });
    // Rounding must not choose between features that divide the rows alike.
    std::ranges::stable_sort(splits, {}, [](const Split& split) { return roundToDigits(split.test->logP, 10); });
    return splits;
}

Tree Chaid::grow(std::span<const Row> rows, const GrowOptions& options, Progress& progress) const {
    TreeBuilder builder(features_, options.criterion, target_.classCount());
    std::vector<std::pair<Rows, int>> waiting;
    waiting.emplace_back(Rows(rows.begin(), rows.end()), 0);
    while (!waiting.empty()) {
        const auto [own, depth] = std::move(waiting.back());
        waiting.pop_back();
        Node node;
        const ClassSums sums = measureNode(node, own, target_, options.criterion);
        const bool maySplit = node.impurity > 0 && node.rows / 2 >= options.minLeaf &&
                              (options.maxDepth == 0 || depth < options.maxDepth);
        const std::vector<Split> splits = maySplit ? splitsOf(own, options, progress) : std::vector<Split>();
        if (!splits.empty() && splits.front().test->pValue() < options.alpha) {
            node.split = splits.front();
            std::vector<Rows> branches = partitionRows(node.split, *features_[node.split.feature], target_, own);
            for (; !branches.empty(); branches.pop_back())
                waiting.emplace_back(std::move(branches.back()), depth + 1);
        } else {
            progress.advance(node.rows);
        }
        builder.add(std::move(node), sums.counts, sums.weights);
    }
    Tree tree = builder.finish();
    tree.alpha = options.alpha;
    return tree;
}

std::vector<Candidate> Chaid::candidates(std::span<const Row> rows, const GrowOptions& options,
                                         Progress& progress) const {
    const Rows all(rows.begin(), rows.end());
    const double weight = target_.weightOf(rows);
    std::vector<Candidate> found;
    for (Split& split : splitsOf(rows, options, progress))
        found.push_back({std::move(split)});
    parallelFor(std::ssize(found), [&](std::int64_t index) {
        progress.check();
        Candidate& candidate = found[index];
        for (const Rows& branch : partitionRows(candidate.split, *features_[candidate.split.feature], target_, all)) {
            Node child;
            measureNode(child, branch, target_, options.criterion);
            candidate.impurity += child.impurity * child.weight / weight;
        }
    });
    return found;
}

void Chaid::retest(Tree& branch, std::span<const Row> rows, Progress& progress) const {
    std::vector<Rows> waiting = {Rows(rows.begin(), rows.end())};
    for (Node& node : branch.nodes) {
        progress.check();
        const Rows own = std::move(waiting.back());
        waiting.pop_back();
        if (node.isLeaf())
            continue;
        Split& split = node.split;
        const Column& column = *features_[split.feature];
        split.test = adjustedTest(column, chaid::groupsByCategory(column, edges_[split.feature], own, target_),
                                  chaid::groupsByBranch(column, split, own, target_));
        waiting.resize(waiting.size() + split.branches);
        for (const Row row : own)
            waiting[waiting.size() - 1 - split.branchOf(column, row)].push_back(row);
    }
}

} // namespace coppice
