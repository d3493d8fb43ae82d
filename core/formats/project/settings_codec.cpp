#include "core/formats/project/codecs.h"

namespace coppice::codec {

QCborMap write(const Settings& settings) {
    QCborArray models;
    for (const ModelKind kind : settings.models)
        models.append(kindKey(kind));
    QCborArray scores;
    for (const ScoreChoice& score : settings.scores)
        scores.append(QCborMap{{"column", score.column}, {"ascending", score.ascending}});
    return {{"target", settings.target},
            {"positive", settings.positive},
            {"task", settings.task ? keyOf({"classify", "regress"}, *settings.task) : QCborValue(nullptr)},
            {"features", settings.features ? QCborArray::fromStringList(*settings.features) : QCborValue(nullptr)},
            {"ignored", QCborArray::fromStringList(settings.ignored)},
            {"test_fraction", orNull(settings.holdout.fraction)},
            {"split", keyOf({"stratified", "shuffle"}, settings.holdout.sampling)},
            {"test_file", settings.holdout.file},
            {"seed", qint64{settings.seed}},
            {"models", models},
            {"scores", scores},
            {"criterion", settings.tree.criterion == Criterion::Entropy ? "entropy" : "gini"},
            {"multiway", settings.tree.multiway},
            {"max_depth", settings.tree.maxDepth},
            {"min_leaf", orNull(settings.tree.minLeaf)},
            {"prune", orNull(settings.tree.prune)},
            {"max_leaves", settings.tree.maxLeaves},
            {"trees", settings.forest.trees},
            {"forest_min_leaf", settings.forest.minLeaf}};
}

Settings readSettings(const Field& field) {
    Settings settings;
    settings.target = field["target"].text();
    settings.positive = field["positive"].text();
    settings.task = field["task"].optional([](const Field& of) { return of.choice<Task>({"classify", "regress"}); });
    settings.features = field["features"].optional(&Field::texts);
    settings.ignored = field["ignored"].texts();
    settings.holdout = {field["test_fraction"].optional(&Field::finite),
                        field["split"].choice<Sampling>({"stratified", "shuffle"}), field["test_file"].text()};
    field["test_fraction"].require(settings.holdout.fraction.value_or(0) >= 0 &&
                                   settings.holdout.fraction.value_or(0) < 1);
    settings.seed = static_cast<std::uint32_t>(field["seed"].integer(0, std::numeric_limits<std::uint32_t>::max()));
    settings.models.clear();
    for (const Field& item : field["models"].items())
        settings.models.push_back(item.choice<ModelKind>({"tree", "forest", "svm"}));
    for (const Field& item : field["scores"].items())
        settings.scores.push_back({item["column"].text(), item["ascending"].flag()});
    settings.tree = {field["criterion"].choice<Criterion>({"gini", "entropy"}),
                     field["multiway"].flag(),
                     field["max_depth"].count(),
                     field["min_leaf"].optional([](const Field& of) { return of.count(1); }),
                     field["prune"].optional(&Field::flag),
                     field["max_leaves"].count(1)};
    settings.forest = {field["trees"].count(1), field["forest_min_leaf"].count(1)};
    return settings;
}

} // namespace coppice::codec
