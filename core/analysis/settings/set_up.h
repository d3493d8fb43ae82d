#pragma once

#include "core/analysis/settings/settings.h"

#include <functional>

namespace coppice {

struct NamedModel {
    /// As files and commands know it, so it is never translated.
    QString name;
    ModelSettings settings;
    bool operator==(const NamedModel&) const = default;
};

/// What the analyst has asked for: one study, and the models to make on it.
struct SetUp {
    /// Of one model, which goes by its usual name.
    SetUp(const Settings& only = {});

    StudySettings study;
    /// Never empty. No two have one name.
    std::vector<NamedModel> models;
    /// The position of the model that the analyst is working on.
    int current = 0;

    const QString& currentName() const { return models[current].name; }
    QStringList names() const;
    /// -1 if no model has exactly that name.
    int indexOf(const QString& name) const { return static_cast<int>(names().indexOf(name)); }
    Settings settingsOf(int model) const;
    /// The columns that are models themselves, as existing scores.
    QStringList scoreColumns() const;

    /// Adds a model under `name`, or else its usual one, with a number after it if that is taken.
    void add(const ModelSettings& settings, const QString& name = {});
    void remove(int model);
    /// Makes one change to every model's settings. The study follows the first.
    void changeEach(const std::function<void(Settings&)>& change);

    /// Which model is current makes no difference.
    bool operator==(const SetUp& other) const { return study == other.study && models == other.models; }
};

/// A model of each of these kinds, all with the same settings, and then the existing scores. With neither, the one
/// model that `settings` describe.
SetUp setUpOf(const Settings& settings, const QStringList& kinds, const std::vector<ScoreChoice>& scores = {});

/// Its kind's key, or the column of a score.
QString usualName(const ModelSettings& settings);
/// `wanted`, with a number after it if it is one of `taken`.
QString freeName(const QStringList& taken, const QString& wanted);
/// A model's name as it is shown: one that was given no name has the title of its kind.
QString titleOf(const NamedModel& model);

} // namespace coppice
