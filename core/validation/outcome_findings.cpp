#include "core/analysis/assessment/cross_validation.h"
#include "core/analysis/assessment/segments.h"
#include "core/analysis/assessment/steadiness.h"
#include "core/analysis/learners/learner.h"
#include "core/analysis/wording/narrative.h"
#include "core/validation/finder.h"
#include "core/validation/traffic_lights.h"

#include <algorithm>
#include <numeric>

namespace coppice {
namespace {

/// Below this, the interval of an accuracy ratio is about 0.2 wide or more.
constexpr double fewPositives = 100;

QString ratioText(const Figures& figures) {
    return std::isnan(figures.intervalLow)
               ? fixedText(figures.accuracyRatio)
               : tr("%1 (95% interval %2 to %3)")
                     .arg(fixedText(figures.accuracyRatio), fixedText(figures.intervalLow, 2),
                          fixedText(figures.intervalHigh, 2));
}

/// The word that the CAP and Compare give, as a further sentence. A light only says whether a limit is kept.
QString verdictSentence(const Figures& figures, Light light) {
    const Verdict verdict = verdictOf(figures);
    if (verdict == Verdict::None)
        return {};
    return ' ' +
           (light == Light::Green && verdict <= Verdict::Poor
                ? tr("That keeps to the limit, but the CAP's verdict is %1.")
                : tr("The CAP's verdict is %1."))
               .arg(verdictText(figures)) +
           (verdict == Verdict::Excellent ? ' ' + verdictCaution(figures) : QString());
}

/// The observed and the predicted rate or mean.
std::pair<QString, QString> gapTexts(const Experiment& experiment, const Grade& grade) {
    if (experiment.target->isRegression())
        return {numberText(grade.observed), numberText(grade.predicted)};
    return {percentText(grade.observed), percentText(grade.predicted)};
}

/// Those with an alert, the worst first, and of equals the one whose `harm` is greatest.
template <class Item, class Rule, class Harm>
std::vector<std::pair<Ruling, const Item*>> alertsAmong(const std::vector<Item>& items, const Rule& rule,
                                                        const Harm& harm) {
    std::vector<std::pair<Ruling, const Item*>> alerts;
    for (const Item& item : items)
        if (const Ruling ruling = rule(item); isAlert(ruling.light))
            alerts.emplace_back(ruling, &item);
    std::ranges::stable_sort(
        alerts, {}, [&](const auto& alert) { return std::pair(mildness(alert.first.light), -harm(*alert.second)); });
    return alerts;
}

} // namespace

void Finder::findRanking() {
    const Figures& figures = review_.figures;
    if (const std::optional<Ruling> few = tooFewIn(figures, limits_)) {
        add(*few, Topic::Ranking,
            std::isnan(figures.positives)
                ? tr("There are too few %1 in %2 to judge the ranking: %3.")
                      .arg(style_.rows(), place_, countText(figures.rows))
                : tr("There is too little in %1 to judge the ranking: %2, of which %3 with %4.")
                      .arg(place_, style_.rowsText(figures.rows), countText(figures.positives),
                           style_.outcomeText(experiment_)));
        return;
    }
    if (std::isnan(figures.accuracyRatio)) {
        if (review_.sample && review_.sample->whyNoCap)
            addNote(Topic::Ranking, review_.sample->whyNoCap(review_.name));
        return;
    }
    if (review_.table) {
        findFall();
        return;
    }
    const Ruling ruling = rulingOn(limits_, &Limits::ratio, figures.accuracyRatio);
    const QString text = tr("The accuracy ratio in %1 is %2.").arg(place_, ratioText(figures));
    if (!isAlert(ruling.light) && figures.wereLearnedFrom && result_.learner->learns())
        addNote(Topic::Ranking, text + ' ' + tr("There is no holdout, so expect less on new data."));
    else
        add(ruling, Topic::Ranking, text + verdictSentence(figures, ruling.light) + trainingGapSentence());
}

/// Empty unless training lies far above the holdout, and above its whole interval.
QString Finder::trainingGapSentence() const {
    constexpr double wideGap = 0.1;
    const AssessmentPtr training = result_.on(Role::Training);
    if (!training || !review_.sample || review_.sample->role != Role::Holdout ||
        !(training->figures.accuracyRatio >
          std::max(review_.figures.intervalHigh, review_.figures.accuracyRatio + wideGap)))
        return {};
    return ' ' + tr("Training gave %1, so the model has also learned noise. Expect the holdout's figure.")
                     .arg(fixedText(training->figures.accuracyRatio));
}

void Finder::findReversals() {
    const TreePtr tree = result_.tree();
    if (!tree || !review_.sample || review_.sample->role == Role::Training)
        return;
    const QStringList decisions = rankedDecisions(*tree, experiment_.positive);
    for (const DecisionReversal& reversal :
         reversedDecisions(*tree, decisions, result_.on(*review_.sample)->nodes, limits_.leastRows)) {
        const Ruling chance = rulingOn(limits_, &Limits::pValue, reversal.pValue);
        add(isAlert(chance.light) ? chance : Ruling(), Topic::Calibration,
            reversalSentence(experiment_, reversal, place_, style_) +
                (isAlert(chance.light) ? QString() : ' ' + tr("Chance could explain that.")));
    }
}

void Finder::findClasses() {
    const Target& target = *experiment_.target;
    if (target.classCount() <= 2 || !review_.sample || std::isnan(review_.figures.accuracy))
        return;
    const Sample& sample = *review_.sample;
    std::vector<double> weights(sample.target->classCount());
    for (std::size_t index = 0; index < sample.rows.size(); ++index)
        weights[sample.target->labels[sample.rows[index]]] += sample.weightAt(index);
    addNote(Topic::Ranking,
            tr("Over all classes, %1 of %2 is classed correctly, against %3 by always naming its commonest class. The "
               "other "
               "findings set %4, the positive class, against the rest.")
                .arg(percentText(review_.figures.accuracy), place_,
                     percentText(std::ranges::max(weights) / std::reduce(weights.begin(), weights.end())),
                     quoted(target.classes[experiment_.positive])));
}

void Finder::findFall() {
    const Review& judged = validation_.reviews.front();
    const Figures& figures = review_.figures;
    const Ruling level = rulingOn(limits_, &Limits::ratio, figures.accuracyRatio);
    const Ruling fall = rulingOnFall(judged.figures, figures, limits_);
    Ruling ruling = isAlert(fall.light) ? worseOf(fall, level) : level;
    if (ruling.light == Light::Green && fall.light == Light::Green)
        ruling.rule += "; " + fall.rule;
    const QString pattern = isAlert(fall.light) ? tr("The accuracy ratio has fallen to %1 in %2, from %3 in %4.")
                                                : tr("The accuracy ratio in %2 is %1, against %3 in %4.");
    add(ruling, Topic::History,
        pattern.arg(ratioText(figures), place_, fixedText(judged.figures.accuracyRatio), placeOf(validation_, judged)) +
            verdictSentence(figures, ruling.light));
}

void Finder::findFolds() {
    if (const auto& folds = result_.crossValidated) {
        if (std::isnan(folds->accuracyRatio())) {
            addNote(Topic::Ranking, tr("No fold has a CAP, so there is no cross-validated accuracy ratio."));
            return;
        }
        const Figures& figures = review_.figures;
        QString text =
            tr("Cross-validated on %1 folds, the accuracy ratio is %2, with a standard deviation of %3.")
                .arg(countText(folds->folds()), fixedText(folds->accuracyRatio()), fixedText(folds->spread(), 2));
        if (experiment_.target->classCount() > 2)
            text += ' ' + tr("That is for %1 against the other classes.").arg(style_.outcomeText(experiment_));
        if (keepsSplitsInFolds(result_)) {
            addNote(Topic::Folds,
                    text + ' ' +
                        tr("Each fold refitted the leaves of your tree. Its splits were not chosen again, so this may "
                           "flatter it."));
            return;
        }
        Figures all = figures;
        if (experiment_.holdout && experiment_.holdout->table == experiment_.table) {
            all.rows += static_cast<double>(experiment_.training->rows.size());
            all.positives += experiment_.training->positives;
        }
        add(tooFewIn(all, limits_).value_or(rulingOn(limits_, &Limits::ratio, folds->accuracyRatio())), Topic::Folds,
            text);
        return;
    }
    if (!result_.learner->learns())
        return;
    const Sample& judged = validation_.analysis->judgedSample();
    const Sample& training = *experiment_.training;
    const auto rarer = [](const Sample& sample) {
        const auto rows = static_cast<double>(sample.rows.size());
        return std::isnan(sample.positives) ? rows / 2 : std::min(sample.positives, rows - sample.positives);
    };
    const bool isFolded = experiment_.holdout && judged.table == training.table;
    if ((experiment_.holdout && rarer(judged) >= fewPositives) ||
        rarer(training) + (isFolded ? rarer(judged) : 0) < usualFolds)
        return;
    addNote(
        Topic::Folds,
        !experiment_.holdout ? tr("Without a holdout, cross-validated figures would tell what to expect of new data.")
        : judged.positives < fewPositives
            ? tr("The holdout has only %1 with %2, so its figures are rough. Cross-validated ones would use every row.")
                  .arg(style_.rowsText(judged.positives), style_.outcomeText(experiment_))
            : tr("The holdout has only %1, so its figures are rough. Cross-validated ones would use every row.")
                  .arg(style_.rowsText(static_cast<double>(judged.rows.size()))));
    found_.back().offersFolds = true;
}

QString Finder::gradeText(const Grade& grade) const {
    const bool isMore = grade.observed > grade.predicted;
    const auto [observed, predicted] = gapTexts(experiment_, grade);
    const QString figure =
        (experiment_.target->isRegression() ? tr("mean of %1") : tr("rate of %1")).arg(style_.outcomeText(experiment_));
    if (&grade == &review_.calibration->whole)
        return (isMore ? tr("The %1 is higher than predicted in %2 as a whole (%3 against %4).")
                       : tr("The %1 is lower than predicted in %2 as a whole (%3 against %4)."))
            .arg(figure, place_, observed, predicted);
    return (isMore ? tr("%1 has a higher %2 than predicted in %3 (%4 against %5).")
                   : tr("%1 has a lower %2 than predicted in %3 (%4 against %5)."))
        .arg(grade.title, figure, place_, observed, predicted);
}

void Finder::findCalibration() {
    const Calibration& calibration = *review_.calibration;
    const auto rulingOnGrade = [&](const Grade& grade) { return rulingOn(calibration, grade, limits_); };
    const auto lightOfGrade = [&](const Grade& grade) { return rulingOnGrade(grade).light; };
    const Ruling overall = rulingOnGrade(calibration.whole);
    const Light whole = overall.light;
    if (whole == Light::Unjudged)
        return;
    if (review_.sample->role == Role::Training && result_.learner->learns()) {
        addNote(Topic::Calibration,
                tr("Calibration is not judged in %1, since the model was fitted to them.").arg(place_));
        return;
    }
    const auto alerts = alertsAmong(calibration.grades, rulingOnGrade, [](const Grade& grade) {
        return grade.share * std::abs(grade.observed - grade.predicted);
    });
    if (isAlert(whole) && calibration.grades.size() > 1)
        add(overall, Topic::Calibration, gradeText(calibration.whole));
    // When the whole is off, so are its grades, and one of them says enough.
    const std::size_t named = std::min(alerts.size(), isAlert(whole) ? 1 : mostNamed);
    for (const auto& [ruling, grade] : std::span(alerts).first(named))
        add(ruling, Topic::Calibration, gradeText(*grade), grade->key);
    if (alerts.size() > named)
        found_.back().text +=
            ' ' + plural("%n more grades are off too.", "%n more grade is off too.", alerts.size() - named);
    if (isAlert(whole) || !alerts.empty())
        return;
    const auto [observed, predicted] = gapTexts(experiment_, calibration.whole);
    if (whole == Light::TooFew) {
        add(overall, Topic::Calibration,
            tr("There are too few %1 in %2 to judge the calibration: %3.")
                .arg(style_.rows(), place_, countText(calibration.whole.rows)));
        return;
    }
    QString text = tr("Outcomes in %1 are within the limits of what was predicted (%2 against %3).")
                       .arg(place_, observed, predicted);
    if (const auto small = std::ranges::count(calibration.grades, Light::TooFew, lightOfGrade); small > 0)
        text += ' ' + plural("Of the %1 grades (groups of like scores), %n are too small to judge.",
                             "Of the %1 grades (groups of like scores), %n is too small to judge.", small)
                          .arg(countText(calibration.grades.size()));
    const bool addsUp = calibration.hosmerLemeshowP < limits_.pValue.red;
    if (addsUp)
        text += ' ' + tr("Taken together, though, the grades' gaps are more than chance explains (Hosmer-Lemeshow).");
    add(addsUp ? Ruling() : overall, Topic::Calibration, text);
}

void Finder::findConcentration() {
    const Calibration& calibration = *review_.calibration;
    const Ruling ruling = rulingOn(limits_, &Limits::concentration, calibration.concentration);
    if (!isAlert(ruling.light) || review_.rows < limits_.leastRows)
        return;
    const Grade& largest = *std::ranges::max_element(calibration.grades, {}, &Grade::share);
    add(ruling, Topic::Calibration,
        tr("%1 holds %2 of %3, and tells none of them apart (concentration %4).")
            .arg(largest.title, percentText(largest.share, 0), place_, fixedText(calibration.concentration, 2)),
        largest.key);
}

void Finder::findGroups() {
    const Groups& groups = *review_.groups;
    const QString column = style_.columnName(groups.column);
    const auto rulingOnGroup = [&](const RankedGroup& group) { return rulingOn(review_, group, limits_); };
    const auto lightOfGroup = [&](const RankedGroup& group) { return rulingOnGroup(group).light; };
    const auto alerts = alertsAmong(groups.groups, rulingOnGroup,
                                    [](const RankedGroup& group) { return -group.figures.accuracyRatio; });
    const std::size_t named = std::min(alerts.size(), mostNamed);
    for (const auto& [ruling, group] : std::span(alerts).first(named))
        add(ruling, Topic::Groups,
            (isAlert(rulingOnFall(review_, *group, limits_).light)
                 ? tr("The ranking is weaker for %1: %2 than in all of %3 (accuracy ratio %4 against %5).")
                 : tr("The accuracy ratio for %1: %2 is %4, against %5 in all of %3."))
                .arg(column, group->title, place_, fixedText(group->figures.accuracyRatio),
                     fixedText(review_.figures.accuracyRatio)),
            group->key);
    if (alerts.size() > named)
        found_.back().text += ' ' + plural("%n more groups need attention too.", "%n more group needs attention too.",
                                           alerts.size() - named);
    const auto count = [&](Light light) { return std::ranges::count(groups.groups, light, lightOfGroup); };
    if (const auto small = count(Light::TooFew); small > 0)
        add({Light::TooFew}, Topic::Groups,
            plural("By %1, %n groups of %2 in %3 are too small to judge.",
                   "By %1, %n group of %2 in %3 is too small to judge.", small)
                .arg(column, countText(groups.groups.size()), place_));
    if (const auto held = count(Light::Green); held > 0 && alerts.empty())
        add({Light::Green, tr("no accuracy ratio is under %1, and no fall is over %2 beyond chance")
                               .arg(numberText(limits_.ratio.amber), numberText(limits_.ratioFall.amber))},
            Topic::Groups,
            plural("By %1, the ranking is not clearly weaker than overall in any of the %n groups of %2 that can be "
                   "judged.",
                   "By %1, the ranking is not clearly weaker than overall in the %n group of %2 that can be judged.",
                   held)
                .arg(column, place_));
    if (count(Light::Unjudged) > 0)
        addNote(Topic::Groups,
                tr("By %1, the groups of %2 are not judged, since their accuracy ratios have no interval.")
                    .arg(column, place_));
}

} // namespace coppice
