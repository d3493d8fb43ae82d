#pragma once

#include "core/analysis/distribution.h"
#include "core/analysis/experiment.h"

#include <QDialog>
#include <QLabel>
#include <QTreeWidget>

namespace coppice {

/// Moves a split's categories between its branches.
class CategoryDialog : public QDialog {
    Q_OBJECT
public:
    /// `distribution` is that of the split's feature over the node's training rows.
    CategoryDialog(Split split, const Distribution& distribution, const Experiment& experiment, QWidget* parent);

    /// Branches that were emptied are gone, unless fewer than two would be left.
    Split split() const;

private:
    QString branchName(int branch) const;
    void move(const QList<QTreeWidgetItem*>& items, int branch);

    Split split_;
    QTreeWidget* list_;
    QLabel* totals_;
};

} // namespace coppice
