#pragma once

#include "core/tree/clauses.h"
#include "core/tree/thresholds.h"

#include <QMap>

namespace coppice {

struct Wording {
    /// For other programs: thresholds in full, signs in ASCII, real names, and English. Otherwise for reading.
    bool exact = false;
    /// More categories than this are counted, not named.
    int mostCategories = std::numeric_limits<int>::max();
    bool withMissing = true;
    /// No-break spaces hold together what should stay on one line, such as a sign and its threshold.
    bool glued = false;
    /// Display names, by the columns' real ones.
    QMap<QString, QString> names = {};
    /// A rule ends with its node's own condition, which is the one that is kept where the rule is cut short.
    bool ownLast = false;
    /// If set, the other conditions start with those that move this class's score most, which is the other one kept.
    std::optional<int> strongestFor = {};
};

/// A tree's conditions in words. Making one reads the whole tree, so keep it for a loop. The tree must outlive it.
class TreeWords {
public:
    explicit TreeWords(const Tree& tree) : tree_(tree), rules_(tree), formats_(thresholdFormats(tree)) {}

    /// "Debt ≤ 42.5", "20.0 < Debt ≤ 42.5 or missing", "Late payments: 1 or more", "Job: Office, Sales +3 more"
    QString clause(const Clause& clause, const Wording& wording = {}) const;
    /// What a node's own branch asks. A count's range takes in the splits just above it: "= 1", not "1 or less".
    Clause shownClause(int id) const;
    /// That in words, or "All rows" for the root.
    QString branch(int id, const Wording& wording = {}) const;
    /// One text per clause of the rule.
    QStringList ruleLines(int id, const Wording& wording = {}) const;
    /// The clauses joined by "and", which follows `gap`.
    QString rule(int id, const Wording& wording = {}, QChar gap = ' ') const;

private:
    /// For reading, a way that missing values would take says so, even if none took it in training.
    std::vector<Clause> clausesOf(int id, const Wording& wording) const;

    const Tree& tree_;
    RuleBook rules_;
    std::vector<ThresholdFormat> formats_;
};

/// For a single node. The first is quick with exact wording.
QString branchText(const Tree& tree, int id, const Wording& wording = {});
QString ruleText(const Tree& tree, int id, const Wording& wording = {}, QChar gap = ' ');

/// On one line, isolated by direction, and without its middle if it is longer than anyone would read.
QString readableName(QStringView name);

} // namespace coppice
