#include "core/analysis/settings/set_up.h"

#include "core/analysis/learners/learner.h"
#include "core/base/text.h"

namespace coppice {

SetUp::SetUp(const Settings& only) : study(only.study()), models{{usualName(only), only.model()}} {}

QStringList SetUp::names() const {
    QStringList all;
    for (const NamedModel& model : models)
        all << model.name;
    return all;
}

Settings SetUp::settingsOf(int model) const {
    const auto learns = [](const NamedModel& each) { return learnerOf(each.settings.kind).learns(); };
    return {study, models[model].settings, std::ranges::any_of(models, learns)};
}

QStringList SetUp::scoreColumns() const {
    QStringList columns;
    for (const NamedModel& model : models)
        if (!model.settings.score.column.isEmpty())
            columns << model.settings.score.column;
    return columns;
}

void SetUp::add(const ModelSettings& settings, const QString& name) {
    models.push_back({freeName(names(), name.isEmpty() ? usualName(settings) : name), settings});
}

void SetUp::remove(int model) {
    models.erase(models.begin() + model);
    if (current > 0 && current >= model)
        --current;
}

void SetUp::changeEach(const std::function<void(Settings&)>& change) {
    for (int index = static_cast<int>(models.size()) - 1; index >= 0; --index) {
        Settings settings = settingsOf(index);
        change(settings);
        models[index].settings = settings.model();
        if (index == 0)
            study = settings.study();
    }
}

SetUp setUpOf(const Settings& settings, const QStringList& kinds, const std::vector<ScoreChoice>& scores) {
    SetUp setUp(settings);
    if (!kinds.isEmpty() || !scores.empty())
        setUp.models.clear();
    ModelSettings model = settings.model();
    for (const QString& kind : kinds) {
        model.kind = kind;
        setUp.add(model);
    }
    model.kind = scoreLearner().key;
    for (const ScoreChoice& score : scores) {
        model.score = score;
        setUp.add(model);
    }
    return setUp;
}

QString usualName(const ModelSettings& settings) {
    return settings.score.column.isEmpty() ? settings.kind : settings.score.column;
}

QString freeName(const QStringList& taken, const QString& wanted) {
    QString name = wanted;
    for (int copy = 2; taken.contains(name); ++copy)
        name = QStringLiteral("%1 (%2)").arg(wanted, QString::number(copy));
    return name;
}

QString titleOf(const NamedModel& model) {
    if (const Learner& learner = learnerOf(model.settings.kind); learner.title && model.name == learner.key)
        return tr(learner.title);
    // A column named SVM must not pass for the model.
    const auto isItsTitle = [&](const Learner* each) { return model.name == each->title; };
    return !model.settings.score.column.isEmpty() && std::ranges::any_of(learners(), isItsTitle) ? quoted(model.name)
                                                                                                 : model.name;
}

} // namespace coppice
