#pragma once

#include "core/analysis/analysis.h"

#include <QColor>
#include <QRectF>

namespace coppice {

/// The measures of a card, in pixels at 100%.
namespace card {
constexpr double padding = 11;
constexpr double lineHeight = 16;
constexpr int headingPixels = 13;
/// All that lies under the heading.
constexpr double figuresHeight = 72;
constexpr double rowGap = 50;
constexpr double columnGap = 16;
} // namespace card

struct Card {
    int node = 0;
    /// A position in TreeDiagram::cards(); -1 for the top card.
    int parent = -1;
    QRectF box;
    QStringList heading;
    /// Smaller lines under the heading: "or missing", and the node's name.
    QStringList remarks;
    QColor fill;
    /// Nodes below it that are not shown.
    int hidden = 0;
};

/// The shown part of a tree, as cards with their places and texts.
class TreeDiagram {
public:
    /// Shows the branch under `top`, and the children of each node for which `isOpen` holds. `result` is a tree.
    TreeDiagram(ExperimentPtr experiment, const ModelResult& result, int top, const std::function<bool(int)>& isOpen);

    const Experiment& experiment() const { return *experiment_; }
    const Tree& tree() const { return *tree_; }
    /// Null without a holdout.
    const NodeTallies* holdout() const { return holdout_ ? &holdout_->nodes : nullptr; }
    const std::vector<Card>& cards() const { return cards_; }
    QSizeF size() const { return size_; }

    /// The node's card, or null if it is not shown.
    const Card* cardOf(int node) const;
    /// The node's card, or that of its nearest shown ancestor.
    const Card& cardFor(int node) const;
    /// The card whose box, or whose handle, holds the point; or null.
    const Card* cardAt(QPointF point) const;
    /// The pill under a split node's card, which opens and closes it.
    static QRectF handleOf(const Card& card);

    /// The ends of the colour scale and of the cards' bars.
    double lowScore() const { return lowScore_; }
    double highScore() const { return highScore_; }
    double baseScore() const { return tree_->rate(0, experiment_->positive); }
    bool isUnstable(int node) const;

private:
    /// Returns the width that the cards need.
    double writeTexts();
    void place(double width);
    QColor fillOf(int node) const;

    ExperimentPtr experiment_;
    TreePtr tree_;
    AssessmentPtr holdout_;
    std::vector<Card> cards_;
    QSizeF size_;
    double lowScore_ = 0;
    double highScore_ = 1;
};

/// The greatest depth below `top` down to which the branch has at most `mostCards` nodes; at least 1.
int depthWithin(const Tree& tree, int top, int mostCards);

} // namespace coppice
