#include "core/analysis/learners/tree_learner.h"

#include "core/analysis/analysis.h"
#include "core/analysis/study/sampling.h"
#include "core/base/text.h"
#include "core/tree/guided/guided.h"
#include "core/tree/missing_shares.h"
#include "core/tree/trends.h"

namespace coppice {
namespace {

int mostCartLeaves(const Experiment& experiment) {
    return experiment.settings.tree.maxLeaves.value_or(usualMostLeaves);
}

/// The step that training chooses.
int trainedStep(const Experiment& experiment, const PruningPath& path) {
    if (!experiment.prune) {
        const int most = experiment.settings.tree.maxLeaves.value_or(path.steps.front().leaves);
        return static_cast<int>(
            std::ranges::count_if(path.steps, [=](const PruningStep& step) { return step.leaves > most; }));
    }
    return path.grown->isGuided() ? path.guidedStep
                                  : path.rankingStep.value_or(path.bestStep(mostCartLeaves(experiment)));
}

PruningPath guidedPath(const Experiment& experiment, Progress& progress) {
    const GrowOptions& growing = experiment.growing;
    PruningPath path = growGuidedTree(experiment.features, *experiment.target, experiment.training->rows,
                                      {growing.criterion, experiment.settings.tree.maxLeaves.value_or(0),
                                       growing.maxDepth, growing.minLeaf, growing.monotone, experiment.settings.seed},
                                      progress);
    auto grown = std::make_shared<Tree>(*path.grown);
    narrowToHoldout(*grown, experiment);
    measureMissing(*grown, experiment.training->rows);
    path.grown = grown;
    return path;
}

/// Of classic CART or CHAID, which both take one best split at a time.
PruningPath greedyPath(const Experiment& experiment, Progress& progress) {
    constexpr int foldCount = 5;
    const Rows& rows = experiment.training->rows;
    progress.begin(tr("Growing the tree"), std::ssize(rows) * (experiment.prune ? foldCount : 1));
    auto grown = std::make_shared<Tree>(growTree(*experiment.binned, {rows}, experiment.growing, progress));
    narrowToHoldout(*grown, experiment);
    measureMissing(*grown, rows);
    PruningPath path(grown);
    if (experiment.prune) {
        const std::vector<std::uint8_t> folds =
            drawFolds(*experiment.target, rows, foldCount, experiment.settings.seed);
        crossValidate(path, *experiment.binned, rows, folds, foldCount, experiment.growing, progress);
        const int most = mostCartLeaves(experiment);
        const double positives = experiment.training->positives;
        const double noise = std::sqrt((1 / positives + 1 / (static_cast<double>(rows.size()) - positives)) / 3);
        if (const int step = path.bestRankingStep(most, noise);
            experiment.table->isCorrected && step != path.bestStep(most))
            path.rankingStep = step;
    }
    return path;
}

ModelPtr trainTree(const Experiment& experiment, Progress& progress) {
    if (experiment.growing.alpha > 0 && experiment.growing.monotone.any())
        throw Error(
            tr("CHAID cannot keep a feature monotone. Choose another method, or set no feature to be monotone."),
            Error::Kind::Usage);
    const auto path = std::make_shared<PruningPath>(experiment.settings.tree.method == TreeMethod::Guided
                                                        ? guidedPath(experiment, progress)
                                                        : greedyPath(experiment, progress));
    const int step = trainedStep(experiment, *path);
    return std::make_shared<TreeModel>(path->treeAt(step), path, step);
}

QString describeTree(const Experiment& experiment, const ModelResult& result) {
    const GrowOptions& growing = experiment.growing;
    const TreeModel& model = *result.asTree();
    if (model.tree()->isBuiltByHand())
        return growthSentence(*model.tree()) + ' ' + tr("The command grows a tree of its own, and not this one.");
    if (model.tree()->wasKept())
        return growthSentence(*model.tree()) + ' ' +
               tr("It was kept when the set-up changed, so the command may grow another.");
    const bool isGuided = model.tree()->isGuided();
    QStringList facts;
    const bool isChaid = model.tree()->isChaid();
    if (isChaid)
        facts << tr("significance level %1").arg(numberText(model.tree()->alpha));
    else if (!isGuided)
        facts << criteria().title(growing.criterion)
              << (growing.multiway ? tr("one branch per category") : tr("binary branches"));
    facts << (growing.maxDepth > 0 ? tr("depth at most %1").arg(growing.maxDepth) : tr("no depth limit"))
          << plural("leaves of at least %n rows", "leaves of at least %n row", growing.minLeaf);
    if (!experiment.prune && !experiment.settings.tree.maxLeaves)
        facts << tr("not pruned");
    else if (model.path()->rankingStep)
        facts << tr("pruned to the size that ranked best in 5-fold cross-validation, since the size of least error "
                    "ranked clearly worse");
    else if (experiment.prune && !isGuided)
        facts << plural("pruned by 5-fold cross-validation to at most %n leaves",
                        "pruned by 5-fold cross-validation to at most %n leaf", mostCartLeaves(experiment));
    else if (experiment.settings.tree.maxLeaves)
        facts << plural("at most %n leaves", "at most %n leaf", *experiment.settings.tree.maxLeaves);
    facts << trendFacts(experiment);
    if (model.step() != trainedStep(experiment, *model.path()))
        facts << plural("then set by hand to the subtree of %n leaves", "then set by hand to the subtree of %n leaf",
                        model.path()->steps[model.step()].leaves);
    QStringList edited;
    for (int id = 0; id < model.tree()->size(); ++id)
        if (model.tree()->nodes[id].edited)
            edited << QString::number(model.tree()->number(id));
    if (!edited.isEmpty())
        facts << tr("edited by hand at node %1").arg(listText(edited, 50));
    return growthSentence(*model.tree()) + ' ' + tr("Settings: %1.").arg(facts.join(", "));
}

Notes editNotes(const Experiment& experiment, const Tree& tree) {
    Notes notes;
    QMap<QString, QStringList> breaks;
    for (const int id : trendBreaks(tree, experiment.growing.monotone))
        breaks[tree.featureOf(id).name] << QString::number(tree.number(id));
    for (const auto& [name, ids] : breaks.asKeyValueRange())
        notes.push_back({tr("%1 should be monotone, but after the changes some scores go the wrong way across node %2. "
                            "Undo the change, or prune that node.")
                             .arg(quoted(name), listText(ids))});
    if (tree.wasKept())
        notes.push_back({tr("The tree was kept as you made it when the set-up changed. Train grows a new one.")});
    if (experiment.holdout && tree.isReshaped())
        notes.push_back({tr("The tree was edited by hand. Tuning it against the holdout flatters its holdout figures: "
                            "confirm them on new data.")});
    return notes;
}

Note singleNodeNote(const Experiment& experiment, const PruningPath& path) {
    if (path.grown->size() == 1 && path.grown->isChaid())
        return {
            tr("The tree is a single node: no split with at least %1 in each branch has an adjusted p-value under %2.")
                .arg(rowsText(experiment.growing.minLeaf), numberText(path.grown->alpha))};
    if (path.grown->size() == 1 && experiment.growing.monotone.any())
        return {
            plural("The tree is a single node: no split keeps to the monotone features with %n rows in each branch.",
                   "The tree is a single node: no split keeps to the monotone features with %n row in each branch.",
                   experiment.growing.minLeaf)};
    if (path.grown->size() == 1)
        return {plural("The tree is a single node: no split leaves at least %n rows in each branch.",
                       "The tree is a single node: no split leaves at least %n row in each branch.",
                       experiment.growing.minLeaf)};
    if (path.grown->isGuided())
        return {tr("The tree is a single node: no split within the limits gains more than chance would.")};
    return {plural("The tree is a single node: no tree of up to %n leaves did better in cross-validation.",
                   "The tree is a single node: no tree of up to %n leaf did better in cross-validation.",
                   mostCartLeaves(experiment))};
}

Notes treeNotes(const Experiment& experiment, const ModelResult& result) {
    const TreeModel& model = *result.asTree();
    const Tree& tree = *model.tree();
    if (tree.isReshaped() || tree.isBuiltByHand() || tree.wasKept())
        return editNotes(experiment, tree);
    Notes notes;
    if (tree.size() == 1 && model.step() == trainedStep(experiment, *model.path()))
        notes.push_back(singleNodeNote(experiment, *model.path()));
    if (tree.isChaid())
        return notes;
    if (tree.isGuided()) {
        if (experiment.settings.tree.multiway)
            notes.push_back(
                {tr("A guided tree has binary branches. For one branch per category, choose classic CART.")});
    }
    return notes;
}

} // namespace

QString growthSentence(const Tree& tree) {
    if (tree.isBuiltByHand()) {
        const bool inPart =
            std::ranges::any_of(tree.nodes, [](const Node& node) { return !node.isLeaf() && !node.edited; });
        const QString built = inPart ? tr("Built by hand, with some branches grown automatically.")
                                     : tr("Built by hand from a bare root.");
        return tree.isGuided() ? built + ' ' + tr("Its scores are smoothed, as in a guided tree.") : built;
    }
    if (tree.isChaid())
        return tree.isReshaped()
                   ? tr("Grown as CHAID, and then edited by hand. Its tests make no allowance for those choices.")
                   : tr("CHAID: each node merged the categories that do not differ, and split on the feature with the "
                        "lowest Bonferroni-adjusted p-value.");
    if (tree.isReshaped())
        return tree.isGuided() ? tr("Grown as a guided tree, and then edited by hand. All its figures are "
                                    "those of the real rows.")
                               : tr("Grown as classic CART, and then edited by hand.");
    return tree.isGuided() ? tr("Guided: its splits were chosen together, so that it ranks the rows nearly as a large "
                                "boosted model does. Its rates are those of the real rows.")
                           : tr("Classic CART: each node took the one split that best separates its training rows.");
}

const Learner& treeLearner() {
    static const Learner learner{.key = "tree",
                                 .title = QT_TR_NOOP("Decision tree"),
                                 .nameInSentence = QT_TR_NOOP("the tree"),
                                 .listTitle = QT_TR_NOOP("Decision tree"),
                                 .tip = QT_TR_NOOP("Rules that you can read, edit and hand on"),
                                 .usesBins = true,
                                 .takesWeights = true,
                                 .givesProbabilities = true,
                                 .scoresTrainingAlike = true,
                                 .train = trainTree,
                                 .servesAnyPositive = hasNoTrends,
                                 .describe = describeTree,
                                 .notes = treeNotes,
                                 .write = codec::writeTreeModel,
                                 .read = codec::readTreeModel};
    return learner;
}

} // namespace coppice
