#pragma once

#include "ui/document/document.h"

class QAction;

namespace coppice {

/// The commands that add another table's columns or rows.
class CombiningActions : public QObject {
    Q_OBJECT
public:
    CombiningActions(Document& document, QWidget* window);

    QList<QAction*> actions() const { return {join_, stack_}; }

    /// All added rows count as one step, whichever of their files is given.
    void edit(const AddedTable& added);
    void remove(const AddedTable& added);

private:
    const AddedTables& present() const { return document_.table()->options.added; }
    void chooseKeys(const AddedTable& join);
    /// `known` are the columns from before a join.
    void pointOutNewOutcome(const QStringList& known);
    void listFiles(const QStringList& more);

    Document& document_;
    QWidget* window_;
    QAction* join_;
    QAction* stack_;
};

} // namespace coppice
