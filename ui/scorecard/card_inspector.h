#pragma once

#include "ui/scorecard/card_focus.h"

#include <QComboBox>
#include <QLabel>
#include <QSpinBox>

namespace coppice {

/// Beside the Scorecard tab: the selected characteristic's editor, the scale of the points, and the small CAP.
class CardInspector : public QWidget {
    Q_OBJECT
public:
    explicit CardInspector(CardFocus& card);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QWidget* buildScale();
    QWidget* buildChart();
    void refresh();

    CardFocus& card_;
    std::vector<std::pair<QSpinBox*, int PointScale::*>> scale_;
    QComboBox* good_;
    QLabel *capHeading_, *ratio_;
    QWidget* chart_ = nullptr;
};

} // namespace coppice
