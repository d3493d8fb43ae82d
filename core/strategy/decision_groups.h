#pragma once

#include "core/strategy/appraisal.h"

namespace coppice {

/// The decisions within each value or month of a column, or within each table of the history.
struct DecisionGroups {
    struct Group {
        QString title;
        DecisionTally all;
        /// The weight of the rows with each of the appraisal's decisions.
        std::vector<double> weights;
        /// A recent period with so few positives that its outcomes are probably not all in.
        bool isImmature = false;
    };

    /// Empty for tables.
    QString column;
    bool isInTime = false;
    std::vector<Group> groups;

    /// Of the decision's shares, the lowest over the highest. Small groups and rows without a value are passed over.
    double lowestToHighest(int decision) const;
};

/// A column divides the rows of all samples that have it. Throws if it has too many values.
DecisionGroups decisionsBy(const Appraisal& appraisal, const QString& column);

} // namespace coppice
