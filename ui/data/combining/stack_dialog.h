#pragma once

#include "core/data/table.h"
#include "ui/data/recipe/step_dialog.h"
#include "ui/document/jobs.h"

class QListWidget;

namespace coppice {

/// Lists the files whose rows go under the table's, and says how their columns differ from its own.
class StackDialog : public StepDialog {
    Q_OBJECT
public:
    StackDialog(TablePtr table, AddedTables files, QWidget* parent);

    const AddedTables& files() const { return files_; }
    void addFiles(const QStringList& paths);

private:
    void removeCurrent();
    void read();
    void list(const Table& stacked);

    TablePtr table_;
    AddedTables files_;
    QListWidget* list_;
    QPushButton* remove_;
    Jobs jobs_;
};

} // namespace coppice
