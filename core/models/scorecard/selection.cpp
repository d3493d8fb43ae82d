#include "core/models/scorecard/selection.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/models/scorecard/regression.h"
#include "core/tree/coded/coding.h"

#include <algorithm>

namespace coppice {
namespace {

/// Each class is thinned by itself, which keeps a rare one whole and moves only the regression's constant.
Rows thinnedByClass(const Target& target, std::span<const Row> rows) {
    constexpr std::size_t mostOfAClass = 20'000;
    std::array<Rows, 2> classes;
    for (const Row row : rows)
        classes[target.labels[row]].push_back(row);
    Rows thinned;
    std::ranges::merge(coded::atMost(classes[0], mostOfAClass, 0), coded::atMost(classes[1], mostOfAClass, 1),
                       std::back_inserter(thinned));
    return thinned;
}

/// Whether the bins differ by more than the search for them would have found in noise.
bool isBeyondChance(const Binning& binning, const Outcomes& outcomes) {
    BinTally all;
    for (const BinTally& bin : binning.bins)
        all += bin;
    double surplus = -binning.luck;
    for (int bin = 0; bin < binning.size(); ++bin)
        if (binning.evidence[bin] != 0)
            surplus += outcomes.chiSquare(binning.bins[bin], all.badRate());
    constexpr double clearSurplus = 3;
    return surplus > clearSurplus;
}

} // namespace

/// A card in the making, with the candidates that are strong enough to be tried for it.
struct Selector::Trial {
    Trial(const Selector& owner, const std::vector<int>& start, Progress& watcher)
        : selector(owner), progress(watcher), columns(owner.candidates_.size()), omissions(columns.size()) {
        // The usual floor of information value gives way in a table where all are weak.
        const double best = columns.empty() ? 0 : owner.candidates_.front().binning.informationValue();
        const double weakest = std::min(0.02, best / 5);
        for (int place = 0; place < std::ssize(columns); ++place) {
            const Binning& binning = owner.candidates_[place].binning;
            if (binning.informationValue() <= weakest || !isBeyondChance(binning, owner.outcomes_) ||
                std::ranges::count(start, place) > 0)
                continue;
            omissions[place].reason = Omission::Reason::AddsLittle;
            if (std::ssize(open) < ScorecardSettings::mostCharacteristics)
                open.push_back(place);
        }
        std::vector<int> needed = start;
        needed.insert(needed.end(), open.begin(), open.end());
        parallelFor(std::ssize(needed), [&](std::int64_t index) {
            progress.check();
            const Characteristic& each = owner.candidates_[needed[index]];
            columns[needed[index]] = EvidenceColumn(each.binning, each.columnsIn(owner.features_), owner.rows_);
        });
        for (const int place : start)
            add(place);
    }

    EvidenceColumns at(const std::vector<int>& places) const {
        EvidenceColumns found;
        found.reserve(places.size());
        for (const int place : places)
            found.push_back(&columns[place]);
        return found;
    }

    /// Its near-copies are no longer open.
    void add(int place) {
        constexpr double nearCopy = 0.9;
        chosen.push_back(place);
        std::erase(open, place);
        parallelFor(std::ssize(open), [&](std::int64_t index) {
            if (correlation(columns[place], columns[open[index]]) > nearCopy)
                omissions[open[index]] = {Omission::Reason::NearCopy, place};
        });
        std::erase_if(open, [&](int other) { return omissions[other].original >= 0; });
    }

    /// Judges the open candidates against the fit, and returns the one that would add most, or -1.
    int judge(const LogisticFit& fit) {
        constexpr double beyondChance = 1;
        // Most of the luck in its bins was already held against it, when it was judged alone.
        constexpr double luckShare = 0.3;
        // On a large table, what is beyond chance can still be a trifle beside all that there is to tell.
        constexpr double triflePerRow = 1e-3;
        const Outcomes& outcomes = selector.outcomes_;
        const double enough = std::max(beyondChance, triflePerRow * outcomes.rowsPerWeight *
                                                         std::min(outcomes.total.bad, outcomes.total.good()));
        const std::vector<double> tests = scoreTests(at(open), at(chosen), fit, outcomes, progress);
        int best = -1;
        double most = enough;
        for (std::size_t index = 0; index < open.size(); ++index) {
            const double added = tests[index] - luckShare * selector.candidates_[open[index]].binning.luck;
            omissions[open[index]].reason = added > enough           ? Omission::Reason::WouldAdd
                                            : tests[index] < -enough ? Omission::Reason::Reversed
                                                                     : Omission::Reason::AddsLittle;
            if (added > most)
                std::tie(most, best) = std::pair(added, open[index]);
        }
        return best;
    }

    LogisticFit fit() const { return fitWithRightSigns(at(chosen), selector.outcomes_, progress); }

    const Selector& selector;
    Progress& progress;
    std::vector<EvidenceColumn> columns;
    std::vector<Omission> omissions;
    std::vector<int> chosen;
    std::vector<int> open;
};

Selector::Selector(const Features& features, std::span<const Characteristic> candidates, const Target& target,
                   int badClass, std::span<const Row> rows)
    : features_(features), candidates_(candidates), rows_(thinnedByClass(target, rows)),
      outcomes_(target, badClass, rows_) {}

std::vector<int> Selector::choose(const std::vector<int>& fixed, int most, Progress& progress) const {
    // Less than this is all that is left to a characteristic whose work later ones have taken over.
    constexpr double leastCoefficient = 0.1;
    progress.begin(tr("Choosing the characteristics"), most);
    Trial trial(*this, fixed, progress);
    while (true) {
        const LogisticFit fit = trial.fit();
        const auto weakest = std::min_element(fit.coefficients.begin() + std::ssize(fixed), fit.coefficients.end());
        if (weakest != fit.coefficients.end() && *weakest < leastCoefficient) {
            trial.chosen.erase(trial.chosen.begin() + (weakest - fit.coefficients.begin()));
            continue;
        }
        const int next = std::ssize(trial.chosen) < most ? trial.judge(fit) : -1;
        if (next < 0)
            return trial.chosen;
        trial.add(next);
        progress.advance();
    }
}

std::vector<Omission> Selector::omissions(const std::vector<int>& chosen, Progress& progress) const {
    Trial trial(*this, chosen, progress);
    trial.judge(trial.fit());
    return trial.omissions;
}

} // namespace coppice
