#include "ui/drawing/tree_diagram.h"

#include "core/tree/conditions.h"
#include "ui/drawing/text_drawing.h"
#include "ui/drawing/theme.h"
#include "ui/drawing/tree_layout.h"

#include <algorithm>

namespace coppice {
namespace {

constexpr double narrowestCard = 180;
constexpr double widestCard = 216;
constexpr int mostHeadingLines = 6;
constexpr int mostNamedCategories = 8;

/// Names as many categories as fit on a few lines, and counts the rest.
QStringList headingLines(const Clause& clause, const Column& column, TextRuler& ruler, double room) {
    constexpr int comfortableLines = 3;
    for (int named = std::min<int>(mostNamedCategories, std::ssize(clause.categories));; --named) {
        const QString text = clauseText(clause, column, {.mostCategories = std::max(1, named), .withMissing = false});
        QStringList lines = ruler.wrap(text, room, mostHeadingLines);
        if (lines.size() <= comfortableLines || named <= 1)
            return lines;
    }
}

} // namespace

TreeDiagram::TreeDiagram(ExperimentPtr experiment, const ModelResult& result, int top,
                         const std::function<bool(int)>& isOpen)
    : experiment_(std::move(experiment)), tree_(result.tree()), holdout_(result.on(Role::Holdout)) {
    const std::vector<Node>& nodes = tree_->nodes;
    if (tree_->classCount == 0) {
        lowScore_ = std::ranges::min_element(nodes, {}, &Node::mean)->mean;
        highScore_ = std::ranges::max_element(nodes, {}, &Node::mean)->mean;
    }
    std::vector<int> cardAtDepth;
    for (int id = top; id < nodes[top].end;) {
        cardAtDepth.resize(nodes[id].depth - nodes[top].depth);
        Card card;
        card.node = id;
        card.parent = cardAtDepth.empty() ? -1 : cardAtDepth.back();
        card.fill = fillOf(id);
        card.hidden = isOpen(id) ? 0 : nodes[id].end - id - 1;
        cardAtDepth.push_back(static_cast<int>(cards_.size()));
        id += 1 + card.hidden;
        cards_.push_back(std::move(card));
    }
    place(writeTexts());
}

double TreeDiagram::writeTexts() {
    TextRuler ruler(drawingFont(card::headingPixels, QFont::DemiBold));
    std::vector<Clause> clauses(cards_.size());
    const auto columnOf = [&](const Clause& clause) -> const Column& { return *tree_->features[clause.feature]; };
    double width = narrowestCard;
    for (std::size_t index = 0; index < cards_.size(); ++index) {
        if (cards_[index].node == 0)
            continue;
        const Clause& clause = clauses[index] = branchClause(*tree_, cards_[index].node);
        // Long lists wrap in any case, so they don't widen every card.
        const QString shortest = clauseText(clause, columnOf(clause), {.mostCategories = 1, .withMissing = false});
        width = std::clamp(std::ceil(ruler.width(shortest)) + 2 * card::padding + 1, width, widestCard);
    }
    const double room = width - 2 * card::padding;
    for (std::size_t index = 0; index < cards_.size(); ++index) {
        Card& card = cards_[index];
        const Clause& clause = clauses[index];
        card.heading =
            card.node == 0 ? QStringList(branchText(*tree_, 0)) : headingLines(clause, columnOf(clause), ruler, room);
        if (clause.mentionsMissing() && !clause.onlyMissing(columnOf(clause)))
            card.remarks << tr("or missing");
        if (const QString& name = tree_->nodes[card.node].name; !name.isEmpty())
            card.remarks << ruler.wrap(u'“' + name + u'”', room, mostHeadingLines);
    }
    return width;
}

void TreeDiagram::place(double width) {
    const int topDepth = tree_->nodes[cards_.front().node].depth;
    const auto levelOf = [&](const Card& card) {
        return static_cast<std::size_t>(tree_->nodes[card.node].depth - topDepth);
    };
    std::vector<double> heights;
    std::vector<int> parents;
    for (const Card& card : cards_) {
        heights.resize(std::max(heights.size(), levelOf(card) + 1));
        const double height = card::padding +
                              card::lineHeight * static_cast<double>(card.heading.size() + card.remarks.size()) +
                              card::figuresHeight;
        heights[levelOf(card)] = std::max(heights[levelOf(card)], height);
        parents.push_back(card.parent);
    }
    std::vector<double> tops = {0};
    for (const double height : heights)
        tops.push_back(tops.back() + height + card::rowGap);
    const std::vector<double> positions = tidyPositions(parents);
    for (std::size_t index = 0; index < cards_.size(); ++index) {
        Card& card = cards_[index];
        card.box = {std::round(positions[index] * (width + card::columnGap)), tops[levelOf(card)], width,
                    heights[levelOf(card)]};
        size_ = size_.expandedTo({card.box.right(), handleOf(card).bottom()});
    }
}

QColor TreeDiagram::fillOf(int node) const {
    const double excess = tree_->rate(node, experiment_->positive) - baseScore();
    const double reach = excess < 0 ? baseScore() - lowScore_ : highScore_ - baseScore();
    const double position = reach > 0 ? std::pow(std::abs(excess) / reach, 0.8) : 0;
    // A rate from a handful of rows should not catch the eye.
    const auto rows = static_cast<double>(tree_->nodes[node].rows);
    const bool tiny = rows < 20 && rows < 0.02 * static_cast<double>(tree_->nodes[0].rows);
    return rateFill(std::copysign(position, excess) * (tiny ? 0.35 : 1));
}

const Card& TreeDiagram::cardFor(int node) const {
    const auto after = std::ranges::upper_bound(cards_, node, {}, &Card::node);
    return after == cards_.begin() ? cards_.front() : *std::prev(after);
}

const Card* TreeDiagram::cardOf(int node) const {
    const Card& card = cardFor(node);
    return card.node == node ? &card : nullptr;
}

const Card* TreeDiagram::cardAt(QPointF point) const {
    const auto found = std::ranges::find_if(cards_, [&](const Card& card) {
        return card.box.contains(point) || (handleOf(card).contains(point) && !tree_->nodes[card.node].isLeaf());
    });
    return found == cards_.end() ? nullptr : &*found;
}

QRectF TreeDiagram::handleOf(const Card& card) {
    const double width = card.hidden == 0 ? 16 : 24 + 8 * std::ceil(std::log10(card.hidden + 1));
    return {card.box.center().x() - width / 2, card.box.bottom() - 4, width, 16};
}

bool TreeDiagram::isUnstable(int node) const {
    return holdout_ && tree_->nodes[node].isLeaf() &&
           coppice::isUnstable(*tree_, node, experiment_->positive, holdout_->nodes);
}

int depthWithin(const Tree& tree, int top, int mostCards) {
    std::vector<int> atDepth;
    for (int id = top; id < tree.nodes[top].end; ++id) {
        const std::size_t depth = tree.nodes[id].depth - tree.nodes[top].depth;
        atDepth.resize(std::max(atDepth.size(), depth + 1));
        ++atDepth[depth];
    }
    int depth = 0;
    for (int cards = 1; depth + 1 < std::ssize(atDepth) && (cards += atDepth[depth + 1]) <= mostCards;)
        ++depth;
    return std::max(1, depth);
}

} // namespace coppice
