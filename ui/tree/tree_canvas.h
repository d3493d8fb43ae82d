#pragma once

#include "ui/drawing/tree/tree_painter.h"

#include <QWidget>

namespace coppice {

/// Shows a diagram with zoom, pan and a minimap, and reports what the pointer does to its cards.
class TreeCanvas : public QWidget {
    Q_OBJECT
public:
    TreeCanvas();

    /// Null shows nothing. Unless the view is fitted, the card of `anchor` stays where that of `anchorBefore` was.
    void setDiagram(std::shared_ptr<const TreeDiagram> diagram, int anchorBefore = 0, int anchor = 0);
    const TreeDiagram* diagram() const { return diagram_.get(); }
    void setMarks(int selected, std::vector<bool> lit, std::vector<int> litInPart, const QString& litLabel);
    const TreeMarks& marks() const { return marks_; }

    double zoom() const { return marks_.zoom; }
    /// The zoom at which a diagram of this size would be wholly in view.
    double fittingZoom(QSizeF size) const;
    /// What a diagram should be laid out for.
    TreeRoom room() const;
    /// Shows the whole diagram, or the whole width of one with lines, until the analyst zooms or pans.
    void fit();
    bool isFitted() const { return fitted_; }
    /// The window's, in the diagram's style.
    Theme theme() const;
    void zoomBy(double factor);
    /// Brings the node's card into view, at a readable size if `readable`.
    void ensureVisible(int node, bool readable);
    /// Stops fitting, so that the next diagram keeps the zoom.
    void holdView() { fitted_ = false; }
    QRectF toScreen(const QRectF& box) const { return {box.topLeft() * zoom() + origin_, box.size() * zoom()}; }
    /// Empty while the whole diagram is in view. It is a strip like a scroll bar while only lines are out of sight.
    QRectF minimap() const;

Q_SIGNALS:
    void zoomChanged();
    void marksChanged();
    void nodeClicked(int node);
    void nodeToggled(int node);
    /// -1 for none.
    void nodeHovered(int node);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    enum class Gesture : std::uint8_t { None, Press, Pan, Minimap };

    QPointF toDiagram(QPointF position) const { return (position - origin_) / zoom(); }
    bool isOnHeadings(QPointF position) const;
    const Card* cardAt(QPointF position) const;
    /// It is fitted, and so moves only up and down.
    bool scrolls() const { return fitted_ && diagram_ && diagram_->hasLines(); }
    /// Fits it, with the top of a diagram that scrolls at `top`.
    void fitFrom(double top);
    void setView(double zoom, QPointF origin);
    void zoomAt(QPointF position, double factor);
    void paintMinimap(QPainter& painter, const Theme& theme);

    std::shared_ptr<const TreeDiagram> diagram_;
    TreeMarks marks_;
    /// Where the diagram's corner is on screen.
    QPointF origin_;
    bool fitted_ = true;
    Gesture gesture_ = Gesture::None;
    QPointF pressed_;
    QPixmap overview_;
};

} // namespace coppice
