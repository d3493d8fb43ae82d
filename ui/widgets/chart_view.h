#pragma once

#include "ui/document/focus.h"
#include "ui/drawing/chart/curve_chart.h"

#include <QWidget>

namespace coppice {

/// The interactive chart. The curves are drawn once into a pixmap, so hovering and dragging only redraw their marks.
class ChartView : public QWidget {
    Q_OBJECT
public:
    /// A `compact` view shows the current model's CAP alone.
    ChartView(Document& document, Focus& focus, bool compact);

    /// Null if there is nothing to chart.
    const CurveChart* chart();
    void resetZoom();

Q_SIGNALS:
    /// What the curves read at the pointer; empty when it leaves.
    void readoutChanged(const QString& text);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    enum class Gesture : std::uint8_t { None, Cutoff, Zoom };

    void invalidate();
    bool showsTree() const;
    double shareAt(QPointF position) const;
    int legendEntryAt(QPointF position) const;
    void paintLinkedLeaves(QPainter& painter) const;
    void hover(QPointF position);
    void moveCutoff(QPointF position);
    void stepCutoff(bool up, bool byCorner);
    void zoomTo(const QRectF& view);
    void toggleCurve(int index);

    Document& document_;
    Focus& focus_;
    bool compact_;
    std::unique_ptr<CurveChart> chart_;
    /// The theme that `chart_` was made in; null if it must be made again.
    const Theme* theme_ = nullptr;
    QString problem_;
    QPixmap curves_;
    std::optional<double> hoveredX_;
    Gesture gesture_ = Gesture::None;
    QPointF pressed_, pointer_;
};

} // namespace coppice
