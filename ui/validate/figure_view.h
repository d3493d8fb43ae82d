#pragma once

#include "ui/drawing/chart/charts.h"
#include "ui/validate/spotted_picture.h"
#include "ui/widgets/grid_view.h"

#include <QLabel>

namespace coppice {

/// A chart of the catalogue, under its caption and over its table of figures.
class FigureView : public QWidget {
    Q_OBJECT
public:
    explicit FigureView(Document& document);

    /// `row` of its table is singled out; -1 for none. Either ready() or refused() follows.
    void present(const Chart& chart, const ChartInput& input, int row);
    /// Drops what is being made, and what is shown.
    void clear();
    void showTable(bool shown) { grid_->setVisible(shown); }
    void copy() const { grid_->copy(false); }

Q_SIGNALS:
    void ready();
    void refused(const QString& why);
    /// The analyst clicked the chart there, or opened that row of the table.
    void rowOpened(int row);

private:
    QLabel* caption_;
    SpottedPicture* picture_;
    GridView* grid_;
    Jobs jobs_;
};

} // namespace coppice
