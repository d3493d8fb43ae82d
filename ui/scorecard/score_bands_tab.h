#pragma once

#include "ui/scorecard/card_focus.h"
#include "ui/widgets/grid_view.h"

#include <QLabel>

namespace coppice {

/// A scorecard's segments: its score bands, and the totals of its decisions.
class ScoreBandsTab : public QWidget {
    Q_OBJECT
public:
    explicit ScoreBandsTab(CardFocus& card);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();

    CardFocus& card_;
    QLabel* caption_;
    GridView *bands_, *decisions_;
};

} // namespace coppice
