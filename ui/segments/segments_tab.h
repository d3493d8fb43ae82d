#pragma once

#include "ui/segments/segment_view.h"

#include <QComboBox>
#include <QLabel>

namespace coppice {

/// One row per leaf, with its name and decision.
class SegmentsTab : public QWidget {
    Q_OBJECT
public:
    /// `nodeActions` act on the selected node.
    SegmentsTab(Document& document, Focus& focus, const QList<QAction*>& nodeActions);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();

    Document& document_;
    Focus& focus_;
    QLabel* caption_;
    QComboBox* counted_;
    SegmentView* view_;
    bool outOfDate_ = true;
};

} // namespace coppice
