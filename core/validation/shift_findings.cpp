#include "core/analysis/assessment/segments.h"
#include "core/analysis/learners/learner.h"
#include "core/validation/finder.h"
#include "core/validation/traffic_lights.h"

#include <algorithm>

namespace coppice {
namespace {

/// The band that adds most to the index.
const ShiftBand& mostMoved(const Shift& shift) {
    return *std::ranges::max_element(shift.bands, {}, &ShiftBand::psi);
}

QString moveText(const Shift& shift) {
    const ShiftBand& band = mostMoved(shift);
    return tr("%1 went from %2 to %3.")
        .arg(band.node < 0 ? quoted(band.title()) : band.title(), percentText(band.expected), percentText(band.actual));
}

} // namespace

void Finder::findScoreShift() {
    if (!review_.table && !result_.learner->scoresTrainingAlike)
        return; // the holdout is its baseline
    if (!result_.learner->scoresTrainingAlike && !experiment_.holdout) {
        addNote(
            Topic::History,
            tr("The scores in %1 are not judged. This model scores its training rows differently from new ones, so it "
               "needs a holdout as its baseline.")
                .arg(place_));
        return;
    }
    if (!review_.shift || review_.shift->score.bands.empty()) {
        addNote(Topic::History, tr("The model cannot score %1, which lacks a column that it uses.").arg(place_));
        return;
    }
    const Shift& score = review_.shift->score;
    const QString psi = fixedText(score.psi);
    const Ruling ruling = rulingOn(review_, score, limits_);
    if (ruling.light == Light::TooFew)
        add(ruling, Topic::ScoreShift,
            tr("There are too few %1 to tell whether the scores have shifted in %2: chance could give their PSI of %3.")
                .arg(style_.rows(), place_, psi));
    else
        add(ruling, Topic::ScoreShift,
            (isAlert(ruling.light) ? tr("The scores have shifted in %1 (PSI %2).")
                                   : tr("The scores are stable in %1 (PSI %2)."))
                .arg(place_, psi));
}

QString Finder::featureText(const Shift& shift) const {
    return tr("%1 has shifted in %2 (PSI %3).").arg(style_.columnName(shift.column), place_, fixedText(shift.psi)) +
           ' ' + moveText(shift);
}

void Finder::findFeatureShifts() {
    const Features used = result_.model->requiredFeatures();
    std::vector<Finding> alerts;
    const Shift* largest = nullptr;
    int unsure = 0;
    for (const Shift& shift : review_.features) {
        const bool isUsed = std::ranges::find(used, shift.column, &Column::name) != used.end();
        if (isUsed && !result_.learner->learns())
            continue; // it is the score itself
        const auto [light, rule] = rulingOn(review_, shift, limits_);
        largest = largest ? largest : &shift;
        unsure += static_cast<int>(light == Light::TooFew);
        if (isAlert(light))
            alerts.push_back({light, Topic::FeatureShift, index_,
                              isUsed ? featureText(shift)
                                     : featureText(shift) + ' ' +
                                           (shift.column == experiment_.settings.amount
                                                ? tr("The model does not use it, but it is the amount at stake.")
                                                : tr("The model does not use it.")),
                              shift.column, false, rule});
    }
    std::ranges::stable_sort(alerts, {}, [](const Finding& finding) { return mildness(finding.light); });
    const std::size_t named = std::min(alerts.size(), mostNamed);
    std::ranges::copy(std::span(alerts).first(named), std::back_inserter(found_));
    if (alerts.size() > named)
        found_.back().text += ' ' + plural("%n more features have shifted too.", "%n more feature has shifted too.",
                                           alerts.size() - named);
    if (!alerts.empty() || !largest)
        return;
    if (unsure > 0)
        add({Light::TooFew}, Topic::FeatureShift,
            plural("There are too few %1 in %2 to tell whether %n features have shifted.",
                   "There are too few %1 in %2 to tell whether %n feature has shifted.", unsure)
                .arg(style_.rows(), place_),
            largest->column);
    else
        add(rulingOn(review_, *largest, limits_), Topic::FeatureShift,
            tr("The features are stable in %1. The largest PSI is %2, of %3.")
                .arg(place_, fixedText(largest->psi), style_.columnName(largest->column)),
            largest->column);
}

void Finder::findLeafShift() {
    if (!review_.shift || review_.shift->leaves.bands.empty())
        return;
    const Shift& leaves = review_.shift->leaves;
    if (const Ruling ruling = rulingOn(review_, leaves, limits_); isAlert(ruling.light))
        add(ruling, Topic::LeafShift,
            tr("%1 have moved between the leaves in %2 (PSI %3).")
                    .arg(style_.rowsHeading(), place_, fixedText(leaves.psi)) +
                ' ' + moveText(leaves),
            mostMoved(leaves).key);
}

void Finder::findDecisions() {
    const TreePtr tree = result_.tree();
    if (!tree || !review_.shift || review_.shift->leaves.bands.empty())
        return;
    QStringList parts;
    for (const QString& decision : rankedDecisions(*tree, experiment_.positive)) {
        double actual = 0;
        double expected = 0;
        for (const ShiftBand& band : review_.shift->leaves.bands) {
            if (band.node >= 0 && band.node < tree->size() && tree->nodes[band.node].decision == decision) {
                actual += band.actual;
                expected += band.expected;
            }
        }
        parts << tr("%1 for %2 (%3 in training)").arg(quoted(decision), percentText(actual), percentText(expected));
    }
    if (!parts.isEmpty())
        addNote(Topic::LeafShift, tr("The decisions in %1 would be %2.").arg(place_, listText(parts)));
}

} // namespace coppice
