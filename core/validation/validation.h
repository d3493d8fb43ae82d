#pragma once

#include "core/analysis/monitoring/stability.h"
#include "core/validation/calibration.h"
#include "core/validation/groups.h"

#include <optional>

namespace coppice {

/// How a model does on the judged sample, or on one new table.
struct Review {
    /// "holdout", or a new table's name: for reading, and in English.
    QString name;
    QString key;
    std::int64_t rows = 0;
    /// Null for the judged sample.
    NewTablePtr table;
    /// Null without outcomes, or if only a summary is kept.
    SamplePtr sample;
    /// NaN without outcomes.
    Figures figures;
    /// These two need `sample`, and the second a column to group by.
    std::optional<Calibration> calibration;
    std::optional<Groups> groups;
    /// These two are of a new table, or of a holdout that was not drawn by chance. The largest index comes first.
    std::optional<ModelShift> shift;
    std::vector<Shift> features;
    /// Of a new table that has its rows: a sentence for each column that is too unlike training's to be the same thing.
    QStringList misfits;
    /// Only a summary is kept, and the model has changed since it was made.
    bool isOfEarlierModel = false;

    bool hasOutcomes() const { return figures.rows > 0; }
};

/// Every figure of one model's validation. The limits play no part in it: see validationFindings().
struct Validation {
    AnalysisPtr analysis;
    /// A position in the analysis's models.
    int model = 0;
    /// The history: the judged sample, and then the new tables from the oldest to the newest.
    std::vector<Review> reviews;
    /// Such as why there are no groups, or how weights enter the tests.
    QStringList notes;

    const ModelResult& result() const { return analysis->models[model]; }
};

using ValidationPtr = std::shared_ptr<const Validation>;

/// Passes over every row, so call it off the GUI thread.
ValidationPtr validate(const AnalysisPtr& analysis, int model, const ValidationChoices& choices, Progress& progress);
/// One for each model, in their order.
std::vector<ValidationPtr> validateAll(const AnalysisPtr& analysis, const ValidationChoices& choices,
                                       Progress& progress);

} // namespace coppice
