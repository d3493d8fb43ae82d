#pragma once

#include "core/analysis/assessment/segments.h"
#include "ui/drawing/tree/decision_tags.h"

#include <QStyledItemDelegate>

namespace coppice {

class GridView;

/// Draws the cells of segmentGrid(), and edits its names and decisions. Where its own column is narrow, a rule runs
/// across the row, above the figures.
class SegmentCells : public QStyledItemDelegate {
    Q_OBJECT
public:
    explicit SegmentCells(GridView* view);

    /// `decisions` are offered while one is typed.
    void setSegments(SegmentationPtr segmentation, QStringList decisions);
    int heightOf(const QModelIndex& rule) const;
    /// Where the name and the rule of the index's row stand.
    QRect ruleBox(const QModelIndex& index) const;
    /// The view calls it after the cells, over which it may run.
    void paintRule(QPainter& painter, const QModelIndex& rule) const;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option,
                              const QModelIndex& index) const override;
    void setEditorData(QWidget* editor, const QModelIndex& index) const override;
    void setModelData(QWidget* editor, QAbstractItemModel* model, const QModelIndex& index) const override;

Q_SIGNALS:
    void named(int row, const QString& name) const;
    /// For the selected rows.
    void decided(const QString& decision) const;

private:
    const Node& nodeAt(const QModelIndex& index) const;
    bool rulesRunAcross() const;
    int ruleWidth() const;
    /// The part of a cell that no rule runs over.
    QRect figureBox(const QRect& cell) const;
    /// The lines of the rule, without the name.
    QStringList ruleLines(const QModelIndex& index) const;
    void paintFigures(QPainter& painter, const QRect& box, const QModelIndex& index) const;

    GridView* view_;
    SegmentationPtr all_;
    QStringList decisions_;
    DecisionTags tags_;
};

} // namespace coppice
