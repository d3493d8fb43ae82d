#include "core/analysis/wording/narrative.h"

#include "core/analysis/learners/learner.h"
#include "core/analysis/study/weighting.h"
#include "core/corrections/values/date_numbers.h"
#include "core/metrics/verdict.h"
#include "core/recipe/preparation.h"

#include <QSet>
#include <ranges>

namespace coppice {
namespace {

/// "the tree" will do only while there is no other.
QString nameInSentence(const Analysis& analysis, const ModelResult& result) {
    if (result.hasOwnName())
        return quoted(result.name);
    return std::ranges::count(analysis.models, result.learner, &ModelResult::learner) > 1
               ? quoted(result.title())
               : tr(result.learner->nameInSentence);
}

QString capitalised(const QString& text) {
    return text.left(1).toUpper() + text.mid(1);
}

void addModelNotes(const Analysis& analysis, const ModelResult& result, const Sample& judged, Notes& notes) {
    const QString name = nameInSentence(analysis, result);
    const QString sample = sampleName(analysis, judged);
    const AssessmentPtr assessment = result.on(judged);
    if (!assessment) {
        notes.push_back({tr("%1 cannot score %2, which lacks a column that it uses.").arg(capitalised(name), sample)});
        return;
    }
    if (assessment->missingScores > 0)
        notes.push_back({plural("The score %1 is missing in %n rows (%2), which rank last, tied.",
                                "The score %1 is missing in %n row (%2), which ranks last.", assessment->missingScores)
                             .arg(result.hasOwnName() ? name : quoted(result.title()), sample)});
    if (!assessment->figures.belowDiagonal)
        return;
    const bool reversed = assessment->figures.accuracyRatio < 0;
    QString text = (reversed ? tr("The curve of %1 runs below the diagonal (%2): it ranks worse than chance.")
                             : tr("The curve of %1 dips below the diagonal (%2): there it ranks worse than chance."))
                       .arg(name, sample);
    if (reversed && !result.model->predictsOutcome())
        text += ' ' + (result.model->ranksAscending() ? tr("Try it with high values first.")
                                                      : tr("Try it with low values first (--ascending)."));
    notes.push_back({text});
}

/// Says which model a note is about, unless there can be no doubt.
Note attributed(Note note, const Analysis& analysis, const ModelResult& result) {
    if (analysis.models.size() > 1 && result.learner->learns())
        note.text = tr("%1: %2").arg(result.title(), note.text);
    return note;
}

/// What was noticed as the models were set up, each thing once.
Notes setUpNotes(const Analysis& analysis) {
    Notes notes;
    QSet<QString> said;
    for (const ModelResult& result : analysis.models) {
        for (const Note& note : result.experiment->notes) {
            const bool isCommon = std::ranges::all_of(analysis.models, [&](const ModelResult& other) {
                return !other.learner->learns() || std::ranges::count(other.experiment->notes, note.text, &Note::text);
            });
            const Note worded = isCommon ? note : attributed(note, analysis, result);
            if (!said.contains(worded.text))
                notes.push_back(worded);
            said << worded.text;
        }
    }
    for (const ModelResult& score : analysis.models) {
        const ColumnPtr& column = score.model->features().front();
        const auto learnsFromIt = [&](const ModelResult& other) {
            return other.learner->learns() && std::ranges::count(other.experiment->features, column) > 0;
        };
        if (score.learner == &scoreLearner() && std::ranges::any_of(analysis.models, learnsFromIt))
            notes.push_back({tr("%1 is both a benchmark score and a feature, so the models build on the score that "
                                "they are compared with. For a fair contest, leave it out of the features.")
                                 .arg(quoted(column->name)),
                             column->name});
    }
    return notes;
}

const char* roleWord(const Analysis& analysis, const Sample& sample) {
    if (sample.role == Role::Training)
        return QT_TR_NOOP("training");
    return analysis.experiment->training ? QT_TR_NOOP("holdout") : QT_TR_NOOP("all rows");
}

} // namespace

QString outcomeText(const Experiment& experiment) {
    return Style().outcomeText(experiment);
}

QString rateText(const Experiment& experiment, double rate) {
    return experiment.target->isRegression() ? numberText(rate) : percentText(rate);
}

QString sampleName(const Analysis& analysis, const Sample& sample) {
    return sample.role == Role::NewData ? sample.name : tr(roleWord(analysis, sample));
}

QString sampleKey(const Analysis& analysis, const Sample& sample) {
    return sample.role == Role::NewData ? sample.name : roleWord(analysis, sample);
}

QString holdoutText(const Experiment& experiment) {
    if (!experiment.training || !experiment.holdout)
        return tr("no holdout");
    const HoldoutSettings& holdout = experiment.settings.holdout;
    if (!holdout.file.isEmpty())
        return tr("holdout from %1").arg(experiment.holdout->table->fileName());
    if (!holdout.condition.isEmpty())
        return tr("holdout where %1").arg(holdout.condition.simplified());
    if (!holdout.by.isEmpty() && holdsDates(*experiment.table->column(holdout.by)))
        return tr("holdout of the latest rows by %1").arg(holdout.by);
    if (!experiment.target->groups.empty())
        return (holdout.by.isEmpty()
                    ? tr("%1 holdout, related rows together").arg(roundPercent(holdout.fraction.value_or(usualHoldout)))
                    : tr("%1 holdout, by %2").arg(roundPercent(holdout.fraction.value_or(usualHoldout)), holdout.by));
    return (holdout.sampling == Sampling::Stratified ? tr("%1 holdout") : tr("%1 holdout, shuffled"))
        .arg(roundPercent(holdout.fraction.value_or(usualHoldout)));
}

QString provenanceText(const Analysis& analysis, const Style& style) {
    const Experiment& experiment = *analysis.experiment;
    QStringList parts = {experiment.table->fileName(),
                         style.rowsText(experiment.holdsRows() ? experiment.table->rowCount() - experiment.dropped
                                                               : *experiment.absentRows)};
    if (!experiment.holdsRows())
        parts.back() = tr("trained on %1").arg(parts.back());
    if (analysis.current().hasOwnName() && analysis.experiment->learns())
        parts.prepend(analysis.current().title());
    if (const std::int64_t filtered = filteredRows(*experiment.table); filtered > 0) {
        constexpr int longestFilter = 40;
        QStringList filters;
        for (const Step& step : recipeOf(*experiment.table))
            if (step.kind == Step::Kind::Filter)
                filters << step.text.simplified();
        parts << (filters.size() == 1 && filters.front().size() <= longestFilter
                      ? tr("%1 filtered out to keep %2").arg(countText(filtered), filters.front())
                      : tr("%1 filtered out").arg(countText(filtered)));
    }
    parts << weightingFacts(experiment, style);
    if (experiment.training && experiment.holdsRows())
        parts << holdoutText(experiment) << tr("random seed %1").arg(experiment.settings.seed);
    if (const TreePtr tree = analysis.tree(); tree && tree->isBuiltByHand())
        parts << tr("tree built by hand");
    else if (tree && tree->isReshaped())
        parts << tr("tree edited by hand");
    return parts.join(QStringLiteral(" · "));
}

QString roundPercent(double share) {
    const double percent = 100 * share;
    const bool isWhole = std::abs(percent - std::round(percent)) < (percent < 0.5 ? 1e-9 : 0.05);
    return percentText(share, isWhole ? 0 : 1);
}

QString cutoffSentence(const Experiment& experiment, const Cutoff& cutoff, const Style& style) {
    if (cutoff.share == 0)
        return tr("No %1 are taken.").arg(style.rows());
    return (experiment.target->isRegression()
                ? tr("The top %1 of %2 capture %3 of the total %4, %5 times as much as a random pick.")
                : tr("The top %1 of %2 capture %3 of %4, %5 times as much as a random pick."))
        .arg(roundPercent(cutoff.share), style.rows(), roundPercent(cutoff.captured), style.outcomeText(experiment),
             fixedText(cutoff.lift, 1));
}

QString comparisonSentence(const Analysis& analysis, const Comparison& comparison) {
    const bool firstLeads = comparison.difference >= 0;
    const QString leader = nameInSentence(analysis, analysis.models[firstLeads ? comparison.first : comparison.second]);
    const QString other = nameInSentence(analysis, analysis.models[firstLeads ? comparison.second : comparison.first]);
    if (std::isnan(comparison.pValue))
        return capitalised(
            tr("%1 leads %2 by %3 in accuracy ratio. The paired test needs two classes with two rows each.")
                .arg(leader, other, fixedText(std::abs(comparison.difference))));
    constexpr double smallest = 0.001;
    const QString p = comparison.pValue < smallest
                          ? tr("p < 0.001")
                          : tr("p = %1").arg(fixedText(comparison.pValue, comparison.pValue < 0.1 ? 3 : 2));
    return capitalised((comparison.pValue < 0.05 ? tr("%1 ranks better than %2, %3.")
                                                 : tr("%1 and %2 differ by no more than chance could explain, %3."))
                           .arg(leader, other, p));
}

QString standingSentence(const Analysis& analysis, const Sample& sample) {
    const auto figureOf = [&](const ModelResult& result) {
        const AssessmentPtr assessment = result.on(sample);
        return !assessment                     ? undefined
               : sample.target->isRegression() ? assessment->figures.rSquared
                                               : assessment->figures.accuracyRatio;
    };
    const ModelResult* tree = analysis.tree() ? &analysis.current() : nullptr;
    const ModelResult* best = nullptr;
    for (const ModelResult& result : analysis.models)
        if (&result != tree && figureOf(result) > (best ? figureOf(*best) : 0))
            best = &result;
    if (!tree || !best || !(figureOf(*tree) >= 0))
        return {};
    const QString figure = sample.target->isRegression() ? tr("R²") : tr("accuracy ratio");
    const double own = figureOf(*tree);
    const double other = figureOf(*best);
    const int leaves = tree->tree()->leafCount();
    if (own >= other)
        return plural("With %n leaves, %5 has the best %1: %2, against %3 for %4.",
                      "With %n leaf, %5 has the best %1: %2, against %3 for %4.", leaves)
            .arg(figure, fixedText(own), fixedText(other), nameInSentence(analysis, *best),
                 nameInSentence(analysis, *tree));
    return plural("With %n leaves, %6 keeps %1 of the best model's %2: %3, against %4 for %5.",
                  "With %n leaf, %6 keeps %1 of the best model's %2: %3, against %4 for %5.", leaves)
        .arg(percentText(std::min(own / other, 0.99), 0), figure, fixedText(own), fixedText(other),
             nameInSentence(analysis, *best), nameInSentence(analysis, *tree));
}

QStringList pairSentences(const Analysis& analysis, const Sample& sample, const ModelResult* only) {
    constexpr std::size_t most = 21; // every pair of seven models
    std::vector<Comparison> all = analysis.comparisonsOn(sample);
    if (only)
        std::erase_if(all, [index = analysis.indexOf(*only)](const Comparison& each) {
            return each.first != index && each.second != index;
        });
    QStringList sentences;
    for (const Comparison& comparison : std::span(all).first(std::min(most, all.size())))
        sentences << comparisonSentence(analysis, comparison);
    if (all.size() > most)
        sentences << plural("%n more pairs of models are left out here.", "%n more pair of models is left out here.",
                            all.size() - most);
    return sentences;
}

QStringList comparisonSentences(const Analysis& analysis, const Sample& sample) {
    QStringList sentences = QStringList(standingSentence(analysis, sample)) + pairSentences(analysis, sample);
    sentences.removeAll(QString());
    return sentences;
}

QString readingSentence(const Analysis& analysis, const Assessment& assessment) {
    const Figures& figures = assessment.figures;
    QString text =
        tr("Half the rows capture %1 (%2): %3.")
            .arg(percentText(figures.capturedAtHalf), sampleName(analysis, *assessment.sample), verdictText(figures));
    if (figures.perfectAtHalf < 1)
        text += ' ' + tr("Even a perfect model reaches only %1.").arg(percentText(figures.perfectAtHalf));
    if (const QString caution = verdictCaution(figures); !caution.isEmpty())
        text += ' ' + caution;
    return text;
}

QStringList readingSentences(const Analysis& analysis, const ModelResult& result) {
    QStringList sentences;
    for (const AssessmentPtr& assessment : {result.on(Role::NewData), result.on(analysis.judgedRole())})
        if (assessment && assessment->ranking)
            sentences << readingSentence(analysis, *assessment);
    return sentences;
}

Notes notesOn(const Analysis& analysis, const Sample& sample) {
    Notes notes = sample.role == Role::NewData ? sample.notes : Notes();
    if (!sample.perfect)
        notes.push_back({sample.whyNoCap(sampleName(analysis, sample))});
    for (const ModelResult& result : analysis.models)
        addModelNotes(analysis, result, sample, notes);
    return notes;
}

Notes notesOf(const Analysis& analysis) {
    Notes notes = analysis.notes;
    const auto add = [&](const Notes& more) { notes.insert(notes.end(), more.begin(), more.end()); };
    for (const ModelResult& result : analysis.models) {
        Notes own;
        if (!result.keptFrom.isEmpty())
            own = {{tr("The tree's conditions were kept from %1. If it learned there from rows that are now in the "
                       "holdout, its figures look better than they are.")
                        .arg(result.keptFrom)}};
        else if (result.learner->notes)
            own = result.learner->notes(*result.experiment, result);
        for (const Note& note : own)
            notes.push_back(result.hasOwnName() ? attributed(note, analysis, result) : note);
    }
    for (const SamplePtr& sample : std::views::reverse(analysis.reportedSamples()))
        add(notesOn(analysis, *sample));
    add(setUpNotes(analysis));
    return notes;
}

QStringList allNotes(const Analysis& analysis) {
    QStringList texts = analysis.experiment->table->notes;
    for (const Note& note : notesOf(analysis))
        texts << note.text;
    return texts;
}

} // namespace coppice
