#pragma once

#include "ui/scorecard/bin_view.h"

#include <QLabel>
#include <QSpinBox>
#include <QStackedWidget>
#include <QTabBar>

namespace coppice {

/// A scorecard's own tab, with three views: its characteristics and their bins, the whole card, and one applicant.
class ScorecardTab : public QWidget {
    Q_OBJECT
public:
    explicit ScorecardTab(CardFocus& card);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* buildBins();
    QWidget* buildCard();
    QWidget* buildApplicant();
    void refresh();
    void showApplicant();

    CardFocus& card_;
    QTabBar* switch_;
    QStackedWidget* views_;
    QSpinBox *most_, *row_;
    QLabel *count_, *scale_, *story_;
    QPushButton* chooseAgain_;
    SketchView* picture_ = nullptr;
    GridView* lines_;
};

} // namespace coppice
