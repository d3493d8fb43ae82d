#include "core/analysis/assessment/assessment.h"

#include "core/models/tree_model.h"
#include "core/tree/router.h"

#include <algorithm>

namespace coppice {
namespace {

void measureFit(const Sample& sample, double correct, double squaredErrors, Figures& figures) {
    if (!sample.target->isRegression()) {
        figures.accuracy = correct / sample.totalWeight;
        return;
    }
    double squares = 0;
    const double mean = sample.totalGain / sample.totalWeight;
    for (std::size_t index = 0; index < sample.gains.size(); ++index)
        squares += sample.weightAt(index) * (sample.gains[index] - mean) * (sample.gains[index] - mean);
    figures.rmse = std::sqrt(squaredErrors / sample.totalWeight);
    figures.rSquared = squares > 0 ? 1 - squaredErrors / squares : undefined;
}

void measureRanking(const Sample& sample, Ranking ranking, Assessment& assessment) {
    const bool binary = !sample.target->isRegression();
    assessment.figures.rows = static_cast<double>(sample.rows.size());
    assessment.figures.positives = sample.positives;
    assessment.figures.wereLearnedFrom = sample.role == Role::Training;
    assessment.figures.positiveShare = binary ? sample.totalGain / sample.totalWeight : undefined;
    if (ranking.segmentCount() > 0)
        assessment.scores = std::make_shared<Ranking>(std::move(ranking));
    if (!sample.perfect)
        return;
    assessment.ranking = assessment.scores;
    measureCurve(*assessment.ranking, *sample.perfect, binary, assessment.figures);
}

bool needsPlacements(const Sample& sample) {
    return sample.role != Role::Training && sample.perfect && !sample.target->isRegression();
}

/// `leaves` are those of the sample's rows, or none for training rows without weights, which the tree has counted.
Confusion confusionOfTree(const Tree& tree, const Sample& sample, std::span<const std::uint32_t> leaves) {
    Confusion confusion(tree.classCount);
    if (tree.classCount == 0)
        return confusion;
    std::vector<int> predicted(tree.nodes.size());
    for (int id = 0; id < tree.size(); ++id) {
        if (!tree.nodes[id].isLeaf())
            continue;
        predicted[id] = tree.majority(id);
        for (int label = 0; leaves.empty() && label < tree.classCount; ++label)
            confusion.add(label, predicted[id], tree.countsOf(id)[label]);
    }
    for (std::size_t index = 0; index < leaves.size(); ++index)
        confusion.add(sample.target->labels[sample.rows[index]], predicted[leaves[index]], sample.weightAt(index));
    return confusion;
}

/// A tree's curve is made of its leaves, so no rows are sorted, and for training none are even visited,
/// unless they have weights, whose squares the tree does not keep.
void assessTree(const TreeModel& model, const Sample& sample, Assessment& assessment) {
    const Tree& tree = *model.tree();
    Buffer<std::uint32_t> leaves;
    const bool isCounted = sample.role == Role::Training && sample.weights.empty();
    if (!isCounted)
        leaves = leavesOf(tree, model.featuresIn(*sample.table), sample.rows);
    const NodeTallies& nodes = assessment.nodes =
        isCounted ? trainingTallies(tree, sample.positive)
                  : tallyNodes(tree, *sample.target, sample.positive, sample.rows, leaves);
    std::vector<ScoreGroup> groups;
    std::vector<GroupMakeup> makeups;
    double correct = 0;
    double loss = 0;
    for (int id = 0; id < tree.size(); ++id) {
        if (!tree.nodes[id].isLeaf())
            continue;
        groups.push_back({tree.score(id, sample.positive), nodes.rows[id], nodes.gains[id]});
        if (!nodes.makeups.empty())
            makeups.push_back({nodes.makeups[id].rows, nodes.makeups[id].squaredWeights});
        correct += nodes.correct[id];
        loss += nodes.losses[id];
    }
    measureRanking(sample, Ranking::fromGroups(groups, makeups), assessment);
    measureFit(sample, correct, loss, assessment.figures);
    assessment.confusion = confusionOfTree(tree, sample, leaves);
}

void assessPredictions(const Model& model, const Predictions& predictions, const Sample& sample,
                       Assessment& assessment) {
    const Buffer<double>& scores = predictions.scores;
    assessment.missingScores = std::ranges::count_if(scores, [](double score) { return std::isnan(score); });
    measureRanking(sample, sample.ranked(scores), assessment);
    if (needsPlacements(sample))
        assessment.placements = placements(*assessment.ranking, scores, sample.gains);
    if (!model.predictsOutcome() || scores.empty())
        return;
    double correct = 0;
    double loss = 0;
    for (std::size_t index = 0; index < scores.size(); ++index) {
        if (predictions.labels.empty())
            loss +=
                sample.weightAt(index) * (scores[index] - sample.gains[index]) * (scores[index] - sample.gains[index]);
        else
            correct += sample.weightAt(index) *
                       static_cast<double>(predictions.labels[index] == sample.target->labels[sample.rows[index]]);
    }
    measureFit(sample, correct, loss, assessment.figures);
    assessment.confusion = Confusion(sample.target->classCount());
    for (std::size_t index = 0; index < predictions.labels.size(); ++index)
        assessment.confusion.add(sample.target->labels[sample.rows[index]], predictions.labels[index],
                                 sample.weightAt(index));
}

} // namespace

AssessmentPtr assess(const Model& model, const SamplePtr& sample, Progress& progress) {
    auto assessment = std::make_shared<Assessment>();
    assessment->sample = sample;
    if (const auto* tree = dynamic_cast<const TreeModel*>(&model)) {
        assessTree(*tree, *sample, *assessment);
        return assessment;
    }
    const bool trained = sample->role == Role::Training;
    Predictions predictions = trained ? model.predictTraining(*sample->table, sample->rows, sample->positive, progress)
                                      : model.predict(*sample->table, sample->rows, sample->positive, progress);
    if (predictions.rows.size() == sample->rows.size())
        assessPredictions(model, predictions, *sample, *assessment);
    else
        assessPredictions(model, predictions,
                          Sample(sample->role, sample->table, sample->target, predictions.rows, sample->positive),
                          *assessment);
    if (!trained)
        assessment->rowScores = std::move(predictions.scores);
    return assessment;
}

Buffer<double> rowScoresOf(const Model& model, const Assessment& assessment, Progress& progress) {
    const Sample& sample = *assessment.sample;
    return assessment.rowScores.empty() ? model.predict(*sample.table, sample.rows, sample.positive, progress).scores
                                        : assessment.rowScores;
}

Buffer<double> placementsOf(const Model& model, const Assessment& assessment) {
    const Sample& sample = *assessment.sample;
    const auto* treeModel = dynamic_cast<const TreeModel*>(&model);
    if (!treeModel || !needsPlacements(sample))
        return assessment.placements;
    const Tree& tree = *treeModel->tree();
    std::vector<std::array<double, 2>> ofNode(tree.nodes.size());
    for (int id = 0; id < tree.size(); ++id)
        ofNode[id] =
            placementsAt(*assessment.ranking, assessment.ranking->segmentOfScore(tree.score(id, sample.positive)));
    const Buffer<std::uint32_t> leaves = leavesOf(tree, model.featuresIn(*sample.table), sample.rows);
    Buffer<double> placed(leaves.size());
    for (std::size_t index = 0; index < leaves.size(); ++index)
        placed[index] = ofNode[leaves[index]][static_cast<std::size_t>(sample.gains[index])];
    return placed;
}

} // namespace coppice
