#include "core/strategy/placement.h"

#include "core/analysis/monitoring/unknown_values.h"
#include "core/tree/router.h"

#include <algorithm>

namespace coppice {
namespace {

/// A forest knows its own training rows by heart, so they are scored by the trees that did not see them.
Buffer<double> honestScores(const Model& model, const Assessment& assessment, Progress& progress) {
    const Sample& sample = *assessment.sample;
    if (sample.role != Role::Training || !model.isJudgedOutOfBag())
        return assessment.rowScores.empty()
                   ? model.predict(*sample.table, sample.rows, sample.positive, progress).scores
                   : assessment.rowScores;
    const Predictions some = model.predictTraining(*sample.table, sample.rows, sample.positive, progress);
    Buffer<double> byRow(sample.table->rowCount(), missingNumber);
    const auto store = [&](const Predictions& predictions) {
        for (std::size_t index = 0; index < predictions.rows.size(); ++index)
            byRow[predictions.rows[index]] = predictions.scores[index];
    };
    store(some);
    Rows rest = sample.rows;
    std::erase_if(rest, [&](Row row) { return !std::isnan(byRow[row]); });
    store(model.predict(*sample.table, rest, sample.positive, progress));
    Buffer<double> scores(sample.rows.size());
    std::ranges::transform(sample.rows, scores.begin(), [&](Row row) { return byRow[row]; });
    return scores;
}

/// Between distinct scores, so that equal ones stay together.
std::vector<double> thinCuts(const Buffer<double>& scores) {
    constexpr std::size_t mostBands = 200;
    std::vector<double> sorted(scores.begin(), scores.end());
    std::erase_if(sorted, [](double score) { return std::isnan(score); });
    std::ranges::sort(sorted);
    std::vector<double> cuts;
    for (std::size_t band = 1; band < mostBands && !sorted.empty(); ++band) {
        const auto above = std::ranges::upper_bound(sorted, sorted[band * sorted.size() / mostBands]);
        if (above == sorted.end())
            break;
        if (const double cut = thresholdBetween(*(above - 1), *above); cuts.empty() || cut > cuts.back())
            cuts.push_back(cut);
    }
    return cuts;
}

} // namespace

PlacementPtr placementOf(const ModelResult& result, const PlacementPtr& earlier, Progress& progress) {
    if (earlier && earlier->model == result.model &&
        std::ranges::equal(earlier->parts, result.assessments, {}, &Placement::Part::sample, &Assessment::sample))
        return earlier;
    auto placement = std::make_shared<Placement>();
    placement->model = result.model;
    const TreePtr tree = result.tree();
    for (const AssessmentPtr& assessment : result.assessments) {
        const Sample& sample = *assessment->sample;
        const std::size_t count = sample.rows.size();
        Placement::Part part{assessment->sample, Buffer<double>(count), Buffer<int>(count), std::vector<bool>(count)};
        if (tree) {
            const Buffer<std::uint32_t> leaves = leavesOf(*tree, result.model->featuresIn(*sample.table), sample.rows);
            part.units.assign(leaves.begin(), leaves.end());
            std::ranges::transform(part.units, part.scores.begin(),
                                   [&](int id) { return tree->score(id, sample.positive); });
        } else {
            part.scores = honestScores(*result.model, *assessment, progress);
            if (placement->parts.empty())
                placement->cuts = thinCuts(part.scores);
            const std::vector<double>& cuts = placement->cuts;
            std::ranges::transform(part.scores, part.units.begin(), [&](double score) {
                return static_cast<int>(std::ranges::lower_bound(cuts, score) - cuts.begin());
            });
        }
        std::optional<UnknownValues> unknown;
        if (sample.role != Role::Training)
            unknown.emplace(*result.experiment, *result.model, *sample.table);
        for (std::size_t index = 0; index < count; ++index)
            part.isUnknown[index] = std::isnan(part.scores[index]) ||
                                    (unknown && unknown->mayHold(sample.rows[index]) &&
                                     !unknown->featuresOf(sample.rows[index], tree.get(), part.units[index]).empty());
        placement->parts.push_back(std::move(part));
        progress.check();
    }
    placement->unitCount = tree ? tree->size() : static_cast<int>(placement->cuts.size()) + 1;
    return placement;
}

} // namespace coppice
