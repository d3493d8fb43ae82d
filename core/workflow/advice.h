#pragma once

#include "core/corrections/exclusions.h"

namespace coppice {

/// What the set-up shows of a column.
struct ColumnAdvice {
    Exclusion exclusion = Exclusion::None;
    std::int64_t missing = 0;
    /// It goes with the column whose codes for missing it holds, and is not ticked by itself.
    bool tellsCodesApart = false;
};

std::vector<ColumnAdvice> adviseOnColumns(const Table& table);
/// Guided, unless the table is so small that chance could explain every split.
TreeMethod usualMethod(const Table& table);
/// Settings for a table that was just opened, keeping whatever of `earlier` still fits it.
Settings openingSettings(const Table& table, Settings earlier);

/// The settings with another weight column, which then is no feature; empty for none.
Settings weightedBy(Settings settings, const QString& column);

/// What follows from the choice of a target and its weights, known before any training.
struct TargetAdvice {
    /// Null if the column cannot be the target, or the weights are bad; the notes then say why.
    TargetPtr target;
    /// Those that count, as Weighed lists them; null without weights.
    std::shared_ptr<const Rows> weighedRows;
    std::vector<std::int64_t> classSizes;
    int usualPositive = 0;
    Notes notes;
    /// Those that need the target, and the questions, as they are with the usual features.
    Corrections corrections;
    /// Unset while they are not known.
    std::optional<QStringList> usualFeatures;
    /// For each column; NaN for the target, and for what is no feature by default. Empty in regression.
    std::vector<double> informationValues;
};

/// What a credit analyst would call such an information value, from "of no use" to "very strong".
QString strengthText(double informationValue);

/// Whether both settings get the same advice on one table.
bool sameAdvice(const Settings& a, const Settings& b);
TargetAdvice adviseOnTarget(const Table& table, const Settings& settings, const std::vector<ColumnAdvice>& columns,
                            Progress& progress);

} // namespace coppice
