#include "core/models/evidence.h"

#include "core/tree/coded/cut_search.h"
#include "core/tree/weights.h"

#include <numeric>

namespace coppice {
namespace {

using coded::Moment;

/// Cuts the values' codes into groups, best cut first, for as long as a cut gains more than chance would.
/// Returns each code's group.
std::vector<int> groupCodes(const coded::Scale& scale, const std::vector<Moment>& cells) {
    constexpr int mostGroups = 8;
    constexpr double leastShare = 0.02;
    constexpr double leastRows = 5;
    constexpr double leastGain = 2;
    Moment all;
    for (const Moment& cell : cells)
        all += cell;
    const double rate = all.sum / all.weight;
    std::vector<int> groups(cells.size());
    if (all.sum <= 0 || all.sum >= all.weight)
        return groups;
    const coded::PlainJudge judge{rate * (1 - rate), std::max(leastRows, leastShare * all.weight)};
    const auto bestCutOf = [&](int group) {
        std::vector<Moment> own(cells.size());
        Moment total;
        for (std::size_t code = 1; code < cells.size(); ++code)
            if (groups[code] == group)
                total += own[code] = cells[code];
        coded::Offer<Moment> best;
        coded::CutSearch(judge, total).improve(best, 0, scale, Trend::Free, own.data());
        return best;
    };
    std::vector<coded::Offer<Moment>> offers = {bestCutOf(0)};
    for (int added = 1; added < mostGroups; ++added) {
        const auto group =
            static_cast<int>(std::ranges::max_element(offers, {}, &coded::Offer<Moment>::gain) - offers.begin());
        if (offers[group].gain < leastGain)
            break;
        // The right side follows the left, which keeps groups in the order of value, or of rate.
        for (std::size_t code = 1; code < cells.size(); ++code)
            if (groups[code] > group ||
                (groups[code] == group && offers[group].cut.goesRight(static_cast<coded::Code>(code))))
                ++groups[code];
        offers[group] = bestCutOf(group);
        offers.insert(offers.begin() + group + 1, bestCutOf(group + 1));
    }
    return groups;
}

/// A bin's shares of all others and of all positives. A bin that lacks either gets half a row of the rarer class
/// added to both shares, so that their ratio is finite.
std::vector<std::array<double, 2>> sharesOf(std::span<const Binning::Bin> bins) {
    double rows = 0;
    double positives = 0;
    for (const Binning::Bin& bin : bins) {
        rows += bin.weight;
        positives += bin.positives;
    }
    std::vector<std::array<double, 2>> shares(bins.size(), {1, 1});
    for (std::size_t index = 0; index < bins.size() && positives > 0 && positives < rows; ++index) {
        const Binning::Bin& bin = bins[index];
        const double added =
            bin.positives == 0 || bin.positives == bin.weight ? 0.5 / std::min(positives, rows - positives) : 0;
        shares[index] = {(bin.weight - bin.positives) / (rows - positives) + added, bin.positives / positives + added};
    }
    return shares;
}

} // namespace

Binning::Binning(const Column& column, const Target& target, int positive, std::span<const Row> rows) {
    const coded::Scale scale(column, rows);
    std::vector<coded::Code> codes(rows.size());
    scale.code(column, rows, codes.data());
    std::vector<Moment> cells(scale.size());
    const std::vector<double> evidence = evidenceWeights(target, rows);
    for (std::size_t index = 0; index < rows.size(); ++index)
        cells[codes[index]] += Moment{1, target.gain(rows[index], positive)} * evidence[index];

    std::vector<int> groups = groupCodes(scale, cells);
    groups[coded::missingValues] = std::ranges::max(groups) + 1;
    bins.resize(groups[coded::missingValues] + 1);
    for (std::size_t index = 0; index < rows.size(); ++index) {
        Bin& bin = bins[groups[codes[index]]];
        ++bin.rows;
        bin.weight += target.weight(rows[index]);
        bin.positives += target.weight(rows[index]) * target.gain(rows[index], positive);
    }
    for (std::size_t edge = 0; edge < scale.edges.size(); ++edge)
        if (groups[edge + 1] != groups[edge + 2])
            edges.push_back(scale.edges[edge]);
    otherBin = groups[coded::otherCategories];
    for (std::size_t place = 0; place < scale.categories.size(); ++place)
        if (groups[place + 2] != otherBin || cells[place + 2].weight >= coded::PlainJudge().rareRows)
            categories.push_back({scale.categories[place], groups[place + 2]});
}

int Binning::binOf(const Column& column, Row row) const {
    if (column.isMissing(row))
        return missingValuesBin();
    if (!column.isCategory())
        return static_cast<int>(
            std::ranges::count_if(edges, [value = column.numbers[row]](double edge) { return edge < value; }));
    const int bin = branchOfCategory(categories, column.codes[row]);
    return bin == noBranch ? otherBin : bin;
}

std::vector<double> Binning::weightsOfEvidence() const {
    std::vector<double> weights;
    for (const auto& [others, positives] : sharesOf(bins))
        weights.push_back(std::log(others / positives));
    return weights;
}

double Binning::informationValue() const {
    double sum = 0;
    for (const auto& [others, positives] : sharesOf(bins))
        sum += (others - positives) * std::log(others / positives);
    return sum;
}

double informationValue(const Column& column, const Target& target, int positive, std::span<const Row> rows) {
    constexpr std::size_t mostRows = 50'000;
    return Binning(column, target, positive, coded::atMost(rows, mostRows, 0)).informationValue();
}

} // namespace coppice
