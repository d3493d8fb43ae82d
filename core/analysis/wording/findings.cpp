#include "core/analysis/wording/findings.h"

#include "core/analysis/wording/narrative.h"
#include "core/tree/conditions.h"

namespace coppice {
namespace {

/// Of the leaves that are large enough to matter, the one with the highest rate.
QString topSegmentSentence(const Experiment& experiment, const Tree& tree, const Style& style) {
    const auto rateOf = [&](int id) { return tree.rate(id, experiment.positive); };
    int top = 0;
    for (int id = 1; id < tree.size(); ++id)
        if (tree.nodes[id].isLeaf() && 50 * tree.nodes[id].weight >= tree.nodes[0].weight && rateOf(id) > rateOf(top))
            top = id;
    if (top == 0)
        return {};
    return (experiment.target->isRegression() ? tr("In training, the mean of %1 is %2, but %3 among the %4 where %5.")
                                              : tr("In training, the rate of %1 is %2, but %3 among the %4 where %5."))
        .arg(style.outcomeText(experiment), rateText(experiment, rateOf(0)), rateText(experiment, rateOf(top)),
             style.rowsText(static_cast<double>(tree.nodes[top].rows)),
             ruleText(tree, top, {.mostCategories = 3, .names = style.columnNames}));
}

QString strengthSentence(const Analysis& analysis, const ModelResult& result, const Assessment& assessment) {
    const Figures& figures = assessment.figures;
    const QString sample = sampleName(analysis, *assessment.sample);
    if (!std::isnan(figures.rSquared))
        return tr("%1 (%2): it explains %3 of the variation, with a typical error of %4.")
            .arg(result.title(), sample, percentText(std::max(0.0, figures.rSquared), 0), numberText(figures.rmse, 3));
    if (std::isnan(figures.accuracyRatio))
        return {};
    return tr("%1 (%2): its accuracy ratio is %3, where 0 is guessing and 1 is perfect.")
        .arg(result.title(), sample, fixedText(figures.accuracyRatio, 2));
}

} // namespace

QStringList findingsOf(const Analysis& analysis, const ModelResult& result, const ModelResult* tree,
                       std::optional<double> cutoff, const Style& style) {
    const Experiment& experiment = *analysis.experiment;
    QStringList sentences;
    if (const AssessmentPtr newest = result.on(Role::NewData))
        sentences << strengthSentence(analysis, result, *newest);
    if (tree)
        sentences << topSegmentSentence(experiment, *tree->tree(), style);
    if (const AssessmentPtr judged = result.on(analysis.judgedSample())) {
        QString strength = strengthSentence(analysis, result, *judged);
        if (judged->ranking)
            strength += ' ' + cutoffSentence(experiment, cutoffAt(*judged->ranking, cutoff.value_or(0.2)), style);
        if (!experiment.holdout)
            strength += ' ' + tr("There is no holdout, so expect less on new data.");
        sentences << strength.trimmed();
    }
    sentences << standingSentence(analysis, analysis.judgedSample());
    sentences.removeAll(QString());
    return sentences;
}

} // namespace coppice
