#pragma once

#include "core/analysis/wording/style.h"
#include "core/tree/node_tallies.h"

/// Whether what a tree says of its leaves holds on rows that it did not learn from.
namespace coppice {

struct LeafDoubt {
    /// Its rate or mean has moved beyond chance, after allowing for the move of all rows.
    bool hasDrifted = false;
    /// A leaf that the other rows rank the other way round, beyond chance; or -1.
    int reversedWith = -1;

    bool any() const { return hasDrifted || reversedWith >= 0; }
};

/// By node, at the 1% level.
std::vector<LeafDoubt> leafDoubts(const Tree& tree, int positive, const NodeTallies& judged);

/// The decision for higher scores has the lower rate or mean.
struct DecisionReversal {
    QString higher;
    QString lower;
    double higherRate = 0;
    double lowerRate = 0;
    /// One-sided.
    double pValue = 0;
};

/// Between neighbours among `ranked`, which run from the highest score down. Those with too few rows are passed over.
std::vector<DecisionReversal> reversedDecisions(const Tree& tree, const QStringList& ranked, const NodeTallies& judged,
                                                int leastRows);
/// `place` is "the holdout", or a file's name.
QString reversalSentence(const Experiment& experiment, const DecisionReversal& reversal, const QString& place,
                         const Style& style);

} // namespace coppice
