#include "core/analysis/analyse.h"

#include "core/analysis/sampling.h"
#include "core/models/forest.h"
#include "core/models/score_model.h"
#include "core/models/svm_model.h"

#include <QElapsedTimer>
#include <QFileInfo>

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

ModelPtr trainForest(const Experiment& experiment, Progress& progress) {
    const Settings& settings = experiment.settings;
    return Forest::train(*experiment.binned, experiment.training->rows,
                         {settings.forest.trees, settings.forest.minLeaf, experiment.growing.criterion, settings.seed},
                         progress);
}

ModelPtr trainSvm(const Experiment& experiment, Progress& progress) {
    const Rows& rows = experiment.training->rows;
    Rows sample = std::ssize(rows) <= SvmModel::mostRows ? rows
                                                         : drawRows(*experiment.target, rows, SvmModel::mostRows,
                                                                    Sampling::Stratified, experiment.settings.seed)
                                                               .drawn;
    return SvmModel::train(experiment.features, *experiment.target, rows, std::move(sample), experiment.positive,
                           progress);
}

bool sameRows(const Settings& a, const Settings& b) {
    return a.target == b.target && a.task == b.task && a.holdout == b.holdout && a.seed == b.seed &&
           a.models.empty() == b.models.empty();
}

bool sameInputs(const Settings& a, const Settings& b) {
    return sameRows(a, b) && a.features == b.features && a.ignored == b.ignored;
}

bool isStillValid(ModelKind kind, const Experiment& earlier, const Experiment& now) {
    const Settings& a = earlier.settings;
    const Settings& b = now.settings;
    if (!sameInputs(a, b))
        return false;
    if (kind == ModelKind::Tree)
        return a.tree == b.tree;
    if (kind == ModelKind::Forest)
        return a.forest == b.forest && a.tree.criterion == b.tree.criterion;
    return earlier.positive == now.positive || now.target->classCount() == 2;
}

/// The earlier result, without the figures that no longer hold.
ModelResult carriedOver(ModelResult result, const Analysis& earlier, const Experiment& now) {
    if (earlier.experiment->positive != now.positive || !now.settings.holdout.file.isEmpty())
        result.on = {};
    result.on[Role::NewData] = {};
    return result;
}

ModelResult obtainModel(ModelKind kind, const Experiment& experiment, const Analysis* earlier, Progress& progress) {
    if (earlier && isStillValid(kind, *earlier->experiment, experiment))
        for (const ModelResult& result : earlier->models)
            if (result.model->kind() == kind && !result.isReference)
                return carriedOver(result, *earlier, experiment);
    const auto train = kind == ModelKind::Tree ? trainTree : kind == ModelKind::Forest ? trainForest : trainSvm;
    return {kindKey(kind), train(experiment, progress), false, {}};
}

/// A project holds its holdout table, so it can be trained again where that file is not. Null if the file should be
/// read.
TablePtr storedHoldout(const Analysis* earlier, const Settings& settings) {
    if (!earlier || !earlier->experiment->training || settings.holdout.file.isEmpty() ||
        QFileInfo::exists(settings.holdout.file))
        return nullptr;
    const Settings& before = earlier->experiment->settings;
    if (before.holdout.file != settings.holdout.file || before.target != settings.target ||
        !earlier->experiment->holdout)
        return nullptr;
    auto stored = std::make_shared<Table>(*earlier->experiment->holdout->table);
    if (const QString note = tr("The file was not found, so the copy in the project is the holdout.");
        !stored->notes.contains(note))
        stored->notes << note;
    return stored;
}

void keepNewData(Analysis& analysis, const Analysis& earlier, Progress& progress) {
    const SamplePtr& sample = earlier.samples[Role::NewData];
    if (!sample || earlier.experiment->target->column != analysis.experiment->target->column)
        return;
    try {
        analysis.judgeNewData(*sample->table, progress);
    } catch (const Error& error) {
        analysis.newDataNotes = {{tr("The new data is no longer judged. %1").arg(error.message())}};
    }
}

} // namespace

AnalysisPtr analyse(const TablePtr& table, const Settings& settings, Progress& progress,
                    const Inheritance& inheritance) {
    QElapsedTimer timer;
    timer.start();
    auto analysis = std::make_shared<Analysis>();
    const Analysis* earlier =
        inheritance.earlier && inheritance.earlier->experiment->table == table ? inheritance.earlier.get() : nullptr;
    analysis->experiment =
        prepare(table, settings, progress,
                inheritance.holdoutTable ? inheritance.holdoutTable : storedHoldout(earlier, settings));
    const Experiment& experiment = *analysis->experiment;
    analysis->samples = {{experiment.training, experiment.holdout, nullptr}};

    for (const ModelKind kind : settings.models)
        analysis->models.push_back(obtainModel(
            kind, experiment, kind == ModelKind::Tree && inheritance.regrowTree ? nullptr : earlier, progress));
    for (const ScoreChoice& score : settings.scores) {
        const ColumnPtr& column = table->column(score.column);
        analysis->models.push_back({column->name, std::make_shared<ScoreModel>(column, score.ascending), false, {}});
    }
    analysis->fitSeconds = static_cast<double>(timer.nsecsElapsed()) / 1e9;
    if (earlier && keepsReferences(*earlier, settings))
        for (const ModelResult& result : earlier->models)
            if (result.isReference)
                analysis->models.push_back(carriedOver(result, *earlier, experiment));

    for (ModelResult& result : analysis->models)
        analysis->assessMissing(result, progress);
    analysis->compareModels();
    if (earlier)
        keepNewData(*analysis, *earlier, progress);
    return analysis;
}

bool keepsTree(const Analysis& earlier, const Settings& settings) {
    const Settings& before = earlier.experiment->settings;
    return settings.trains(ModelKind::Tree) && sameInputs(before, settings) && before.tree == settings.tree;
}

bool keepsReferences(const Analysis& earlier, const Settings& settings) {
    return sameRows(earlier.experiment->settings, settings);
}

void narrowToHoldout(Tree& tree, const Experiment& experiment) {
    if (!experiment.holdout)
        return;
    Features columns;
    for (const ColumnPtr& feature : tree.features)
        columns.push_back(experiment.holdout->table->column(feature->name));
    const Rows& rows = experiment.holdout->rows;
    const Buffer<std::uint32_t> leaves = leavesOf(tree, columns, rows);
    for (std::size_t index = 0; index < rows.size(); ++index)
        for (int id = tree.nodes[leaves[index]].parent; id >= 0; id = tree.nodes[id].parent)
            if (Split& split = tree.nodes[id].split; split.hasThreshold())
                split.narrowTo(columns[split.feature]->numbers[rows[index]]);
}

} // namespace coppice
