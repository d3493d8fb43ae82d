#include "ui/data/combining/stack_dialog.h"

#include "core/sources/combining/added_tables.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/prompts.h"

#include <QListWidget>

namespace coppice {

StackDialog::StackDialog(TablePtr table, AddedTables files, QWidget* parent)
    : StepDialog(tr("Add rows from other files"), parent), table_(std::move(table)), files_(std::move(files)),
      list_(new QListWidget), remove_(makeFlatButton(tr("Remove"), "removeStacked")) {
    setObjectName("stackDialog");
    list_->setObjectName("stackedFiles");
    list_->setAccessibleName(tr("Files"));
    list_->setWordWrap(true);
    list_->setSpacing(2);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    QPushButton* add = makeFlatButton(tr("Add files…"), "addStacked");
    body().addWidget(
        makeLabel(tr("Their rows go under those of %1. Columns are matched by name, and the column %2 tells "
                     "where each row came from.")
                      .arg(table_->fileName(), quoted(sourceFileColumn))));
    body().addWidget(list_, 1);
    body().addLayout(makeRow({add, remove_, nullptr}, 2));
    resize(700, 440);
    connect(add, &QPushButton::clicked, this, [this] {
        chooseFilesToOpen(this, tr("Choose the files whose rows to add"), tableFilter(),
                          [this](const QStringList& paths) { addFiles(paths); });
    });
    connect(remove_, &QPushButton::clicked, this, &StackDialog::removeCurrent);
    connect(&jobs_, &Jobs::failed, this, &StackDialog::refuse);
    read();
}

void StackDialog::addFiles(const QStringList& paths) {
    for (const QString& path : paths)
        if (path != table_->path && std::ranges::count(files_, path, &AddedTable::path) == 0)
            files_.push_back({AddedTable::Kind::Stack, path});
    read();
}

void StackDialog::removeCurrent() {
    files_.erase(files_.begin() + list_->currentRow());
    read();
}

void StackDialog::read() {
    list_->clear();
    for (const AddedTable& file : files_)
        list_->addItem(file.fileName());
    list_->setCurrentRow(0);
    remove_->setEnabled(!files_.empty());
    say(tr("Reading…"), false, false);
    const auto work = [table = table_, files = files_](Progress& progress) {
        Table stacked = *table;
        changeAddedTables(stacked, files, progress);
        return stacked;
    };
    jobs_.replace(work, [this](const Table& stacked) { list(stacked); });
}

void StackDialog::list(const Table& stacked) {
    for (int index = 0; const AddedTable& file : stacked.options.added) {
        QStringList notes;
        for (const QString& note : stacked.notes)
            if (note.startsWith(file.note({})))
                notes << note.sliced(file.note({}).size());
        list_->item(index++)->setText(file.note(notes.join(' ')));
    }
    allow(tr("The table will have %1 and %2.").arg(rowsText(stacked.rowCount()), columnsText(stacked.columnCount())));
}

} // namespace coppice
