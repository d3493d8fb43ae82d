#include "core/analysis/narrative.h"

#include "core/models/svm_model.h"

namespace coppice {
namespace {

QString nameInSentence(const ModelResult& result) {
    if (result.isReference || result.model->kind() == ModelKind::ScoreColumn)
        return quoted(result.name);
    if (result.model->kind() == ModelKind::Tree)
        return tr("the tree");
    return result.model->kind() == ModelKind::Forest ? tr("the forest") : tr("the SVM");
}

QString capitalised(const QString& text) {
    return text.left(1).toUpper() + text.mid(1);
}

/// 20%, but 20.5% where the decimal matters.
QString roundPercent(double share) {
    return percentText(share, std::abs(100 * share - std::round(100 * share)) < 0.05 ? 0 : 1);
}

void addModelNotes(const Analysis& analysis, const ModelResult& result, Role role, Notes& notes) {
    const QString name = nameInSentence(result);
    const QString sample = roleText(analysis, role);
    const AssessmentPtr& assessment = result.on[role];
    if (!assessment) {
        notes.push_back({tr("%1 cannot score %2, which lacks a column that it uses.").arg(capitalised(name), sample)});
        return;
    }
    if (assessment->missingScores > 0)
        notes.push_back({tr("The score %1 is missing in %2 (%3), which rank last, tied.")
                             .arg(name, rowsText(assessment->missingScores), sample)});
    if (!assessment->figures.belowDiagonal)
        return;
    const bool reversed = assessment->figures.accuracyRatio < 0;
    QString text = (reversed ? tr("The curve of %1 runs below the diagonal (%2): it ranks worse than chance.")
                             : tr("The curve of %1 dips below the diagonal (%2): there it ranks worse than chance."))
                       .arg(name, sample);
    if (reversed && result.model->kind() == ModelKind::ScoreColumn)
        text += ' ' + (result.ranksAscending() ? tr("Try it with high values first.")
                                               : tr("Try it with low values first (--ascending)."));
    notes.push_back({text});
}

void addTreeNotes(const Analysis& analysis, Notes& notes) {
    const TreeModel& model = *analysis.tree()->asTree();
    const Tree& tree = *model.tree();
    const Experiment& experiment = *analysis.experiment;
    if (std::ranges::any_of(tree.nodes, &Node::edited)) {
        if (experiment.holdout)
            notes.push_back({tr("The tree was edited by hand. Tuning it against the holdout flatters its holdout "
                                "figures: confirm them on new data.")});
    } else if (model.path()->grown->size() == 1) {
        notes.push_back({tr("The tree is a single node: no split leaves at least %1 in each branch.")
                             .arg(rowsText(experiment.growing.minLeaf))});
    } else if (tree.size() == 1 && experiment.prune &&
               model.step() == model.path()->bestStep(experiment.settings.tree.maxLeaves)) {
        notes.push_back({tr("The tree is a single node: no tree of up to %1 did better in cross-validation.")
                             .arg(leavesText(experiment.settings.tree.maxLeaves))});
    }
}

} // namespace

QString outcomeText(const Experiment& experiment) {
    const Target& target = *experiment.target;
    return target.isRegression() ? target.column->name
                                 : target.column->name + " = " + target.classes[experiment.positive].simplified();
}

QString rateText(const Experiment& experiment, double rate) {
    return experiment.target->isRegression() ? numberText(rate) : percentText(rate);
}

QString roleText(const Analysis& analysis, Role role) {
    if (role == Role::Training)
        return tr("training");
    if (role == Role::NewData)
        return analysis.samples[role]->table->fileName();
    return analysis.samples[Role::Training] ? tr("holdout") : tr("all rows");
}

QString holdoutText(const Experiment& experiment) {
    if (!experiment.training || !experiment.holdout)
        return tr("no holdout");
    const HoldoutSettings& holdout = experiment.settings.holdout;
    if (!holdout.file.isEmpty())
        return tr("holdout from %1").arg(experiment.holdout->table->fileName());
    return (holdout.sampling == Sampling::Stratified ? tr("%1 holdout, stratified") : tr("%1 holdout, shuffled"))
        .arg(roundPercent(holdout.fraction.value_or(usualHoldout)));
}

QString provenanceText(const Analysis& analysis) {
    const Experiment& experiment = *analysis.experiment;
    QStringList parts = {experiment.table->fileName(), rowsText(experiment.table->rowCount() - experiment.dropped)};
    if (experiment.training)
        parts << holdoutText(experiment) << tr("seed %1").arg(experiment.settings.seed);
    if (analysis.hasEdits())
        parts << tr("tree edited by hand");
    return parts.join(QStringLiteral(" · "));
}

QString cutoffSentence(const Experiment& experiment, const Cutoff& cutoff) {
    if (cutoff.share == 0)
        return tr("No rows are taken.");
    return (experiment.target->isRegression() ? tr("The top %1 of rows capture %2 of the total %3, %4 times random.")
                                              : tr("The top %1 of rows capture %2 of %3, %4 times random."))
        .arg(roundPercent(cutoff.share), roundPercent(cutoff.captured), outcomeText(experiment),
             fixedText(cutoff.lift, 1));
}

QString comparisonSentence(const Analysis& analysis, const Comparison& comparison) {
    const bool firstLeads = comparison.difference >= 0;
    const QString leader = nameInSentence(analysis.models[firstLeads ? comparison.first : comparison.second]);
    const QString other = nameInSentence(analysis.models[firstLeads ? comparison.second : comparison.first]);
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

QString readingSentence(const Figures& figures) {
    QString text = tr("Half the rows capture %1: %2.")
                       .arg(percentText(figures.capturedAtHalf), verdictText(figures.capturedAtHalf));
    if (std::string_view(verdictKey(figures.capturedAtHalf)) == "excellent")
        text += ' ' + tr("Check for overfitting or leakage.");
    if (const double share = figures.positives / figures.rows; share > 0.5)
        text += ' ' + tr("With %1 positive, even a perfect model reaches only %2.")
                          .arg(percentText(share), percentText(0.5 / share));
    return text;
}

Notes notesOn(const Analysis& analysis, Role role) {
    const SamplePtr& sample = analysis.samples[role];
    Notes notes = role == Role::NewData ? analysis.newDataNotes : Notes();
    if (!sample)
        return notes;
    if (!sample->perfect)
        notes.push_back(
            {tr("There is no CAP for the sample (%1), because %2.").arg(roleText(analysis, role), sample->whyNoCap)});
    for (const ModelResult& result : analysis.models)
        addModelNotes(analysis, result, role, notes);
    return notes;
}

Notes notesOf(const Analysis& analysis) {
    Notes notes;
    if (analysis.tree())
        addTreeNotes(analysis, notes);
    for (const Notes& more :
         {notesOn(analysis, Role::NewData), notesOn(analysis, analysis.judgedRole()), analysis.experiment->notes})
        notes.insert(notes.end(), more.begin(), more.end());
    for (const ModelResult& result : analysis.models)
        if (const auto* svm = dynamic_cast<const SvmModel*>(result.model.get());
            svm && svm->parts().sample.size() < analysis.experiment->training->rows.size())
            notes.push_back(
                {tr("The SVM was trained on a stratified sample of %1, and its training figures are for those.")
                     .arg(rowsText(svm->parts().sample.size()))});
    return notes;
}

QStringList allNotes(const Analysis& analysis) {
    QStringList texts = analysis.experiment->table->notes;
    for (const Note& note : notesOf(analysis))
        texts << note.text;
    return texts;
}

} // namespace coppice
