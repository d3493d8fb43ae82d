#pragma once

#include "ui/document/focus.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QTreeWidget>

namespace coppice {

/// Which model is validated, on which new tables, and against which limits.
class ValidateInspector : public QWidget {
    Q_OBJECT
public:
    ValidateInspector(Document& document, Focus& focus, QAction* train, QAction* addTables);

private:
    QWidget* buildTables(QAction* addTables);
    void showModel();
    void showTables();
    void storeScore();
    void removeTables();

    Document& document_;
    Focus& focus_;
    QAction* train_;
    QLabel* model_;
    QComboBox* grade_;
    QCheckBox* probability_;
    QPushButton* masterScale_;
    QTreeWidget* tables_;
    QLabel* noTables_;
    QPushButton* remove_;
};

} // namespace coppice
