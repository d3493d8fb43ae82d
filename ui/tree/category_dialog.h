#pragma once

#include "core/analysis/editing/distribution.h"
#include "core/analysis/study/experiment.h"

#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QPushButton>
#include <QTreeWidget>

#include <map>

namespace coppice {

/// Moves a split's categories between its branches, and to new ones.
class CategoryDialog : public QDialog {
    Q_OBJECT
public:
    /// `distribution` is that of the split's feature over the node's training rows.
    CategoryDialog(Split split, const Distribution& distribution, ExperimentPtr experiment, QWidget* parent);

    /// Branches that were emptied are gone.
    Split split() const;

private:
    void move(const QList<QTreeWidgetItem*>& items, int branch);
    void separate();
    void refresh();

    Split split_;
    ExperimentPtr experiment_;
    /// By code, with that of missing values.
    std::map<int, Bar> bars_;
    QTreeWidget* list_;
    QLabel* totals_;
    QComboBox* destination_;
    QPushButton* apply_;
};

} // namespace coppice
