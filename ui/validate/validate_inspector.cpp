#include "ui/validate/validate_inspector.h"

#include "core/analysis/learners/learner.h"
#include "core/analysis/monitoring/stability.h"
#include "ui/drawing/text_drawing.h"
#include "ui/drawing/validation/reviewed.h"
#include "ui/validate/limits_form.h"
#include "ui/validate/master_scale_dialog.h"
#include "ui/widgets/controls.h"

#include <QAction>
#include <QHeaderView>
#include <QShortcut>

#include <ranges>

namespace coppice {
namespace {

bool tableHasOutcomes(const NewTable& table) {
    return table.sample || (table.summary && std::ranges::any_of(table.summary->models, [](const ModelShift& model) {
                                return model.figures.rows > 0;
                            }));
}

} // namespace

ValidateInspector::ValidateInspector(Document& document, Focus& focus, QAction* train, QAction* addTables)
    : document_(document), focus_(focus), train_(train), model_(makeLabel({}, TextStyle::Title, "validatedModel")),
      grade_(makeCombo(tr("Grades"), "scoreGrade")), probability_(new QCheckBox(tr("Its values are probabilities"))),
      masterScale_(
          makeButton({}, "masterScaleButton", tr("Give each grade a probability, such as a PD, to test it against"))),
      tables_(new QTreeWidget),
      noTables_(makeLabel(tr("None yet. Add each month's file, with or without outcomes."), TextStyle::Muted)),
      remove_(makeFlatButton(tr("Remove"), "removeTable", tr("Take the selected tables out of the history"))) {
    probability_->setObjectName("scoreIsProbability");
    probability_->setToolTip(plainTip(tr("Each value is the chance of the positive class, from 0 to 1, such as a "
                                         "probability of default. Its calibration is then tested.")));
    grade_->setToolTip(plainTip(tr("The column that holds each row's grade or rating class.")));
    auto* content = new QWidget;
    QVBoxLayout* layout = makeColumn(
        content, 14, 6,
        {model_, probability_, grade_, masterScale_, buildTables(addTables), new LimitsForm(document, focus), nullptr});
    layout->insertSpacing(5, 8);
    layout->insertSpacing(4, 8);
    makeColumn(this, 0, 0, {makeScrollArea(content)});

    connect(&document, &Document::analysisChanged, this, [this] {
        showModel();
        showTables();
    });
    connect(&document, &Document::settingsChanged, this, &ValidateInspector::showModel);
    connect(&focus, &Focus::styleChanged, this, &ValidateInspector::showModel);
    connect(probability_, &QCheckBox::clicked, this, &ValidateInspector::storeScore);
    connect(grade_, &QComboBox::activated, this, &ValidateInspector::storeScore);
    connect(masterScale_, &QPushButton::clicked, this, [this] {
        try {
            auto* dialog = new MasterScaleDialog(document_, window());
            dialog->setAttribute(Qt::WA_DeleteOnClose);
            dialog->open();
        } catch (const Error& error) {
            Q_EMIT document_.failed(error.message());
        }
    });
}

QWidget* ValidateInspector::buildTables(QAction* addTables) {
    tables_->setObjectName("newTables");
    tables_->setAccessibleName(tr("New tables, newest first"));
    tables_->setColumnCount(2);
    tables_->setHeaderHidden(true);
    tables_->setRootIsDecorated(false);
    tables_->setTextElideMode(Qt::ElideMiddle);
    tables_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    tables_->header()->setStretchLastSection(false);
    tables_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    tables_->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    QPushButton* add = makeButton(addTables, tr("Add…"));
    add->setFlat(true);
    auto* box = new QWidget;
    makeColumn(box, 0, 4, {noTables_, tables_})
        ->insertLayout(0, makeRow({makeCaption(tr("New tables"), TextStyle::Title), nullptr, remove_, add}, 2));

    connect(tables_, &QTreeWidget::itemSelectionChanged, this, [this] {
        const QList<QTreeWidgetItem*> selected = tables_->selectedItems();
        remove_->setEnabled(!selected.isEmpty());
        if (selected.size() == 1)
            focus_.review(selected.front()->text(0), focus_.validating().feature);
    });
    connect(remove_, &QPushButton::clicked, this, &ValidateInspector::removeTables);
    new QShortcut(QKeySequence::Delete, tables_, this, [this] { removeTables(); }, Qt::WidgetShortcut);
    return box;
}

void ValidateInspector::showModel() {
    constexpr int mostGrades = 100;
    const AnalysisPtr& analysis = document_.analysis();
    if (!analysis)
        return;
    const ModelResult& result = analysis->current();
    model_->setText(modelTitle(result, focus_.style()));
    const std::size_t grades = result.experiment->settings.masterScale.grades.size();
    masterScale_->setText(grades == 0 ? tr("Master scale…")
                                      : plural("Master scale of %n grades…", "Master scale of %n grade…", grades));
    masterScale_->setVisible(!analysis->experiment->target->isRegression());
    const ColumnPtr own = result.learner == &scoreLearner() ? result.model->features().front() : nullptr;
    probability_->setVisible(own && own->type == ColumnType::Number && !analysis->experiment->target->isRegression());
    grade_->setVisible(own != nullptr);
    if (!own)
        return;
    const ScoreChoice& score = document_.settings().score;
    probability_->setChecked(score.isProbability);
    grade_->clear();
    grade_->addItem(own->hasLabels() ? tr("Grades: its own values") : tr("Grades: tenths of the score"), QString());
    for (const ColumnPtr& column : document_.table()->columns) {
        const bool suits = column->hasLabels()
                               ? std::ssize(column->categories) <= mostGrades && column->name != own->name
                               : column->type == ColumnType::Number;
        if ((suits && column->name != analysis->experiment->target->column->name) || column->name == score.grade)
            grade_->addItem(tr("Grades: %1").arg(focus_.style().columnName(column->name)), column->name);
    }
    grade_->setCurrentIndex(std::max(0, grade_->findData(score.grade)));
}

void ValidateInspector::storeScore() {
    Settings settings = document_.settings();
    ScoreChoice& score = settings.score;
    score.isProbability = probability_->isChecked();
    score.ascending = score.ascending && !score.isProbability;
    if (const QString grade = grade_->currentData().toString(); std::exchange(score.grade, grade) != grade)
        settings.masterScale = {}; // it was of other grades
    document_.setSettings(settings);
    if (document_.isStale())
        train_->trigger();
}

void ValidateInspector::showTables() {
    constexpr int mostLines = 6;
    tables_->clear();
    remove_->setEnabled(false);
    if (!document_.analysis())
        return;
    for (const NewTablePtr& table : std::views::reverse(document_.analysis()->newTables)) {
        const QString rows = rowsText(table->summary ? table->summary->rows : std::ssize(table->rows));
        auto* item = new QTreeWidgetItem(tables_, {table->name, tableHasOutcomes(*table) ? rows : tr("no outcomes")});
        item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
        item->setFont(1, drawingFont(11));
        QStringList lines = {table->name, rows};
        if (!table->table)
            lines << tr("Only its summary is kept.");
        for (const Note& note : table->notes)
            lines << note.text;
        for (const int column : {0, 1})
            item->setToolTip(column, plainTip(lines.join('\n')));
    }
    const int count = tables_->topLevelItemCount();
    tables_->setFixedHeight(23 * std::min(count, mostLines) + 8);
    tables_->setVisible(count > 0);
    remove_->setVisible(count > 0);
    noTables_->setVisible(count == 0);
}

void ValidateInspector::removeTables() {
    QStringList names;
    for (const QTreeWidgetItem* item : tables_->selectedItems())
        names << item->text(0);
    if (names.isEmpty())
        return;
    document_.revise(plural("Remove %n tables", "Remove %n table", names.size()),
                     [names](AnalysisPtr current, Progress& progress) {
                         for (const QString& name : names)
                             current = withoutNewData(*current, name, progress);
                         return current;
                     });
}

} // namespace coppice
