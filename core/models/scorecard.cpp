#include "core/models/scorecard.h"

#include "core/base/parallel.h"
#include "core/base/text.h"

#include <numeric>

namespace coppice {

double Scorecard::probabilityAt(double points) {
    return 1 / (1 + anchorOdds * std::exp2((points - anchorPoints) / pointsToDouble));
}

Predictions Scorecard::predict(const Table& table, Rows rows, int positive, Progress& progress) const {
    const Features columns = featuresIn(table);
    Buffer<double> scores(rows.size());
    Buffer<Label> labels(rows.size());
    progress.begin(tr("Scoring with the scorecard"), std::ssize(rows));
    parallelRanges(std::ssize(rows), 4096, [&](std::int64_t begin, std::int64_t end) {
        std::fill(scores.begin() + begin, scores.begin() + end, parts_.basePoints);
        for (const auto& [feature, binning, points] : parts_.characteristics)
            for (std::int64_t index = begin; index < end; ++index)
                scores[index] += points[binning.binOf(*columns[feature], rows[index])];
        for (std::int64_t index = begin; index < end; ++index) {
            const double probability = probabilityAt(scores[index]);
            scores[index] = positive == parts_.positive ? probability : 1 - probability;
            labels[index] = static_cast<Label>(probability > 0.5 ? parts_.positive : 1 - parts_.positive);
        }
        progress.advance(end - begin);
    });
    return {std::move(rows), std::move(scores), std::move(labels)};
}

std::vector<double> Scorecard::importance() const {
    std::vector<double> shares(features().size());
    for (const auto& [feature, binning, points] : parts_.characteristics) {
        double rows = 0;
        double sum = 0;
        double squares = 0;
        for (std::size_t bin = 0; bin < points.size(); ++bin) {
            const double count = binning.bins[bin].weight;
            rows += count;
            sum += count * points[bin];
            squares += count * points[bin] * points[bin];
        }
        shares[feature] = std::sqrt(std::max(0.0, squares - sum * sum / rows));
    }
    const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
    for (double& share : shares)
        share = total > 0 ? share / total : 0;
    return shares;
}

Features Scorecard::requiredFeatures() const {
    Features required;
    for (const Characteristic& each : parts_.characteristics)
        required.push_back(features()[each.feature]);
    std::ranges::sort(required, {}, &Column::name);
    return required;
}

} // namespace coppice
