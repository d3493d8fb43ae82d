#include "core/formats/project/codecs.h"

#include "core/analysis/assessment/cross_validation.h"
#include "core/analysis/learners/learner.h"
#include "core/analysis/study/study_corrections.h"
#include "core/analysis/study/targets.h"
#include "core/analysis/study/weighting.h"
#include "core/codec/correction_codec.h"
#include "core/codec/recipe_codec.h"
#include "core/corrections/corrected_table.h"
#include "core/formats/project/validation_codec.h"
#include "core/formats/strategy/strategy_codec.h"
#include "core/recipe/preparation.h"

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

QCborValue writeSample(const SamplePtr& sample, const Experiment& experiment, Encoder& encoder) {
    if (!sample)
        return nullptr;
    return QCborMap{{"rows", pack<Row>(sample->rows)},
                    {"table", sample->table == experiment.table ? QCborValue(nullptr) : write(*sample->table, encoder)},
                    {"own_columns", sample->ownColumns ? write(*sample->ownColumns, encoder) : QCborValue(nullptr)}};
}

std::shared_ptr<Sample> readSample(const Field& field, Role role, const Experiment& experiment, Progress& progress) {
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
        const ColumnPtr weights =
            experiment.weightColumn() ? table->columnsLike({experiment.weightColumn()}).front() : nullptr;
        target = weighRows(*table, matchTarget(*target, outcomes, table->fileName(), alreadyStored),
                           experiment.positive, weights.get(), weightsFor(role, experiment.settings.weights))
                     .target;
    }
    Rows rows = readRows(field["rows"], *target);
    field["rows"].require(!rows.empty() && std::ranges::all_of(rows, [&](Row row) { return target->weight(row) > 0; }));
    auto sample = std::make_shared<Sample>(role, table, target, std::move(rows), experiment.positive);
    if (const Field own = field["own_columns"]; own.isSet()) {
        sample->ownColumns = readTable(own, progress);
        own.require(sample->ownColumns->rowCount() == table->rowCount());
    }
    return sample;
}

/// What the experiments of all models share.
ExperimentPtr readStudy(const Field& field, const TablePtr& table, Progress& progress) {
    auto experiment = std::make_shared<Experiment>();
    experiment->table = table;
    const Settings& settings = experiment->settings = readSettings(field["settings"], *table);
    experiment->corrections = readCorrections(field["corrections"]);
    experiment->target = correctedTargetAgain(*table, settings, field["task"].choice(tasks()), experiment->corrections);
    experiment->positive =
        static_cast<int>(field["positive"].integer(0, std::max(0, experiment->target->classCount() - 1)));
    experiment->target =
        weighRows(*table, experiment->target, experiment->positive, experiment->weightColumn().get(), settings.weights)
            .target;
    experiment->training = readSample(field["training"], Role::Training, *experiment, progress);
    experiment->holdout = readSample(field["holdout"], Role::Holdout, *experiment, progress);
    field["training"].require(experiment->training ? experiment->training->table == table
                                                   : experiment->holdout != nullptr);
    experiment->dropped = field["dropped"].integer(0, table->rowCount());
    experiment->absentRows = field["absent_rows"].optional([](const Field& rows) { return rows.count(); });
    experiment->settings.dividesRows = experiment->training != nullptr;
    return experiment;
}

QCborMap writeResult(const ModelResult& result, Encoder& encoder) {
    QCborMap model = result.learner->write(*result.model, encoder);
    model.insert(QStringLiteral("kind"), QString(result.learner->key));
    model.insert(QStringLiteral("features"), writeFeatures(result.model->features()));
    const Experiment& experiment = *result.experiment;
    return {{"name", result.name},
            {"settings", write(experiment.settings)},
            {"min_leaf", experiment.growing.minLeaf},
            {"pruned", experiment.prune},
            {"notes", writeNotes(experiment.notes)},
            {"corrections", write(experiment.corrections)},
            {"kept_from", result.keptFrom},
            {"model", model},
            {"folds", writeFolds(result)},
            {"decisions", writeDecisions(result.decisions.get())}};
}

/// Formats 1 and 2 have one set of settings for all models, and none for a reference tree.
ModelSettings settingsAmong(const SetUp& shared, const Field& field, const Features& features) {
    if (const int index = shared.indexOf(field["name"].text()); index >= 0 && !field["reference"].flag())
        return shared.models[index].settings;
    ModelSettings settings = shared.models.front().settings;
    settings.kind = field["model"]["kind"].text();
    settings.score = {};
    if (settings.kind == scoreLearner().key)
        settings.score = {features.front()->name, field["model"]["ascending"].flag()};
    settings.features = QStringList();
    std::ranges::transform(features, std::back_inserter(*settings.features), &Column::name);
    settings.ignored.clear();
    return settings;
}

/// No settings tell how a reference tree was grown, so it counts as one that the analyst has kept.
ModelPtr asKeptTree(const TreeModel& model) {
    auto tree = std::make_shared<Tree>(*model.tree());
    tree->edits.push_back(
        {.kind = HandEdit::Kind::Keeping, .leavesBefore = tree->leafCount(), .leavesAfter = tree->leafCount()});
    return std::make_shared<TreeModel>(tree, model.path(), model.step(), model.sizes());
}

/// `field` is one of the models of `whole`. `siblings` are the experiments of those before it.
ModelResult readResult(const Field& field, const Field& whole, const Experiment& study,
                       std::span<const ExperimentPtr> siblings, Progress& progress) {
    const Field model = field["model"];
    const bool sharesSettings = field.version() < 3;
    auto experiment = std::make_shared<Experiment>(study);
    const Features& features = experiment->features = readFeatures(model["features"], *study.table);
    model["features"].require(!features.empty());
    const ModelSettings settings =
        sharesSettings ? settingsAmong(readSharedSettings(whole["settings"], *study.table), field, features)
                       : readSettings(field["settings"], *study.table).model();
    const Learner* learner = findLearner(settings.kind);
    model["kind"].require(learner && settings.kind == model["kind"].text() && (study.training || !learner->learns()));
    experiment->settings = {study.settings.study(), settings, study.settings.dividesRows};

    const Field& own = sharesSettings ? whole : field;
    experiment->prune = own["pruned"].flag();
    experiment->notes = readNotes(own["notes"]);
    // An old model keeps its features, but one that gives the outcome away is never green.
    experiment->corrections = sharesSettings && learner->learns() ? doubtsAboutFeatures(*experiment, progress)
                                                                  : readCorrections(field["corrections"]);
    if (learner->learns())
        experiment->readyForLearner(own["min_leaf"].count(1), siblings, progress);
    ModelResult result{.name = field["name"].text(),
                       .learner = learner,
                       .model = learner->read(model, features, *experiment, progress),
                       .experiment = experiment,
                       .keptFrom = field["kept_from"].optional(&Field::text).value_or(QString()),
                       .crossValidated = readFolds(field["folds"], *experiment),
                       .decisions = readDecisions(field["decisions"])};
    if (sharesSettings && field["reference"].flag() && result.asTree())
        result.model = asKeptTree(*result.asTree());
    if (sharesSettings && keepsSplitsInFolds(result)) // those stored are of the tree that training would grow
        result.crossValidated = nullptr;
    return result;
}

/// The recipe would make other categories of the source's stand-ins than it made of the rows, so these are stored too.
/// An ordered column has its categories from the recipe alone.
QCborValue writeStandIns(Table table, Encoder& encoder) {
    std::erase_if(table.columns, [](const ColumnPtr& column) { return column->type == ColumnType::Ordered; });
    return write(table, encoder);
}

TablePtr withStandIns(const Field& field, Table table, Progress& progress) {
    const TablePtr stored = readTable(field, progress);
    field.require(stored->rowCount() == table.rowCount());
    const Features same = stored->columnsLike(table.columns);
    for (std::size_t index = 0; index < same.size(); ++index) {
        field.require(!same[index] || same[index]->type == table.columns[index]->type);
        if (same[index])
            table.columns[index] = same[index];
    }
    return std::make_shared<Table>(std::move(table));
}

/// Stand-ins tell nothing of a model, but a tree has the figures of its training rows in its nodes.
void judgeByNodes(Analysis& analysis) {
    for (ModelResult& result : analysis.models) {
        if (!result.asTree())
            continue;
        auto assessment = std::make_shared<Assessment>();
        assessment->sample = analysis.experiment->training;
        assessment->nodes = trainingTallies(*result.tree(), analysis.experiment->positive);
        result.assessments = {assessment};
    }
}

QCborMap writeNewTable(const NewTable& table, const Experiment& experiment, Encoder& encoder) {
    return {{"name", table.name},
            {"notes", writeNotes(table.notes)},
            {"filtered", qint64{table.filtered}},
            {"fingerprint", writeFingerprint(table.fingerprint)},
            {"sample", writeSample(table.sample, experiment, encoder)},
            {"table", table.table && !table.sample ? write(*table.table, encoder) : QCborValue(nullptr)},
            {"summary", table.summary ? write(*table.summary) : QCborValue(nullptr)}};
}

/// Gives a table that has its name and notes its rows with outcomes.
void readOutcomes(const Field& field, NewTable& table, const Experiment& experiment, Progress& progress) {
    const std::shared_ptr<Sample> sample = readSample(field, Role::NewData, experiment, progress);
    field.require(sample != nullptr);
    if (table.name.isEmpty())
        table.name = sample->table->fileName();
    sample->name = table.name;
    sample->notes = table.notes;
    sample->filtered = table.filtered;
    table.table = sample->table;
    table.sample = sample;
    weighNewTable(table, experiment);
}

NewTable readNewTable(const Field& field, const Experiment& experiment, Progress& progress) {
    NewTable table{.name = field["name"].optional(&Field::text).value_or(QString()),
                   .notes = readNotes(field["notes"]),
                   .filtered = field["filtered"].isSet() ? field["filtered"].count() : 0,
                   .fingerprint = field["fingerprint"].optional(readFingerprint)};
    if (field["summary"].isSet()) {
        table.summary = std::make_shared<TableSummary>(readTableSummary(field["summary"]));
    } else if (field["table"].isSet()) {
        table.table = readTable(field["table"], progress, experiment.table.get());
        weighNewTable(table, experiment);
    } else {
        readOutcomes(field["sample"], table, experiment, progress);
    }
    return table;
}

/// Results may be stale, and so of the table before a correction was switched.
TablePtr asCorrectedThen(const Field& field, const TablePtr& table) {
    const bool wasCorrected = field["corrected"].optional(&Field::flag).value_or(false);
    const QStringList takenBack = field["taken_back"].optional(&Field::texts).value_or(QStringList());
    if (wasCorrected == table->isCorrected && takenBack == takenBackIn(*table))
        return table;
    return wasCorrected ? withTakenBack(*sourceOf(table), takenBack) : uncorrected(*sourceOf(table));
}

void readNewData(const Field& field, Analysis& analysis, Progress& progress) {
    const Experiment& experiment = *analysis.experiment;
    if (field.version() == 1 && field["new_data"].isSet()) {
        NewTable table{.name = {}, .notes = readNotes(field["new_data_notes"])};
        readOutcomes(field["new_data"], table, experiment, progress);
        analysis.addNewTable(std::make_shared<NewTable>(std::move(table)));
        return;
    }
    analysis.notes = readNotes(field["new_data_notes"]);
    analysis.strategy = readStrategy(field["strategy"]);
    analysis.matches = readMatches(field["matches"], experiment.table);
    for (const Field& item : field.version() == 1 ? std::vector<Field>() : field["new_data"].items())
        analysis.addNewTable(std::make_shared<NewTable>(readNewTable(item, experiment, progress)));
}

} // namespace

QCborMap write(const Analysis& analysis, Encoder& encoder) {
    const Experiment& experiment = *analysis.experiment;
    QCborArray models;
    for (const ModelResult& result : analysis.models)
        models.append(writeResult(result, encoder));
    QCborArray newData;
    for (const NewTablePtr& table : analysis.newTables)
        newData.append(writeNewTable(*table, experiment, encoder));
    return {{"settings", write(experiment.settings)},
            {"recipe", writeRecipeOf(*experiment.table)},
            {"task", tasks().key(experiment.target->task)},
            {"positive", experiment.positive},
            {"training", writeSample(experiment.training, experiment, encoder)},
            {"holdout", writeSample(experiment.holdout, experiment, encoder)},
            {"new_data", newData},
            {"matches", writeMatches(analysis.matches)},
            {"strategy", writeStrategy(analysis.strategy.get())},
            {"dropped", qint64{experiment.dropped}},
            {"new_data_notes", writeNotes(analysis.notes)},
            {"corrections", write(experiment.corrections)},
            {"corrected", experiment.table->isCorrected},
            {"taken_back", QCborArray::fromStringList(takenBackIn(*experiment.table))},
            {"absent_rows", orNull(experiment.absentRows)},
            {"stand_ins", experiment.holdsRows() ? QCborValue(nullptr) : writeStandIns(*experiment.table, encoder)},
            {"fit_seconds", analysis.fitSeconds},
            {"models", models}};
}

AnalysisPtr readAnalysis(const Field& field, const TablePtr& table, Progress& progress) {
    auto analysis = std::make_shared<Analysis>();
    const TablePtr ready = readPrepared(field["recipe"], asCorrectedThen(field, table), progress);
    const Field standIns = field["stand_ins"];
    analysis->startFrom(
        readStudy(field, standIns.isSet() ? withStandIns(standIns, *ready, progress) : ready, progress));
    readNewData(field, *analysis, progress);
    analysis->fitSeconds = field["fit_seconds"].finite();
    std::vector<ExperimentPtr> experiments;
    QStringList names;
    const Field& whole = field;
    for (const Field& item : whole["models"].items()) {
        ModelResult result = readResult(item, whole, *analysis->experiment, experiments, progress);
        names << (result.name = freeName(names, result.name));
        experiments.push_back(result.experiment);
        analysis->models.push_back(std::move(result));
    }
    field["models"].require(!analysis->models.empty());
    analysis->setCurrent(0);
    if (field.version() < 3)
        crossValidateModels(*analysis, progress);
    if (analysis->experiment->holdsRows())
        analysis->judge(progress);
    else
        judgeByNodes(*analysis);
    return analysis;
}

} // namespace coppice::codec
