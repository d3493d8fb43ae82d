#include "core/workflow/named_models.h"

#include "core/analysis/analyse.h"
#include "core/analysis/learners/learner.h"
#include "core/analysis/monitoring/new_table.h"
#include "core/analysis/monitoring/stability.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/workflow/training.h"

#include <QRegularExpression>

namespace coppice {
namespace {

/// In English, since it becomes part of a name.
QString untranslatedTitle(const NamedModel& model) {
    const Learner& learner = learnerOf(model.settings.kind);
    return learner.title && model.name == learner.key ? learner.title : model.name;
}

bool isInUse(const SetUp& setUp, const QString& name) {
    return std::ranges::any_of(setUp.models, [&](const NamedModel& model) {
        return matchName({model.name, untranslatedTitle(model), titleOf(model)}, name) >= 0;
    });
}

/// "Decision tree 2", and after that "Decision tree 3".
QString numberedName(const SetUp& setUp, QString name) {
    static const QRegularExpression ownNumber(R"( \d{1,2}\z)");
    const QString stem = QString(name).remove(ownNumber);
    for (int number = 2; isInUse(setUp, name); ++number)
        name = QStringLiteral("%1 %2").arg(stem).arg(number);
    return name;
}

void leaveOut(ModelSettings& settings, const QString& column) {
    settings.kept.removeAll(column);
    if (settings.features)
        settings.features->removeAll(column);
    else if (!settings.ignored.contains(column))
        settings.ignored << column;
}

void renameInHistory(Analysis& analysis, const QString& from, const QString& to) {
    for (NewTablePtr& table : analysis.newTables) {
        if (!table->summary)
            continue;
        auto summary = std::make_shared<TableSummary>(*table->summary);
        std::erase_if(summary->models, [&](const ModelShift& shift) { return shift.model == to; });
        for (ModelShift& shift : summary->models)
            shift.model = shift.model == from ? to : shift.model;
        auto renamed = std::make_shared<NewTable>(*table);
        renamed->summary = summary;
        table = renamed;
    }
}

} // namespace

ModelSettings newModel(const SetUp& setUp, const QString& kind) {
    const ModelSettings& current = setUp.models[setUp.current].settings;
    ModelSettings settings{
        .kind = kind, .features = current.features, .ignored = current.ignored, .kept = current.kept};
    settings.tree.method = current.tree.method;
    for (const QString& column : setUp.scoreColumns())
        leaveOut(settings, column);
    return settings;
}

Features possibleScores(const Project& project) {
    constexpr int mostGrades = 40;
    const QStringList taken = project.setUp.scoreColumns() << project.setUp.study.target;
    Features columns = project.table->columns;
    std::erase_if(columns, [&](const ColumnPtr& column) {
        return taken.contains(column->name) || column->isDateOrTime() ||
               (column->isCategory() && column->categories.size() > mostGrades);
    });
    return columns;
}

ModelSettings newScore(const Project& project, const QString& column) {
    ModelSettings settings = newModel(project.setUp, scoreLearner().key);
    settings.score = {column};
    const AnalysisPtr& analysis = project.analysis;
    if (!analysis || analysis->experiment->table != project.table)
        return settings;
    // The training rows decide, where there are any, so that the holdout stays unseen.
    Experiment experiment = *analysis->experiment;
    experiment.settings.score = settings.score;
    experiment.features = {project.table->column(column)};
    Progress unwatched;
    const ModelPtr score = scoreLearner().train(experiment, unwatched);
    settings.score.ascending = assess(*score, analysis->samples.front(), unwatched)->figures.accuracyRatio < 0;
    return settings;
}

Project withModel(Project project, const ModelSettings& settings, const QString& name) {
    SetUp& setUp = project.setUp;
    // A model that learns from its benchmark cannot be compared with it. One that is trained is left as it is.
    for (int index = 0; !settings.score.column.isEmpty() && index < std::ssize(setUp.models); ++index)
        if (NamedModel& other = setUp.models[index];
            !project.analysis || !project.analysis->find(other.name) || isStale(project, index))
            leaveOut(other.settings, settings.score.column);
    const NamedModel usual{name.isEmpty() ? usualName(settings) : name.simplified(), settings};
    const QString title = untranslatedTitle(usual);
    setUp.add(settings, isInUse(setUp, title) ? numberedName(setUp, title) : usual.name);
    setUp.current = static_cast<int>(setUp.models.size()) - 1;
    return project;
}

Project withModelInPlace(Project project, const NamedModel& model) {
    const int place = matchName(project.setUp.names(), model.name);
    if (place < 0)
        return withModel(std::move(project), model.settings, model.name);
    project.setUp.models[place].settings = model.settings;
    project.setUp.current = place;
    return project;
}

Project withCopy(Project project, const QString& model, Progress& progress) {
    const NamedModel original = project.setUp.models[placeOf(project.setUp, model)];
    project = withModel(std::move(project), original.settings, original.name);
    if (const ModelResult* result = project.analysis ? project.analysis->find(model) : nullptr) {
        auto analysis = std::make_shared<Analysis>(*project.analysis);
        const QString& name = project.setUp.currentName();
        std::erase_if(analysis->models, [&](const ModelResult& each) { return each.name == name; });
        analysis->models.emplace_back(*result).name = name;
        analysis->setCurrent(static_cast<int>(analysis->models.size()) - 1);
        analysis->judge(progress);
        project.analysis = analysis;
    }
    return project;
}

Project withName(Project project, const QString& model, const QString& name) {
    const int place = placeOf(project.setUp, model);
    const QString tidy = name.simplified();
    SetUp others = project.setUp;
    others.remove(place);
    if (tidy.isEmpty() || isInUse(others, tidy) || (tidy != model && project.analysis && project.analysis->find(tidy)))
        throw Error(tr("The name %1 is empty or already in use. Choose another.").arg(quoted(name)));
    project.setUp.models[place].name = tidy;
    if (const ModelResult* result = project.analysis && tidy != model ? project.analysis->find(model) : nullptr) {
        auto analysis = std::make_shared<Analysis>(*project.analysis);
        analysis->models[project.analysis->indexOf(*result)].name = tidy;
        renameInHistory(*analysis, model, tidy);
        project.analysis = analysis;
    }
    return project;
}

Project withoutModel(Project project, const QString& model, Progress& progress) {
    const int place = placeOf(project.setUp, model);
    if (project.setUp.models.size() == 1)
        throw Error(tr("A project needs at least one model. Add another before you remove this one."));
    project.setUp.remove(place);
    if (!project.analysis || !project.analysis->find(model))
        return project;
    auto analysis = std::make_shared<Analysis>(*project.analysis);
    std::erase_if(analysis->models, [&](const ModelResult& each) { return each.name == model; });
    project.analysis = analysis->models.empty() ? nullptr : analysis;
    if (project.analysis) {
        analysis->setCurrent(0);
        analysis->judge(progress);
    }
    return project;
}

int placeOf(const SetUp& setUp, const QString& model) {
    const int place = setUp.indexOf(model);
    if (place < 0)
        throw Error(tr("There no longer is a model named %1.").arg(quoted(model)));
    return place;
}

} // namespace coppice
