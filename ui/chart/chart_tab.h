#pragma once

#include "ui/widgets/chart_view.h"
#include "ui/widgets/grid_view.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>

namespace coppice {

/// The CAP, lift and ROC charts and the decile table, with their controls.
class ChartTab : public QWidget {
    Q_OBJECT
public:
    ChartTab(Document& document, Focus& focus);

private:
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
    GridView* deciles_;
    Jobs jobs_;
};

} // namespace coppice
