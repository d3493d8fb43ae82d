#pragma once

#include "ui/scorecard/card_focus.h"

#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>

namespace coppice {

/// Beside the score bands: a scorecard's decisions, with the cut-offs in points between them.
class CutoffPanel : public QWidget {
    Q_OBJECT
public:
    explicit CutoffPanel(CardFocus& card);

protected:
    void showEvent(QShowEvent* event) override;

private:
    /// The controls of one decision, and of the cut-off below it. They are kept while there are so many decisions.
    struct Band {
        QWidget* box;
        QLineEdit* name;
        QLabel* figures;
        QWidget* cutoffRow;
        QSpinBox* cutoff;
    };

    /// `place` counts from the most points down.
    Band buildBand(int place);
    void refresh();
    void addCutoff();
    /// It is given the decisions as they are in its turn, and the position from the fewest points up.
    void changeBand(int place, const std::function<void(PointDecisions&, int)>& change);

    CardFocus& card_;
    std::vector<Band> bands_;
    QLabel* hint_;
    QPushButton* add_;
};

} // namespace coppice
