#pragma once

#include "core/analysis/analysis.h"
#include "core/metrics/figures.h"
#include "core/validation/choices.h"

#include <map>

namespace coppice {

struct RowCounts {
    double rows = 0;
    /// The rows whose outcome is known.
    double outcomes = 0;
    double positives = 0;
    double amount = 0;

    RowCounts& operator+=(const RowCounts& other);
};

/// How a tree does on some of the counted rows.
struct CountedPart {
    /// By node; only leaves have any.
    std::vector<RowCounts> leaves;
    RowCounts total;
    /// Of the rows with an outcome.
    Ranking ranking;
    Figures figures;
    /// The share of positives that the tree's scores expect among those.
    double expectedShare = undefined;
    /// The population stability index of all rows, over the leaves, against training.
    double stability = undefined;
};

/// What the few rows of countingSql() tell of a table of any size.
struct LeafCounts {
    AnalysisPtr analysis;
    QString tableName;
    CountedPart whole;
    /// In order, by name. Rows without a date come under an empty one.
    std::map<QString, CountedPart> periods;
    /// Rows without a decision come under an empty one.
    std::map<QString, RowCounts> decisions;
    bool hasAmounts = false;
    /// The model was made from this table, or this query.
    bool holdsTrainingRows = false;
};

/// Counts within the database that `path` names, in the options' table or query. Any other file is taken for the result
/// of countingSql(). Periods are those of `dateColumn`, if that is not empty.
LeafCounts countLeaves(const AnalysisPtr& analysis, const QString& path, const ImportOptions& options,
                       const QString& dateColumn, Period period, Progress& progress);

} // namespace coppice
