#include "core/formats/project/codecs.h"

#include "core/analysis/targets.h"

namespace coppice::codec {
namespace {

QCborArray writeNotes(const Notes& notes) {
    QCborArray list;
    for (const Note& note : notes)
        list.append(QCborMap{{"text", note.text}, {"feature", note.feature}, {"import", note.concernsImport}});
    return list;
}

Notes readNotes(const Field& field) {
    Notes notes;
    for (const Field& item : field.items())
        notes.push_back({item["text"].text(), item["feature"].text(), item["import"].flag()});
    return notes;
}

QCborValue writeSample(const SamplePtr& sample, const Experiment& experiment, Progress& progress) {
    if (!sample)
        return nullptr;
    return QCborMap{
        {"rows", pack<Row>(sample->rows)},
        {"table", sample->table == experiment.table ? QCborValue(nullptr) : write(*sample->table, progress)}};
}

SamplePtr readSample(const Field& field, const Experiment& experiment, Progress& progress) {
    if (!field.isSet())
        return nullptr;
    TablePtr table = experiment.table;
    TargetPtr target = experiment.target;
    if (field["table"].isSet()) {
        const QString name = target->column->name;
        table = readTable(field["table"], progress, experiment.table.get(), name);
        const ColumnPtr& outcomes = table->column(name);
        field["table"].require(outcomes->name == name);
        Notes alreadyStored;
        target = matchTarget(*target, outcomes, table->fileName(), alreadyStored);
    }
    Rows rows = readRows(field["rows"], *target);
    field["rows"].require(!rows.empty());
    return std::make_shared<Sample>(table, target, std::move(rows), experiment.positive);
}

ExperimentPtr readExperiment(const Field& field, const TablePtr& table, Progress& progress) {
    auto experiment = std::make_shared<Experiment>();
    experiment->table = table;
    const Settings& settings = experiment->settings = readSettings(field["settings"]);
    experiment->target =
        makeTarget(table->column(settings.target), field["task"].choice<Task>({"classify", "regress"}));
    experiment->positive =
        static_cast<int>(field["positive"].integer(0, std::max(0, experiment->target->classCount() - 1)));
    experiment->features = readFeatures(field["features"], *table);
    experiment->training = readSample(field["training"], *experiment, progress);
    experiment->holdout = readSample(field["holdout"], *experiment, progress);
    field["training"].require(experiment->training ? experiment->training->table == table
                                                   : experiment->holdout != nullptr);
    experiment->dropped = field["dropped"].integer(0, table->rowCount());
    experiment->growing = {experiment->target->isRegression() ? Criterion::SquaredError : settings.tree.criterion,
                           settings.tree.multiway, settings.tree.maxDepth, field["min_leaf"].count(1)};
    experiment->prune = field["pruned"].flag();
    experiment->notes = readNotes(field["notes"]);
    if (settings.trains(ModelKind::Tree))
        experiment->binned = std::make_shared<BinnedData>(experiment->features, experiment->target, progress);
    return experiment;
}

} // namespace

QCborMap write(const Analysis& analysis, Progress& progress) {
    const Experiment& experiment = *analysis.experiment;
    QCborArray models;
    for (const ModelResult& result : analysis.models)
        models.append(QCborMap{
            {"name", result.name}, {"reference", result.isReference}, {"model", write(*result.model, progress)}});
    return {{"settings", write(experiment.settings)},
            {"task", keyOf({"classify", "regress"}, experiment.target->task)},
            {"positive", experiment.positive},
            {"features", writeFeatures(experiment.features)},
            {"training", writeSample(experiment.training, experiment, progress)},
            {"holdout", writeSample(experiment.holdout, experiment, progress)},
            {"new_data", writeSample(analysis.samples[Role::NewData], experiment, progress)},
            {"dropped", qint64{experiment.dropped}},
            {"min_leaf", experiment.growing.minLeaf},
            {"pruned", experiment.prune},
            {"notes", writeNotes(experiment.notes)},
            {"new_data_notes", writeNotes(analysis.newDataNotes)},
            {"fit_seconds", analysis.fitSeconds},
            {"models", models}};
}

AnalysisPtr readAnalysis(const Field& field, const TablePtr& table, Progress& progress) {
    auto analysis = std::make_shared<Analysis>();
    analysis->experiment = readExperiment(field, table, progress);
    const Experiment& experiment = *analysis->experiment;
    analysis->samples = {
        {experiment.training, experiment.holdout, readSample(field["new_data"], experiment, progress)}};
    analysis->newDataNotes = readNotes(field["new_data_notes"]);
    analysis->fitSeconds = field["fit_seconds"].finite();
    for (const Field& item : field["models"].items()) {
        analysis->models.push_back(
            {item["name"].text(), readModel(item["model"], experiment, progress), item["reference"].flag(), {}});
        analysis->assessMissing(analysis->models.back(), progress);
    }
    const ModelResult* tree = analysis->tree();
    field["models"].require(!analysis->models.empty() &&
                            (!tree || (experiment.binned && tree->model->features() == experiment.features)));
    analysis->compareModels();
    return analysis;
}

} // namespace coppice::codec
