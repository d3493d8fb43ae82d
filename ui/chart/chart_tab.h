#pragma once

#include "ui/drawing/chart/charts.h"
#include "ui/widgets/chart_view.h"
#include "ui/widgets/grid_view.h"
#include "ui/widgets/picture_view.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>

namespace coppice {

/// The charts that judge the models, with their controls.
class ChartTab : public QWidget {
    Q_OBJECT
public:
    ChartTab(Document& document, Focus& focus);

    /// The key of the export that matches the view.
    QString subjectInView() const;

private:
    const Chart& view() const { return chartOf(kind_->currentData().toString()); }
    void listViews();
    void refresh();
    void store();
    void requestBand();
    void showReadout(const QString& text);

    Document& document_;
    Focus& focus_;
    QComboBox *kind_, *units_;
    QCheckBox *training_, *band_;
    QPushButton *resetZoom_, *copy_;
    QLabel* readout_;
    ChartView* chart_;
    PictureView* picture_;
    GridView* deciles_;
    Jobs jobs_;
};

} // namespace coppice
