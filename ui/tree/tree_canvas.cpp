#include "ui/tree/tree_canvas.h"

#include "core/tree/conditions.h"
#include "ui/drawing/text_drawing.h"
#include "ui/widgets/controls.h"

#include <QMouseEvent>
#include <QToolTip>

namespace coppice {
namespace {

constexpr double viewMargin = 18;
constexpr double greatestZoom = 3;

QString cardTip(const TreeDiagram& diagram, const Card& card) {
    QStringList lines = ruleLines(diagram.tree(), card.node, {.mostCategories = 30});
    if (diagram.isUnstable(card.node))
        lines << tr("Unstable: its holdout rate differs from its training rate beyond chance.");
    if (diagram.tree().nodes[card.node].edited)
        lines << tr("Edited by hand.");
    return plainTip(lines.join('\n'));
}

} // namespace

TreeCanvas::TreeCanvas() {
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_OpaquePaintEvent);
    marks_.handles = true;
}

void TreeCanvas::setDiagram(std::shared_ptr<const TreeDiagram> diagram, int anchorBefore, int anchor) {
    const std::shared_ptr<const TreeDiagram> before = std::exchange(diagram_, std::move(diagram));
    overview_ = {};
    marks_.lit.clear();
    marks_.selected = -1;
    if (fitted_ || !before || !diagram_) {
        fit();
        return;
    }
    const auto top = [](const Card& card) { return QPointF(card.box.center().x(), card.box.top()); };
    setView(zoom(), origin_ + (top(before->cardFor(anchorBefore)) - top(diagram_->cardFor(anchor))) * zoom());
}

void TreeCanvas::setMarks(int selected, std::vector<bool> lit) {
    marks_.selected = selected;
    marks_.lit = std::move(lit);
    update();
}

double TreeCanvas::fittingZoom(QSizeF size) const {
    return std::min({1.0, std::max(1.0, width() - 2 * viewMargin) / size.width(),
                     std::max(1.0, height() - 2 * viewMargin) / size.height()});
}

void TreeCanvas::fit() {
    fitted_ = true;
    update();
    if (!diagram_)
        return;
    const double scale = fittingZoom(diagram_->size());
    const QSizeF spare = QSizeF(size()) - diagram_->size() * scale;
    setView(scale, {spare.width() / 2, std::min(spare.height() / 2, 2 * viewMargin)});
}

void TreeCanvas::setView(double zoom, QPointF origin) {
    // Some of the diagram always stays in view.
    constexpr double kept = 60;
    const QSizeF extent = diagram_->size() * zoom;
    origin_ = {std::max(std::min(kept, extent.width()) - extent.width(),
                        std::min(origin.x(), width() - std::min(kept, extent.width()))),
               std::max(std::min(kept, extent.height()) - extent.height(),
                        std::min(origin.y(), height() - std::min(kept, extent.height())))};
    if (std::exchange(marks_.zoom, zoom) != zoom)
        Q_EMIT zoomChanged();
    update();
}

void TreeCanvas::zoomAt(QPointF position, double factor) {
    if (!diagram_)
        return;
    fitted_ = false;
    const double scale = std::clamp(zoom() * factor, std::min(0.25, fittingZoom(diagram_->size())), greatestZoom);
    setView(scale, position - toDiagram(position) * scale);
}

void TreeCanvas::zoomBy(double factor) {
    const QPointF selected =
        diagram_ && marks_.selected >= 0 ? toScreen(diagram_->cardFor(marks_.selected).box).center() : QPointF(-1, -1);
    zoomAt(QRectF(rect()).contains(selected) ? selected : QRectF(rect()).center(), factor);
}

void TreeCanvas::ensureVisible(int node, bool readable) {
    constexpr double readableZoom = 0.8;
    if (readable && zoom() < readableZoom / 2) {
        fitted_ = false;
        setView(readableZoom, QRectF(rect()).center() - diagram_->cardFor(node).box.center() * readableZoom);
    }
    const QRectF box = toScreen(diagram_->cardFor(node).box);
    const QRectF room = QRectF(rect()).adjusted(viewMargin - 1, viewMargin - 1, 1 - viewMargin, 1 - viewMargin);
    const QPointF shift(std::max(0.0, room.left() - box.left()) + std::min(0.0, room.right() - box.right()),
                        std::max(0.0, room.top() - box.top()) + std::min(0.0, room.bottom() - box.bottom()));
    if (!shift.isNull() && !fitted_)
        setView(zoom(), origin_ + shift);
}

QRectF TreeCanvas::minimap() const {
    if (!diagram_ || QRectF(rect()).contains(toScreen(QRectF(QPointF(), diagram_->size()))))
        return {};
    return {width() - 166.0, height() - 92.0, 150, 76};
}

void TreeCanvas::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), currentTheme().background);
    if (!diagram_)
        return;
    painter.setTransform(QTransform(zoom(), 0, 0, zoom(), std::round(origin_.x()), std::round(origin_.y())));
    paintTree(painter, *diagram_, currentTheme(), QRectF(toDiagram({0, 0}), QSizeF(size()) / zoom()), marks_);
    painter.resetTransform();
    if (!minimap().isEmpty())
        paintMinimap(painter);
}

void TreeCanvas::paintMinimap(QPainter& painter) {
    const Theme& theme = currentTheme();
    const QRectF map = minimap();
    const QTransform shrink =
        QTransform::fromScale(map.width() / diagram_->size().width(), map.height() / diagram_->size().height());
    if (overview_.isNull()) {
        overview_ = QPixmap((map.size() * devicePixelRatio()).toSize());
        overview_.setDevicePixelRatio(devicePixelRatio());
        overview_.fill(Qt::transparent);
        QPainter overview(&overview_);
        for (const Card& card : diagram_->cards()) {
            const QRectF box = shrink.mapRect(card.box);
            overview.fillRect(QRectF(box.topLeft(), box.size().expandedTo({1, 1})), mixed(card.fill, Qt::black, 0.2));
        }
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme.border);
    painter.setBrush(withAlpha(theme.panel, 0.95));
    painter.drawRoundedRect(map.adjusted(-6.5, -6.5, 6.5, 6.5), 6, 6);
    painter.drawPixmap(map.topLeft(), overview_);
    const QRectF view = shrink.mapRect(QRectF(toDiagram({0, 0}), QSizeF(size()) / zoom())).translated(map.topLeft());
    painter.setPen(QPen(theme.accent, 1.5));
    painter.setBrush(withAlpha(theme.accent, 0.1));
    painter.drawRect(view & map.adjusted(-3, -3, 3, 3));
}

void TreeCanvas::resizeEvent(QResizeEvent* /*event*/) {
    if (fitted_)
        fit();
}

const Card* TreeCanvas::cardAt(QPointF position) const {
    return diagram_ && !minimap().contains(position) ? diagram_->cardAt(toDiagram(position)) : nullptr;
}

bool TreeCanvas::event(QEvent* event) {
    if (const auto* help = dynamic_cast<QHelpEvent*>(event); help && event->type() == QEvent::ToolTip) {
        const Card* card = cardAt(help->pos());
        QToolTip::showText(help->globalPos(), card ? cardTip(*diagram_, *card) : QString(), this,
                           card ? toScreen(card->box).toRect() : QRect());
        return true;
    }
    return QWidget::event(event);
}

void TreeCanvas::wheelEvent(QWheelEvent* event) {
    zoomAt(event->position(), std::pow(1.2, event->angleDelta().y() / 120.0));
}

void TreeCanvas::mousePressEvent(QMouseEvent* event) {
    pressed_ = event->position();
    if (event->button() == Qt::RightButton) {
        if (const Card* card = cardAt(pressed_))
            Q_EMIT nodeClicked(card->node);
    } else if (diagram_) {
        gesture_ = minimap().contains(pressed_) ? Gesture::Minimap : Gesture::Press;
        mouseMoveEvent(event);
    }
}

void TreeCanvas::mouseMoveEvent(QMouseEvent* event) {
    constexpr double slip = 4;
    const QPointF position = event->position();
    if (gesture_ == Gesture::Press && (position - pressed_).manhattanLength() > slip)
        gesture_ = Gesture::Pan;
    if (gesture_ == Gesture::Pan && diagram_) {
        fitted_ = false;
        setCursor(Qt::ClosedHandCursor);
        setView(zoom(), origin_ + position - std::exchange(pressed_, position));
    } else if (const QRectF map = minimap(); gesture_ == Gesture::Minimap && !map.isEmpty()) {
        const QPointF spot((position.x() - map.left()) / map.width() * diagram_->size().width(),
                           (position.y() - map.top()) / map.height() * diagram_->size().height());
        setView(zoom(), QRectF(rect()).center() - spot * zoom());
    } else {
        const Card* card = cardAt(position);
        setCursor(card ? Qt::PointingHandCursor : Qt::ArrowCursor);
        Q_EMIT nodeHovered(card ? card->node : -1);
    }
}

void TreeCanvas::mouseReleaseEvent(QMouseEvent* event) {
    const Card* card = std::exchange(gesture_, Gesture::None) == Gesture::Press ? cardAt(event->position()) : nullptr;
    unsetCursor();
    if (!card)
        return;
    const int node = card->node;
    if (TreeDiagram::handleOf(*card).contains(toDiagram(event->position())) && !diagram_->tree().nodes[node].isLeaf())
        Q_EMIT nodeToggled(node);
    else
        Q_EMIT nodeClicked(node);
}

void TreeCanvas::mouseDoubleClickEvent(QMouseEvent* event) {
    if (const Card* card = cardAt(event->position()); card && card->box.contains(toDiagram(event->position())))
        Q_EMIT nodeToggled(card->node);
    else
        mousePressEvent(event);
}

void TreeCanvas::leaveEvent(QEvent* /*event*/) {
    Q_EMIT nodeHovered(-1);
}

} // namespace coppice
