#include "core/analysis/scorecard/logistic_learner.h"

#include "core/analysis/scorecard/card_codec.h"
#include "core/base/text.h"
#include "core/recipe/preparation.h"

namespace coppice {
namespace {

ModelPtr trainCard(const Experiment& experiment, Progress& progress) {
    return trainScorecard(scorecardInputsOf(experiment), progress);
}

QString describeCard(const Experiment& experiment, const ModelResult& result) {
    const Scorecard::Parts& parts = scorecardOf(result)->parts();
    const ScorecardSettings& settings = experiment.settings.scorecard;
    QStringList facts = {plural("%n characteristics binned by weight of evidence",
                                "%n characteristic binned by weight of evidence", parts.characteristics.size())};
    if (settings.characteristics)
        facts << tr("chosen by hand");
    if (!settings.bins.isEmpty())
        facts << tr("bins set by hand for %1").arg(listText(settings.bins.keys(), 15));
    facts << tr("%1 points are odds of %2 to 1 on %3, doubling every %4")
                 .arg(QString::number(parts.scale.basePoints), QString::number(parts.scale.baseOdds),
                      quoted(experiment.target->classes[1 - parts.badClass]), QString::number(parts.scale.doubleOdds));
    return (facts + trendFacts(experiment)).join(", ");
}

Notes cardNotes(const Experiment& experiment, const ModelResult& result) {
    Notes notes;
    if (std::ranges::none_of(scorecardOf(result)->parts().characteristics, &Characteristic::earnsPoints))
        notes.push_back({tr("No feature earns points on the scorecard, so it gives every row the same score.")});
    const ScorecardSettings& settings = experiment.settings.scorecard;
    QStringList absent = settings.characteristics.value_or(settings.bins.keys());
    absent.removeIf(
        [features = experiment.featureNames()](const QString& name) { return matchName(features, name) >= 0; });
    if (!absent.isEmpty())
        notes.push_back(
            {tr("These were chosen for the scorecard, but are not among its features: %1.").arg(listText(absent))});
    return notes;
}

} // namespace

ScorecardInputs scorecardInputsOf(const Experiment& experiment) {
    ScorecardSettings settings = experiment.settings.scorecard;
    settings.changeColumnNames([&](QString& name) { name = experiment.table->column(name)->name; });
    const Target& target = *experiment.target;
    if (!settings.goodClass.isEmpty() && target.classCount() == 2 && matchName(target.classes, settings.goodClass) < 0)
        throw Error(tr("More points cannot stand for %1, since the classes of %2 are %3 and %4.")
                        .arg(quoted(settings.goodClass), quoted(target.column->name), quoted(target.classes[0]),
                             quoted(target.classes[1])));
    const Features& features = experiment.features;
    ScorecardInputs inputs{
        features, target, experiment.training->rows, experiment.positive, experiment.growing.monotone, settings};
    for (int feature = 0; feature < std::ssize(features); ++feature)
        if (const ColumnPtr codes = codeColumnOf(*experiment.table, *features[feature]))
            if (const auto place = std::ranges::find(features, codes); place != features.end())
                inputs.codeFeatures.insert(feature, static_cast<int>(place - features.begin()));
    return inputs;
}

const Learner& logisticLearner() {
    static const Learner learner{.key = "logistic",
                                 .title = QT_TR_NOOP("Scorecard"),
                                 .nameInSentence = QT_TR_NOOP("the scorecard"),
                                 .listTitle = QT_TR_NOOP("Scorecard"),
                                 .tip = QT_TR_NOOP("Points for each feature, which add up to a score"),
                                 .takesWeights = true,
                                 .givesProbabilities = true,
                                 .scoresTrainingAlike = true,
                                 .keepsCutoffs = true,
                                 .train = trainCard,
                                 .servesAnyPositive = [](const Experiment&) { return false; },
                                 .describe = describeCard,
                                 .notes = cardNotes,
                                 .write = writeScorecard,
                                 .read = readScorecard};
    return learner;
}

} // namespace coppice
