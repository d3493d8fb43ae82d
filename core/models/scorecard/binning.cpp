#include "core/models/scorecard/binning.h"

#include <algorithm>

namespace coppice {
namespace {

/// Neighbouring bins that share a weight of evidence.
struct Pool {
    BinTally tally;
    int end = 0;
};

/// Pools adjacent violators. With a trend a bin of few rows joins its neighbour, since a neutral one would break it.
std::vector<Pool> pooled(std::span<const BinTally> bins, const Outcomes& outcomes, Trend risk) {
    const auto mustJoin = [&](const BinTally& low, const BinTally& high) {
        const double step =
            Outcomes::weightOfEvidence(high, outcomes.total) - Outcomes::weightOfEvidence(low, outcomes.total);
        return std::min(low.rows, high.rows) < outcomes.leastRows() || static_cast<int>(risk) * step > 0;
    };
    std::vector<Pool> pools;
    for (int bin = 0; bin < std::ssize(bins); ++bin) {
        Pool pool{bins[bin], bin + 1};
        for (; risk != Trend::Free && !pools.empty() && mustJoin(pools.back().tally, pool.tally); pools.pop_back())
            pool.tally += pools.back().tally;
        pools.push_back(pool);
    }
    return pools;
}

/// Missing values cannot choose how many they are, so a small bin of them must prove that it differs.
bool speaksForItself(const BinTally& missing, const Outcomes& outcomes) {
    constexpr double smallShare = 0.02;
    constexpr double beyondChance = 4;
    return missing.rows >= outcomes.leastRows() &&
           (missing.weight >= smallShare * outcomes.total.weight ||
            outcomes.chiSquare(missing, outcomes.total.badRate()) >= beyondChance);
}

} // namespace

std::vector<int> Binning::categoriesOf(int bin) const {
    std::vector<int> codes;
    for (int code = 0; code < std::ssize(binOfCategory); ++code)
        if (binOfCategory[code] == bin)
            codes.push_back(code);
    return codes;
}

int Binning::binOfMissing(const BinnedColumns& columns, Row row) const {
    if (const Column* words = columns.values->unread.get();
        words && missingWords && !words->isMissing(row) &&
        !missingWords->contains(words->text(row), Qt::CaseInsensitive))
        return unknownBin();
    const auto code = columns.codes ? std::ranges::find(missingCodes, columns.codes->codes[row]) : missingCodes.end();
    return valueBins() + static_cast<int>(code - missingCodes.begin());
}

std::vector<BinTally> Binning::tally(const BinnedColumns& columns, const Outcomes& outcomes) const {
    std::vector<BinTally> tallies(bins.size() + 1);
    for (std::size_t index = 0; index < outcomes.rows.size(); ++index)
        tallies[binOf(columns, outcomes.rows[index])] += outcomes.at(index);
    return tallies;
}

void Binning::weighEvidence(const Outcomes& outcomes, Trend risk) {
    std::vector<BinTally> values(bins.begin(), bins.begin() + valueBins());
    if (missingWith != noBranch)
        values[missingWith] += bins.back();
    evidence.clear();
    for (const auto& [pool, end] : pooled(values, outcomes, risk))
        evidence.resize(end, pool.rows < outcomes.leastRows() ? 0 : Outcomes::weightOfEvidence(pool, outcomes.total));
    for (const BinTally& missing : std::span(bins).subspan(valueBins()))
        evidence.push_back(speaksForItself(missing, outcomes) ? Outcomes::weightOfEvidence(missing, outcomes.total)
                                                              : 0);
    if (missingWith != noBranch)
        evidence.back() = evidence[missingWith];
}

double Binning::informationValue() const {
    BinTally total;
    for (const BinTally& bin : bins)
        total += bin;
    double sum = 0;
    for (int bin = 0; bin < size(); ++bin)
        if (evidence[bin] != 0)
            sum += (bins[bin].good() / total.good() - bins[bin].bad / total.bad) * evidence[bin];
    return std::max(0.0, sum);
}

} // namespace coppice
