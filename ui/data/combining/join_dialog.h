#pragma once

#include "core/sources/combining/joining.h"
#include "ui/data/recipe/step_dialog.h"
#include "ui/document/jobs.h"

#include <QCheckBox>
#include <QComboBox>

class QGridLayout;

namespace coppice {

class TableView;

/// Chooses the keys on which another table's columns are added, and shows how many rows would find a match.
class JoinDialog : public StepDialog {
    Q_OBJECT
public:
    /// `join` names the file. Without keys, some are proposed.
    JoinDialog(TablePtr ours, AddedTable join, QWidget* parent);

    const AddedTable& join() const { return join_; }

private:
    struct KeyRow {
        QComboBox* ours = nullptr;
        QLabel* equals = nullptr;
        QComboBox* theirs = nullptr;
    };

    QGridLayout* makeKeys();
    QWidget* makeSummaries();
    void read();
    void chooseImportOptions();
    void present(const TablePtr& theirs);
    void followChoices();
    void describe(const JoinOutlook& outlook);

    TablePtr ours_, theirs_;
    AddedTable join_;
    QLabel* about_;
    QLabel* repeats_;
    TableView* view_;
    std::array<KeyRow, 3> keys_;
    QWidget* summaries_ = nullptr;
    std::vector<QCheckBox*> boxes_;
    QComboBox* latestBy_;
    Jobs jobs_;
};

} // namespace coppice
