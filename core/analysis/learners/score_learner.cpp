#include "core/analysis/analysis.h"
#include "core/analysis/learners/learner.h"
#include "core/base/text.h"
#include "core/models/score_model.h"

namespace coppice {
namespace {

QString describeScore(const Experiment& /*experiment*/, const ModelResult& result) {
    return (result.model->ranksAscending() ? tr("%1, low values first") : tr("%1, high values first"))
        .arg(result.model->features().front()->name);
}

QCborMap writeScore(const Model& model, codec::Encoder& /*encoder*/) {
    return {{"ascending", model.ranksAscending()}};
}

ModelPtr readScore(const codec::Field& field, const Features& features, const Experiment& /*experiment*/,
                   Progress& /*progress*/) {
    return std::make_shared<ScoreModel>(features.front(), field["ascending"].flag());
}

} // namespace

const Learner& scoreLearner() {
    static const Learner learner{
        .key = "score", .scoresTrainingAlike = true, .describe = describeScore, .write = writeScore, .read = readScore};
    return learner;
}

} // namespace coppice
