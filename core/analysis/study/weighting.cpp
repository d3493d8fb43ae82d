#include "core/analysis/study/weighting.h"

#include "core/analysis/study/targets.h"
#include "core/base/sums.h"
#include "core/recipe/preparation.h"
#include "core/tree/weights.h"

#include <algorithm>
#include <array>

namespace coppice {
namespace {

/// As the file numbers it, before any filter.
QString rowName(const Table& table, Row row) {
    return countText(sourceRow(table, row) + 1.0);
}

void requireNumbers(const Table& table, const Column& column) {
    if (column.type == ColumnType::Number)
        return;
    const auto isText = [&](Row row) {
        bool isNumber = false;
        column.text(row).toDouble(&isNumber);
        return !isNumber && !column.isMissing(row);
    };
    for (Row row = 0; row < column.size(); ++row)
        if (isText(row))
            throw Error(
                tr("The weight %1 is not a number in row %2 of %3: it is %4. Correct it, or choose another column.")
                    .arg(quoted(column.name), rowName(table, row), table.fileName(),
                         quoted(column.text(row).left(40))));
    throw Error(tr("The weight %1 is not read as numbers. Change its type, or choose another column.")
                    .arg(quoted(column.name)));
}

void requireUsable(const Table& table, const Column& column, Row row, WeightKind kind) {
    const double weight = column.numbers[row];
    const auto refuse = [&](const QString& pattern) {
        throw Error(pattern.arg(quoted(column.name), rowName(table, row), table.fileName(), column.text(row)));
    };
    if (std::isnan(weight))
        throw Error(tr("The weight %1 is missing in row %2 of %3. Fill it in, or filter such rows out.")
                        .arg(quoted(column.name), rowName(table, row), table.fileName()));
    if (weight < 0)
        refuse(tr("The weight %1 is negative in row %2 of %3: %4. Correct it, or filter such rows out."));
    if (kind == WeightKind::Count && weight != std::floor(weight))
        refuse(tr("The count %1 is not a whole number in row %2 of %3: %4. Correct it, or use sampling weights."));
    if (weight > 1e100 || (weight > 0 && weight < 1e-100))
        refuse(tr("The weight %1 is outside the range from 1e-100 to 1e100 in row %2 of %3: %4. Rescale it."));
}

Rows oneForEachCase(const Rows& rows, const Column& counts) {
    double total = 0;
    for (const Row row : rows)
        total += counts.numbers[row];
    if (total > static_cast<double>(std::max(mostCases, counts.size())))
        throw Error(tr("The counts in %1 add up to %2 cases, and the limit is %3. Use them as sampling weights, which "
                       "give the same rates and curves, with wider intervals.")
                        .arg(quoted(counts.name), numberText(total, 12), countText(mostCases)));
    Rows cases;
    cases.reserve(static_cast<std::size_t>(total));
    for (const Row row : rows)
        cases.insert(cases.end(), static_cast<std::size_t>(counts.numbers[row]), row);
    return cases;
}

void dropAsSpssDoes(Weighed& weighed, const Table& table, const Column& weights) {
    weighed.weightless = static_cast<std::int64_t>(
        std::erase_if(weighed.rows, [&](Row row) { return weights.isMissing(row) || weights.numbers[row] < 0; }));
    if (weighed.weightless > 0)
        weighed.notes.push_back(
            {plural("Dropped %n rows of %1 where the weight %2 is missing or negative.",
                    "Dropped %n row of %1 where the weight %2 is missing or negative.", weighed.weightless)
                 .arg(table.fileName(), quoted(weights.name))});
}

/// All but the positive class and the sampling weights.
Weighed rowsThatCount(const Table& table, const TargetPtr& target, const Column* column, WeightKind kind) {
    Weighed weighed{target, 0, knownRows(*target)};
    weighed.unknown = table.rowCount() - std::ssize(weighed.rows);
    if (!column || weighed.rows.empty())
        return weighed;
    requireNumbers(table, *column);
    if (column->name == declaredWeightOf(table))
        dropAsSpssDoes(weighed, table, *column);
    for (const Row row : weighed.rows)
        requireUsable(table, *column, row, kind);
    const auto zeros =
        static_cast<std::int64_t>(std::erase_if(weighed.rows, [&](Row row) { return column->numbers[row] == 0; }));
    weighed.weightless += zeros;
    if (weighed.rows.empty())
        throw Error(tr("The weight %1 is 0 in every row of %2. Choose another column.")
                        .arg(quoted(column->name), table.fileName()));
    if (zeros > 0)
        weighed.notes.push_back({plural("Dropped %n rows of %1 where the weight %2 is 0.",
                                        "Dropped %n row of %1 where the weight %2 is 0.", zeros)
                                     .arg(table.fileName(), quoted(column->name))});
    if (kind == WeightKind::Count)
        weighed.rows = oneForEachCase(weighed.rows, *column);
    return weighed;
}

/// Scales the positives' weights and the others', and keeps their total. One class alone stays as it is.
void matchPopulation(Buffer<double>& weights, const Weighed& weighed, double rate) {
    const auto sideOf = [&](Row row) {
        return static_cast<std::size_t>(weighed.target->labels[row] == weighed.positive);
    };
    std::array<PreciseSum, 2> sums;
    for (const Row row : weighed.rows)
        sums[sideOf(row)] += weights[row];
    const double others = sums[0].value();
    const double positives = sums[1].value();
    if (others == 0 || positives == 0)
        return;
    const double total = others + positives;
    const std::array factors = {(1 - rate) * total / others, rate * total / positives};
    for (Row row = 0; row < weights.size(); ++row)
        weights[row] *= factors[sideOf(row)];
}

void addSamplingWeights(Weighed& weighed, const Column* column, const WeightSettings& settings) {
    constexpr double leastRate = 1e-9;
    const bool isGiven = column && settings.kind == WeightKind::Sampling;
    if ((!isGiven && !settings.populationRate) || weighed.rows.empty())
        return;
    Buffer<double> weights = isGiven ? column->numbers : Buffer<double>(weighed.target->column->size(), 1);
    if (settings.populationRate) {
        if (weighed.target->isRegression())
            throw Error(
                tr("%1 is predicted as a number, so it has no positives to give a population rate. Leave the rate out.")
                    .arg(quoted(weighed.target->column->name)));
        if (std::min(*settings.populationRate, 1 - *settings.populationRate) < leastRate)
            throw Error(tr("The population rate must be at least one in a billion away from both 0 and 1."));
        matchPopulation(weights, weighed, *settings.populationRate);
    }
    const auto target = std::make_shared<Target>(*weighed.target);
    setWeights(*target, weights, weighed.rows);
    weighed.target = target;
}

} // namespace

QString declaredWeightOf(const Table& table) {
    const Step* const renaming = findStep(recipeOf(table), Step::Kind::Rename, table.weight);
    const auto column = std::ranges::find(table.columns, renaming ? renaming->text : table.weight, &Column::name);
    return !table.weight.isEmpty() && column != table.columns.end() && (*column)->type == ColumnType::Number
               ? (*column)->name
               : QString();
}

Weighed weighRows(const Table& table, const TargetPtr& target, const Settings& settings) {
    const WeightSettings& weights = settings.weights;
    const Column* column = weights.column.isEmpty() ? nullptr : table.column(weights.column).get();
    if (column == target->column.get())
        throw Error(tr("%1 is the target, so it cannot be the weight too.").arg(quoted(column->name)));
    Weighed weighed = rowsThatCount(table, target, column, weights.kind);
    weighed.positive = weights.countsCases() ? choosePositive(classesAmong(*target, weighed.rows), settings.positive)
                                             : choosePositive(*target, settings.positive);
    addSamplingWeights(weighed, column, weights);
    return weighed;
}

Weighed weighRows(const Table& table, const TargetPtr& target, int positive, const Column* column,
                  const WeightSettings& settings) {
    Weighed weighed = rowsThatCount(table, target, column, settings.kind);
    weighed.positive = positive;
    addSamplingWeights(weighed, column, settings);
    if (!column && !settings.column.isEmpty())
        weighed.notes.push_back({tr("%1 has no weight column %2, so its rows count alike.")
                                     .arg(table.fileName(), quoted(settings.column))});
    return weighed;
}

QStringList weightingFacts(const Experiment& experiment, const Style& style) {
    const WeightSettings& weights = experiment.settings.weights;
    QStringList facts;
    if (const ColumnPtr column = experiment.weightColumn())
        facts << (weights.countsCases() ? tr("cases counted by %1") : tr("weighted by %1"))
                     .arg(style.columnName(column->name));
    if (weights.populationRate)
        facts << tr("population rate %1%").arg(numberText(100 * *weights.populationRate, 6));
    return facts;
}

Target classesAmong(const Target& target, std::span<const Row> rows) {
    Target among{target.column, target.task, target.classes, Buffer<Label>(target.isRegression() ? 0 : rows.size())};
    for (std::size_t index = 0; index < among.labels.size(); ++index)
        among.labels[index] = target.labels[rows[index]];
    return among;
}

Rows distinctRows(std::span<const Row> rows) {
    Rows distinct;
    std::ranges::unique_copy(rows, std::back_inserter(distinct));
    return distinct;
}

} // namespace coppice
