#include "core/tree/boosting/boost.h"

#include "core/base/parallel.h"
#include "core/base/sort.h"
#include "core/base/text.h"
#include "core/tree/boosting/objectives.h"
#include "core/tree/coded/screening.h"
#include "core/tree/weights.h"

#include <deque>
#include <numeric>

namespace coppice::boosting {
namespace {

constexpr int foldCount = 5;
/// Trees grown between looks at the held-out loss.
constexpr int batchSize = 10;

/// How much work a table gets.
struct Plan {
    std::size_t features = 0;
    std::size_t rows = 0;
    int members = foldCount;
    int batches = 0;
    int patience = 3;
    /// Of the rows that a member learns from, so many in 256 shape each tree.
    unsigned drawn = 205;
    SmallTreeOptions tree;
};

Plan planFor(std::size_t rows, std::size_t features, int classCount, Purpose purpose) {
    const bool teaching = purpose == Purpose::Teacher;
    Plan plan;
    plan.features = std::min<std::size_t>(features, teaching ? 100 : mostFeatures);
    // A tree costs about this much for each row.
    const std::size_t rowCost = 10 + plan.features + (classCount > 2 ? 2 * classCount : 0);
    plan.rows = std::min(rows, (teaching ? 3'000'000 : 40'000'000) / rowCost);
    const bool small = plan.rows < 3000;
    plan.tree.leaves = small ? 8 : 16;
    plan.tree.tries = small ? 2 : 32;
    plan.tree.ridge = classCount > 2 ? 1 : 5;
    if (teaching && plan.rows > 15'000)
        plan.members = 1;
    // On a large table two fifths of the rows shape a tree as well as four fifths.
    plan.drawn = static_cast<unsigned>(std::clamp<std::size_t>(8'000'000 / (plan.rows + 1), 103, plan.drawn));
    // Where the budget allows fewer trees, each takes a longer step.
    const double budget = teaching ? 1e8 : 2e10;
    const double trees = budget / static_cast<double>(std::max<std::size_t>(plan.rows, 1000) * rowCost * plan.members);
    plan.batches = static_cast<int>(std::clamp(trees / batchSize, 6.0, teaching ? 40.0 : 150.0));
    plan.tree.rate = std::clamp(2.0 / plan.batches, 0.07, 0.3);
    plan.patience = teaching ? 2 : 4;
    return plan;
}

/// What all members learn from.
struct Course {
    const Ensemble& ensemble;
    const coded::CodedRows& rows;
    std::vector<int> features;
    Outcomes outcomes;
    const Monotone& monotone;
    Plan plan;
};

/// One boosted model, which learns from all folds but one.
class Member {
public:
    Member(const Course& course, std::span<const std::uint8_t> folds, int fold, std::uint64_t seed)
        : course_(course), random_(seed, fold + 1),
          fit_(makeObjective(course.ensemble, course.outcomes, course.monotone, course.plan.tree)),
          grower_(course.rows, course.ensemble.scales, course.monotone, course.plan.tree), pulls_(folds.size()),
          leaves_(folds.size()) {
        for (std::uint32_t place = 0; place < folds.size(); ++place)
            (folds[place] == fold ? held_ : learned_).push_back(place);
        bag_.resize(learned_.size());
    }

    void addTree() {
        const std::span<std::uint32_t> bag = drawRows();
        const bool withMonotone = fit_->pull(bag, random_, pulls_);
        SmallTree& tree = trees.emplace_back(grower_.grow(pulls_, bag, drawFeatures(withMonotone), random_, gains));
        constexpr std::size_t tile = 4096;
        for (std::size_t first = 0; first < leaves_.size(); first += tile)
            tree.route(course_.rows, first, std::span(leaves_).subspan(first, std::min(tile, leaves_.size() - first)));
        fit_->add(tree, bag, leaves_);
    }
    double heldLoss() const { return fit_->loss(held_); }

    std::vector<SmallTree> trees;
    /// Of all the trees' forks, in order.
    std::vector<double> gains;

private:
    /// By one byte of a random number each.
    std::span<std::uint32_t> drawRows() {
        std::size_t count = 0;
        std::uint64_t bits = 0;
        const unsigned drawn = course_.plan.drawn;
        for (std::size_t index = 0; index < learned_.size(); ++index, bits >>= 8) {
            if (index % 8 == 0)
                bits = random_.next();
            bag_[count] = learned_[index];
            count += static_cast<std::size_t>((bits & 0xff) < drawn);
        }
        return std::span(bag_).first(count);
    }
    /// Half, but enough to leave a choice.
    std::vector<int> drawFeatures(bool withMonotone) {
        constexpr std::size_t fewest = 3;
        const std::vector<int>& all = course_.features;
        std::vector<int> drawn;
        std::size_t wanted = std::max(fewest, (all.size() + 1) / 2);
        for (std::size_t index = 0; index < all.size(); ++index) {
            if (random_.below(all.size() - index) >= wanted)
                continue;
            --wanted;
            if (withMonotone || course_.monotone.of(all[index]) == Trend::Free)
                drawn.push_back(all[index]);
        }
        return drawn;
    }

    const Course& course_;
    Random random_;
    std::unique_ptr<Objective> fit_;
    SmallTreeGrower grower_;
    coded::Places learned_;
    coded::Places held_;
    coded::Places bag_;
    std::vector<coded::Moment> pulls_;
    std::vector<coded::Code> leaves_;
};

/// Sets where the ensemble starts, and returns the rows' outcomes.
Outcomes setStart(Ensemble& ensemble, const Target& target, std::span<const Row> rows) {
    Outcomes outcomes{{}, evidenceWeights(target, rows)};
    outcomes.values.reserve(rows.size());
    if (target.isRegression()) {
        std::tie(ensemble.mean, ensemble.spread) = coded::meanAndSpread(target, rows);
        ensemble.start = {0};
        for (const Row row : rows)
            outcomes.values.push_back((target.column->numbers[row] - ensemble.mean) / ensemble.spread);
        return outcomes;
    }
    std::vector<double> counts(std::max(2, target.classCount()), 0.5);
    for (const Row row : rows) {
        counts[target.labels[row]] += outcomes.weights[outcomes.values.size()];
        outcomes.values.push_back(target.labels[row]);
    }
    const double total = std::accumulate(counts.begin(), counts.end(), 0.0);
    if (counts.size() == 2)
        ensemble.start = {static_cast<float>(std::log(counts[1] / counts[0]))};
    else
        for (const double count : counts)
            ensemble.start.push_back(static_cast<float>(std::log(count / total)));
    return outcomes;
}

void keepGroupsInOneFold(std::vector<std::uint8_t>& folds, const Target& target, const Rows& rows) {
    std::vector<std::uint8_t> ofGroup(target.groups.size(), foldCount);
    for (std::size_t place = 0; place < rows.size() && !ofGroup.empty(); ++place) {
        std::uint8_t& fold = ofGroup[target.groups[rows[place]]];
        folds[place] = fold = fold == foldCount ? folds[place] : fold;
    }
}

/// Rows are dealt in order of outcome, so that the folds are alike.
std::vector<std::uint8_t> dealFolds(std::span<const double> outcomes, std::uint64_t seed) {
    Random random(seed, 0);
    std::vector<Keyed> order(outcomes.size());
    for (std::uint32_t place = 0; place < order.size(); ++place) {
        order[place] = {outcomes[place], place};
        std::swap(order[place], order[random.below(place + 1)]);
    }
    sortByValue(order);
    std::vector<std::uint8_t> folds(order.size());
    for (std::size_t rank = 0; rank < order.size(); ++rank)
        folds[order[rank].index] = rank % foldCount;
    return folds;
}

/// Averages the members' first `count` trees.
void gatherTrees(Ensemble& ensemble, std::deque<Member>& members, int count) {
    ensemble.importance.assign(ensemble.scales.size(), 0);
    for (Member& member : members) {
        auto gain = member.gains.begin();
        for (SmallTree& tree : std::span(member.trees).first(count)) {
            for (float& value : tree.values)
                value /= static_cast<float>(members.size());
            for (const SmallTree::Fork& fork : tree.forks)
                ensemble.importance[fork.cut.feature] += *gain++;
            ensemble.trees.push_back(std::move(tree));
        }
    }
    const double total = std::accumulate(ensemble.importance.begin(), ensemble.importance.end(), 0.0);
    for (double& share : ensemble.importance)
        share = total > 0 ? share / total : 0;
}

} // namespace

Boosted boost(const Features& features, const Target& target, std::span<const Row> rows, const Monotone& monotone,
              Purpose purpose, std::uint64_t seed, Progress& progress) {
    const Plan plan = planFor(rows.size(), features.size(), target.classCount(), purpose);
    progress.begin(purpose == Purpose::Teacher ? tr("Studying the table") : tr("Boosting"),
                   plan.batches * batchSize * plan.members);
    Boosted result;
    Ensemble& ensemble = result.ensemble;
    ensemble.classCount = target.classCount();
    result.rows = coded::atMost(rows, plan.rows, seed);
    std::vector<int> usable = coded::promisingFeatures(features, target, result.rows, plan.features, progress);
    ensemble.scales = coded::scalesOf(features, usable, result.rows, progress);
    result.coded = coded::CodedRows(features, ensemble.scales, usable, result.rows, progress);
    const Course course{ensemble, result.coded, std::move(usable), setStart(ensemble, target, result.rows),
                        monotone, plan};

    std::vector<std::uint8_t> folds = dealFolds(course.outcomes.values, seed);
    keepGroupsInOneFold(folds, target, result.rows);
    std::deque<Member> members;
    double firstLoss = 0;
    for (int fold = 0; fold < plan.members; ++fold)
        firstLoss += members.emplace_back(course, folds, fold, seed).heldLoss();
    double bestLoss = HUGE_VAL;
    int bestBatch = 0;
    for (int batch = 1; batch <= plan.batches && batch <= bestBatch + plan.patience; ++batch) {
        std::vector<double> losses(members.size());
        parallelChains(plan.members, batchSize, [&](int fold, int tree) {
            members[fold].addTree();
            progress.advance();
            if (tree == batchSize - 1)
                losses[fold] = members[fold].heldLoss();
        });
        constexpr double noticeable = 1e-4;
        if (const double loss = std::accumulate(losses.begin(), losses.end(), 0.0);
            batch == 1 || loss < bestLoss - noticeable * firstLoss) {
            bestLoss = loss;
            bestBatch = batch;
        }
    }
    result.unexplained = bestLoss < firstLoss ? bestLoss / firstLoss : 1;
    gatherTrees(ensemble, members, bestBatch * batchSize);
    return result;
}

} // namespace coppice::boosting
