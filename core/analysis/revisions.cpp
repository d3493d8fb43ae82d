#include "core/analysis/revisions.h"

#include "core/analysis/assessment/cross_validation.h"
#include "core/analysis/learners/learner.h"
#include "core/tree/missing_shares.h"

#include <algorithm>

namespace coppice {
namespace {

/// With `sameLeaves`, every row is in the leaf that it was in, so the figures stay.
AnalysisPtr withTree(const Analysis& analysis, TreePtr tree, PruningState sizes, bool sameLeaves, Progress& progress) {
    auto revised = std::make_shared<Analysis>(analysis);
    ModelResult& result = revised->models[analysis.currentIndex];
    const TreeModel& model = *analysis.current().asTree();
    const int step = sizes.path == model.path() ? sizes.step : model.step();
    result.model = std::make_shared<TreeModel>(std::move(tree), model.path(), step, std::move(sizes));
    if (!sameLeaves) {
        result.assessments.clear();
        result.crossValidated = nullptr;
        crossValidateModels(*revised, progress);
        revised->judge(progress);
    }
    return revised;
}

} // namespace

AnalysisPtr withEdit(const Analysis& analysis, const TreeEdit& edit, Progress& progress) {
    const TreeModel& model = *analysis.current().asTree();
    const Experiment& experiment = *analysis.experiment;
    const Tree& before = *model.tree();
    auto tree =
        std::make_shared<Tree>(edit(TreeEditor(before, *experiment.binned, experiment.training->rows), progress));
    PruningState sizes = model.sizes();
    const bool sameLeaves = tree->edits.size() == before.edits.size() || tree->edits.back().isLabel();
    if (sameLeaves) {
        sizes.relabel(before, *tree);
    } else {
        narrowToHoldout(*tree, experiment);
        measureMissing(*tree, experiment.training->rows);
        sizes.reshape(before, tree, before.idOf(tree->edits.back().nodes.front()));
    }
    return withTree(analysis, tree, std::move(sizes), sameLeaves, progress);
}

AnalysisPtr withLabels(const Analysis& analysis, std::span<const NodeLabel> labels, Progress& progress) {
    return withEdit(analysis, [&](const TreeEditor& editor, Progress&) { return editor.label(labels); }, progress);
}

AnalysisPtr withPruningStep(const Analysis& analysis, int step, Progress& progress) {
    PruningState sizes = analysis.current().asTree()->sizes();
    auto tree = std::make_shared<Tree>(sizes.moveTo(step, *analysis.tree()));
    return withTree(analysis, tree, std::move(sizes), false, progress);
}

} // namespace coppice
