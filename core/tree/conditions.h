#pragma once

#include "core/tree/tree.h"

namespace coppice {

/// One end of a range: exact, and as short as selects the same rows.
struct Limit {
    double exact = 0;
    double printed = 0;
};

/// All that the way to a node asks of one feature.
struct Clause {
    int feature = 0;
    /// A number lies above `lower` and at most at `upper`.
    Limit lower{-HUGE_VAL, -HUGE_VAL};
    Limit upper{HUGE_VAL, HUGE_VAL};
    /// The categories that training rows brought this way.
    std::vector<int> categories;
    /// Exactly which categories pass: those in `listed`, or if `listedAreExcluded`, all others, unseen ones too.
    std::vector<int> listed;
    bool listedAreExcluded = true;
    bool missingPasses = true;
    /// Training rows, or the analyst, settled where missing values go.
    bool missingWasSeen = false;

    bool mentionsMissing() const { return missingPasses && missingWasSeen; }
    /// No value passes, unless it is missing.
    bool onlyMissing(const Column& column) const {
        return column.isCategory() ? categories.empty() : lower.exact >= upper.exact;
    }
};

/// The condition of the branch that leads to a node other than the root.
Clause branchClause(const Tree& tree, int id);
/// The condition of one branch of a split.
Clause branchClause(const Split& split, int branch, const Column& column);
/// The way from the root to the node, with one clause per feature.
std::vector<Clause> ruleClauses(const Tree& tree, int id);

struct Wording {
    /// Thresholds in full and signs in ASCII, for other programs; otherwise short, for reading.
    bool exact = false;
    /// More categories than this are counted, not named.
    int mostCategories = std::numeric_limits<int>::max();
    bool withMissing = true;
};

/// "Age ≤ 42.5", "20 < Age ≤ 42.5 or missing", "Job: Office, Sales +3"
QString clauseText(const Clause& clause, const Column& column, const Wording& wording = {});
/// The branch's clause, or "All rows" for the root.
QString branchText(const Tree& tree, int id, const Wording& wording = {});
/// One text per clause of the rule.
QStringList ruleLines(const Tree& tree, int id, const Wording& wording = {});
/// The clauses joined by "and", which follows `gap`.
QString ruleText(const Tree& tree, int id, const Wording& wording = {}, QChar gap = ' ');
/// A threshold as it is read in the window.
QString thresholdText(double value, const Column& column);

} // namespace coppice
