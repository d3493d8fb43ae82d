#include "core/analysis/assessment/permutation_importance.h"

#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "core/tree/coded/coding.h"
#include "core/tree/coded/screening.h"

#include <numeric>
#include <unordered_set>

namespace coppice {
namespace {

/// Of the model's scoring, in its own units.
constexpr double shufflingBudget = 4e8;

/// About `count` of the sample's rows. Those of a small sample come several times, which evens out the luck of a
/// shuffle. The accuracy ratio does not depend on the share of positives, so up to half are positives.
Rows rowsToShuffle(const Sample& sample, std::size_t count, std::uint64_t seed) {
    constexpr std::size_t mostRepeats = 5;
    Rows chosen;
    if (sample.rows.size() <= count) {
        for (std::size_t repeat = 0; repeat < std::min(mostRepeats, count / sample.rows.size()); ++repeat)
            chosen.insert(chosen.end(), sample.rows.begin(), sample.rows.end());
        return chosen;
    }
    if (sample.target->isRegression())
        return coded::atMost(sample.rows, count, seed);
    std::array<Rows, 2> byOutcome;
    for (std::size_t index = 0; index < sample.rows.size(); ++index)
        byOutcome[sample.gains[index] > 0 ? 1 : 0].push_back(sample.rows[index]);
    std::ranges::sort(byOutcome, {}, &Rows::size);
    chosen = coded::atMost(byOutcome[0], count / 2, seed);
    const Rows others = coded::atMost(byOutcome[1], count - chosen.size(), ~seed);
    chosen.insert(chosen.end(), others.begin(), others.end());
    return chosen;
}

/// Rows whose values stand in for the shuffled ones. They come from the whole sample, whatever its share of positives.
Rows donorsFrom(const Sample& sample, std::size_t count, Random random) {
    Rows donors(count);
    for (Row& donor : donors)
        donor = sample.rows[random.below(sample.rows.size())];
    return donors;
}

double meritOf(std::span<const double> scores, std::span<const double> outcomes, std::span<const double> weights,
               bool regression) {
    const double mean = std::inner_product(outcomes.begin(), outcomes.end(), weights.begin(), 0.0) /
                        std::accumulate(weights.begin(), weights.end(), 0.0);
    if (!regression)
        return mean > 0 && mean < 1 ? (Ranking::fromRows(scores, outcomes, weights).area() - 0.5) / (0.5 - mean / 2)
                                    : undefined;
    double errors = 0;
    double squares = 0;
    for (std::size_t index = 0; index < outcomes.size(); ++index) {
        errors += weights[index] * (scores[index] - outcomes[index]) * (scores[index] - outcomes[index]);
        squares += weights[index] * (mean - outcomes[index]) * (mean - outcomes[index]);
    }
    return squares > 0 ? 1 - errors / squares : undefined;
}

} // namespace

ColumnPtr valuesAt(const Column& column, const Rows& rows) {
    auto picked = std::make_shared<Column>();
    picked->name = column.name;
    picked->type = column.type;
    picked->categories = column.categories;
    for (const Row row : rows) {
        if (column.isCategory())
            picked->codes.push_back(column.codes[row]);
        else
            picked->numbers.push_back(column.numbers[row]);
    }
    return picked;
}

std::vector<double> permutationImportance(const Model& model, const Sample& sample, std::uint64_t seed,
                                          Progress& progress) {
    constexpr double fewestRows = 200;
    constexpr double mostRows = 10'000;
    constexpr double fewestFeatures = 30;
    const Features& features = model.features();
    const Features required = model.requiredFeatures();
    const std::unordered_set<ColumnPtr> isUsed(required.begin(), required.end());
    const double rowCost = model.scoringCost() + 100;
    const double affordable = shufflingBudget / rowCost / static_cast<double>(required.size() + 1);
    const Rows rows =
        rowsToShuffle(sample, static_cast<std::size_t>(std::clamp(affordable, fewestRows, mostRows)), seed);
    std::vector<double> outcomes;
    std::vector<double> weights;
    for (const Row row : rows) {
        outcomes.push_back(sample.target->gain(row, sample.positive));
        weights.push_back(sample.target->weight(row));
    }

    const Features sources = model.featuresIn(*sample.table);
    std::vector<double> falls(features.size());
    std::vector<double> priorities = model.importance();
    priorities.resize(features.size());
    std::vector<std::size_t> places(features.size());
    Table table;
    for (std::size_t feature = 0; feature < features.size(); ++feature) {
        if (!isUsed.contains(features[feature]))
            continue;
        falls[feature] = undefined;
        priorities[feature] += 1;
        places[feature] = table.columns.size();
        table.columns.push_back(valuesAt(*sources[feature], rows));
    }
    const double featureCost = rowCost * static_cast<double>(rows.size()) + 200 * static_cast<double>(features.size());
    const std::vector<int> measured = coded::bestPositions(
        priorities, std::min(required.size(),
                             static_cast<std::size_t>(std::max(fewestFeatures, 4 * shufflingBudget / featureCost))));

    const auto meritOn = [&](const Table& scored) {
        Progress unwatched; // the model's own stages would hide this one
        return meritOf(model.predict(scored, allRows(std::ssize(rows)), sample.positive, unwatched).scores, outcomes,
                       weights, sample.target->isRegression());
    };
    progress.begin(tr("Shuffling the features"), std::ssize(measured));
    const double merit = meritOn(table);
    parallelFor(std::ssize(measured), [&](std::int64_t index) {
        progress.check();
        const int feature = measured[index];
        Table shuffled = table;
        shuffled.columns[places[feature]] =
            valuesAt(*sources[feature], donorsFrom(sample, rows.size(), Random(seed, feature)));
        falls[feature] = merit - meritOn(shuffled);
        progress.advance();
    });
    return falls;
}

} // namespace coppice
