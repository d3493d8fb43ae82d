#include "core/models/forest.h"

#include "core/base/parallel.h"
#include "core/base/random.h"

#include "core/base/bit_masks.h"
#include <algorithm>
#include <numeric>
#include <tbb/enumerable_thread_specific.h>

namespace coppice {
namespace {

/// How often each of `count` rows is drawn, in as many draws.
std::vector<std::uint16_t> drawBootstrap(Random& random, std::size_t count) {
    std::vector<std::uint16_t> draws(count);
    for (std::size_t draw = 0; draw < count; ++draw)
        ++draws[random.below(count)];
    return draws;
}

Forest::Member packTree(const Tree& tree) {
    Forest::Member member;
    // Pure leaves, which are nearly all, share one vote per class.
    for (int label = 0; label < tree.classCount; ++label)
        member.votes.push_back({1, label});
    member.router = Router(tree, [&](int id) -> std::uint32_t {
        const auto first = static_cast<std::uint32_t>(member.votes.size());
        if (tree.classCount == 0) {
            member.votes.push_back({tree.nodes[id].mean});
            return first;
        }
        if (tree.nodes[id].impurity == 0 && tree.weights.empty())
            return tree.majority(id);
        const auto rows = static_cast<double>(tree.nodes[id].rows);
        for (int label = 0; label < tree.classCount; ++label)
            if (tree.countsOf(id)[label] > 0)
                member.votes.push_back({tree.weightOf(id, label) / rows, label, 0});
        member.votes.back().isLast = 1;
        return first;
    });
    member.votes.shrink_to_fit();
    return member;
}

Tree growMember(const BinnedData& data, std::span<const Row> rows, const ForestOptions& forest, std::int64_t index,
                GrowingRoom& room, Progress& progress) {
    Random random(forest.seed, index);
    std::vector<std::uint16_t> repeats = drawBootstrap(random, rows.size());
    Rows drawn(rows.size());
    std::size_t kept = 0;
    for (std::size_t place = 0; place < rows.size(); ++place) {
        drawn[kept] = rows[place];
        repeats[kept] = repeats[place];
        kept += static_cast<std::size_t>(repeats[kept] > 0);
    }
    GrowOptions options;
    options.criterion = forest.criterion;
    options.minLeaf = forest.minLeaf;
    options.featuresPerNode = std::max(
        1, data.target().isRegression() ? data.featureCount() / 3 : static_cast<int>(std::sqrt(data.featureCount())));
    options.seed = random.next();
    return growTree(data, {std::span(drawn).first(kept), std::span(repeats).first(kept)}, options, room, progress);
}

void requireRoom(const Forest::Member& pilot, std::size_t rows, const ForestOptions& options) {
    const auto treeBytes = static_cast<double>(pilot.bytes());
    const auto budget = static_cast<double>(options.memoryBudget);
    if (treeBytes * options.trees <= budget)
        return;
    // A leaf takes two steps and about two votes, and holds at least the smallest leaf's rows.
    constexpr double leafBytes = 2 * sizeof(Router::Step) + 2 * sizeof(Forest::Vote);
    const double fitting = std::ceil(static_cast<double>(rows) * options.trees * leafBytes / budget);
    const auto minLeaf =
        static_cast<int>(std::clamp(fitting, 2.0 * options.minLeaf, 2.0 * options.minLeaf + static_cast<double>(rows)));
    throw ForestTooLarge(
        tr("A forest of %1 trees would need about %2 of memory, and %3 can be spared. Use fewer trees, or "
           "leaves of at least %4 (--forest-min-leaf %5).")
            .arg(countText(options.trees), bytesText(treeBytes * options.trees), bytesText(budget), rowsText(minLeaf),
                 QString::number(minLeaf)),
        minLeaf);
}

} // namespace

std::shared_ptr<Forest> Forest::train(const BinnedData& data, std::span<const Row> rows, const ForestOptions& options,
                                      Progress& progress) {
    constexpr double drawnShare = 0.632;
    progress.begin(tr("Growing the forest"),
                   static_cast<std::int64_t>(drawnShare * static_cast<double>(rows.size()) * options.trees));
    Parts parts{data.target().classCount(), options.seed, std::vector<Member>(options.trees),
                std::vector<double>(data.featureCount()), data.target().isWeighted() && !data.target().isRegression()};
    std::vector<std::vector<double>> shares(options.trees);
    // A thread that waits for its own parallel work takes up no other tree, so it has its room to itself.
    tbb::enumerable_thread_specific<GrowingRoom> rooms;
    const auto growRange = [&](int begin, int end) {
        parallelFor(end - begin, [&](std::int64_t offset) {
            const Tree tree = growMember(data, rows, options, begin + offset, rooms.local(), progress);
            shares[begin + offset] = tree.importance();
            parts.members[begin + offset] = packTree(tree);
        });
    };
    const int pilots = std::min(options.trees, threadCount());
    growRange(0, pilots);
    requireRoom(parts.members.front(), rows.size(), options);
    growRange(pilots, options.trees);

    for (const std::vector<double>& own : shares)
        std::ranges::transform(parts.importance, own, parts.importance.begin(), std::plus());
    const double sum = std::accumulate(parts.importance.begin(), parts.importance.end(), 0.0);
    for (double& share : parts.importance)
        share = sum > 0 ? share / sum : 0;
    return std::make_shared<Forest>(data.features(), std::move(parts));
}

std::size_t Forest::bytes() const {
    return std::transform_reduce(parts_.members.begin(), parts_.members.end(), std::size_t{0}, std::plus(),
                                 std::mem_fn(&Member::bytes));
}

Predictions Forest::predict(const Table& table, Rows rows, int positive, Progress& progress) const {
    return vote(table, std::move(rows), {}, positive, progress);
}

Predictions Forest::predictTraining(const Table& table, Rows rows, int positive, Progress& progress) const {
    std::vector<std::vector<bool>> inBag(parts_.members.size());
    parallelFor(std::ssize(inBag), [&](std::int64_t index) {
        progress.check();
        Random random(parts_.seed, index);
        const std::vector<std::uint16_t> draws = drawBootstrap(random, rows.size());
        inBag[index].assign(draws.begin(), draws.end());
    });
    const Predictions all = vote(table, std::move(rows), inBag, positive, progress);
    Predictions scored;
    for (std::size_t index = 0; index < all.rows.size(); ++index) {
        if (std::isnan(all.scores[index]))
            continue;
        scored.rows.push_back(all.rows[index]);
        scored.scores.push_back(all.scores[index]);
        if (!all.labels.empty())
            scored.labels.push_back(all.labels[index]);
    }
    return scored;
}

Predictions Forest::vote(const Table& table, Rows rows, const std::vector<std::vector<bool>>& inBag, int positive,
                         Progress& progress) const {
    const Features columns = featuresIn(table);
    const std::size_t width = std::max(1, parts_.classCount);
    Buffer<double> scores(rows.size());
    Buffer<Label> labels(parts_.classCount > 0 ? rows.size() : 0);
    progress.begin(tr("Scoring with the forest"), std::ssize(rows) * std::ssize(parts_.members));
    constexpr std::int64_t blockValues = 1 << 18;
    const std::int64_t blockRows = std::clamp<std::int64_t>(blockValues / (std::ssize(columns) + 1), 256, 8192);
    parallelRanges(std::ssize(rows), blockRows, [&](std::int64_t begin, std::int64_t end) {
        const std::size_t size = end - begin;
        const RowBlock block(columns, std::span(rows).subspan(begin, size));
        std::vector<double> sums(size * width);
        std::vector<std::uint32_t> voters(size), places(size), leaves(size);
        for (std::size_t tree = 0; tree < parts_.members.size(); ++tree) {
            const Member& member = parts_.members[tree];
            std::size_t count = 0;
            for (std::uint32_t place = 0; place < size; ++place) {
                places[count] = place;
                count += static_cast<std::size_t>(inBag.empty() || !inBag[tree][begin + place]);
            }
            member.router.route(block, std::span(places).first(count), leaves);
            for (std::size_t index = 0; index < count; ++index) {
                ++voters[places[index]];
                const Vote* each = &member.votes[leaves[index]];
                do
                    sums[places[index] * width + each->label] += each->value;
                while (each++->isLast == 0);
            }
            progress.advance(end - begin);
        }
        for (std::size_t place = 0; place < size; ++place) {
            const std::span<const double> own = std::span(sums).subspan(place * width, width);
            const double all = parts_.votesByWeight ? std::accumulate(own.begin(), own.end(), 0.0) : voters[place];
            scores[begin + place] = all > 0 ? own[labels.empty() ? 0 : positive] / all : missingNumber;
            if (!labels.empty())
                labels[begin + place] = static_cast<Label>(std::ranges::max_element(own) - own.begin());
        }
    });
    return {std::move(rows), std::move(scores), std::move(labels)};
}

} // namespace coppice
