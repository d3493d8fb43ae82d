#pragma once

#include "ui/document/focus.h"
#include "ui/segments/segment_cells.h"
#include "ui/widgets/grid_view.h"

namespace coppice {

/// The table of segments, selected together with the tree. Names and decisions are edited in it.
class SegmentView : public GridView {
    Q_OBJECT
public:
    /// `nodeActions` act on the selected node.
    SegmentView(Document& document, Focus& focus, QList<QAction*> nodeActions);

    /// Null for none.
    void showSegments(const SegmentationPtr& segmentation, Counted counted);
    /// Shows the column of decisions, which is hidden until one is made, and offers some for the selected segments.
    void startDeciding();

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    int decisionColumn() const { return model()->columnCount() - 1; }
    void followSelection();
    /// In the current row. It keeps the selection.
    void editColumn(int column, QEvent* typed = nullptr);
    void offerDecisions();
    void decide(const QString& decision);

    Document& document_;
    Focus& focus_;
    QList<QAction*> nodeActions_;
    SegmentCells* cells_;
    SegmentationPtr all_;
    Counted counted_ = Counted::All;
    QStringList offered_;
};

} // namespace coppice
