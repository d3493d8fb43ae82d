#include "core/formats/project/codecs.h"

#include "core/base/parallel.h"
#include "core/models/forest.h"
#include "core/models/score_model.h"
#include "core/models/svm_model.h"

#include <algorithm>

namespace coppice::codec {
namespace {

using Step = Router::Step;
using CategoryTable = Router::CategoryTable;

bool isModest(double value) {
    return std::abs(value) < 1e125;
}

QCborMap writeMember(const Forest::Member& member) {
    const Router& router = member.router;
    return {{"threshold", pack<double>(router.steps, &Step::threshold)},
            {"feature", pack<qint32>(router.steps, [](const Step& step) { return step.feature; })},
            {"missing_right", pack<quint8>(router.steps, [](const Step& step) { return step.missingGoesRight; })},
            {"link", pack<quint32>(router.steps, &Step::link)},
            {"missing_branch", pack<qint32>(router.tables, &CategoryTable::missingBranch)},
            {"largest_branch", pack<qint32>(router.tables, &CategoryTable::largestBranch)},
            {"route_end", pack<quint32>(router.tables, &CategoryTable::end)},
            {"route_code", pack<qint32>(router.routes, &CategoryRoute::code)},
            {"route_branch", pack<qint32>(router.routes, &CategoryRoute::branch)},
            {"vote_value", pack<double>(member.votes, &Forest::Vote::value)},
            {"vote_class", pack<qint32>(member.votes, &Forest::Vote::label)},
            {"vote_last", pack<quint8>(member.votes, &Forest::Vote::isLast)}};
}

/// A forest's trees are binary.
void readCategoryTables(const Field& field, Router& router) {
    const auto isBranch = [](int branch) { return branch == 0 || branch == 1; };
    const Buffer<qint32> codes = field["route_code"].array<qint32>();
    const Buffer<qint32> branches = field["route_branch"].array<qint32>(codes.size());
    for (std::size_t route = 0; route < codes.size(); ++route)
        router.routes.push_back({codes[route], branches[route]});
    const Buffer<quint32> ends = field["route_end"].array<quint32>();
    const Buffer<qint32> missing = field["missing_branch"].array<qint32>(ends.size());
    const Buffer<qint32> largest = field["largest_branch"].array<qint32>(ends.size());
    field.require(std::ranges::all_of(branches, isBranch) && std::ranges::all_of(missing, isBranch) &&
                  std::ranges::all_of(largest, isBranch) && std::ranges::is_sorted(ends) &&
                  (ends.empty() || ends.back() <= codes.size()));
    for (std::size_t table = 0; table < ends.size(); ++table)
        router.tables.push_back({missing[table], largest[table], table == 0 ? 0 : ends[table - 1], ends[table]});
}

Forest::Member readMember(const Field& field, const Features& features, int classCount) {
    Forest::Member member;
    const Buffer<double> values = field["vote_value"].array<double>();
    const Buffer<qint32> labels = field["vote_class"].array<qint32>(values.size());
    const Buffer<quint8> last = field["vote_last"].array<quint8>(values.size());
    for (std::size_t vote = 0; vote < values.size(); ++vote) {
        field.require(isModest(values[vote]) && labels[vote] >= 0 && labels[vote] < std::max(1, classCount));
        member.votes.push_back({values[vote], labels[vote], last[vote]});
    }
    Router& router = member.router;
    readCategoryTables(field, router);
    const Buffer<double> thresholds = field["threshold"].array<double>();
    const Buffer<qint32> used = field["feature"].array<qint32>(thresholds.size());
    const Buffer<quint8> missingRight = field["missing_right"].array<quint8>(thresholds.size());
    const Buffer<quint32> links = field["link"].array<quint32>(thresholds.size());
    field.require(!thresholds.empty() && !last.empty() && last.back() != 0);
    for (std::size_t index = 0; index < thresholds.size(); ++index) {
        const bool leaf = used[index] == -1;
        field.require(leaf ? links[index] < values.size()
                           : used[index] >= 0 && used[index] < std::ssize(features) && links[index] > index &&
                                 links[index] < links.size() - 1);
        const bool byCategory = !leaf && features[used[index]]->isCategory();
        field.require(!byCategory ||
                      (thresholds[index] >= 0 && thresholds[index] < static_cast<double>(router.tables.size())));
        router.steps.push_back({thresholds[index], used[index], missingRight[index] != 0, byCategory, links[index]});
    }
    return member;
}

QCborMap writeForest(const Forest::Parts& parts, Progress& progress) {
    progress.begin(tr("Saving the forest"), std::ssize(parts.members));
    std::vector<QCborMap> members(parts.members.size());
    parallelFor(std::ssize(members), [&](std::int64_t index) {
        members[index] = writeMember(parts.members[index]);
        progress.advance();
    });
    QCborArray trees;
    for (const QCborMap& member : members)
        trees.append(member);
    return {
        {"seed", static_cast<qint64>(parts.seed)}, {"importance", pack<double>(parts.importance)}, {"trees", trees}};
}

ModelPtr readForest(const Field& field, const Features& features, const Target& target, Progress& progress) {
    const std::vector<Field> trees = field["trees"].items();
    const Buffer<double> importance = field["importance"].array<double>(features.size());
    field.require(!trees.empty() && std::ranges::all_of(importance, isModest));
    Forest::Parts parts{target.classCount(),
                        static_cast<std::uint64_t>(field["seed"].integer(0, std::numeric_limits<qint64>::max())),
                        std::vector<Forest::Member>(trees.size()),
                        {importance.begin(), importance.end()}};
    progress.begin(tr("Opening the forest"), std::ssize(trees));
    parallelFor(std::ssize(trees), [&](std::int64_t index) {
        parts.members[index] = readMember(trees[index], features, target.classCount());
        progress.advance();
    });
    return std::make_shared<Forest>(features, std::move(parts));
}

QCborMap writeMachine(const SvmModel::Machine& machine) {
    return {{"first", machine.first},
            {"second", machine.second},
            {"offset", machine.offset},
            {"vectors", pack<quint32>(machine.vectors)},
            {"weights", pack<double>(machine.weights)}};
}

SvmModel::Machine readMachine(const Field& field, const SvmModel::Parts& parts) {
    const Buffer<quint32> vectors = field["vectors"].array<quint32>();
    const Buffer<double> weights = field["weights"].array<double>(vectors.size());
    field.require(std::ranges::all_of(vectors, [&](quint32 vector) { return vector < parts.vectors.size(); }) &&
                  std::ranges::all_of(weights, isModest));
    const auto label = [&](const char* key) {
        return static_cast<int>(field[key].integer(0, std::max(0, parts.classCount - 1)));
    };
    return {label("first"),
            label("second"),
            field["offset"].finite(),
            {vectors.begin(), vectors.end()},
            {weights.begin(), weights.end()}};
}

QCborMap writeSvm(const SvmModel::Parts& parts) {
    QCborArray encoding;
    for (const SvmEncoding::Feature& feature : parts.encoding.features)
        encoding.append(QCborMap{{"median", feature.median},
                                 {"mean", feature.mean},
                                 {"deviation", feature.deviation},
                                 {"levels", pack<qint32>(feature.levels)}});
    QCborArray duels;
    for (const SvmModel::Machine& duel : parts.duels)
        duels.append(writeMachine(duel));
    return {{"positive", parts.positive},           {"encoding", encoding},
            {"sample", pack<Row>(parts.sample)},    {"vectors", pack<Row>(parts.vectors)},
            {"scorer", writeMachine(parts.scorer)}, {"duels", duels},
            {"target_mean", parts.targetMean},      {"target_deviation", parts.targetDeviation}};
}

ModelPtr readSvm(const Field& field, const Features& features, const Target& target) {
    SvmModel::Parts parts;
    parts.classCount = target.classCount();
    parts.positive = static_cast<int>(field["positive"].integer(0, std::max(0, parts.classCount - 1)));
    for (const Field& item : field["encoding"].items()) {
        const Buffer<qint32> levels = item["levels"].array<qint32>();
        parts.encoding.features.push_back({item["median"].finite(),
                                           item["mean"].finite(),
                                           item["deviation"].finite(),
                                           {levels.begin(), levels.end()}});
        item.require(parts.encoding.features.back().deviation > 0);
    }
    field["encoding"].require(parts.encoding.features.size() == features.size());
    parts.sample = readRows(field["sample"], target);
    parts.vectors = readRows(field["vectors"], target);
    parts.scorer = readMachine(field["scorer"], parts);
    for (const Field& item : field["duels"].items())
        parts.duels.push_back(readMachine(item, parts));
    parts.targetMean = field["target_mean"].finite();
    parts.targetDeviation = field["target_deviation"].finite();
    return std::make_shared<SvmModel>(features, std::move(parts));
}

} // namespace

QCborMap write(const Model& model, Progress& progress) {
    QCborMap map;
    if (const auto* tree = dynamic_cast<const TreeModel*>(&model))
        map = write(*tree);
    else if (const auto* forest = dynamic_cast<const Forest*>(&model))
        map = writeForest(forest->parts(), progress);
    else if (const auto* svm = dynamic_cast<const SvmModel*>(&model))
        map = writeSvm(svm->parts());
    else
        map = {{"ascending", dynamic_cast<const ScoreModel&>(model).ascending()}};
    map.insert(QStringLiteral("kind"), kindKey(model.kind()));
    map.insert(QStringLiteral("features"), writeFeatures(model.features()));
    return map;
}

ModelPtr readModel(const Field& field, const Experiment& experiment, Progress& progress) {
    const auto kind = field["kind"].choice<ModelKind>({"tree", "forest", "svm", "score"});
    const Features features = readFeatures(field["features"], *experiment.table);
    field["features"].require(!features.empty());
    if (kind == ModelKind::ScoreColumn) {
        field["features"].require(!features.front()->isCategory());
        return std::make_shared<ScoreModel>(features.front(), field["ascending"].flag());
    }
    field["kind"].require(experiment.training != nullptr);
    if (kind == ModelKind::Tree)
        return readTreeModel(field, experiment);
    return kind == ModelKind::Forest ? readForest(field, features, *experiment.target, progress)
                                     : readSvm(field, features, *experiment.target);
}

} // namespace coppice::codec
