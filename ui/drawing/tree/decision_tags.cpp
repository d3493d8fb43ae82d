#include "ui/drawing/tree/decision_tags.h"

#include "core/analysis/assessment/segments.h"
#include "core/tree/conditions.h"
#include "ui/drawing/text_drawing.h"

namespace coppice {

DecisionTags::DecisionTags(const QStringList& decisions) {
    for (const QString& decision : decisions)
        positions_.insert(decision, positions_.size());
}

DecisionTags::DecisionTags(const Tree& tree, int positive) : DecisionTags(rankedDecisions(tree, positive)) {}

QColor DecisionTags::colourAt(qsizetype position, qsizetype count, const Theme& theme) {
    const bool grey = theme.style.isGrey();
    const QColor first = grey ? 0x262626 : 0xb5401a;
    const QColor middle = grey ? 0xc4c4c4 : 0xf5c85c;
    const QColor last = grey ? 0xffffff : 0x1f6fb5;
    const double along = count > 1 ? 2 * static_cast<double>(position) / static_cast<double>(count - 1) : 1;
    return along < 1 ? mixed(first, middle, along) : mixed(middle, last, along - 1);
}

void DecisionTags::paint(QPainter& painter, const QRectF& box, const QString& decision, const Theme& theme) const {
    if (decision.isEmpty())
        return;
    constexpr int pixels = 12;
    const QString text = readableName(decision);
    const QFont font = theme.font(pixels, QFont::DemiBold);
    const QColor fill = colourAt(positions_.value(decision), positions_.size(), theme);
    const bool isPale = qGray(fill.rgb()) > 135;
    const QRectF tag(box.left(), box.center().y() - height / 2,
                     std::min(box.width(), TextRuler(font, 1.04).width(text) + paddings), height);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme.style.isGrey() ? QPen(QColor(0x262626), 0.8) : QPen(Qt::NoPen));
    painter.setBrush(fill);
    painter.drawRoundedRect(tag, height / 2, height / 2);
    drawLabel(painter, tag.adjusted(4, 0, -4, 0), text, font, isPale ? Qt::black : Qt::white, Qt::AlignHCenter);
    painter.restore();
}

} // namespace coppice
