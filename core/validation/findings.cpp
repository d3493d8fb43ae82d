#include "core/validation/findings.h"

#include "core/validation/finder.h"
#include "core/validation/traffic_lights.h"

#include <algorithm>

namespace coppice {
namespace {

void putWorstFirst(std::vector<Finding>& findings) {
    std::ranges::stable_sort(findings, {}, [](const Finding& finding) { return mildness(finding.light); });
}

/// An older table tells of its stability only what is an alert, and no newer table has told.
bool isOutdatedShift(const Finding& finding, const std::vector<Finding>& newer) {
    const auto isAlike = [&](const Finding& other) {
        return isAlert(other.light) && other.topic == finding.topic &&
               (other.subject == finding.subject || other.topic == Topic::LeafShift);
    };
    return (finding.topic == Topic::FeatureShift || finding.topic == Topic::ScoreShift ||
            finding.topic == Topic::LeafShift) &&
           (!isAlert(finding.light) || std::ranges::any_of(newer, isAlike));
}

} // namespace

const Keys<Topic>& topics() {
    static const Keys<Topic> keys = {{Topic::Ranking, "ranking", QT_TR_NOOP("Ranking")},
                                     {Topic::Calibration, "calibration", QT_TR_NOOP("Calibration")},
                                     {Topic::Groups, "groups", QT_TR_NOOP("Groups")},
                                     {Topic::ScoreShift, "score_shift", QT_TR_NOOP("Score stability")},
                                     {Topic::FeatureShift, "feature_shift", QT_TR_NOOP("Feature stability")},
                                     {Topic::LeafShift, "leaf_shift", QT_TR_NOOP("Leaf stability")},
                                     {Topic::History, "history", QT_TR_NOOP("History")},
                                     {Topic::Folds, "folds", QT_TR_NOOP("Cross-validation")},
                                     {Topic::Review, "review", QT_TR_NOOP("Review")}};
    return keys;
}

QString placeOf(const Validation& validation, const Review& review) {
    const Experiment& experiment = *validation.analysis->experiment;
    if (review.table)
        return review.name;
    if (!experiment.training)
        return experiment.table->fileName();
    if (review.sample && review.sample != experiment.holdout && review.sample != experiment.training)
        return review.name; // a grade is judged on all rows
    return experiment.holdout ? tr("the holdout") : tr("the training rows");
}

Finder::Finder(const Validation& validation, int review, const Limits& limits, const Style& style)
    : validation_(validation), experiment_(*validation.analysis->experiment), result_(validation.result()),
      index_(review), review_(validation.reviews[review]), limits_(limits), style_(style),
      place_(placeOf(validation, review_)) {}

void Finder::add(const Ruling& ruling, Topic topic, const QString& text, const QString& subject) {
    found_.push_back({ruling.light, topic, index_, text, subject, false, ruling.rule});
}

std::vector<Finding> Finder::find() {
    if (review_.isOfEarlierModel) {
        addNote(
            Topic::History,
            tr("Only a summary of %1 is kept, and its figures are of an earlier model. Add the table again to judge "
               "this one.")
                .arg(place_));
        return found_;
    }
    for (const QString& misfit : review_.misfits.mid(0, mostNamed))
        add({Light::Red, tr("values that do not fit the model are always red")}, Topic::History, misfit);
    if (review_.hasOutcomes())
        findRanking();
    findReversals();
    if (!review_.table) {
        findClasses();
        findFolds();
    }
    if (review_.calibration) {
        findCalibration();
        findConcentration();
    }
    if (review_.groups)
        findGroups();
    if (review_.shift && review_.rows < limits_.leastRows) {
        add({Light::TooFew}, Topic::ScoreShift,
            tr("There are too few %1 in %2 to judge its stability: %3, where %4 are needed.")
                .arg(style_.rows(), place_, countText(review_.rows), countText(limits_.leastRows)));
    } else if (review_.shift) {
        findFeatureShifts();
        findScoreShift();
        findLeafShift();
        if (review_.table)
            findDecisions();
    }
    findDoubts();
    putWorstFirst(found_);
    return found_;
}

std::vector<Finding> validationFindings(const Validation& validation, const Limits& limits, const Style& style) {
    std::vector<Finding> findings;
    const int newest = static_cast<int>(validation.reviews.size()) - 1;
    bool metOutcomes = false;
    bool metEarlierModel = false;
    for (int index = newest; index >= 0; --index) {
        const Review& review = validation.reviews[index];
        if (review.isOfEarlierModel && std::exchange(metEarlierModel, true))
            continue;
        std::vector<Finding> own = Finder(validation, index, limits, style).find();
        const bool leads = review.hasOutcomes() && !review.isOfEarlierModel && !std::exchange(metOutcomes, true);
        if (index != newest)
            std::erase_if(own, [&](const Finding& finding) { return isOutdatedShift(finding, findings); });
        // A long history would bury the present, so a table in the middle of it tells only of its worst alert.
        if (index != 0 && index != newest && !leads && !review.isOfEarlierModel)
            own.resize(!own.empty() && isAlert(own.front().light) ? 1 : 0);
        std::ranges::move(own, std::back_inserter(findings));
    }
    putWorstFirst(findings);
    return findings;
}

std::vector<Finding> newestFindings(const Validation& validation, const Limits& limits) {
    return Finder(validation, static_cast<int>(validation.reviews.size()) - 1, limits, Style()).find();
}

} // namespace coppice
