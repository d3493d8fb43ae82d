#pragma once

#include "core/strategy/appraisal.h"
#include "ui/document/focus.h"
#include "ui/widgets/grid_view.h"
#include "ui/widgets/picture_view.h"

#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QStackedWidget>

namespace coppice {

/// Compare › Decisions: what the current model's decisions are worth, against those in force, beside the form that
/// sets them. Its figures are made in the background, and only while it is in view.
class StrategyView : public QWidget {
    Q_OBJECT

public:
    StrategyView(Document& document, Focus& focus);

    /// The key of the export that matches what is shown.
    QString subjectInView() const;

protected:
    void showEvent(QShowEvent* event) override;
    /// A click on the chart sets the cut-off.
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QWidget* makeOverview();
    void refresh();
    void fill();
    void drawChart();
    void describeSwap();
    void showSwapRows();
    void showGroups();
    void offerPin();
    void togglePin();

    Document& document_;
    Focus& focus_;
    /// Null while there is none, or a formula is wrong.
    AppraisalPtr appraisal_;
    /// The analysis that was last asked to be appraised.
    AnalysisPtr asked_;
    Rows swapRows_;
    QLabel *finding_, *remarks_, *swapText_, *groupsText_;
    QComboBox *view_, *groupColumn_;
    QPushButton *showRows_, *pin_;
    QStackedWidget* pages_ = new QStackedWidget;
    GridView *decisions_, *swaps_, *segments_, *groups_;
    PictureView* chart_ = new PictureView;
    Jobs appraising_, detailing_;
};

} // namespace coppice
