#include "core/tree/pruning.h"

#include "core/base/sums.h"
#include "core/tree/node_tallies.h"
#include "core/tree/router.h"

#include <algorithm>
#include <numeric>

namespace coppice {
namespace {

/// Splits that are pruned together: the impurity that they remove, and the leaves that they add.
struct Link {
    double gain = 0;
    double leaves = 0;
    double alpha() const { return gain / leaves; }
};

/// For each node, the alpha from which it is a leaf or gone. Each subtree keeps its links in a heap, strongest on
/// top; a node takes in those stronger than itself, since they can only be pruned with it.
std::vector<double> pruningAlphas(const Tree& tree) {
    const auto weaker = [](const Link& a, const Link& b) { return a.alpha() < b.alpha(); };
    const auto risk = [&](const Node& node) { return node.impurity * node.weight / tree.nodes[0].weight; };
    std::vector<double> alphas(tree.nodes.size(), -1);
    std::vector<std::vector<Link>> heaps;
    for (int id = tree.size() - 1; id >= 0; --id) {
        const Node& node = tree.nodes[id];
        if (node.isLeaf())
            continue;
        Link link{risk(node), node.split.branches - 1.0};
        std::vector<Link> heap;
        for (int child = id + 1; child < node.end; child = tree.nodes[child].end) {
            link.gain -= risk(tree.nodes[child]);
            if (tree.nodes[child].isLeaf())
                continue;
            if (heaps.back().size() > heap.size())
                heap.swap(heaps.back());
            for (const Link& other : heaps.back()) {
                heap.push_back(other);
                std::ranges::push_heap(heap, weaker);
            }
            heaps.pop_back();
        }
        link.gain = link.gain < 1e-13 * risk(node) ? 0 : link.gain;
        while (!heap.empty() && !weaker(heap.front(), link)) {
            link = {link.gain + heap.front().gain, link.leaves + heap.front().leaves};
            std::ranges::pop_heap(heap, weaker);
            heap.pop_back();
        }
        alphas[id] = link.alpha();
        heap.push_back(link);
        std::ranges::push_heap(heap, weaker);
        heaps.push_back(std::move(heap));
    }
    for (int id = 1; id < tree.size(); ++id)
        alphas[id] = std::min(alphas[id], alphas[tree.nodes[id].parent]);
    return alphas;
}

/// Of the leaves in the order of their training rates, on the rows that `held` counts.
double ratioOfLeaves(const Tree& tree, std::vector<int> leaves, const NodeTallies& held) {
    std::ranges::stable_sort(leaves, {}, [&](int id) { return tree.rate(id, 0); });
    double ordered = 0;
    double othersBelow = 0;
    for (const int id : leaves) {
        const double others = held.rows[id] - held.gains[id];
        ordered += held.gains[id] * (othersBelow + others / 2);
        othersBelow += others;
    }
    return 2 * ordered / (held.gains[0] * othersBelow) - 1;
}

} // namespace

PruningPath::PruningPath(TreePtr grownTree) : grown(std::move(grownTree)), leafFrom(grown->nodes.size(), 0) {
    const std::vector<double> alphas = pruningAlphas(*grown);
    std::vector<std::pair<double, int>> splits;
    for (int id = 0; id < grown->size(); ++id)
        if (!grown->nodes[id].isLeaf())
            splits.emplace_back(alphas[id], id);
    std::ranges::sort(splits);
    steps.push_back({0, grown->leafCount()});
    for (const auto& [alpha, id] : splits) {
        if (steps.size() == 1 || alpha > steps.back().alpha * (1 + 1e-10))
            steps.push_back({alpha, steps.back().leaves});
        steps.back().leaves -= grown->nodes[id].split.branches - 1;
        leafFrom[id] = static_cast<int>(steps.size()) - 1;
    }
}

TreePtr PruningPath::treeAt(int step) const {
    return step == 0 ? grown : std::make_shared<Tree>(collapsed(*grown, [&](int id) { return leafFrom[id] <= step; }));
}

int PruningPath::bestStep(int maxLeaves) const {
    int best = static_cast<int>(steps.size()) - 1;
    for (int step = best - 1; step >= 0 && steps[step].leaves <= maxLeaves; --step)
        if (steps[step].cvLoss < steps[best].cvLoss * (1 - 1e-10))
            best = step;
    return best;
}

int PruningPath::bestRankingStep(int maxLeaves, double noise) const {
    constexpr double leastGain = 0.02;
    const int byLoss = bestStep(maxLeaves);
    int best = byLoss;
    for (int step = byLoss - 1; step >= 0 && steps[step].leaves <= maxLeaves; --step)
        if (steps[step].cvRatio > steps[best].cvRatio + 1e-10)
            best = step;
    const bool isClear =
        steps[best].cvRatio > std::max(1.5 * noise, steps[byLoss].cvRatio + std::max(leastGain, noise / 2));
    return isClear ? best : byLoss;
}

void crossValidate(PruningPath& path, const BinnedData& data, std::span<const Row> rows,
                   std::span<const std::uint8_t> folds, int foldCount, const GrowOptions& options, Progress& progress) {
    // Each subtree stands for the geometric middle of its range of alphas.
    std::vector<double> typical(path.steps.size(), HUGE_VAL);
    for (std::size_t step = 0; step + 1 < typical.size(); ++step)
        typical[step] = std::sqrt(path.steps[step].alpha) * std::sqrt(path.steps[step + 1].alpha);
    const auto firstStepFrom = [&](double alpha) { return std::ranges::lower_bound(typical, alpha) - typical.begin(); };

    std::vector<PreciseSum> changes(typical.size() + 1);
    std::array<Rows, 2> parts = {Rows(rows.size()), Rows(rows.size())};
    constexpr int mostRankedLeaves = 256;
    const std::ptrdiff_t firstRanked = data.target().classCount() != 2
                                           ? std::ssize(typical)
                                           : std::ranges::find_if(path.steps, [](const PruningStep& step) {
                                                 return step.leaves <= mostRankedLeaves;
                                             }) - path.steps.begin();
    std::vector<double> ratios(typical.size());
    int rankedFolds = 0;
    GrowingRoom room;
    for (int fold = 0; fold < foldCount; ++fold) {
        std::array<std::size_t, 2> sizes{};
        for (std::size_t index = 0; index < rows.size(); ++index) {
            const auto part = static_cast<std::size_t>(folds[index] == fold);
            parts[part][sizes[part]++] = rows[index];
        }
        const std::span<const Row> learned = std::span(parts[0]).first(sizes[0]);
        const std::span<const Row> held = std::span(parts[1]).first(sizes[1]);
        if (held.empty() || learned.empty())
            continue;
        const Tree tree = growTree(data, {learned}, options, room, progress);
        const std::vector<double> alphas = pruningAlphas(tree);
        const NodeTallies tallies = tallyNodes(tree, data.target(), 0, held, leavesOf(tree, data.features(), held));
        std::vector<std::vector<int>> leavesAt(typical.size());
        for (int id = 0; id < tree.size(); ++id) {
            const std::ptrdiff_t from = firstStepFrom(alphas[id]);
            const std::ptrdiff_t until = id > 0 ? firstStepFrom(alphas[tree.nodes[id].parent]) : std::ssize(typical);
            changes[from] += tallies.losses[id];
            changes[until] += -tallies.losses[id];
            for (std::ptrdiff_t step = std::max(from, firstRanked); step < until; ++step)
                leavesAt[step].push_back(id);
        }
        if (tallies.gains[0] <= 0 || tallies.gains[0] >= tallies.rows[0])
            continue;
        ++rankedFolds;
        for (std::size_t step = firstRanked; step < typical.size(); ++step)
            ratios[step] += ratioOfLeaves(tree, std::move(leavesAt[step]), tallies);
    }
    for (std::size_t step = firstRanked; step < typical.size() && rankedFolds > 0; ++step)
        path.steps[step].cvRatio = ratios[step] / rankedFolds;
    // Summed over both classes the Brier score would be twice the usual one.
    const double divisor = data.target().weightOf(rows) * (data.target().classCount() == 2 ? 2 : 1);
    PreciseSum loss;
    for (std::size_t step = 0; step < typical.size(); ++step)
        path.steps[step].cvLoss = std::max(0.0, (loss += changes[step]).dividedBy(divisor));
}

} // namespace coppice
