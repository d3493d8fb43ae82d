#include "core/analysis/assessment/cross_validation.h"

#include "core/analysis/editing/carried_tree.h"
#include "core/analysis/learners/learner.h"
#include "core/analysis/study/sampling.h"

#include <algorithm>
#include <numeric>

namespace coppice {
namespace {

std::vector<double> definedOnly(std::vector<double> ratios) {
    std::erase_if(ratios, [](double ratio) { return std::isnan(ratio); });
    return ratios;
}

/// A holdout from another file is not among them.
Rows rowsToFold(const Experiment& experiment) {
    Rows rows;
    for (const SamplePtr& sample : {experiment.training, experiment.holdout})
        if (sample && sample->table == experiment.table)
            rows.insert(rows.end(), sample->rows.begin(), sample->rows.end());
    std::ranges::sort(rows);
    return rows;
}

void requireEnoughForFolds(const Experiment& experiment, const Rows& rows) {
    const Target& target = *experiment.target;
    const auto positives =
        std::ranges::count_if(rows, [&](Row row) { return target.gain(row, experiment.positive) > 0; });
    const std::int64_t most =
        target.isRegression() ? std::ssize(rows) / 2 : std::min(positives, std::ssize(rows) - positives);
    if (experiment.settings.folds > most)
        throw Error((target.isRegression() ? tr("Each of the %1 folds needs two rows, and there are enough for only "
                                                "%2. Choose fewer folds, or none.")
                                           : tr("Each of the %1 folds needs a positive row and another, and there are "
                                                "enough for only %2. Choose fewer folds, or none."))
                        .arg(countText(experiment.settings.folds), countText(most)));
}

ModelPtr refitted(const ModelResult& result, const Experiment& rest, Progress& progress) {
    if (!keepsSplitsInFolds(result))
        return result.learner->train(rest, progress);
    const auto tree = std::make_shared<Tree>(recounted(*result.tree(), rest, progress));
    return std::make_shared<TreeModel>(tree, std::make_shared<PruningPath>(tree), 0);
}

} // namespace

double CrossValidation::accuracyRatio() const {
    const std::vector<double> ratios = definedOnly(perFold);
    return ratios.empty() ? undefined
                          : std::accumulate(ratios.begin(), ratios.end(), 0.0) / static_cast<double>(ratios.size());
}

double CrossValidation::spread() const {
    const std::vector<double> ratios = definedOnly(perFold);
    const double mean = accuracyRatio();
    double squares = 0;
    for (const double ratio : ratios)
        squares += (ratio - mean) * (ratio - mean);
    return ratios.size() < 2 ? undefined : std::sqrt(squares / static_cast<double>(ratios.size() - 1));
}

bool keepsSplitsInFolds(const ModelResult& result) {
    return result.asTree() && (result.tree()->differsFromTrained() || !result.keptFrom.isEmpty());
}

void crossValidateModels(Analysis& analysis, Progress& progress) {
    const Experiment& experiment = *analysis.experiment;
    const int folds = experiment.settings.folds;
    std::vector<std::pair<ModelResult*, CrossValidation>> wanted;
    for (ModelResult& result : analysis.models) {
        if (const auto& known = result.crossValidated;
            known && known->folds() == folds && known->positive == experiment.positive)
            continue;
        result.crossValidated = nullptr;
        if (folds > 0 && experiment.training)
            wanted.push_back({&result, {{}, experiment.positive}});
    }
    if (wanted.empty())
        return;
    const Rows rows = rowsToFold(experiment);
    requireEnoughForFolds(experiment, rows);
    const std::vector<std::uint8_t> foldOf = drawFolds(*experiment.target, rows, folds, experiment.settings.seed);
    for (int fold = 0; fold < folds; ++fold) {
        progress.begin(tr("Cross-validating, fold %1 of %2").arg(countText(fold + 1), countText(folds)), 1);
        RowSplit split;
        for (std::size_t index = 0; index < rows.size(); ++index)
            (foldOf[index] == fold ? split.drawn : split.rest).push_back(rows[index]);
        const auto unseen = std::make_shared<Sample>(Role::Holdout, experiment.table, experiment.target,
                                                     std::move(split.drawn), experiment.positive);
        for (auto& [result, figures] : wanted) {
            const ModelPtr model = refitted(*result, trainingOn(*result->experiment, split.rest), progress);
            figures.perFold.push_back(assess(*model, unseen, progress)->figures.accuracyRatio);
        }
    }
    for (auto& [result, figures] : wanted)
        result->crossValidated = std::make_shared<CrossValidation>(std::move(figures));
}

} // namespace coppice
