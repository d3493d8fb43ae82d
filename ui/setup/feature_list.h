#pragma once

#include "ui/document/document.h"
#include "ui/document/focus.h"

#include <QCheckBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTreeWidget>

namespace coppice {

/// The searchable checklist of features, with each one's type and the reason if it is unticked by default.
class FeatureList : public QWidget {
    Q_OBJECT
public:
    FeatureList(Document& document, const Focus& focus);

Q_SIGNALS:
    void columnChosen(int column);

private:
    void fill();
    void arrange();
    void refresh();
    void store();
    void tickShown(bool ticked);

    Document& document_;
    const Focus& focus_;
    QLabel* count_;
    QCheckBox* all_;
    QLineEdit* search_;
    QPushButton* rank_;
    QTreeWidget* list_;
    /// By column, whatever order the list is in.
    QList<QTreeWidgetItem*> items_;
};

} // namespace coppice
