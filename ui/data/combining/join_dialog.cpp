#include "ui/data/combining/join_dialog.h"

#include "core/sources/combining/added_tables.h"
#include "core/sources/combining/key_proposal.h"
#include "ui/data/import_dialog.h"
#include "ui/widgets/controls.h"

#include <QGridLayout>

namespace coppice {

JoinDialog::JoinDialog(TablePtr ours, AddedTable join, QWidget* parent)
    : StepDialog(tr("Add columns from %1").arg(join.fileName()), parent), ours_(std::move(ours)),
      join_(std::move(join)), about_(makeLabel({}, TextStyle::Muted, "joinedTable")),
      repeats_(makeLabel({}, TextStyle::Body, "repeatedKey")),
      view_(new TableView(tr("The table to add"), "joinedRows")),
      latestBy_(makeCombo(tr("What tells the latest row"), "latestBy")) {
    setObjectName("joinDialog");
    QPushButton* options = makeFlatButton(tr("Import options…"), "joinImportOptions");
    QHBoxLayout* top = makeRow({about_, options});
    top->setStretch(0, 1);
    body().addLayout(top);
    body().addWidget(view_, 1);
    body().addLayout(makeKeys());
    body().addWidget(summaries_ = makeSummaries());
    summaries_->hide();
    resize(700, 540);
    connect(options, &QPushButton::clicked, this, &JoinDialog::chooseImportOptions);
    connect(&jobs_, &Jobs::failed, this, &JoinDialog::refuse);
    read();
}

QGridLayout* JoinDialog::makeKeys() {
    auto* grid = new QGridLayout;
    grid->addWidget(makeLabel(tr("Key in %1").arg(ours_->fileName()), TextStyle::Section), 0, 0);
    grid->addWidget(makeLabel(tr("Key in %1").arg(join_.fileName()), TextStyle::Section), 0, 2);
    for (int row = 1; KeyRow & key : keys_) {
        const QStringList none(row == 1 ? tr("Choose a column") : tr("No further key"));
        key = {
            makeCombo(tr("Key %1 in this table").arg(row), qPrintable("ourKey" + QString::number(row)),
                      none + ours_->names()),
            makeCaption(QStringLiteral("=")),
            makeCombo(tr("Key %1 in the added table").arg(row), qPrintable("theirKey" + QString::number(row)), none)};
        for (int column = 0; QWidget * widget : QWidgetList{key.ours, key.equals, key.theirs}) {
            grid->addWidget(widget, row, column++);
            widget->setHidden(row > 1);
        }
        for (const QComboBox* combo : {key.ours, key.theirs})
            connect(combo, &QComboBox::activated, this, &JoinDialog::followChoices);
        ++row;
    }
    grid->setColumnStretch(0, 1);
    grid->setColumnStretch(2, 1);
    return grid;
}

QWidget* JoinDialog::makeSummaries() {
    QHBoxLayout* row = makeRow({}, 14);
    for (const auto& [summary, key, title, meaning] : summaryKinds()) {
        QCheckBox* box = boxes_.emplace_back(new QCheckBox(coppice::tr(title)));
        box->setObjectName(QString(key) + "Summary");
        box->setChecked(std::ranges::count(join_.summaries, summary) > 0);
        connect(box, &QCheckBox::clicked, this, &JoinDialog::followChoices);
        row->addWidget(box);
    }
    row->addWidget(latestBy_, 1);
    connect(latestBy_, &QComboBox::activated, this, &JoinDialog::followChoices);
    auto* panel = new QWidget;
    makeColumn(panel, 0, 6, {repeats_})->addLayout(row);
    return panel;
}

void JoinDialog::read() {
    theirs_.reset();
    say(tr("Reading %1…").arg(join_.fileName()), false, false);
    const auto work = [ours = ours_, asked = join_](Progress& progress) {
        AddedTable join = asked;
        const TablePtr theirs = openAdded(*ours, join, progress);
        const QStringList names = theirs->names();
        if (join.theirKeys.isEmpty() ||
            std::ranges::any_of(join.theirKeys, [&](const QString& key) { return matchName(names, key) < 0; }))
            std::tie(join.ourKeys, join.theirKeys) = proposeKeys(*ours, *theirs, progress);
        return std::pair(theirs, join);
    };
    jobs_.replace(work, [this](const std::pair<TablePtr, AddedTable>& found) {
        join_ = found.second;
        present(found.first);
    });
}

void JoinDialog::chooseImportOptions() {
    const ImportOptions options{.dialect = join_.dialect, .missing = {}, .types = {}, .sheet = join_.sheet};
    auto* dialog = new ImportDialog(join_.path, options, {}, this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::accepted, this, [this, dialog] {
        join_.dialect = dialog->options().dialect;
        join_.sheet = dialog->options().sheet;
        read();
    });
    dialog->open();
}

void JoinDialog::present(const TablePtr& theirs) {
    theirs_ = theirs;
    view_->tableModel().show(theirs);
    view_->fitColumns();
    const QString size = tr("%1 and %2").arg(rowsText(theirs->rowCount()), columnsText(theirs->columnCount()));
    about_->setText(theirs->sheets.size() > 1 ? tr("%1, in the sheet %2").arg(size, quoted(theirs->sheet)) : size);
    for (int row = 0; const KeyRow& key : keys_) {
        const QString none = key.ours->itemText(0);
        key.theirs->clear();
        key.theirs->addItems(QStringList(none) + theirs->names());
        key.ours->setCurrentIndex(1 + matchName(ours_->names(), join_.ourKeys.value(row)));
        key.theirs->setCurrentIndex(1 + matchName(theirs->names(), join_.theirKeys.value(row++)));
    }
    latestBy_->clear();
    for (const ColumnType type : {ColumnType::Date, ColumnType::Category, ColumnType::Number}) {
        if (type == ColumnType::Category)
            latestBy_->addItem(tr("the last in the file"), QString());
        for (const ColumnPtr& column : theirs->columns)
            if (column->type == type && !column->isCategory())
                latestBy_->addItem(tr("by %1").arg(column->name), column->name);
    }
    if (!join_.summaries.empty())
        latestBy_->setCurrentIndex(std::max(0, latestBy_->findData(join_.latestBy)));
    followChoices();
}

void JoinDialog::followChoices() {
    if (!theirs_)
        return;
    join_.ourKeys = join_.theirKeys = QStringList();
    bool isOffered = true;
    bool isWhole = true;
    for (const KeyRow& key : keys_) {
        for (QWidget* widget : QWidgetList{key.ours, key.equals, key.theirs})
            widget->setVisible(isOffered);
        const int chosen =
            isOffered ? (key.ours->currentIndex() > 0 ? 1 : 0) + (key.theirs->currentIndex() > 0 ? 1 : 0) : 0;
        isWhole &= chosen != 1;
        isOffered = chosen == 2;
        if (isOffered) {
            join_.ourKeys << key.ours->currentText();
            join_.theirKeys << key.theirs->currentText();
        }
    }
    latestBy_->setEnabled(boxes_.back()->isChecked());
    jobs_.cancel();
    if (join_.ourKeys.isEmpty() || !isWhole) {
        say(tr("Choose the column in each table that tells which rows belong together."), false, false);
        return;
    }
    say(outcome(), false, false);
    jobs_.replace([ours = ours_, theirs = theirs_, join = join_](Progress&) { return outlookOf(*ours, *theirs, join); },
                  [this](const JoinOutlook& outlook) { describe(outlook); });
}

void JoinDialog::describe(const JoinOutlook& outlook) {
    const bool repeats = !outlook.repeated.isEmpty();
    summaries_->setVisible(repeats);
    repeats_->setText(
        tr("Several rows have the same key, such as %1. Add a further key, or choose what to take of them:")
            .arg(outlook.repeated));
    join_.summaries.clear();
    for (int index = 0; repeats && index < std::ssize(boxes_); ++index)
        if (boxes_[index]->isChecked())
            join_.summaries.push_back(summaryKinds().at(index));
    join_.latestBy = repeats && boxes_.back()->isChecked() ? latestBy_->currentData().toString() : QString();
    if (outlook.matchedRows == 0)
        refuse(tr("No row finds a match. Choose other keys."));
    else
        say(outlook.text(), !repeats || !join_.summaries.empty(), 2 * outlook.matchedRows < outlook.rows);
}

} // namespace coppice
