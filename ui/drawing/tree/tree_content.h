#pragma once

#include "core/analysis/analysis.h"
#include "core/analysis/assessment/steadiness.h"
#include "core/tree/conditions.h"
#include "ui/drawing/theme.h"
#include "ui/drawing/tree/decision_tags.h"

namespace coppice {

/// How a class is filled. Greys alone are hard to tell apart, so in grey each class also has a hatching.
struct ClassPatch {
    QColor colour;
    /// Qt::SolidPattern for none.
    Qt::BrushStyle hatching = Qt::SolidPattern;
};

/// What a drawing says of a tree's nodes, in a style's words and colours, whatever its layout and folding.
class TreeContent {
public:
    /// `result` is a tree.
    TreeContent(ExperimentPtr experiment, const ModelResult& result, const Style& style);

    const Experiment& experiment() const { return *experiment_; }
    const Tree& tree() const { return *tree_; }
    const Style& style() const { return ink_.style; }
    /// Cards are pale, with dark text, in any theme.
    const Theme& ink() const { return ink_; }
    const TreeWords& words() const { return words_; }
    /// With the style's names.
    Wording wording(int mostCategories) const;
    /// "All rows"
    QString rootText() const;
    bool hasHoldout() const { return holdout_ != nullptr; }
    bool isRegression() const { return tree_->classCount == 0; }
    /// Then a node shows the class that it predicts, and not the rate of the positive class.
    bool hasManyClasses() const { return tree_->classCount > 2; }
    /// So few that a table has a column for each.
    bool listsEachClass() const { return hasManyClasses() && tree().classCount <= 4; }

    /// The positive class's share of the node's training rows, or their mean.
    double rate(int node) const { return tree_->rate(node, experiment_->positive); }
    /// The ends of the colour scale.
    double lowRate() const { return lowRate_; }
    double highRate() const { return highRate_; }
    /// A rate or a mean, with the same decimals throughout the tree.
    QString rateText(double rate) const;
    /// The node's rate or mean; with many classes, the share of the class that it predicts.
    QString figureText(int node) const;
    /// The same among the holdout's rows.
    QString holdoutText(int node) const;
    /// Of all training rows.
    double share(int node) const { return tree_->share(node); }
    /// Rows are counted, but shares and rates go by weight.
    bool isWeighted() const { return experiment_->target->isWeighted(); }
    /// "1,234 rows", and "30%" or "30% by weight".
    QString rowsText(int node) const;
    QString shareText(int node) const;
    /// One class's training rows, and their share of the node: "120 (34%)".
    QString classText(int node, int label) const;
    QString impurityName() const;
    QString impurityText(int node) const;
    /// Where a rate lies along a bar, from 0 to 1. The bar's range always takes in zero.
    double alongBar(double rate) const;
    bool isUnstable(int node) const { return holdout_ && doubts_[node].any(); }
    /// Why it is; empty if it is not.
    QString doubtText(int node) const;

    /// The amount's display name, and whose rows it is summed over; empty if there is none.
    const QString& amountName() const { return amountName_; }
    /// Its total over the node's rows, the holdout's too.
    QString amountText(int node) const;
    /// What all the leaves under the node have; empty if they differ.
    QString decision(int node) const { return decisions_.empty() ? QString() : decisions_[node]; }
    const DecisionTags& tags() const { return tags_; }

    QString className(int label) const;
    QString predictedName(int node) const { return className(tree_->majority(node)); }
    QColor classColour(int label) const;
    ClassPatch classPatch(int label) const;
    QColor fill(int node) const;

private:
    ExperimentPtr experiment_;
    TreePtr tree_;
    AssessmentPtr holdout_;
    Theme ink_;
    TreeWords words_;
    /// What the features are called.
    QMap<QString, QString> names_;
    DecisionTags tags_;
    /// By node; empty if there are none.
    std::vector<QString> decisions_;
    /// By node; empty without an amount.
    std::vector<double> amounts_;
    std::vector<LeafDoubt> doubts_;
    QString amountName_;
    double largestAmount_ = 0;
    double lowRate_ = 0;
    double highRate_ = 0;
    /// Of means; nothing if they are too large or too close for fixed decimals.
    std::optional<int> decimals_;
};

using TreeContentPtr = std::shared_ptr<const TreeContent>;

} // namespace coppice
