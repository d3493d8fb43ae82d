#include "ui/data/combining/combining_actions.h"

#include "core/recipe/preparation.h"
#include "ui/data/combining/join_dialog.h"
#include "ui/data/combining/stack_dialog.h"
#include "ui/widgets/prompts.h"

#include "core/corrections/guesses.h"
#include <QAction>

namespace coppice {
namespace {

bool addsRows(const AddedTable& added) {
    return added.kind == AddedTable::Kind::Stack;
}

} // namespace

CombiningActions::CombiningActions(Document& document, QWidget* window)
    : document_(document), window_(window), join_(new QAction(tr("Add &columns from another table…"), window)),
      stack_(new QAction(tr("Add rows from oth&er files…"), window)) {
    join_->setObjectName("joinTable");
    join_->setStatusTip(tr("Match each row with one of another table, such as a bureau's, by a key"));
    stack_->setObjectName("stackTables");
    stack_->setStatusTip(tr("Put the rows of files with the same columns, such as other months, under these"));
    connect(join_, &QAction::triggered, this, [this] {
        chooseFileToOpen(window_, tr("Choose the table whose columns to add"), tableFilter(),
                         [this](const QString& path) { chooseKeys({AddedTable::Kind::Join, path}); });
    });
    connect(stack_, &QAction::triggered, this, [this] {
        chooseFilesToOpen(window_, tr("Choose the files whose rows to add"), tableFilter(),
                          [this](const QStringList& paths) { listFiles(paths); });
    });
    const auto enable = [this] {
        for (QAction* action : actions())
            action->setEnabled(document_.table() != nullptr);
    };
    connect(&document, &Document::tableChanged, this, enable);
    enable();
}

void CombiningActions::edit(const AddedTable& added) {
    addsRows(added) ? listFiles({}) : chooseKeys(added);
}

void CombiningActions::remove(const AddedTable& added) {
    AddedTables rest = present();
    std::erase_if(rest, [&](const AddedTable& each) { return each == added || (addsRows(each) && addsRows(added)); });
    document_.changeAddedTables(tr("Remove step"), rest);
}

void CombiningActions::chooseKeys(const AddedTable& join) {
    // A join can match on any column that the table had before it.
    auto before = std::make_shared<Table>(*sourceOf(document_.table()));
    const auto place = std::ranges::find(present(), join) - present().begin();
    for (const AddedTable& later : std::span(present()).subspan(place))
        std::erase_if(before->columns, [&](const ColumnPtr& column) { return later.columns.contains(column->name); });
    auto* dialog = new JoinDialog(before, join, window_);
    connect(dialog, &QDialog::accepted, this, [this, dialog, place] {
        AddedTables all = present();
        (place < std::ssize(all) ? all[place] : all.emplace_back()) = dialog->join();
        const QStringList known = document_.table()->names();
        document_.changeAddedTables(tr("Add columns"), all);
        document_.afterChanges(tr("Add columns"), [this, known] { pointOutNewOutcome(known); });
    });
    dialog->open();
}

void CombiningActions::pointOutNewOutcome(const QStringList& known) {
    const QString likely = suggestTarget(*document_.table());
    const QString& target = document_.settings().target;
    if (!likely.isEmpty() && !known.contains(likely) && likely != target && !target.isEmpty())
        ask(window_, tr("Predict %1?").arg(quoted(likely)),
            tr("That added column looks like an outcome. The target so far is %1.").arg(quoted(target)),
            {{tr("Make it the target"), [this, likely] { document_.setTarget(likely); }},
             {tr("Keep the target"), {}, QMessageBox::ActionRole}});
}

void CombiningActions::listFiles(const QStringList& more) {
    AddedTables files;
    std::ranges::copy_if(present(), std::back_inserter(files), addsRows);
    auto* dialog = new StackDialog(sourceOf(document_.table()), files, window_);
    dialog->addFiles(more);
    connect(dialog, &QDialog::accepted, this, [this, dialog] {
        AddedTables all = dialog->files();
        std::ranges::remove_copy_if(present(), std::back_inserter(all), addsRows);
        document_.changeAddedTables(tr("Add rows"), all);
    });
    dialog->open();
}

} // namespace coppice
