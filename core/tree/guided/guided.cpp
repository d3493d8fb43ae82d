#include "core/tree/guided/guided.h"

#include "core/tree/guided/search.h"
#include "core/tree/node_figures.h"
#include "core/tree/row_partition.h"

#include <algorithm>

namespace coppice {
namespace {

using guided::Draft;
using guided::SplitConstraints;
using guided::Standing;
using guided::TransferSet;

double rateOf(const Target& target, std::span<const Row> rows, int positive) {
    double sum = 0;
    for (const Row row : rows)
        sum += target.weight(row) * target.gain(row, positive);
    return sum / target.weightOf(rows);
}

/// Turns a draft into a tree with the figures of all the real rows. The search may have seen only a sample of those, so
/// the limits are checked again, and a split that breaks one is left out.
class Planter {
public:
    Planter(const Features& features, const Target& target, const TransferSet& transfer, const SplitConstraints& limits,
            Criterion criterion, Progress& progress)
        : features_(features), target_(target), transfer_(transfer), limits_(limits), criterion_(criterion),
          progress_(progress),
          builder_(features, criterion, target.classCount(), limits.smoothing, limits.boundsScores) {}

    /// Makes the splits whose turn is at most `lastTurn`.
    Tree plant(const Draft& draft, std::span<const Row> rows, const Standing& start, int lastTurn) {
        lastTurn_ = lastTurn;
        add(draft, Rows(rows.begin(), rows.end()), start);
        return builder_.finish();
    }
    /// Of each node's split; 0 for a leaf.
    const std::vector<int>& turns() const { return turns_; }

private:
    void add(const Draft& draft, const Rows& rows, const Standing& standing) {
        progress_.check();
        Node node;
        const ClassSums sums = measureNode(node, rows, target_, criterion_);
        std::vector<Rows> sides;
        std::optional<std::array<Standing, 2>> below;
        if (!draft.isLeaf() && draft.turn <= lastTurn_ && node.impurity > 0) {
            sides = deal(draft.cut, rows, node.split);
            below = standingsOf(node.split, sides[0], sides[1], standing);
        }
        if (!below)
            node.split = {};
        turns_.push_back(below ? draft.turn : 0);
        builder_.add(std::move(node), sums.counts, sums.weights);
        if (!below)
            return;
        for (const int side : {0, 1})
            add(draft.children[side], sides[side], (*below)[side]);
    }

    /// Sets `split` to the cut as these rows know it, and returns the rows of each side.
    std::vector<Rows> deal(const coded::Cut& cut, const Rows& rows, Split& split) const {
        const Column& column = *features_[cut.feature];
        const coded::Scale& scale = transfer_.scales[cut.feature];
        const int missingBranch = cut.missingGoesRight ? 1 : 0;
        split.feature = cut.feature;
        split.branches = 2;
        std::vector<Rows> sides(2);
        if (!column.isCategory()) {
            split.threshold = cut.partsOnlyMissing(scale) ? HUGE_VAL : scale.edges[cut.last - 1];
            split.widen();
            Rows missing;
            sides = dealAtThreshold(split, column, rows, missing);
            if (missing.empty())
                return sides;
            split.missingBranch = missingBranch; // a split has a place for them only if it met some
            return dealAtThreshold(split, column, rows, missing);
        }
        std::vector<std::int8_t> branches(column.categories.size(), noBranch);
        for (const Row row : rows) {
            if (column.isMissing(row)) {
                sides[split.missingBranch = missingBranch].push_back(row);
                continue;
            }
            std::int8_t& branch = branches[column.codes[row]];
            if (branch == noBranch)
                branch = cut.goesRight(scale.codeOfCategory(column.codes[row])) ? 1 : 0;
            sides[branch].push_back(row);
        }
        for (int code = 0; code < std::ssize(branches); ++code)
            if (branches[code] != noBranch)
                split.categories.push_back({code, branches[code]});
        return sides;
    }

    /// Nothing if the split breaks a limit.
    std::optional<std::array<Standing, 2>> standingsOf(const Split& split, std::span<const Row> left,
                                                       std::span<const Row> right, const Standing& parent) const {
        if (static_cast<double>(std::min(left.size(), right.size())) < limits_.leastRows)
            return std::nullopt;
        if (!limits_.monotone.any())
            return std::array{parent, parent};
        const auto lineageOf = [&](std::span<const Row> rows) {
            Node child;
            if (limits_.boundsScores)
                measureNode(child, rows, target_, criterion_);
            return parent.lineage.child(static_cast<double>(rows.size()),
                                        rateOf(target_, rows, limits_.monotone.positive), limits_.smoothing,
                                        child.meanError());
        };
        const std::array lineages = {lineageOf(left), lineageOf(right)};
        const Trend trend = split.hasThreshold() ? limits_.monotone.of(split.feature) : Trend::Free;
        if (!parent.range.admits(trend, lineages[0].score, lineages[1].score))
            return std::nullopt;
        const auto ranges = parent.range.divided(trend, lineages[0].score, lineages[1].score);
        return std::array{Standing{parent.depth + 1, lineages[0], ranges[0]},
                          Standing{parent.depth + 1, lineages[1], ranges[1]}};
    }

    const Features& features_;
    const Target& target_;
    const TransferSet& transfer_;
    const SplitConstraints& limits_;
    Criterion criterion_;
    Progress& progress_;
    TreeBuilder builder_;
    int lastTurn_ = 0;
    std::vector<int> turns_;
};

/// The less the teacher can explain, the fewer leaves it takes to tell it.
int leavesFor(const TransferSet& transfer) {
    constexpr int most = 20;
    return std::min(most, 2 + static_cast<int>(60 * std::sqrt(1 - transfer.unexplained)));
}

/// Rates are drawn further toward their parents' the more of the target is noise.
double smoothingFor(const TransferSet& transfer, std::size_t rows) {
    return 1.5 * std::sqrt(static_cast<double>(rows) * std::max(transfer.unexplained, 0.01));
}

SplitConstraints limitsOf(const GuidedOptions& options, double smoothing, bool boundsScores) {
    constexpr int deepest = 64;
    return {static_cast<double>(options.minLeaf), options.maxDepth > 0 ? std::min(options.maxDepth, deepest) : deepest,
            smoothing, options.monotone, boundsScores};
}

/// Searches with the limits as they apply to the transfer set, whose real rows may be a sample of the branch's.
guided::Found searchSample(const TransferSet& transfer, SplitConstraints limits, Standing start,
                           const guided::LeafBudget& sizes, Progress& progress) {
    if (const double share = static_cast<double>(transfer.real.size()) / start.lineage.rows; share < 1) {
        // With a margin for the luck of the sample.
        limits.leastRows = limits.leastRows * share + 3 * std::sqrt(limits.leastRows * share);
        limits.smoothing *= share;
        start.lineage.rows *= share;
    }
    return guided::searchTree(transfer, limits, start, sizes, progress);
}

PruningPath pathOf(Tree grown, const std::vector<int>& turns, int chosenLeaves) {
    PruningPath path;
    path.grown = std::make_shared<Tree>(std::move(grown));
    std::vector<int> splits;
    for (int id = 0; id < path.grown->size(); ++id)
        if (turns[id] > 0)
            splits.push_back(id);
    std::ranges::sort(splits, std::greater(), [&](int id) { return turns[id]; });
    path.leafFrom.assign(turns.size(), 0);
    path.steps.push_back({missingNumber, path.grown->leafCount()});
    for (const int id : splits) {
        path.leafFrom[id] = static_cast<int>(path.steps.size());
        if (turns[id] > chosenLeaves)
            path.guidedStep = path.leafFrom[id];
        path.steps.push_back({missingNumber, path.steps.back().leaves - 1});
    }
    return path;
}

} // namespace

int usualGuidedLeaf(std::size_t trainingRows) {
    return std::max(1, static_cast<int>(2 * std::sqrt(trainingRows) / 3));
}

PruningPath growGuidedTree(const Features& features, const Target& target, std::span<const Row> rows,
                           const GuidedOptions& options, Progress& progress) {
    constexpr int fewestOfferedLeaves = 48;
    const TransferSet transfer =
        guided::makeTransferSet(features, target, rows, options.monotone, options.seed, progress);
    const SplitConstraints limits = limitsOf(options, smoothingFor(transfer, rows.size()), target.isRegression());
    const double rate = rateOf(target, rows, guided::scoredClass(options.monotone));
    const Standing start{0, {static_cast<double>(rows.size()), rate, rate}, {}};
    const int most = options.maxLeaves > 0 ? options.maxLeaves : leavesFor(transfer);
    const guided::LeafBudget sizes{most, options.maxLeaves == 0, std::max(most, fewestOfferedLeaves)};
    const guided::Found found = searchSample(transfer, limits, start, sizes, progress);
    Planter planter(features, target, transfer, limits, options.criterion, progress);
    Tree grown = planter.plant(found.draft, rows, start, sizes.offered);
    return pathOf(std::move(grown), planter.turns(), found.leaves);
}

Tree growGuidedBranch(const Tree& tree, int id, const Target& target, std::span<const Row> rows,
                      const ScoreRange& range, const GuidedOptions& options, Progress& progress) {
    constexpr int usualLeaves = 6;
    const TransferSet transfer =
        guided::makeTransferSet(tree.features, target, rows, options.monotone, options.seed, progress);
    const SplitConstraints limits = limitsOf(options, tree.smoothing, tree.boundsScores);
    const int positive = guided::scoredClass(options.monotone);
    const Standing start{
        0, {static_cast<double>(rows.size()), tree.rate(id, positive), tree.score(id, positive)}, range};
    const int most = options.maxLeaves > 0 ? options.maxLeaves : std::min(usualLeaves, leavesFor(transfer));
    const guided::Found found = searchSample(transfer, limits, start, {most, true, 2}, progress);
    return Planter(tree.features, target, transfer, limits, tree.criterion, progress)
        .plant(found.draft, rows, start, std::max(found.leaves, 2));
}

} // namespace coppice
