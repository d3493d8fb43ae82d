#include "ui/segments/band_strip.h"

#include "core/base/text.h"
#include "ui/drawing/text_drawing.h"
#include "ui/drawing/tree/decision_tags.h"
#include "ui/widgets/controls.h"

#include <QMouseEvent>

namespace coppice {

BandStrip::BandStrip(std::shared_ptr<const Ranking> ranking) : ranking_(std::move(ranking)) {
    setObjectName("bandStrip");
    setAccessibleName(tr("Segments and cut-offs"));
    setToolTip(
        plainTip(tr("Each bar is a segment, as wide as its share of the training rows and as tall as its rate or "
                    "mean. Drag a cut-off from edge to edge.")));
    setCursor(Qt::SplitHCursor);
    setFixedHeight(130);
}

void BandStrip::setCutoffs(std::vector<double> shares) {
    cutoffs_ = std::move(shares);
    update();
}

QRectF BandStrip::area() const {
    return QRectF(rect()).adjusted(6, 12, -6, -20);
}

double BandStrip::positionOf(double share) const {
    return area().left() + share * area().width();
}

double BandStrip::shareAt(const QMouseEvent& event) const {
    return std::clamp((event.position().x() - area().left()) / area().width(), 0.0, 1.0);
}

void BandStrip::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = currentTheme();
    const std::span<const ScoreGroup> corners = ranking_->corners();
    const auto rateOf = [&](int end) {
        return (corners[end].gain - corners[end - 1].gain) / (corners[end].rows - corners[end - 1].rows);
    };
    double low = 0;
    double high = std::numeric_limits<double>::min();
    for (int end = 1; end <= ranking_->segmentCount(); ++end) {
        low = std::min(low, rateOf(end));
        high = std::max(high, rateOf(end));
    }
    const auto heightOf = [&](double rate) { return area().bottom() - area().height() * (rate - low) / (high - low); };
    QPainter painter(this);
    for (int end = 1; end <= ranking_->segmentCount(); ++end) {
        const double from = ranking_->point(end - 1).x;
        const auto band = std::ranges::count_if(cutoffs_, [&](double share) { return share <= from; });
        QRectF bar = QRectF(QPointF(positionOf(from), heightOf(rateOf(end))),
                            QPointF(positionOf(ranking_->point(end).x), heightOf(0)))
                         .normalized();
        bar.setWidth(std::max(1.0, bar.width() - 1));
        painter.fillRect(bar.adjusted(0, -2, 0, 0), DecisionTags::colourAt(band, std::ssize(cutoffs_) + 1, theme));
    }
    const QRectF axis(area().left(), area().bottom() + 4, area().width(), 16);
    for (const auto& [share, alignment] :
         {std::pair(0.0, Qt::AlignLeft), {0.5, Qt::AlignHCenter}, {1.0, Qt::AlignRight}})
        drawLabel(painter, axis, percentText(share, 0), drawingFont(12), theme.muted, alignment);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(theme.text, 1.5));
    painter.setBrush(theme.background);
    for (const double share : cutoffs_) {
        painter.drawLine(QPointF(positionOf(share), 6), QPointF(positionOf(share), area().bottom() + 2));
        painter.drawEllipse(QPointF(positionOf(share), 6), 4.5, 4.5);
    }
}

void BandStrip::mousePressEvent(QMouseEvent* event) {
    const double share = shareAt(*event);
    held_ = static_cast<int>(
        std::ranges::min_element(cutoffs_, {}, [&](double each) { return std::abs(each - share); }) - cutoffs_.begin());
    // Of cut-offs that lie together, the one that is free to move that way.
    while (held_ + 1 < std::ssize(cutoffs_) && cutoffs_[held_ + 1] == cutoffs_[held_] && share > cutoffs_[held_])
        ++held_;
    mouseMoveEvent(event);
}

void BandStrip::mouseMoveEvent(QMouseEvent* event) {
    if (event->buttons().testFlag(Qt::LeftButton))
        Q_EMIT dragged(held_, shareAt(*event));
}

} // namespace coppice
