#include "ui/drawing/tree/tree_legend.h"

#include "ui/drawing/text_drawing.h"

#include <algorithm>

namespace coppice {
namespace {

constexpr double symbolGap = 5;

QRectF centredIn(const QRectF& box, double width, double height) {
    return {box.center() - QPointF(width, height) / 2, QSizeF(width, height)};
}

} // namespace

TreeLegend::TreeLegend(const TreeDiagram& diagram, Theme theme, const TreeMarks& marks) : theme_(std::move(theme)) {
    explainColours(diagram);
    explainMarks(diagram, marks);
}

void TreeLegend::explainColours(const TreeDiagram& diagram) {
    const TreeContent& content = diagram.content();
    if (content.hasManyClasses()) {
        for (int label = 0; label < content.tree().classCount; ++label)
            entries_.push_back({{},
                                content.className(label),
                                10,
                                [patch = content.classPatch(label)](QPainter& painter, const QRectF& box) {
                                    paintClassPatch(painter, centredIn(box, 10, 10), patch);
                                }});
        return;
    }
    const double range = content.highRate() - content.lowRate();
    const double base = range > 0 ? std::clamp((content.rate(0) - content.lowRate()) / range, 0.01, 0.99) : 0.5;
    const auto paintScale = [base, ink = content.ink()](QPainter& painter, const QRectF& box) {
        QLinearGradient scale(box.topLeft(), box.topRight());
        scale.setStops({{0, ink.rateFill(-1)}, {base, ink.rateFill(0)}, {1, ink.rateFill(1)}});
        painter.fillRect(centredIn(box, box.width(), 10), scale);
    };
    const auto end = [&](double rate) {
        return !content.isRegression() && (rate == 0 || rate == 1) ? percentText(rate, 0) : content.rateText(rate);
    };
    const QString outcome = readableName(content.style().outcomeText(content.experiment()));
    entries_.push_back(
        {(content.isRegression() ? tr("Mean %1:  %2") : tr("Rate of %1:  %2")).arg(outcome, end(content.lowRate())),
         end(content.highRate()), 72, paintScale});
    if (content.style().shows(LeafColumn::Bar))
        entries_.push_back({{},
                            (content.hasHoldout() ? tr("all training rows %1") : tr("overall %1"))
                                .arg(content.rateText(content.rate(0))),
                            2,
                            [ink = theme_.text](QPainter& painter, const QRectF& box) {
                                painter.fillRect(centredIn(box, 1.2, 14), ink);
                            }});
}

void TreeLegend::explainMarks(const TreeDiagram& diagram, const TreeMarks& marks) {
    const Tree& tree = diagram.tree();
    const auto any = [&](const auto& applies) { return std::ranges::any_of(diagram.cards(), applies); };
    if (any([&](const Card& card) { return diagram.warnsOf(card); }))
        entries_.push_back(
            {{}, tr("the holdout disagrees with training"), 13, [theme = theme_](QPainter& painter, const QRectF& box) {
                 paintWarningSign(painter, box.center(), theme);
             }});
    if (any([&](const Card& card) { return tree.nodes[card.node].edited; }))
        entries_.push_back({{}, tr("edited by hand"), 14, [theme = theme_](QPainter& painter, const QRectF& box) {
                                paintEditSign(painter, box.center(), theme);
                            }});
    for (const Glow glow : {Glow::Full, Glow::Part}) {
        if (marks.litLabel.isEmpty() || !any([&](const Card& card) { return glowOf(tree, card, marks) == glow; }))
            continue;
        entries_.push_back({{},
                            glow == Glow::Full ? marks.litLabel : tr("%1, in part").arg(marks.litLabel),
                            22,
                            [glow, theme = theme_](QPainter& painter, const QRectF& box) {
                                paintGlow(painter, centredIn(box, 17, 8), 2, 2.5, glow, theme);
                            }});
    }
    if (!marks.handles &&
        any([&](const Card& card) { return card.hidden > 0 && !marks.continuedIn.contains(card.node); }))
        entries_.push_back({{}, tr("+n: nodes folded away"), 0, {}});
    if (diagram.content().listsEachClass() && diagram.hasLines() && diagram.table().find(LeafColumn::HoldoutRate))
        entries_.push_back({{}, tr("Bold: the predicted class. Holdout: its share there"), 0, {}});
    if (const TreeContent& content = diagram.content();
        diagram.layout() == TreeLayout::Down && content.hasHoldout() && content.style().shows(LeafColumn::HoldoutRate))
        entries_.push_back({{},
                            content.isRegression() ? tr("holdout: the mean among rows kept out of training")
                                                   : tr("holdout: the rate among rows kept out of training"),
                            0,
                            {}});
    if (!marks.continuedIn.empty())
        entries_.push_back({{}, tr("→ n: continued in part n"), 0, {}});
}

QStringList TreeLegend::texts() const {
    QStringList all;
    for (const Entry& entry : entries_)
        all << (entry.lead.isEmpty() ? entry.text : tr("%1 to %2").arg(entry.lead, entry.text));
    return all;
}

double TreeLegend::flow(double width, const std::function<void(const Entry&, const QRectF&, double)>& visit) const {
    constexpr double between = 16;
    TextRuler ruler(theme_.font(treeTextPixels), 1.1);
    QPointF at;
    for (const Entry& entry : entries_) {
        const double rest = entry.symbolWidth + (entry.paintSymbol ? symbolGap : 0) + ruler.width(entry.text);
        const double lead =
            entry.lead.isEmpty() ? 0 : std::max(0.0, std::min(ruler.width(entry.lead) + 2, width - rest));
        const double own = std::min(width, lead + rest);
        if (at.x() > 0 && at.x() + own > width)
            at = {0, at.y() + lineHeight};
        visit(entry, QRectF(at, QSizeF(own, lineHeight)), lead);
        at.rx() += own + between;
    }
    return at.y() + lineHeight;
}

double TreeLegend::heightFor(double width) const {
    return flow(width, [](const Entry&, const QRectF&, double) {});
}

void TreeLegend::paint(QPainter& painter, const QRectF& box) const {
    const QFont font = theme_.font(treeTextPixels);
    flow(box.width(), [&](const Entry& entry, const QRectF& place, double lead) {
        QRectF rest = place.translated(box.topLeft());
        if (lead > 0)
            drawLabel(painter, QRectF(rest.topLeft(), QSizeF(lead, lineHeight)), entry.lead, font, theme_.muted);
        rest.adjust(lead, 0, 0, 0);
        if (entry.paintSymbol) {
            entry.paintSymbol(painter, QRectF(rest.topLeft(), QSizeF(entry.symbolWidth, lineHeight)));
            rest.adjust(entry.symbolWidth + symbolGap, 0, 0, 0);
        }
        drawLabel(painter, rest, entry.text, font, theme_.muted);
    });
}

} // namespace coppice
