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

/// Moves categories between a split's branches or a scorecard's bins, and to new ones.
class CategoryDialog : public QDialog {
    Q_OBJECT
public:
    /// What it calls the groups.
    enum class Groups : std::uint8_t { Branches, Bins };

    /// `distribution` is that of the split's feature over the node's training rows.
    CategoryDialog(Split split, const Distribution& distribution, ExperimentPtr experiment, QWidget* parent,
                   Groups groups = Groups::Branches);

    /// Branches that were emptied are gone.
    Split split() const;

private:
    QString branchName(int branch) const;
    void putIn(QTreeWidgetItem* item, int branch) const;
    void move(const QList<QTreeWidgetItem*>& items, int branch);
    void separate();
    void refresh();

    bool areBins_;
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
