#include "core/validation/calibration.h"

#include "core/analysis/learners/learner.h"
#include "core/metrics/chance.h"
#include "core/tree/router.h"
#include "core/validation/grade_tally.h"
#include "core/validation/partition.h"
#include "core/validation/scored_rows.h"

#include <algorithm>
#include <numeric>

namespace coppice {
namespace {

/// Grades with their names, and the sums of each.
struct Graded {
    Grading grading = Grading::Tenths;
    std::vector<Grade> grades;
    std::vector<GradeTally> tallies = {};
    GradeTally whole = {};
    QStringList unscaled = {};

    void addGroup(std::size_t grade, const ScoreGroup& group, const GroupMakeup& makeup) {
        tallies.resize(grades.size());
        tallies[grade].addGroup(group, makeup);
        whole.addGroup(group, makeup);
    }
    /// `gradeAt` gives the grade of the row at a position.
    template <class GradeAt>
    void addRows(const Predictions& scored, const Sample& sample, const GradeAt& gradeAt) {
        tallies.resize(grades.size());
        const Target& target = *sample.target;
        for (std::size_t index = 0; index < scored.rows.size(); ++index) {
            const Row row = scored.rows[index];
            if (std::isnan(scored.scores[index]))
                continue;
            for (GradeTally* tally : {&tallies[gradeAt(index)], &whole})
                tally->addRow(scored.scores[index], target.gain(row, sample.positive), target.weight(row),
                              target.isRegression());
        }
    }
};

const ScoreChoice* scoreChoiceOf(const ModelResult& result) {
    return result.learner == &scoreLearner() ? &result.experiment->settings.score : nullptr;
}

Graded byLeaves(const TreeModel& model, const Assessment& assessment, Progress& progress) {
    const Tree& tree = *model.tree();
    const Sample& sample = *assessment.sample;
    std::vector<int> leaves;
    for (int id = tree.size() - 1; id >= 0; --id)
        if (tree.nodes[id].isLeaf())
            leaves.push_back(id);
    std::ranges::stable_sort(leaves, {}, [&](int id) { return tree.score(id, sample.positive); });
    Graded graded{Grading::Leaves, {}};
    std::vector<int> gradeOfNode(tree.nodes.size());
    for (const int id : leaves) {
        const QString& name = tree.nodes[id].name;
        const QString number = QString::number(tree.number(id));
        gradeOfNode[id] = static_cast<int>(graded.grades.size());
        graded.grades.push_back(
            {name.isEmpty() ? number : name,
             name.isEmpty() ? tr("Leaf %1").arg(number) : tr("Leaf %1 (%2)").arg(number, name.simplified()), id});
    }
    if (sample.target->isRegression()) {
        const Buffer<std::uint32_t> leafOf = leavesOf(tree, model.featuresIn(*sample.table), sample.rows);
        graded.addRows(scoredRows(model, assessment, progress), sample,
                       [&](std::size_t index) { return gradeOfNode[leafOf[index]]; });
        return graded;
    }
    const NodeTallies& nodes = assessment.nodes;
    for (const int id : leaves) {
        const std::array counts = {nodes.rows[id] - nodes.gains[id], nodes.gains[id]};
        graded.addGroup(gradeOfNode[id], {tree.score(id, sample.positive), nodes.rows[id], nodes.gains[id]},
                        nodes.makeups.empty() ? GroupMakeup{counts, counts}
                                              : GroupMakeup{nodes.makeups[id].rows, nodes.makeups[id].squaredWeights});
    }
    return graded;
}

/// With a master scale, its probabilities stand in for the scores.
Graded byColumn(const Column& column, const MasterScale& scale, const Model& model, const Assessment& assessment,
                Progress& progress) {
    Predictions scored = scoredRows(model, assessment, progress);
    const Partition partition = partitionBy(column, scored.rows, {});
    Graded graded{Grading::Column, {}};
    for (const Partition::Part& part : partition.parts)
        graded.grades.push_back(
            {part.key, part.key.isEmpty() ? tr("The missing grade") : tr("Grade %1").arg(part.title)});
    if (!scale.isEmpty()) {
        std::vector<double> probabilities;
        for (const Partition::Part& part : partition.parts) {
            const MasterScale::Grade* own = scale.find(part.key);
            probabilities.push_back(own ? own->probability : undefined);
            if (!own)
                graded.unscaled << quoted(part.title);
        }
        std::ranges::transform(partition.partOf, scored.scores.begin(), [&](int part) { return probabilities[part]; });
    }
    graded.addRows(scored, *assessment.sample, [&](std::size_t index) { return partition.partOf[index]; });
    return graded;
}

Graded byMasterScale(const MasterScale& scale, bool areProbabilities, const Ranking& scores) {
    const std::vector<double> limits = gradeLimits(scale, areProbabilities);
    Graded graded{Grading::Column, {}};
    for (const MasterScale::Grade& grade : scale.grades)
        graded.grades.push_back({grade.name, tr("Grade %1").arg(grade.name)});
    for (int end = 1; end <= scores.segmentCount(); ++end) {
        const ScoreGroup& from = scores.corners()[end - 1];
        const ScoreGroup& to = scores.corners()[end];
        const std::size_t grade = std::ranges::upper_bound(limits, to.score) - limits.begin();
        if (!std::isinf(to.score))
            graded.addGroup(grade, {scale.grades[grade].probability, to.rows - from.rows, to.gain - from.gain},
                            scores.makeupOf(end));
    }
    return graded;
}

/// The bands of the stability index, so that equal scores stay together.
Graded byTenths(const Model& model, const Assessment& assessment, Progress& progress) {
    const Ranking& scores = *assessment.scores;
    const std::vector<double> edges = stabilityEdges(scores);
    Graded graded{Grading::Tenths, std::vector<Grade>(edges.size())};
    const auto gradeOf = [&](double score) {
        return std::ranges::count_if(edges, [=](double edge) { return edge <= score; }) - 1;
    };
    if (assessment.sample->target->isRegression()) {
        const Predictions scored = scoredRows(model, assessment, progress);
        graded.addRows(scored, *assessment.sample, [&](std::size_t index) { return gradeOf(scored.scores[index]); });
        return graded;
    }
    for (int end = 1; end <= scores.segmentCount(); ++end) {
        const ScoreGroup& from = scores.corners()[end - 1];
        const ScoreGroup& to = scores.corners()[end];
        if (!std::isinf(to.score))
            graded.addGroup(gradeOf(to.score), {to.score, to.rows - from.rows, to.gain - from.gain},
                            scores.makeupOf(end));
    }
    return graded;
}

void numberTenths(std::vector<Grade>& grades) {
    for (std::size_t index = 0; index < grades.size(); ++index) {
        grades[index].key = QString::number(index + 1);
        grades[index].title = (grades.size() == 10 ? tr("Tenth %1") : tr("Band %1")).arg(grades[index].key);
    }
}

void requireInRange(const ModelResult& result, const Assessment& assessment) {
    for (const ScoreGroup& corner : assessment.scores->corners().subspan(1))
        if (std::isfinite(corner.score) && (corner.score < 0 || corner.score > 1))
            throw Error(
                tr("In %1, %2 holds %3, and a probability lies from 0 to 1, so its calibration is not tested there.")
                    .arg(assessment.sample->table->fileName(), quoted(result.name), exactText(corner.score)));
}

} // namespace

bool givesProbabilities(const Experiment& experiment, const ModelResult& result) {
    const ScoreChoice* score = scoreChoiceOf(result);
    return !experiment.target->isRegression() &&
           (score ? score->isProbability && !score->ascending : result.learner->givesProbabilities);
}

QString gradeColumnOf(const ModelResult& result) {
    const ScoreChoice* score = scoreChoiceOf(result);
    if (!score)
        return {};
    const Column& own = *result.model->features().front();
    return score->grade.isEmpty() && own.hasLabels() ? own.name : score->grade;
}

std::vector<double> gradeLimits(const MasterScale& scale, bool areProbabilities) {
    std::vector<double> limits;
    for (std::size_t place = 1; place < scale.grades.size(); ++place) {
        const MasterScale::Grade& grade = scale.grades[place];
        if (!grade.from && !areProbabilities)
            throw Error(tr("The score is no probability, so the master scale must say where grade %1 starts.")
                            .arg(quoted(grade.name)));
        limits.push_back(grade.from.value_or(std::sqrt(scale.grades[place - 1].probability * grade.probability)));
        if (place > 1 && limits.back() <= limits[place - 2])
            throw Error(tr("In the master scale, grade %1 starts before the grade above it does. List them from the "
                           "lowest probability up.")
                            .arg(quoted(grade.name)));
    }
    return limits;
}

Calibration calibrationOf(const Experiment& experiment, const ModelResult& result, const Assessment& assessment,
                          Progress& progress) {
    Calibration calibration;
    calibration.unscored = assessment.missingScores;
    if (!assessment.scores)
        return calibration;
    const bool isRegression = experiment.target->isRegression();
    const MasterScale scale = isRegression ? MasterScale() : result.experiment->settings.masterScale;
    const bool areProbabilities = givesProbabilities(experiment, result);
    const bool isTested = areProbabilities || !scale.isEmpty();
    if (areProbabilities && !result.model->predictsOutcome())
        requireInRange(result, assessment);
    const QString gradeName = gradeColumnOf(result);
    const ColumnPtr column = gradeName.isEmpty() ? nullptr : assessment.sample->columnToGroupBy(gradeName);
    Graded graded = column             ? byColumn(*column, scale, *result.model, assessment, progress)
                    : !scale.isEmpty() ? byMasterScale(scale, areProbabilities, *assessment.scores)
                    : result.asTree()  ? byLeaves(*result.asTree(), assessment, progress)
                                       : byTenths(*result.model, assessment, progress);
    calibration.grading = graded.grading;
    calibration.unscaled = graded.unscaled;
    if (graded.whole.weight == 0)
        return calibration;

    GradeMaker maker(isRegression, isTested || (isRegression && result.model->predictsOutcome()));
    double misfit = 0;
    double squaredShares = 0;
    for (std::size_t index = 0; index < graded.grades.size(); ++index) {
        const GradeTally& tally = graded.tallies[index];
        if (tally.weight == 0)
            continue;
        progress.check();
        Grade& grade = calibration.grades.emplace_back(std::move(graded.grades[index]));
        maker.measure(tally, grade);
        grade.share = tally.weight / graded.whole.weight;
        squaredShares += grade.share * grade.share;
        misfit += isTested ? GradeMaker::misfit(tally) : 0;
    }
    if (graded.grading == Grading::Tenths)
        numberTenths(calibration.grades);
    calibration.whole = {.key = "all", .title = tr("All"), .share = 1};
    maker.measure(graded.whole, calibration.whole);
    const auto count = static_cast<double>(calibration.grades.size());
    if (count > 1)
        calibration.concentration = std::max(0.0, 1 + std::log(squaredShares) / std::log(count));
    calibration.isTested = isTested;
    if (isTested) {
        calibration.brier = graded.whole.squaredErrors / graded.whole.weight;
        calibration.hosmerLemeshow = misfit;
        calibration.hosmerLemeshowP = chiSquareTail(misfit, count);
    }
    return calibration;
}

} // namespace coppice
