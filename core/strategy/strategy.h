#pragma once

#include "core/analysis/analysis.h"

#include <set>

namespace coppice {

/// A decision with a formula: what it is worth for a row, or for which rows it is made.
struct DecisionFormula {
    QString decision;
    QString formula;

    bool operator==(const DecisionFormula&) const = default;
};

/// What the best decisions must keep to, on the training rows.
struct DecisionLimit {
    enum class Kind : std::uint8_t {
        AtMost,     ///< the decision's share of the rows
        AtLeast,    ///< the same
        RateAtMost, ///< the share of positives among its rows
    };

    Kind kind = Kind::AtMost;
    QString decision;
    double share = 0;

    bool operator==(const DecisionLimit&) const = default;
};

const Keys<DecisionLimit::Kind>& decisionLimitKinds();
/// "Decline at most 10%"
QString limitText(const DecisionLimit& limit);
/// Reads "10%". Throws a usage error for anything else.
double parseLimitShare(const QString& word);

/// How the decisions of a study are valued, overruled and compared. All its models share it.
struct Strategy {
    /// The first is the decision whose share is charted and matched, such as Approve.
    std::vector<DecisionFormula> values;
    /// Formulas for the amount at stake in a row, and for what is lost if it turns out positive. Either may be empty.
    QString amount;
    QString loss;
    /// The key of the ValueScheme that wrote those formulas, and what was typed for its terms. Empty if none did.
    QString scheme;
    QStringList terms;
    std::vector<DecisionLimit> limits;
    /// Rules that come before the model. The first that holds decides.
    std::vector<DecisionFormula> firstRules;
    /// For a row that the model cannot place, because of a value that training never had. Empty for no decision.
    QString fallback;
    /// The decisions in force: a model's name, or else a formula that gives a decision. Empty for none.
    QString champion;
    /// The column by whose values or months the decisions are shown.
    QString groupedBy;

    bool operator==(const Strategy&) const = default;
};

/// What one model adds to the strategy. A tree keeps its decisions in its leaves.
struct ModelDecisions {
    /// Of any other model: rising scores. A band ends with its cut, and there is one band more.
    std::vector<double> cuts;
    QStringList bands;
    /// The numbers of the leaves whose decisions the best ones leave alone.
    std::set<int> pinned;

    int bandOf(double score) const { return static_cast<int>(std::ranges::lower_bound(cuts, score) - cuts.begin()); }
};

/// Both are empty unless the analyst has set them.
const Strategy& strategyOf(const Analysis& analysis);
const ModelDecisions& decisionsOf(const ModelResult& result);
/// Whether its leaves or bands have any decision.
bool makesDecisions(const ModelResult& result);

/// Throws if a rule is no condition for the table, or two values are for one decision.
AnalysisPtr withStrategy(const Analysis& analysis, Strategy strategy);
/// Of the current model.
AnalysisPtr withDecisions(const Analysis& analysis, ModelDecisions decisions);

/// Those of the table that the rules name.
Features firstRuleColumns(const Strategy& strategy, const Table& table);
/// For each row of the table, the position of the first rule that holds, or -1. Empty without rules.
Buffer<int> firstRulesIn(const Strategy& strategy, const Table& table, Progress& progress);
/// A champion that makes one decision where a condition holds, and another elsewhere.
QString championFormula(const DecisionFormula& rule, const QString& otherwise);
/// The rule of such a champion. Of any other, the formula is all of it, and the decision is empty.
DecisionFormula championRule(const QString& champion);
/// The rules and the fallback in words; empty if there are none.
QString overrulingText(const Strategy& strategy);

} // namespace coppice
