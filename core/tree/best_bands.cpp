#include "core/tree/best_bands.h"

#include "core/base/sort.h"
#include "core/tree/bands.h"
#include "core/tree/node_figures.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace coppice {
namespace {

/// Some rows: their count, their weight, and then the weight of each class, or the sum of the target's deviations.
using BandSums = std::vector<double>;

/// Bands end before these positions among the distinct values.
struct Banding {
    std::vector<int> edges = {};
    int missingBand = noBranch;
    /// The impurity times the weight, less a constant.
    double cost = HUGE_VAL;
};

/// For each category, its place in the order of the rates, within its branch among `groups`.
std::vector<double> ranksByRate(const Column& column, std::span<const Row> rows, const Target& target, int positive,
                                std::span<const CategoryRoute> groups = {}) {
    std::vector<double> gains(column.categories.size());
    std::vector<double> weights(gains.size());
    for (const Row row : rows) {
        if (column.isMissing(row))
            continue;
        gains[column.codes[row]] += target.weight(row) * target.gain(row, positive);
        weights[column.codes[row]] += target.weight(row);
    }
    std::vector<int> codes(gains.size());
    std::iota(codes.begin(), codes.end(), 0);
    std::ranges::stable_sort(codes, {}, [&](int code) {
        return std::pair(branchOfCategory(groups, code), weights[code] > 0 ? gains[code] / weights[code] : 0);
    });
    std::vector<double> ranks(codes.size());
    for (int rank = 0; rank < std::ssize(codes); ++rank)
        ranks[codes[rank]] = rank;
    return ranks;
}

class BandSearch {
public:
    /// Categories are cut in the order of `ranks`.
    BandSearch(const Column& column, std::span<const Row> rows, const Target& target, const std::vector<double>& ranks,
               const Split& like, const GrowOptions& options)
        : column_(column), target_(target), like_(like), options_(options),
          missing_(2 + std::max(1, target.classCount())) {
        measureNode(whole_, rows, target, options.criterion);
        order_.reserve(rows.size());
        for (const Row row : rows)
            if (column.isMissing(row))
                add(missing_, row);
            else
                order_.push_back({column.isCategory() ? ranks[column.codes[row]] : column.numbers[row], row});
        sortByValue(order_);
        for (std::size_t index = 0; index < order_.size(); ++index)
            if (index == 0 || order_[index].value != order_[index - 1].value)
                starts_.push_back(index);
        starts_.push_back(order_.size());
    }

    /// For two bands, then three, and so on.
    std::vector<std::optional<Candidate>> run(Progress& progress) const {
        const std::vector<int> grid = firstEdges();
        std::vector<Banding> found = bestAmong(grid, mostOfferedBands);
        std::vector<std::optional<Candidate>> offers;
        for (int bands = 2; bands <= mostOfferedBands; ++bands) {
            Banding& best = found[bands - 1];
            for (std::vector<int> edges = grid; std::isfinite(best.cost);) {
                progress.check();
                const std::vector<int> finer = edgesAround(best, edges);
                if (std::ranges::includes(edges, finer))
                    break;
                edges = finer;
                best = bestAmong(edges, bands).back();
            }
            offers.push_back(std::isfinite(best.cost) ? std::optional(candidateOf(best)) : std::nullopt);
        }
        return offers;
    }

private:
    int valueCount() const { return static_cast<int>(starts_.size()) - 1; }
    double valueAt(int position) const { return order_[starts_[position]].value; }
    bool isApart() const { return missing_[0] > 0 && keepsMissingApart(like_); }
    bool joinsMissing() const { return missing_[0] > 0 && !isApart(); }

    void add(BandSums& sums, Row row) const {
        const double weight = target_.weight(row);
        sums[0] += 1;
        sums[1] += weight;
        if (target_.isRegression())
            sums[2] += weight * (target_.column->numbers[row] - whole_.mean);
        else
            sums[2 + target_.labels[row]] += weight;
    }

    double costOf(const BandSums& sums) const {
        double cost = 0;
        for (const double own : std::span(sums).subspan(2))
            if (options_.criterion != Criterion::Entropy)
                cost -= own * own / sums[1];
            else if (own > 0)
                cost += own * std::log2(sums[1] / own);
        return cost;
    }

    static std::vector<int> tidied(std::vector<int> edges) {
        std::ranges::sort(edges);
        edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
        return edges;
    }

    /// With the thresholds that are known to be good, so that the result is never worse.
    std::vector<int> firstEdges() const {
        const auto edgeAt = [&](std::size_t row) {
            return static_cast<int>(std::ranges::lower_bound(starts_, row) - starts_.begin());
        };
        std::vector<int> edges;
        for (int step = 0; step <= exactBandValues; ++step)
            edges.push_back(valueCount() <= exactBandValues ? std::min(step, valueCount())
                                                            : edgeAt(order_.size() * step / exactBandValues));
        for (const double threshold : thresholdsOf(like_))
            edges.push_back(edgeAt(std::ranges::upper_bound(order_, threshold, {}, &Keyed::value) - order_.begin()));
        return tidied(std::move(edges));
    }

    /// Closer edges, between the neighbours of each of those that were chosen.
    std::vector<int> edgesAround(const Banding& chosen, const std::vector<int>& edges) const {
        constexpr std::int64_t steps = 100;
        std::vector<int> finer = {0, valueCount()};
        for (const int edge : chosen.edges) {
            const auto place = std::ranges::lower_bound(edges, edge);
            const int low = *std::prev(place);
            const int high = *std::next(place);
            finer.push_back(edge);
            for (int step = 0; step <= steps; ++step)
                finer.push_back(low + static_cast<int>((high - low) * std::int64_t{step} / steps));
        }
        return tidied(std::move(finer));
    }

    /// Of the rows before each edge.
    std::vector<BandSums> sumsBefore(const std::vector<int>& edges) const {
        std::vector<BandSums> all;
        BandSums sums(missing_.size());
        std::size_t next = 0;
        for (const int edge : edges) {
            for (; next < starts_[edge]; ++next)
                add(sums, order_[next].index);
            all.push_back(sums);
        }
        return all;
    }

    /// The best in one band, in two, and so on, by dynamic programming. `edges` include both ends.
    std::vector<Banding> bestAmong(const std::vector<int>& edges, int mostBands) const {
        const std::vector<BandSums> before = sumsBefore(edges);
        // By the edge reached, the bands so far, and whether one of them has taken the missing values.
        std::vector<std::vector<std::array<Banding, 2>>> best(edges.size(),
                                                              std::vector<std::array<Banding, 2>>(mostBands + 1));
        best[0][0][0].cost = 0;
        BandSums band(missing_.size());
        for (std::size_t end = 1; end < edges.size(); ++end) {
            for (std::size_t begin = 0; begin < end; ++begin) {
                std::ranges::transform(before[end], before[begin], band.begin(), std::minus());
                const double alone = band[0] >= options_.minLeaf ? costOf(band) : HUGE_VAL;
                std::ranges::transform(band, missing_, band.begin(), std::plus());
                const double joined = joinsMissing() && std::isfinite(alone) ? costOf(band) : HUGE_VAL;
                for (int bands = 0; bands < mostBands; ++bands) {
                    const auto& [without, with] = best[begin][bands];
                    extend(best[end][bands + 1][0], without, edges[begin], alone, noBranch);
                    extend(best[end][bands + 1][1], with, edges[begin], alone, with.missingBand);
                    extend(best[end][bands + 1][1], without, edges[begin], joined, bands);
                }
            }
        }
        std::vector<Banding> found;
        for (int bands = 1; bands <= mostBands; ++bands)
            found.push_back(best.back()[bands][joinsMissing() ? 1 : 0]);
        return found;
    }

    /// Offers `best` the bands of `from` and one more, which starts at `edge`.
    static void extend(Banding& best, const Banding& from, int edge, double cost, int missingBand) {
        if (from.cost + cost >= best.cost)
            return;
        best.edges = from.edges;
        if (edge > 0)
            best.edges.push_back(edge);
        best.missingBand = missingBand;
        best.cost = from.cost + cost;
    }

    Candidate candidateOf(const Banding& banding) const {
        Split split;
        split.feature = like_.feature;
        split.branches = static_cast<int>(banding.edges.size()) + 1;
        split.missingBranch = banding.missingBand;
        if (column_.isCategory()) {
            for (int position = 0; position < valueCount(); ++position)
                split.categories.push_back(
                    {column_.codes[order_[starts_[position]].index],
                     static_cast<int>(std::ranges::upper_bound(banding.edges, position) - banding.edges.begin())});
            std::ranges::sort(split.categories);
        } else {
            std::vector<Limit> cuts;
            cuts.reserve(banding.edges.size());
            for (const int edge : banding.edges)
                cuts.push_back({thresholdBetween(valueAt(edge - 1), valueAt(edge)), valueAt(edge - 1), valueAt(edge)});
            split.setCuts(cuts);
        }
        const double cost = (banding.cost + (isApart() ? costOf(missing_) : 0)) / whole_.weight;
        const double constant = options_.criterion == Criterion::Gini ? 1
                                : target_.isRegression()              ? whole_.impurity
                                                                      : 0;
        return {isApart() ? withMissingApart(std::move(split)) : split, std::max(0.0, constant + cost)};
    }

    const Column& column_;
    const Target& target_;
    const Split& like_;
    const GrowOptions& options_;
    Node whole_;
    BandSums missing_;
    /// The other rows, by value.
    Buffer<Keyed> order_;
    /// Where each distinct value starts in `order_`, and then its end.
    std::vector<std::size_t> starts_;
};

} // namespace

std::vector<std::optional<Candidate>> bestBands(const Column& column, std::span<const Row> rows, const Target& target,
                                                int positive, const Split& like, const GrowOptions& options,
                                                Progress& progress) {
    const auto search = [&](const std::vector<double>& ranks) {
        return BandSearch(column, rows, target, ranks, like, options).run(progress);
    };
    if (!column.isCategory())
        return search({});
    std::vector<std::optional<Candidate>> best = search(ranksByRate(column, rows, target, positive));
    if (target.classCount() <= 2)
        return best;
    // With more classes no one order holds the best groups, so several are tried.
    const auto offer = [&](const std::vector<double>& ranks) {
        const std::vector<std::optional<Candidate>> rivals = search(ranks);
        for (std::size_t index = 0; index < best.size(); ++index)
            if (rivals[index] && (!best[index] || rivals[index]->impurity < best[index]->impurity - 1e-12))
                best[index] = rivals[index];
    };
    constexpr int mostOrders = 12;
    for (int label = 0; label < std::min(target.classCount(), mostOrders); ++label) {
        offer(ranksByRate(column, rows, target, label));
        offer(ranksByRate(column, rows, target, label, like.categories));
    }
    return best;
}

} // namespace coppice
