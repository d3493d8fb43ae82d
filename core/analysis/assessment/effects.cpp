#include "core/analysis/assessment/effects.h"

#include "core/analysis/assessment/permutation_importance.h"
#include "core/analysis/learners/learner.h"
#include "core/base/parallel.h"
#include "core/tree/coded/coding.h"

#include <map>

namespace coppice {
namespace {

constexpr int effectPoints = 10;

std::vector<double> typicalValues(const Column& column, const Rows& rows) {
    constexpr std::size_t mostCategories = 6;
    std::map<double, std::int64_t> counts;
    std::int64_t present = 0;
    for (const Row row : rows) {
        if (column.isCategory() ? column.codes[row] < 0 : column.isMissing(row))
            continue;
        ++counts[column.isCategory() ? column.codes[row] : column.numbers[row]];
        ++present;
    }
    std::vector<double> values;
    std::int64_t passed = 0;
    // How many of the tenths' middles lie among the first so many values.
    const auto middlesAmong = [present](std::int64_t first) {
        return (2 * first * effectPoints + present) / (2 * present);
    };
    for (const auto& [value, count] : counts) {
        if (column.isCategory() || std::ssize(counts) <= effectPoints ||
            middlesAmong(passed + count) > middlesAmong(passed))
            values.push_back(value);
        passed += count;
    }
    if (column.isCategory()) {
        std::ranges::stable_sort(values, std::greater(), [&](double code) { return counts[code]; });
        values.resize(std::min(values.size(), mostCategories));
    }
    if (std::ranges::any_of(rows, [&](Row row) { return column.isMissing(row); }))
        values.push_back(missingNumber);
    return values;
}

ColumnPtr filledWith(const Column& like, double value, std::size_t rows) {
    auto filled = std::make_shared<Column>(Column{like.name, like.type, {}, {}, like.categories});
    if (like.isCategory())
        filled->codes.assign(rows, std::isnan(value) ? missingCode : static_cast<int>(value));
    else
        filled->numbers.assign(rows, value);
    return filled;
}

double partialDependence(const Model& model, Table part, std::size_t place, double value, const Sample& sample,
                         const Rows& rows) {
    part.columns[place] = filledWith(*part.columns[place], value, rows.size());
    Progress unwatched;
    const Buffer<double> scores = model.predict(part, allRows(std::ssize(rows)), sample.positive, unwatched).scores;
    double sum = 0;
    double weight = 0;
    for (std::size_t index = 0; index < rows.size(); ++index) {
        sum += sample.target->weight(rows[index]) * scores[index];
        weight += sample.target->weight(rows[index]);
    }
    return sum / weight;
}

void measureOutcomes(Effect& effect, const Column& column, const Sample& sample) {
    std::vector<double> weights(effect.points.size());
    for (std::size_t index = 0; index < sample.rows.size(); ++index) {
        const Row row = sample.rows[index];
        const auto distance = [&](const Effect::Point& point) {
            if (column.isMissing(row) || std::isnan(point.value))
                return column.isMissing(row) == std::isnan(point.value) ? 0 : HUGE_VAL;
            if (column.isCategory())
                return column.codes[row] == static_cast<int>(point.value) ? 0 : HUGE_VAL;
            return std::abs(column.numbers[row] - point.value);
        };
        const auto nearest = std::ranges::min_element(effect.points, {}, distance);
        if (nearest == effect.points.end() || std::isinf(distance(*nearest)))
            continue;
        nearest->height += sample.weightAt(index) * sample.gains[index];
        weights[nearest - effect.points.begin()] += sample.weightAt(index);
    }
    for (std::size_t index = 0; index < weights.size(); ++index)
        effect.points[index].height /= weights[index];
}

} // namespace

std::vector<Effect> effectsOf(const Analysis& analysis, const ModelResult& result, int mostFeatures,
                              Progress& progress) {
    constexpr double scoringBudget = 8e8;
    const Model& model = *result.model;
    const Sample& sample = analysis.judgedSample();
    const std::uint32_t seed = result.experiment->settings.seed;
    const bool learns = result.learner->learns();
    const Features required = model.requiredFeatures();
    const std::vector<double> falls = learns ? permutationImportance(model, sample, seed, progress)
                                             : std::vector<double>(model.features().size(), undefined);
    std::vector<Effect> effects;
    for (std::size_t feature = 0; feature < falls.size(); ++feature)
        if (std::ranges::count(required, model.features()[feature]) > 0)
            effects.push_back({model.features()[feature], falls[feature]});
    std::ranges::stable_sort(effects, std::greater(),
                             [](const Effect& each) { return std::fmax(each.importance, -1); });
    effects.resize(std::min<std::size_t>(effects.size(), mostFeatures));

    const double affordable = scoringBudget / (model.scoringCost() + 100) / (mostFeatures * effectPoints);
    const Rows scored =
        coded::atMost(sample.rows, static_cast<std::size_t>(std::clamp(affordable, 100.0, 2000.0)), seed);
    const Rows surveyed = coded::atMost(sample.rows, 20'000, seed);
    const Features sources = sample.table->columnsLike(required);
    Table part;
    for (const ColumnPtr& column : sources)
        part.columns.push_back(valuesAt(*column, scored));
    progress.begin(tr("Varying the features"), std::ssize(effects));
    parallelFor(std::ssize(effects), [&](std::int64_t index) {
        Effect& effect = effects[index];
        const std::size_t place = std::ranges::find(required, effect.feature) - required.begin();
        for (const double value : typicalValues(*sources[place], surveyed)) {
            progress.check();
            effect.points.push_back({value, learns ? partialDependence(model, part, place, value, sample, scored) : 0});
        }
        if (!learns)
            measureOutcomes(effect, *sources[place], sample);
        progress.advance();
    });
    return effects;
}

} // namespace coppice
