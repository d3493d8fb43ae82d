#pragma once

#include "core/base/progress.h"
#include "core/data/table.h"
#include "core/tree/tree.h"

#include <QHash>

namespace coppice {

/// What the tests of the features may look at. The holdout's outcomes are not part of it.
struct Screening {
    /// `training` lists each row once.
    Screening(const Table& prepared, TargetPtr outcomes, Features candidates, std::span<const Row> training,
              Progress& watcher);

    /// What `find` gives for each of `columns`, on all threads.
    Corrections inEach(const std::function<std::optional<Correction>(const Column&)>& find) const;
    /// The share of the Gini loss, or of the squared error, that a small tree on the column alone removes on rows that
    /// it did not learn from.
    double explainedBy(const Column& column) const { return explained_.value(&column); }
    bool hasTwoClasses() const { return target->classCount() == 2; }
    /// `Default` = `1`
    QString classText(int label) const;

    const Table& table;
    TargetPtr target;
    /// Those that no earlier test has spoken for, in the table's order.
    Features columns;
    /// A sample of the training rows in random order, with one row from each group.
    Rows rows;
    /// The rows of each class in that sample.
    std::vector<std::int64_t> classRows;
    /// The model picks each split by its gain alone, as classic CART does.
    bool isGreedy = false;
    Progress& progress;

private:
    QHash<const Column*, double> explained_;
};

/// For each column that should be set aside or asked about, the first reason that applies.
Corrections screenFeatures(Screening screening);

} // namespace coppice
