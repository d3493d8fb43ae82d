#pragma once

#include "core/analysis/study/experiment.h"
#include "core/analysis/wording/style.h"

namespace coppice {

/// The rows of a table that count, and what each weighs.
struct Weighed {
    /// With any sampling weights.
    TargetPtr target;
    int positive = 0;
    /// Those with a target and a weight above 0, in order. With count weights each is listed once for every case.
    Rows rows;
    /// Rows without a target, and rows with one but a weight of 0.
    std::int64_t unknown = 0;
    std::int64_t weightless = 0;
    /// On the rows that were dropped for their weight.
    Notes notes = {};
};

/// Count weights may add up to this, or to the table's rows if they are more.
constexpr std::int64_t mostCases = 20'000'000;

/// The column by which the table's file weights its rows, as the table now names it; empty if there is none.
QString declaredWeightOf(const Table& table);

/// Chooses the positive class and applies the settings' weights. Throws an Error that names the first row with a bad
/// one.
Weighed weighRows(const Table& table, const TargetPtr& target, const Settings& settings);
/// The same for another table, which need not have the weight column: `column` is null then.
Weighed weighRows(const Table& table, const TargetPtr& target, int positive, const Column* column,
                  const WeightSettings& settings);

/// "weighted by Survey weight", "population rate 2%"; empty without weights.
QStringList weightingFacts(const Experiment& experiment, const Style& style = {});

/// The target of just these rows, so that a row that is listed twice counts twice in the sizes of the classes.
Target classesAmong(const Target& target, std::span<const Row> rows);
/// Rows in order, each once, however many cases it is.
Rows distinctRows(std::span<const Row> rows);

} // namespace coppice
