#pragma once

#include "core/base/progress.h"
#include "core/data/column.h"
#include "core/metrics/figures.h"

#include <QStringList>

#include <span>
#include <vector>

namespace coppice {

struct Analysis;
struct Experiment;
struct ModelResult;
struct NewTable;
struct Sample;

/// One band of two distributions. The shares are by weight.
struct ShiftBand {
    enum class Kind : std::uint8_t { Values, Missing, Unseen, Rest };

    Kind kind = Kind::Values;
    /// A range, a category, or a leaf's number; in English. Empty for the other kinds.
    QString key;
    double expected = 0;
    double actual = 0;
    /// Between leaves, the node.
    int node = -1;
    /// Its part in the index.
    double psi = 0;

    /// For reading.
    QString title() const;
};

const Keys<ShiftBand::Kind>& bandKinds();

/// How a column, a score or the leaves are spread in a new table, against the baseline.
struct Shift {
    /// The column's name; empty for a score or the leaves.
    QString column;
    /// Ranges from low to high, the commonest category first, or the leaf with the highest score first.
    std::vector<ShiftBand> bands;
    double psi = undefined;
    /// An index that chance alone exceeds once in a thousand times, with so many rows and bands.
    double byChance = 0;
};

/// How one model fares on a new table.
struct ModelShift {
    QString model;
    Shift score;
    /// Without bands unless the model is a tree.
    Shift leaves;
    /// The score's baseline is the holdout, and not training.
    bool isAgainstHoldout = false;
    /// NaN without outcomes.
    Figures figures;
    /// The accuracy ratio less that on the judged sample; NaN without outcomes.
    double ratioChange = undefined;
    /// Small when the AUC has fallen by more than chance explains; NaN without outcomes.
    double aucFallP = undefined;
    /// Tells the model from a later one of the same name.
    std::uint32_t fingerprint = 0;
};

/// All that is measured on a new table, and all that is kept of it once its rows are let go.
struct TableSummary {
    std::int64_t rows = 0;
    /// The largest index first.
    std::vector<Shift> features;
    std::vector<ModelShift> models;
};

/// The holdout was chosen by a date, a condition or a file, and not by chance, so its rows may differ from training's.
bool holdoutMayShift(const Experiment& experiment);
/// Whether there is such a holdout, or a new table.
bool hasShifts(const Analysis& analysis);
/// That holdout, for the functions below.
NewTable holdoutAsTable(const Experiment& experiment);

/// For each table, the features and score columns that it has, against training; the largest index first.
/// The tables must still have their rows.
std::vector<std::vector<Shift>> featureShifts(const Analysis& analysis, std::span<const NewTable* const> tables,
                                              Progress& progress);
/// The table must still have its rows. The score has no bands if the model lacks a column or a
/// baseline.
ModelShift modelShift(const Analysis& analysis, const ModelResult& result, const NewTable& table, Progress& progress);
/// For every model.
TableSummary summariseTable(const Analysis& analysis, const NewTable& table, Progress& progress);
/// Changes whenever the scores that the model gives its baseline do.
std::uint32_t fingerprintOf(const ModelResult& result);

} // namespace coppice
