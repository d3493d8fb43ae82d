#include "core/analysis/learners/tree_learner.h"

#include "core/analysis/analysis.h"
#include "core/analysis/sampling.h"
#include "core/base/text.h"

namespace coppice {
namespace {

ModelPtr trainTree(const Experiment& experiment, Progress& progress) {
    constexpr int foldCount = 5;
    const Rows& rows = experiment.training->rows;
    progress.begin(tr("Growing the tree"), std::ssize(rows) * (experiment.prune ? foldCount : 1));
    auto grown = std::make_shared<Tree>(growTree(*experiment.binned, {rows}, experiment.growing, progress));
    narrowToHoldout(*grown, experiment);
    auto path = std::make_shared<PruningPath>(grown);
    int step = 0;
    if (experiment.prune) {
        const std::vector<std::uint8_t> folds =
            drawFolds(*experiment.target, rows, foldCount, experiment.settings.seed);
        crossValidate(*path, *experiment.binned, rows, folds, foldCount, experiment.growing, progress);
        step = path->bestStep(experiment.settings.tree.maxLeaves);
    }
    return std::make_shared<TreeModel>(path->treeAt(step), path, step);
}

QString describeTree(const Experiment& experiment, const ModelResult& result) {
    const GrowOptions& growing = experiment.growing;
    const TreeModel& model = *result.asTree();
    const int maxLeaves = experiment.settings.tree.maxLeaves;
    QStringList facts = {criteria().title(growing.criterion),
                         growing.multiway ? tr("one branch per category") : tr("binary branches"),
                         growing.maxDepth > 0 ? tr("depth at most %1").arg(growing.maxDepth) : tr("no depth limit"),
                         plural("leaves of at least %n rows", "leaves of at least %n row", growing.minLeaf),
                         experiment.prune ? plural("pruned by 5-fold cross-validation to at most %n leaves",
                                                   "pruned by 5-fold cross-validation to at most %n leaf", maxLeaves)
                                          : tr("not pruned")};
    if (model.step() != (experiment.prune ? model.path()->bestStep(maxLeaves) : 0))
        facts << plural("then set by hand to the subtree of %n leaves", "then set by hand to the subtree of %n leaf",
                        model.path()->steps[model.step()].leaves);
    QStringList edited;
    for (int id = 0; id < model.tree()->size(); ++id)
        if (model.tree()->nodes[id].edited)
            edited << QString::number(id);
    if (!edited.isEmpty())
        facts << tr("edited by hand at node %1").arg(listText(edited, 50));
    return facts.join(", ");
}

Notes treeNotes(const Experiment& experiment, const ModelResult& result) {
    const TreeModel& model = *result.asTree();
    const int maxLeaves = experiment.settings.tree.maxLeaves;
    if (std::ranges::any_of(model.tree()->nodes, &Node::edited)) {
        if (experiment.holdout)
            return {{tr("The tree was edited by hand. Tuning it against the holdout flatters its holdout figures: "
                        "confirm them on new data.")}};
    } else if (model.path()->grown->size() == 1) {
        return {{plural("The tree is a single node: no split leaves at least %n rows in each branch.",
                        "The tree is a single node: no split leaves at least %n row in each branch.",
                        experiment.growing.minLeaf)}};
    } else if (model.tree()->size() == 1 && experiment.prune && model.step() == model.path()->bestStep(maxLeaves)) {
        return {
            {plural("The tree is a single node: no tree of up to %n leaves did better in cross-validation.",
                    "The tree is a single node: no tree of up to %n leaf did better in cross-validation.", maxLeaves)}};
    }
    return {};
}

} // namespace

const Learner& treeLearner() {
    static const Learner learner{.key = "tree",
                                 .title = QT_TR_NOOP("Decision tree"),
                                 .nameInSentence = QT_TR_NOOP("the tree"),
                                 .listTitle = QT_TR_NOOP("Decision tree"),
                                 .tip = QT_TR_NOOP("Rules that you can read, edit and hand on."),
                                 .usesBins = true,
                                 .train = trainTree,
                                 .describe = describeTree,
                                 .notes = treeNotes,
                                 .write = codec::writeTreeModel,
                                 .read = codec::readTreeModel};
    return learner;
}

} // namespace coppice
