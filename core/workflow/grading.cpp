#include "core/workflow/grading.h"

#include "core/analysis/wording/score_words.h"
#include "core/metrics/cutoff.h"
#include "core/metrics/edges.h"
#include "core/validation/partition.h"
#include "core/workflow/named_models.h"

namespace coppice {
namespace {

ExperimentPtr withScale(const Experiment& experiment, const MasterScale& scale) {
    auto changed = std::make_shared<Experiment>(experiment);
    changed->settings.masterScale = scale;
    return changed;
}

/// The least score of each band but the first, rising.
std::vector<double> tenthLimits(const Ranking& scores, const ScoreWords& words) {
    std::vector<double> limits;
    for (const double edge : stabilityEdges(scores)) {
        if (edge <= std::numeric_limits<double>::lowest())
            continue;
        const double share = shareScoring(scores, edge);
        limits.insert(limits.begin(),
                      words.isPlain() ? shortThreshold(scores, share) : cutoffAt(scores, share).threshold);
    }
    return limits;
}

} // namespace

Project withMasterScale(Project project, const QString& model, const MasterScale& scale) {
    project.setUp.models[placeOf(project.setUp, model)].settings.masterScale = scale;
    if (const ModelResult* result = project.analysis ? project.analysis->find(model) : nullptr) {
        auto analysis = std::make_shared<Analysis>(*project.analysis);
        analysis->models[project.analysis->indexOf(*result)].experiment = withScale(*result->experiment, scale);
        analysis->setCurrent(analysis->currentIndex);
        project.analysis = analysis;
    }
    return project;
}

std::vector<Grade> gradesInTraining(const Analysis& analysis, const MasterScale& scale, Progress& progress) {
    ModelResult result = analysis.current();
    result.experiment = withScale(*result.experiment, scale);
    const AssessmentPtr assessment = result.on(*analysis.samples.front());
    return assessment ? calibrationOf(*result.experiment, result, *assessment, progress).grades : std::vector<Grade>();
}

MasterScale startingScale(const Analysis& analysis) {
    const ModelResult& result = analysis.current();
    const Sample& sample = *analysis.samples.front();
    MasterScale scale;
    if (const QString name = gradeColumnOf(result);
        const ColumnPtr column = name.isEmpty() ? nullptr : sample.columnToGroupBy(name)) {
        for (const Partition::Part& part : partitionBy(*column, allRows(column->size()), {}).parts)
            if (!part.key.isEmpty())
                scale.grades.push_back({part.key.simplified(), undefined});
    } else if (const AssessmentPtr assessment = result.on(sample); assessment && assessment->scores) {
        scale.grades.push_back({"1", undefined});
        for (const double limit : tenthLimits(*assessment->scores, ScoreWords(result)))
            scale.grades.push_back({QString::number(scale.grades.size() + 1), undefined, limit});
    }
    return scale;
}

} // namespace coppice
