#pragma once

#include "core/analysis/scorecard/bin_figures.h"
#include "ui/scorecard/card_focus.h"
#include "ui/widgets/grid_view.h"

#include <QPushButton>

namespace coppice {

/// Paints at once and at its own size, so that it follows an edit without a blink. Its spots have tips and can be
/// clicked.
class SketchView : public QWidget {
    Q_OBJECT
public:
    using Painting = std::function<std::vector<Spot>(QPainter&, QSizeF)>;

    SketchView(const QString& name, const char* id, Painting painting);

    /// As last painted.
    const std::vector<Spot>& spots() const { return spots_; }

Q_SIGNALS:
    void rowClicked(int row, Qt::KeyboardModifiers modifiers);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    const Spot* spotAt(QPointF position) const;

    Painting painting_;
    std::vector<Spot> spots_;
};

/// The selected characteristic's bins, as a chart over a table. Bins that are selected in either can be merged or
/// split.
class BinView : public QWidget {
    Q_OBJECT
public:
    explicit BinView(CardFocus& card);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    /// Ascending.
    std::vector<int> selectedBins() const;
    void selectFromChart(int row, Qt::KeyboardModifiers modifiers);
    void followSelection();

    CardFocus& card_;
    SampleBins holdout_;
    SketchView* chart_;
    GridView* grid_;
    QPushButton *merge_, *split_;
};

} // namespace coppice
