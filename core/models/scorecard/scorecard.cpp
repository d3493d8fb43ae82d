#include "core/models/scorecard/scorecard.h"

#include "core/base/parallel.h"
#include "core/base/text.h"

#include <numeric>

namespace coppice {

std::pair<int, int> Characteristic::pointRange() const {
    std::optional<std::pair<int, int>> range;
    for (int bin = 0; bin < std::ssize(points); ++bin) {
        const auto [low, high] = range.value_or(std::pair(points[bin], points[bin]));
        if (binning.bins[bin].rows > 0)
            range = {std::min(low, points[bin]), std::max(high, points[bin])};
    }
    return range.value_or(std::pair(0, 0));
}

bool Characteristic::earnsPoints() const {
    return std::ranges::any_of(points, [](int each) { return each != 0; });
}

std::vector<int> RowPoints::reasons() const {
    std::vector<int> places;
    for (int place = 0; place < std::ssize(lines); ++place)
        if (lines[place].lost > 0)
            places.push_back(place);
    std::ranges::sort(places, {}, [&](int place) { return std::pair(-lines[place].lost, place); });
    places.resize(std::min<std::size_t>(places.size(), Scorecard::reasonCount));
    return places;
}

double Scorecard::scoreAt(double points, int positive) const {
    const double risk = parts_.scale.riskAt(points);
    return positive == parts_.badClass ? risk : 1 - risk;
}

double Scorecard::pointsAtScore(double score, int positive) const {
    return parts_.scale.pointsAt(positive == parts_.badClass ? score : 1 - score);
}

const Characteristic* Scorecard::find(int feature) const {
    const auto found = std::ranges::find(parts_.characteristics, feature, &Characteristic::feature);
    return found == parts_.characteristics.end() ? nullptr : &*found;
}

Buffer<int> Scorecard::pointsOf(const Features& columns, std::span<const Row> rows, Progress& progress) const {
    Buffer<int> totals(rows.size());
    progress.begin(tr("Scoring with the scorecard"), std::ssize(rows));
    parallelRanges(std::ssize(rows), 4096, [&](std::int64_t begin, std::int64_t end) {
        std::fill(totals.begin() + begin, totals.begin() + end, parts_.startingPoints);
        for (const Characteristic& each : parts_.characteristics) {
            const BinnedColumns own = each.columnsIn(columns);
            for (std::int64_t index = begin; index < end; ++index)
                totals[index] += each.pointsAt(each.binning.binOf(own, rows[index]));
        }
        progress.advance(end - begin);
    });
    return totals;
}

RowPoints Scorecard::explain(const Features& columns, Row row) const {
    RowPoints explained{{}, parts_.startingPoints};
    explained.lines.reserve(parts_.characteristics.size());
    for (const Characteristic& each : parts_.characteristics) {
        const int bin = each.binning.binOf(each.columnsIn(columns), row);
        const int points = each.pointsAt(bin);
        explained.lines.push_back({bin, points, std::max(0, each.pointRange().second - points)});
        explained.total += points;
    }
    return explained;
}

Predictions Scorecard::predict(const Table& table, Rows rows, int positive, Progress& progress) const {
    const Buffer<int> totals = pointsOf(featuresIn(table), rows, progress);
    Buffer<double> scores(rows.size());
    Buffer<Label> labels(rows.size());
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const double risk = parts_.scale.riskAt(totals[index]);
        scores[index] = positive == parts_.badClass ? risk : 1 - risk;
        labels[index] = static_cast<Label>(risk > 0.5 ? parts_.badClass : 1 - parts_.badClass);
    }
    return {std::move(rows), std::move(scores), std::move(labels)};
}

std::vector<double> Scorecard::importance() const {
    std::vector<double> shares(features().size());
    for (const Characteristic& each : parts_.characteristics) {
        double rows = 0;
        double sum = 0;
        double squares = 0;
        for (int bin = 0; bin < each.binning.size(); ++bin) {
            const double count = each.binning.bins[bin].weight;
            rows += count;
            sum += count * each.points[bin];
            squares += count * each.points[bin] * each.points[bin];
        }
        shares[each.feature] = std::sqrt(std::max(0.0, squares - sum * sum / rows));
    }
    const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
    for (double& share : shares)
        share = total > 0 ? share / total : 0;
    return shares;
}

Features Scorecard::requiredFeatures() const {
    Features required;
    for (const Characteristic& each : parts_.characteristics)
        for (const int feature : {each.feature, each.codeFeature})
            if (feature >= 0)
                required.push_back(features()[feature]);
    std::ranges::sort(required, {}, &Column::name);
    return required;
}

} // namespace coppice
