#pragma once

#include "ui/document/document.h"
#include "ui/widgets/controls.h"

namespace coppice {

/// The main choice of the current model: a tree's method, the direction of an existing score, or a rule's formula.
class ModelOptions : public QWidget {
    Q_OBJECT

public:
    ModelOptions(Document& document, QAction* changeRule);

private:
    /// Whoever asks for a few levels wants to see them all. Many levels need pruning again.
    void matchPruningToDepth(TreeSettings& tree);
    void refresh();

    Document& document_;
    QLabel *heading_, *meaning_;
    /// Classic CART's own settings.
    QWidget* cart_;
    QWidget* criterion_ = nullptr;
    QWidget* methodRow_ = nullptr;
    QComboBox *method_, *direction_;
    QLabel* rule_;
    QPushButton* changeRule_;
    /// The depth set Pruning to None, and not the analyst.
    bool liftedPruning_ = false;
};

} // namespace coppice
