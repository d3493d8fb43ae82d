#include "core/tree/coded/screening.h"

#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/tree/coded/cut_search.h"
#include "core/tree/weights.h"

#include <numeric>

namespace coppice::coded {
namespace {

/// Versions of the target with variances of at most 1: itself, or several random halves of its classes.
std::vector<std::vector<double>> viewsOf(const Target& target, std::span<const Row> rows) {
    constexpr int halvings = 6;
    std::vector<std::vector<double>> views(target.classCount() > 2 ? halvings : 1);
    const auto [mean, spread] = target.isRegression() ? meanAndSpread(target, rows) : std::pair(0.0, 1.0);
    for (std::size_t view = 0; view < views.size(); ++view) {
        for (const Row row : rows) {
            if (target.isRegression())
                views[view].push_back((target.column->numbers[row] - mean) / spread);
            else
                views[view].push_back(views.size() == 1 ? target.labels[row]
                                                        : Random(view, target.labels[row]).below(2));
        }
    }
    return views;
}

double varianceOf(std::span<const double> values, std::span<const double> weights) {
    Moment total;
    double squares = 0;
    for (std::size_t index = 0; index < values.size(); ++index) {
        total += {weights[index], weights[index] * values[index]};
        squares += weights[index] * values[index] * values[index];
    }
    return (squares - total.sum * total.sum / total.weight) / total.weight;
}

} // namespace

std::vector<int> bestPositions(std::span<const double> merits, std::size_t most) {
    std::vector<int> positions(merits.size());
    std::iota(positions.begin(), positions.end(), 0);
    std::ranges::stable_sort(positions, std::greater(), [&](int position) { return merits[position]; });
    positions.resize(std::min(most, positions.size()));
    std::ranges::sort(positions);
    return positions;
}

std::vector<int> promisingFeatures(const Features& features, const Target& target, std::span<const Row> rows,
                                   std::size_t most, Progress& progress) {
    std::vector<double> merits(features.size());
    if (features.size() <= most)
        return bestPositions(merits, most);
    constexpr std::size_t sampleSize = 20'000;
    const Rows sample = atMost(rows, sampleSize, 0);
    const std::vector<std::vector<double>> views = viewsOf(target, sample);
    const std::vector<double> weights = evidenceWeights(target, sample);
    std::vector<PlainJudge> judges;
    judges.reserve(views.size());
    for (const std::vector<double>& view : views)
        judges.push_back({std::max(varianceOf(view, weights), 1e-12)});
    parallelFor(std::ssize(features), [&](std::int64_t feature) {
        progress.check();
        const Scale scale(*features[feature], sample);
        std::vector<Code> codes(sample.size());
        scale.code(*features[feature], sample, codes.data());
        for (std::size_t view = 0; view < views.size(); ++view) {
            std::vector<Moment> cells(scale.size());
            for (std::size_t index = 0; index < codes.size(); ++index)
                cells[codes[index]] += {weights[index], weights[index] * views[view][index]};
            Moment total;
            for (const Moment& cell : cells)
                total += cell;
            Offer<Moment> best;
            CutSearch(judges[view], total).improve(best, 0, scale, Trend::Free, cells.data());
            merits[feature] += best.gain;
        }
    });
    return bestPositions(merits, most);
}

std::pair<double, double> meanAndSpread(const Target& target, std::span<const Row> rows) {
    const Buffer<double>& values = target.column->numbers;
    const double count = target.weightOf(rows);
    double sum = 0;
    for (const Row row : rows)
        sum += target.weight(row) * (values[row] - values[rows.front()]);
    const double mean = values[rows.front()] + sum / count;
    double squares = 0;
    for (const Row row : rows)
        squares += target.weight(row) * (values[row] - mean) * (values[row] - mean);
    return {mean, squares > 0 ? std::sqrt(squares / count) : 1};
}

} // namespace coppice::coded
