#include "core/models/scorecard/training.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/models/scorecard/regression.h"

#include <numbers>

namespace coppice {
namespace {

int badClassOf(const ScorecardInputs& inputs) {
    const Target& target = inputs.target;
    if (target.classCount() != 2)
        throw Error(tr("A scorecard needs a target with two classes, which %1 is not. Choose another model, or another "
                       "target.")
                        .arg(quoted(target.column->name)));
    // A class of an earlier target is passed over.
    const int named = matchName(target.classes, inputs.settings.goodClass);
    return 1 - (named >= 0 ? named : evidentGoodClass(target, inputs.positive, inputs.rows));
}

BinRequest requestFor(int feature, const ScorecardInputs& inputs, int badClass) {
    const ScorecardSettings& settings = inputs.settings;
    const QString& name = inputs.features[feature]->name;
    const int trend = static_cast<int>(inputs.monotone.of(feature));
    return {settings.bins.contains(name) ? std::optional(settings.bins[name]) : std::nullopt,
            static_cast<Trend>(inputs.positive == badClass ? trend : -trend), settings.turning.contains(name),
            settings.missingWith.value(name)};
}

/// Every feature that could be a characteristic, not yet binned.
std::vector<Characteristic> unbinnedCandidates(const ScorecardInputs& inputs) {
    const QList<int> codes = inputs.codeFeatures.values();
    std::vector<Characteristic> candidates;
    for (int feature = 0; feature < std::ssize(inputs.features); ++feature)
        if (!codes.contains(feature))
            candidates.push_back({feature, inputs.codeFeatures.value(feature, -1), {}});
    return candidates;
}

void sortByInformation(std::vector<Characteristic>& all) {
    std::ranges::sort(
        all, {}, [](const Characteristic& each) { return std::pair(-each.binning.informationValue(), each.feature); });
}

/// `known` gives a feature's earlier bins, or null.
void binAll(std::vector<Characteristic>& all, const ScorecardInputs& inputs, int badClass, const Outcomes& outcomes,
            const std::function<const Characteristic*(int)>& known, Progress& progress) {
    progress.begin(tr("Binning the features"), std::ssize(all));
    parallelFor(std::ssize(all), [&](std::int64_t place) {
        Characteristic& each = all[place];
        each.request = requestFor(each.feature, inputs, badClass);
        const Characteristic* earlier = known(each.feature);
        each.binning = earlier && earlier->request == each.request
                           ? earlier->binning
                           : binningOf(each.columnsIn(inputs.features), outcomes, *each.request);
        progress.advance();
    });
}

/// A column that the analyst has given bins is wanted on the card.
std::vector<Characteristic> thoseThatAddMost(std::vector<Characteristic> candidates, const ScorecardInputs& inputs,
                                             int badClass, Progress& progress) {
    std::vector<int> fixed;
    for (int place = 0; place < std::ssize(candidates); ++place)
        if (candidates[place].request->own)
            fixed.push_back(place);
    std::vector<int> places = Selector(inputs.features, candidates, inputs.target, badClass, inputs.rows)
                                  .choose(fixed, inputs.settings.maxFeatures, progress);
    std::ranges::sort(places);
    std::vector<Characteristic> chosen(places.size());
    std::ranges::transform(places, chosen.begin(), [&](int place) { return std::move(candidates[place]); });
    return chosen;
}

void givePoints(Scorecard::Parts& parts, const Features& features, const Outcomes& outcomes, Progress& progress) {
    progress.begin(tr("Fitting the scorecard"), 1);
    std::vector<EvidenceColumn> columns(parts.characteristics.size());
    EvidenceColumns inputs(columns.size());
    parallelFor(std::ssize(columns), [&](std::int64_t place) {
        const Characteristic& each = parts.characteristics[place];
        inputs[place] = &(columns[place] = EvidenceColumn(each.binning, each.columnsIn(features), outcomes.rows));
    });
    const LogisticFit fit = fitWithRightSigns(inputs, outcomes, progress);
    const auto inPoints = [&](double logOdds) {
        return static_cast<int>(std::lround(logOdds * parts.scale.doubleOdds / std::numbers::ln2));
    };
    for (std::size_t place = 0; place < columns.size(); ++place)
        for (Characteristic& each = parts.characteristics[place]; const double evidence : each.binning.evidence)
            each.points.push_back(inPoints(fit.coefficients[place] * evidence));
    parts.startingPoints = parts.scale.basePoints + inPoints(fit.constant - std::log(parts.scale.baseOdds));
}

} // namespace

std::shared_ptr<Scorecard> trainScorecard(const ScorecardInputs& inputs, Progress& progress, const Scorecard* earlier) {
    const ScorecardSettings& settings = inputs.settings;
    const int badClass = badClassOf(inputs);
    const Outcomes outcomes(inputs.target, badClass, inputs.rows);
    std::vector<Characteristic> all = unbinnedCandidates(inputs);
    if (settings.characteristics)
        std::erase_if(all, [&](const Characteristic& each) {
            return !settings.characteristics->contains(inputs.features[each.feature]->name);
        });
    const bool isAlike = earlier && earlier->parts().badClass == badClass;
    binAll(
        all, inputs, badClass, outcomes, [&](int feature) { return isAlike ? earlier->find(feature) : nullptr; },
        progress);
    sortByInformation(all);
    Scorecard::Parts parts{badClass, settings.scale, 0,
                           settings.characteristics ? std::move(all)
                                                    : thoseThatAddMost(std::move(all), inputs, badClass, progress)};
    givePoints(parts, inputs.features, outcomes, progress);
    return std::make_shared<Scorecard>(inputs.features, std::move(parts));
}

std::vector<LeftOut> leftOutOf(const Scorecard& card, const ScorecardInputs& inputs, Progress& progress,
                               std::span<const LeftOut> earlier) {
    const int badClass = card.parts().badClass;
    std::vector<Characteristic> all = unbinnedCandidates(inputs);
    std::erase_if(all, [&](const Characteristic& each) { return card.find(each.feature) != nullptr; });
    std::vector<const Characteristic*> known(inputs.features.size());
    for (const LeftOut& each : earlier)
        known[each.characteristic.feature] = &each.characteristic;
    binAll(
        all, inputs, badClass, Outcomes(inputs.target, badClass, inputs.rows),
        [&](int feature) { return known[feature]; }, progress);
    all.insert(all.end(), card.parts().characteristics.begin(), card.parts().characteristics.end());
    sortByInformation(all);
    std::vector<int> chosen;
    for (int place = 0; place < std::ssize(all); ++place)
        if (all[place].earnsPoints())
            chosen.push_back(place);
    const std::vector<Omission> omissions =
        Selector(inputs.features, all, inputs.target, badClass, inputs.rows).omissions(chosen, progress);
    std::vector<LeftOut> leftOut;
    for (std::size_t place = 0; place < all.size(); ++place)
        if (const auto [reason, original] = omissions[place]; all[place].points.empty())
            leftOut.push_back({all[place], reason, original < 0 ? -1 : all[original].feature});
    return leftOut;
}

} // namespace coppice
