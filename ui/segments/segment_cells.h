#pragma once

#include "core/analysis/assessment/segments.h"
#include "ui/drawing/tree/decision_tags.h"

#include <QStyledItemDelegate>

namespace coppice {

class GridView;

/// Draws the cells of segmentGrid(), and edits its names and decisions.
class SegmentCells : public QStyledItemDelegate {
    Q_OBJECT
public:
    explicit SegmentCells(GridView* view);

    /// `decisions` are offered while one is typed.
    void setSegments(SegmentationPtr segmentation, QStringList decisions);

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void setEditorData(QWidget* editor, const QModelIndex& index) const override;
    void setModelData(QWidget* editor, QAbstractItemModel* model, const QModelIndex& index) const override;

Q_SIGNALS:
    void named(int row, const QString& name) const;
    /// For the selected rows.
    void decided(const QString& decision) const;

private:
    const Node& nodeAt(const QModelIndex& index) const;
    void paintRule(QPainter& painter, QRectF box, const QModelIndex& index) const;

    GridView* view_;
    SegmentationPtr all_;
    QStringList decisions_;
    DecisionTags tags_;
};

} // namespace coppice
