#include "core/analysis/analysis.h"

#include "core/analysis/assessment/amounts.h"
#include "core/analysis/learners/learner.h"
#include "core/base/parallel.h"
#include "core/base/text.h"

#include <QSet>

#include <map>
#include <ranges>
#include <set>

namespace coppice {
namespace {

/// New data need only hold the columns that the models used when it was opened.
bool canScore(const Model& model, const Sample& sample) {
    const QStringList list = sample.table->names();
    const QSet<QString> names(list.begin(), list.end());
    return std::ranges::all_of(model.requiredFeatures(),
                               [&](const ColumnPtr& column) { return names.contains(column->name); });
}

std::vector<Comparison> compareModels(const std::vector<ModelResult>& models, const Sample& sample,
                                      const std::vector<Comparison>& earlier, Progress& progress) {
    std::map<std::array<AssessmentPtr, 2>, double> known;
    for (const Comparison& each : earlier)
        known.emplace(each.assessments, each.pValue);
    std::vector<Comparison> pairs;
    std::vector<std::size_t> untested;
    std::vector<AssessmentPtr> toPlace(models.size());
    for (int first = 0; first < std::ssize(models); ++first) {
        for (int second = first + 1; second < std::ssize(models); ++second) {
            const std::array both = {models[first].on(sample), models[second].on(sample)};
            if (!both[0] || !both[1] || !both[0]->ranking)
                continue;
            const auto found = known.find(both);
            if (found == known.end()) {
                untested.push_back(pairs.size());
                toPlace[first] = both[0];
                toPlace[second] = both[1];
            }
            pairs.push_back({&sample, first, second, both[0]->figures.accuracyRatio - both[1]->figures.accuracyRatio,
                             found == known.end() ? undefined : found->second, both});
        }
    }
    std::vector<Buffer<double>> placements(models.size());
    for (std::size_t model = 0; model < models.size(); ++model)
        if (toPlace[model])
            placements[model] = placementsOf(*models[model].model, *toPlace[model]);
    parallelFor(std::ssize(untested), [&](std::int64_t index) {
        progress.check();
        if (Comparison& each = pairs[untested[index]]; !placements[each.first].empty())
            each.pValue = pairedDeLong(placements[each.first], placements[each.second], sample.gains, sample.weights);
    });
    return pairs;
}

} // namespace

AssessmentPtr ModelResult::on(Role role) const {
    for (const AssessmentPtr& assessment : std::views::reverse(assessments))
        if (assessment->sample->role == role)
            return assessment;
    return nullptr;
}

AssessmentPtr ModelResult::on(const Sample& sample) const {
    for (const AssessmentPtr& assessment : assessments)
        if (assessment->sample.get() == &sample)
            return assessment;
    return nullptr;
}

bool ModelResult::hasOwnName() const {
    return !learner->title || name != learner->key;
}

QString ModelResult::title() const {
    return titleOf({name, experiment->settings.model()});
}

QString ModelResult::fileTitle() const {
    return hasOwnName() ? name : learner->title;
}

AssessmentPtr ModelResult::baseline() const {
    const AssessmentPtr training = on(Role::Training);
    return training && learner->scoresTrainingAlike ? training : on(Role::Holdout);
}

double ModelResult::stability(const Sample& newData) const {
    const AssessmentPtr expected = baseline();
    const AssessmentPtr actual = on(newData);
    return expected && actual && expected != actual && expected->scores && actual->scores
               ? stabilityIndex(*expected->scores, *actual->scores)
               : undefined;
}

SamplePtr Analysis::sample(Role role) const {
    for (const SamplePtr& each : std::views::reverse(samples))
        if (each->role == role)
            return each;
    return nullptr;
}

std::span<const SamplePtr> Analysis::reportedSamples() const {
    return {std::ranges::find(samples, sample(judgedRole())), samples.end()};
}

std::vector<Comparison> Analysis::comparisonsOn(const Sample& sample) const {
    std::vector<Comparison> own = comparisons;
    std::erase_if(own, [&](const Comparison& each) { return each.sample != &sample; });
    return own;
}

const ModelResult& Analysis::requireTree() const {
    if (!current().asTree())
        throw Error(
            tr("This needs a decision tree, and %1 is not one. Train with --model tree.").arg(quoted(current().name)));
    return current();
}

const ModelResult* Analysis::find(const QString& name) const {
    const auto found = std::ranges::find(models, name, &ModelResult::name);
    return found == models.end() ? nullptr : &*found;
}

const ModelResult& Analysis::model(const QString& name) const {
    QStringList names, titles;
    for (const ModelResult& each : models) {
        names << each.name;
        titles << each.fileTitle();
    }
    int index = name.isEmpty() ? currentIndex : matchName(names, name);
    if (index < 0)
        index = matchName(titles, name);
    if (index < 0)
        throw Error(tr("There is no model named %1. Choose from %2.").arg(quoted(name), listText(names, 20)));
    return models[index];
}

Features Analysis::allFeatures() const {
    Features all;
    std::set<ColumnPtr> listed;
    for (const ModelResult& result : models)
        std::ranges::copy_if(result.experiment->features, std::back_inserter(all),
                             [&](const ColumnPtr& column) { return listed.insert(column).second; });
    return all;
}

void Analysis::setCurrent(int index) {
    currentIndex = index;
    experiment = current().experiment;
}

void Analysis::startFrom(ExperimentPtr prepared) {
    experiment = std::move(prepared);
    samples = {experiment->training, experiment->holdout};
    std::erase(samples, nullptr);
}

void Analysis::addNewTable(NewTablePtr table) {
    if (table->sample)
        samples.push_back(table->sample);
    newTables.push_back(std::move(table));
}

void Analysis::judge(Progress& progress) {
    for (ModelResult& result : models) {
        std::vector<AssessmentPtr> current;
        for (const SamplePtr& each : samples) {
            if (const AssessmentPtr known = result.on(*each))
                current.push_back(known);
            else if (each->table == experiment->table || canScore(*result.model, *each))
                current.push_back(assess(*result.model, each, progress));
        }
        result.assessments = std::move(current);
        sumAmounts(result, *experiment);
    }
    const std::vector<Comparison> earlier = std::exchange(comparisons, {});
    for (const SamplePtr& each : samples)
        if (each->role != Role::Training && models.size() > 1)
            std::ranges::move(compareModels(models, *each, earlier, progress), std::back_inserter(comparisons));
}

AnalysisPtr focusedOn(const AnalysisPtr& analysis, int model) {
    if (model == analysis->currentIndex)
        return analysis;
    auto focused = std::make_shared<Analysis>(*analysis);
    focused->setCurrent(model);
    return focused;
}

} // namespace coppice
