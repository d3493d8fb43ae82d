#include "core/analysis/learners/learner.h"
#include "core/analysis/settings/setting_table.h"
#include "core/formats/project/codecs.h"

namespace coppice::codec {

QCborMap write(const Settings& settings) {
    QCborMap map;
    for (const Setting& setting : settingTable())
        map.insert(QString(setting.key), setting.value.write(settings));
    return map;
}

Settings readSettings(const Field& field, const Table& table) {
    Settings settings;
    for (const Setting& setting : settingTable())
        if (field.version() >= setting.sinceVersion)
            setting.value.read(field[setting.key], settings);
    if (field.version() == 1 && !settings.holdout.file.isEmpty()) // both tables were read by the same options
        settings.holdout.options = withoutTypes(table.options);
    return settings;
}

QCborMap write(const SetUp& setUp) {
    QCborArray models;
    for (int index = 0; index < std::ssize(setUp.models); ++index)
        models.append(QCborMap{{"name", setUp.models[index].name}, {"settings", write(setUp.settingsOf(index))}});
    return {{"models", models}, {"current", setUp.current}};
}

SetUp readSetUp(const Field& field, const Table& table) {
    const std::vector<Field> models = field["models"].items();
    field["models"].require(!models.empty());
    SetUp setUp(readSettings(models.front()["settings"], table));
    setUp.models.clear();
    for (const Field& model : models)
        setUp.add(readSettings(model["settings"], table), model["name"].text());
    setUp.current = static_cast<int>(field["current"].integer(0, std::ssize(models) - 1));
    return setUp;
}

SetUp readSharedSettings(const Field& field, const Table& table) {
    const QStringList kinds = field["models"].texts();
    field["models"].require(
        std::ranges::all_of(kinds, [](const QString& kind) { return learnerKeys().contains(kind); }));
    std::vector<ScoreChoice> scores;
    std::ranges::transform(field["scores"].items(), std::back_inserter(scores), readScoreChoice);
    return setUpOf(readSettings(field, table), kinds, scores);
}

} // namespace coppice::codec
