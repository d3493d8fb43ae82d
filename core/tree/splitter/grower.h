#pragma once

#include "core/base/random.h"
#include "core/tree/node_figures.h"
#include "core/tree/splitter/split_search.h"

#include "core/tree/splitter/partition.h"
#include <deque>
#include <tbb/enumerable_thread_specific.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

namespace coppice::splitter {

/// A node while its tree grows. Threads fill nodes in any order; the links give the final one.
struct Sprout {
    Node node;
    /// Of the thread that made it.
    const ClassSums* store = nullptr;
    std::size_t countsAt = 0;
    Sprout* firstChild = nullptr;
    Sprout* nextSibling = nullptr;
};

/// A node that waits to be split. Its children's records will go to `spare`, and theirs back again. The two may be
/// the same.
struct Bud {
    Records records;
    Records spare;
    int depth = 0;
    std::uint64_t seed = 0;
    ScoreRange range;
    /// Its rows of each of two classes, or zeros if they have yet to be counted.
    TwoCounts counts{};
};

template <class Rule>
class Grower {
public:
    Grower(const BinnedData& data, const GrowOptions& options, Progress& progress)
        : data_(data), options_(options), progress_(progress),
          workers_(std::cref(data), std::cref(options), std::ref(progress)) {}

    Tree grow(DrawnRows sample, GrowingRoom& room) {
        const Records records = makeRecords(data_, sample, room.records, progress_);
        Records spare = records;
        // Counts come out the same in any order, so their records can be parted where they lie. Other sums do not.
        if (options_.multiway || !std::is_integral_v<typename Rule::Cell>) {
            room.spare.clear();
            room.spare.resize(room.records.size());
            spare.bytes = room.spare.data();
        }
        sharedFrom_ = std::max<std::size_t>(50'000, records.count / threadCount());
        const Bud first{records, spare, 0, options_.seed, options_.range};
        // A forest's trees already keep all threads busy.
        if (options_.featuresPerNode > 0)
            return growInOrder(first, room);
        Sprout root;
        tbb::this_task_arena::isolate([&] { tasks_.run_and_wait([&] { growFrom(root, first); }); });
        return assemble(root);
    }

private:
    /// What one thread reuses from node to node, and the nodes that it has made.
    struct Worker {
        Worker(const BinnedData& data, const GrowOptions& options, Progress& progress)
            : search(data, options, progress), features(data.featureCount()) {
            std::iota(features.begin(), features.end(), 0);
        }
        SplitSearch<Rule> search;
        NodeTotals totals;
        std::vector<int> features;
        std::vector<std::size_t> sizes;
        std::deque<Sprout> sprouts;
        ClassSums sums;
    };

    /// A list of waiting nodes in place of recursion, so a tree of any depth fits the stack.
    void growFrom(Sprout& top, const Bud& start) {
        constexpr std::size_t worthATask = 2000;
        Worker& worker = workers_.local();
        std::vector<std::pair<Sprout*, Bud>> waiting = {{&top, start}};
        std::int64_t settled = 0;
        while (!waiting.empty()) {
            Sprout& sprout = *waiting.back().first;
            const Bud bud = waiting.back().second;
            waiting.pop_back();
            const bool isSplit = splitNode(bud, sprout.node, worker);
            ClassSums& sums = worker.sums;
            sprout.store = &sums;
            sprout.countsAt = sums.counts.size();
            sums.counts.insert(sums.counts.end(), worker.totals.counts.begin(), worker.totals.counts.end());
            sums.weights.insert(sums.weights.end(), worker.totals.weights.begin(), worker.totals.weights.end());
            if (!isSplit) {
                settled += static_cast<std::int64_t>(bud.records.count);
                continue;
            }
            Sprout** link = &sprout.firstChild;
            forEachChild(bud, sprout.node.split, worker, [&](const Bud& child) {
                Sprout* const own = *link = &worker.sprouts.emplace_back();
                link = &own->nextSibling;
                if (own != sprout.firstChild && child.records.count >= worthATask)
                    tasks_.run([this, own, child] { growFrom(*own, child); });
                else
                    waiting.emplace_back(own, child);
            });
        }
        progress_.advance(settled);
    }

    /// On one thread, which lets each node go straight to its place in the tree.
    Tree growInOrder(const Bud& root, GrowingRoom& room) {
        Worker& worker = workers_.local();
        TreeBuilder builder(data_.features(), options_.criterion, data_.target().classCount());
        builder.reserve(room.lastNodes + room.lastNodes / 8);
        for (std::vector<Bud> waiting = {root}; !waiting.empty();) {
            const Bud bud = waiting.back();
            waiting.pop_back();
            Node node;
            if (splitNode(bud, node, worker)) {
                forEachChild(bud, node.split, worker, [&](const Bud& child) { waiting.push_back(child); });
                std::reverse(waiting.end() - node.split.branches, waiting.end());
            }
            builder.add(std::move(node), worker.totals.counts, worker.totals.weights);
        }
        progress_.advance(static_cast<std::int64_t>(root.records.count));
        Tree tree = builder.finish();
        room.lastNodes = tree.nodes.size();
        return tree;
    }

    /// Of the node that was just split.
    template <class Visit>
    void forEachChild(const Bud& bud, const Split& split, const Worker& worker, Visit visit) const {
        Random seeds(bud.seed);
        const std::array<ScoreRange, 2> ranges = rangesBelow(bud, split, worker);
        const std::array<TwoCounts, 2> counts = countsBelow(bud, worker);
        std::size_t begin = 0;
        for (const std::size_t size : worker.sizes) {
            visit(Bud{bud.spare.slice(begin, size), bud.records.slice(begin, size), bud.depth + 1, seeds.next(),
                      ranges[begin == 0 ? 0 : 1], counts[begin == 0 ? 0 : 1]});
            begin += size;
        }
    }

    /// Leaves the node's totals with the worker.
    bool splitNode(const Bud& bud, Node& node, Worker& worker) {
        progress_.check();
        NodeTotals& totals = worker.totals;
        if (bud.counts[0] + bud.counts[1] > 0)
            totals.setCounts(bud.counts, options_.criterion);
        else
            totals.measure(bud.records, options_.criterion, data_.target());
        node.rows = static_cast<std::int64_t>(totals.rows);
        node.impurity = totals.impurity;
        node.mean = totals.mean;
        node.weight = totals.weight;
        if (totals.pure || totals.rows < 2.0 * options_.minLeaf ||
            (options_.maxDepth > 0 && bud.depth >= options_.maxDepth))
            return false;

        std::optional<Candidate> best =
            options_.featuresPerNode == 0
                ? worker.search.find(bud.records, totals, worker.features, bud.range, bud.records.count >= sharedFrom_)
                : findAmongRandomFeatures(bud, worker);
        if (!best)
            return false;
        partition(data_, best->split, bud.records, bud.spare, worker.sizes);
        node.split = std::move(best->split);
        return true;
    }

    /// Of two children with two classes, only the smaller need be counted.
    static std::array<TwoCounts, 2> countsBelow(const Bud& bud, const Worker& worker) {
        const NodeTotals& totals = worker.totals;
        if (worker.sizes.size() != 2 || totals.counts.size() != 2 || !totals.weights.empty())
            return {};
        const auto smaller = static_cast<std::size_t>(worker.sizes[1] < worker.sizes[0]);
        std::array<TwoCounts, 2> counts;
        counts[smaller] = countTwoClasses(bud.spare.slice(smaller * worker.sizes[0], worker.sizes[smaller]));
        counts[1 - smaller] = {totals.counts[0] - counts[smaller][0], totals.counts[1] - counts[smaller][1]};
        return counts;
    }

    /// Of the first child of a node that was just split, and of the others.
    std::array<ScoreRange, 2> rangesBelow(const Bud& bud, const Split& split, const Worker& worker) const {
        const Trend trend = split.hasThreshold() ? options_.monotone.of(split.feature) : Trend::Free;
        if (trend == Trend::Free)
            return {bud.range, bud.range};
        const auto rateOf = [&](std::size_t begin, std::size_t size) {
            NodeTotals totals;
            totals.measure(bud.spare.slice(begin, size), options_.criterion, data_.target());
            return totals.rate(options_.monotone.positive);
        };
        return bud.range.divided(trend, rateOf(0, worker.sizes[0]), rateOf(worker.sizes[0], worker.sizes[1]));
    }

    /// Draws the usual number of features, then one more at a time until one of them can split.
    std::optional<Candidate> findAmongRandomFeatures(const Bud& bud, Worker& worker) const {
        std::vector<int>& features = worker.features;
        std::iota(features.begin(), features.end(), 0);
        Random random(~bud.seed);
        std::optional<Candidate> best;
        for (std::size_t drawn = 0; !best && drawn < features.size();) {
            const std::size_t first = drawn;
            for (const std::size_t end =
                     std::min<std::size_t>(features.size(), first == 0 ? options_.featuresPerNode : first + 1);
                 drawn < end; ++drawn)
                std::swap(features[drawn], features[drawn + random.below(features.size() - drawn)]);
            best = worker.search.find(bud.records, worker.totals, std::span(features).subspan(first, drawn - first),
                                      bud.range, false);
        }
        return best;
    }

    Tree assemble(Sprout& root) {
        const int classCount = data_.target().classCount();
        TreeBuilder builder(data_.features(), options_.criterion, classCount);
        std::size_t nodes = 1;
        for (const Worker& worker : workers_)
            nodes += worker.sprouts.size();
        builder.reserve(nodes);
        for (std::vector<Sprout*> next = {&root}; !next.empty();) {
            progress_.check();
            Sprout& sprout = *next.back();
            next.pop_back();
            const std::span<const double> weights = sprout.store->weights;
            builder.add(std::move(sprout.node), std::span(sprout.store->counts).subspan(sprout.countsAt, classCount),
                        weights.empty() ? weights : weights.subspan(sprout.countsAt, classCount));
            for (Sprout* following : {sprout.nextSibling, sprout.firstChild})
                if (following)
                    next.push_back(following);
        }
        return builder.finish();
    }

    const BinnedData& data_;
    const GrowOptions& options_;
    Progress& progress_;
    tbb::enumerable_thread_specific<Worker> workers_;
    tbb::task_group_context context_{tbb::task_group_context::isolated};
    tbb::task_group tasks_{context_};
    /// Nodes of this many records are too few to occupy the threads, so each uses them all.
    std::size_t sharedFrom_ = 0;
};

/// Each feature's best split of one node, if it has any.
using FeatureSplits = std::vector<std::optional<Candidate>>;

/// The splitter's work, compiled for one criterion.
struct Engine {
    Tree (*grow)(const BinnedData&, DrawnRows, const GrowOptions&, GrowingRoom&, Progress&);
    FeatureSplits (*splitEach)(const BinnedData&, const Records&, const NodeTotals&, const GrowOptions&, Progress&);
};

template <class Rule>
Engine engineOf() {
    return {[](const BinnedData& data, DrawnRows sample, const GrowOptions& options, GrowingRoom& room,
               Progress& progress) { return Grower<Rule>(data, options, progress).grow(sample, room); },
            [](const BinnedData& data, const Records& records, const NodeTotals& totals, const GrowOptions& options,
               Progress& progress) {
                FeatureSplits found(data.featureCount());
                tbb::enumerable_thread_specific<SplitSearch<Rule>> searches(std::cref(data), std::cref(options),
                                                                            std::ref(progress));
                parallelFor(data.featureCount(), [&](std::int64_t feature) {
                    const std::array only = {static_cast<int>(feature)};
                    found[feature] = searches.local().find(records, totals, only, options.range, false);
                });
                return found;
            }};
}

template <template <Criterion> class Two, template <Criterion> class Many, class Values>
Engine engineAmong(Criterion criterion, int classCount) {
    if (criterion == Criterion::SquaredError)
        return engineOf<Values>();
    if (criterion == Criterion::Gini)
        return classCount == 2 ? engineOf<Two<Criterion::Gini>>() : engineOf<Many<Criterion::Gini>>();
    return classCount == 2 ? engineOf<Two<Criterion::Entropy>>() : engineOf<Many<Criterion::Entropy>>();
}

/// For rows with sampling weights. It has its own source file, so that it takes none of the inlining that a compiler
/// allows the unweighted criteria.
Engine weightedEngine(Criterion criterion, int classCount);

} // namespace coppice::splitter
