#include "core/analysis/learners/svm_learner.h"
#include "core/codec/table_codec.h"
#include "core/models/svm_model.h"

namespace coppice::codec {
namespace {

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

} // namespace

QCborMap writeSvm(const Model& model, Encoder& /*encoder*/) {
    const SvmModel::Parts& parts = dynamic_cast<const SvmModel&>(model).parts();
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

ModelPtr readSvm(const Field& field, const Features& features, const Experiment& experiment, Progress& /*progress*/) {
    const Target& target = *experiment.target;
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

} // namespace coppice::codec
