#include "ui/strategy/strategy_view.h"

#include "core/data/summary.h"
#include "core/recipe/preparation.h"
#include "core/strategy/swap_set.h"
#include "ui/drawing/strategy/strategy_pictures.h"
#include "ui/drawing/text_drawing.h"
#include "ui/strategy/strategy_form.h"
#include "ui/widgets/controls.h"

#include <QDialog>
#include <QMouseEvent>

namespace coppice {
namespace {

constexpr int overviewPage = 0, chartPage = 1, segmentsPage = 2, groupsPage = 3;

Grid gridOfRows(const TablePtr& table, const Rows& rows, const Style& style) {
    std::vector<Grid::Heading> headings = {{tr("Row")}};
    for (const ColumnPtr& column : table->columns)
        headings.push_back({style.columnName(column->name), {}, column->hasLabels()});
    return {
        headings, static_cast<int>(rows.size()), [table, rows](int line, int place) {
            if (place == 0)
                return Grid::Cell{QString::number(sourceRow(*table, rows[line]) + 1), static_cast<double>(rows[line])};
            const Column& column = *table->columns[place - 1];
            return Grid::Cell{column.text(rows[line]), column.isCategory() ? undefined : column.numbers[rows[line]]};
        }};
}

} // namespace

StrategyView::StrategyView(Document& document, Focus& focus)
    : document_(document), focus_(focus), finding_(makeLabel({}, TextStyle::Title, "strategyFinding")),
      remarks_(makeLabel({}, TextStyle::Muted, "strategyRemarks")),
      swapText_(makeLabel({}, TextStyle::Body, "swapText")),
      groupsText_(makeLabel({}, TextStyle::Body, "decisionGroupsText")),
      view_(makeCombo(tr("View of the decisions"), "strategyView",
                      {tr("Overview"), tr("Value by share"), tr("By segment"), tr("By group or month")})),
      groupColumn_(makeCombo(tr("Column to group the decisions by"), "decisionsBy")),
      showRows_(makeFlatButton(tr("Show these rows"), "showSwapRows")),
      pin_(makeButton(tr("Pin its decision"), "pinSegment",
                      tr("Choosing the best decisions leaves a pinned one as it is"))),
      decisions_(new GridView(document, tr("The decisions and their values"), "decisionValues")),
      swaps_(new GridView(document, tr("Who is treated differently"), "swaps")),
      segments_(new GridView(document, tr("The value of each segment"), "segmentValues")),
      groups_(new GridView(document, tr("The decisions by group or month"), "decisionGroups")) {
    auto* byGroup = new QWidget;
    makeColumn(byGroup, 0, 8, {groupsText_, groups_});
    for (QWidget* page : QList<QWidget*>{makeOverview(), segments_, byGroup})
        pages_->addWidget(page);
    segments_->makeCompact();
    segments_->wrapRows();
    groups_->makeCompact();
    view_->setMinimumWidth(170);
    groupColumn_->setMinimumWidth(200);
    auto* results = new QWidget;
    QVBoxLayout* column = makeColumn(results, 0, 6, {finding_, remarks_});
    column->addLayout(makeRow({view_, groupColumn_, nullptr, pin_}));
    column->addWidget(pages_, 1);
    column->addStretch();
    column->setContentsMargins(18, 4, 6, 8);
    QScrollArea* form = makeScrollArea(new StrategyForm(document));
    form->setFixedWidth(320);
    setLayout(makeRow({results, form}, 0));

    connect(&document, &Document::analysisChanged, this, &StrategyView::refresh);
    connect(&focus, &Focus::styleChanged, this, &StrategyView::fill);
    connect(&focus, &Focus::cutoffChanged, this, &StrategyView::drawChart);
    connect(view_, &QComboBox::currentIndexChanged, this, &StrategyView::fill);
    connect(swaps_, &GridView::gridRowChosen, this, &StrategyView::describeSwap);
    connect(swaps_, &GridView::activated, this, &StrategyView::showSwapRows);
    connect(showRows_, &QPushButton::clicked, this, &StrategyView::showSwapRows);
    connect(segments_, &GridView::gridRowChosen, this, &StrategyView::offerPin);
    connect(pin_, &QPushButton::clicked, this, &StrategyView::togglePin);
    connect(groupColumn_, &QComboBox::activated, this, [this] {
        changeStrategy(document_, tr("Group the decisions"),
                       [name = groupColumn_->currentData().toString()](Strategy strategy, const Experiment&) {
                           strategy.groupedBy = name;
                           return strategy;
                       });
    });
    fill();
}

QWidget* StrategyView::makeOverview() {
    for (GridView* grid : {decisions_, swaps_}) {
        grid->makeCompact();
        grid->fitHeightToRows();
    }
    chart_->setObjectName("valueChart");
    chart_->setAccessibleName(tr("Value against the share of the rows"));
    chart_->setToolTip(plainTip(tr("Click to set the cut-off, which the CAP tab shares.")));
    chart_->setMinimumHeight(220);
    chart_->installEventFilter(this);
    auto* content = new QWidget;
    QVBoxLayout* layout = makeColumn(content, 0, 6, {decisions_, swaps_});
    QHBoxLayout* described = makeRow({swapText_, showRows_});
    described->setStretch(0, 1);
    layout->addLayout(described);
    layout->addWidget(chart_, 1);
    layout->addStretch();
    return makeScrollArea(content);
}

QString StrategyView::subjectInView() const {
    return QStringList{"decisions", "value-curve", "segment-values", "decisions-by"}.at(view_->currentIndex());
}

void StrategyView::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    refresh();
}

bool StrategyView::eventFilter(QObject* watched, QEvent* event) {
    if (const auto* click = event->type() == QEvent::MouseButtonPress ? dynamic_cast<QMouseEvent*>(event) : nullptr;
        click && appraisal_) {
        const QRectF area = valueChartArea(chart_->size());
        const double share = std::round(100 * (click->position().x() - area.left()) / area.width()) / 100;
        if (area.contains(click->position()))
            focus_.setCutoff(appraisal_->firstTakesHighScores ? share : 1 - share);
    }
    return QWidget::eventFilter(watched, event);
}

void StrategyView::refresh() {
    const AnalysisPtr analysis = document_.analysis();
    if (!analysis || !isVisible()) {
        if (asked_ != analysis) {
            appraising_.cancel();
            asked_ = nullptr;
            appraisal_ = nullptr;
            finding_->clear();
            remarks_->hide();
            fill();
        }
        return;
    }
    if (asked_ == analysis && appraisal_)
        return;
    asked_ = analysis;
    if (!appraisal_)
        finding_->setText(tr("Working out the values…"));
    appraising_.replace(
        [analysis, earlier = appraisal_](Progress& progress) { return appraise(analysis, progress, earlier.get()); },
        [this](const AppraisalPtr& made) {
            appraisal_ = made;
            fill();
        },
        [this](const Error& error) {
            appraisal_ = nullptr;
            fill();
            finding_->setText(tr("The decisions cannot be valued."));
            setTextOrHide(remarks_, error.message());
        });
}

void StrategyView::fill() {
    detailing_.cancel();
    const int page = view_->currentIndex();
    const bool decides = appraisal_ && makesDecisions(appraisal_->analysis->current());
    const bool hasFigures = decides || (appraisal_ && appraisal_->valuedCount > 0);
    pages_->setCurrentIndex(std::max(0, page - chartPage)); // the overview holds the chart
    pages_->setVisible(hasFigures);
    view_->setVisible(hasFigures);
    groupColumn_->setVisible(hasFigures && page == groupsPage);
    pin_->setVisible(decides && page == segmentsPage && appraisal_->analysis->tree());
    if (!appraisal_)
        return;
    finding_->setText(strategyFinding(*appraisal_));
    QStringList remarks = decides ? strategyRemarks(*appraisal_) : QStringList();
    if (appraisal_->valuedCount == 0)
        remarks.prepend(
            tr("Say on the right what a decision is worth. The best decisions can then be chosen, and compared "
               "in money with those in force."));
    else if (!decides)
        remarks << tr("Choose the best decisions, or name a champion and match its rate.");
    setTextOrHide(remarks_, (rivalsText(*appraisal_) + '\n' + remarks.join(' ')).trimmed());
    const Style& style = focus_.style();
    if (page <= chartPage) {
        const bool hasTables = decides && (page == overviewPage || appraisal_->valuedCount < 2);
        decisions_->setGrid(decisionValueGrid(*appraisal_, style));
        decisions_->setVisible(hasTables);
        swaps_->setGrid(swapGrid(*appraisal_, style));
        swaps_->setVisible(hasTables && appraisal_->hasChampion);
        swaps_->selectGridRow(swaps_->isHidden() ? -1 : 0);
        describeSwap();
        drawChart();
    } else if (page == segmentsPage) {
        const int chosen = segments_->currentGridRow();
        const Grid grid = segmentValueGrid(*appraisal_, style);
        segments_->setGrid(grid, 0);
        segments_->selectGridRow(chosen < grid.rowCount ? chosen : -1);
        offerPin();
    } else {
        showGroups();
    }
}

void StrategyView::drawChart() {
    chart_->setVisible(appraisal_ && appraisal_->valuedCount > 1 && swaps_->isHidden());
    if (!chart_->isHidden())
        chart_->setPicture([appraisal = appraisal_, cutoff = focus_.chosenCutoff()](
                               const Theme& theme) { return valueChart(appraisal, cutoff, theme); },
                           focus_.style());
}

void StrategyView::describeSwap() {
    const int row = appraisal_ && !swaps_->isHidden() ? swaps_->currentGridRow() : -1;
    swapRows_.clear();
    swapText_->setVisible(row >= 0);
    showRows_->setVisible(row >= 0);
    if (row < 0)
        return;
    detailing_.replace(
        [appraisal = appraisal_, pair = swapPairs(*appraisal_).at(row), style = focus_.style()](Progress& progress) {
            return swapSetOf(*appraisal, pair.first, pair.second, style, progress);
        },
        [this](const SwapSet& set) {
            swapText_->setText(set.description);
            swapRows_ = set.rows;
        });
}

void StrategyView::showSwapRows() {
    if (!appraisal_ || swapRows_.empty())
        return;
    const auto [champion, challenger] = swapPairs(*appraisal_).at(swaps_->currentGridRow());
    auto* dialog = new QDialog(this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("%1 by the champion, %2 by the challenger")
                               .arg(appraisal_->decisions[champion], appraisal_->decisions[challenger]));
    auto* rows = new GridView(document_, dialog->windowTitle(), "swapRows");
    rows->makeCompact();
    rows->setGrid(gridOfRows(appraisal_->judged().sample().table, swapRows_, focus_.style()));
    QPushButton* copy = makeButton(tr("Copy"), "copySwapRows", tr("Copy the rows, to paste into a spreadsheet"));
    QPushButton* close = makeButton(tr("Close"), "closeSwapRows");
    connect(copy, &QPushButton::clicked, rows, [rows] { rows->copy(false); });
    connect(close, &QPushButton::clicked, dialog, &QDialog::reject);
    makeColumn(dialog, 14, 8, {makeLabel(swapText_->text()), rows})->addLayout(makeRow({nullptr, copy, close}, 8));
    dialog->resize(1000, 560);
    dialog->open();
}

void StrategyView::showGroups() {
    constexpr int mostValues = 60;
    const Table& table = *appraisal_->analysis->experiment->table;
    const QString name = appraisal_->strategy().groupedBy;
    groupColumn_->clear();
    groupColumn_->addItem(tr("Each table"), QString());
    for (const ColumnPtr& column : table.columns)
        if (column->name == name || column->type == ColumnType::Date ||
            (column->hasLabels() ? column->categories.size() : std::ssize(distinctNumbers(*column, mostValues))) <=
                mostValues)
            groupColumn_->addItem(focus_.style().columnName(column->name), column->name);
    groupColumn_->setCurrentIndex(std::max(0, groupColumn_->findData(name)));
    detailing_.replace([appraisal = appraisal_, name](Progress&) { return decisionsBy(*appraisal, name); },
                       [this, appraisal = appraisal_](const DecisionGroups& groups) {
                           groupsText_->setText(groupsFinding(*appraisal, groups) + ' ' +
                                                tr("Training rows count here too."));
                           groups_->setGrid(decisionGroupGrid(*appraisal, groups, focus_.style()));
                       },
                       [this](const Error& error) {
                           groupsText_->setText(error.message());
                           groups_->setGrid({});
                       });
}

void StrategyView::offerPin() {
    const TreePtr tree = appraisal_ ? appraisal_->analysis->tree() : nullptr;
    const int id =
        tree && segments_->currentGridRow() >= 0 ? valuedLeaves(*appraisal_).at(segments_->currentGridRow()) : -1;
    pin_->setEnabled(id >= 0 && !tree->nodes[id].decision.isEmpty());
    pin_->setText(id >= 0 && decisionsOf(appraisal_->analysis->current()).pinned.contains(tree->number(id))
                      ? tr("Unpin its decision")
                      : tr("Pin its decision"));
}

void StrategyView::togglePin() {
    const int number = appraisal_->analysis->tree()->number(valuedLeaves(*appraisal_).at(segments_->currentGridRow()));
    document_.revise(pin_->text(), [number](const AnalysisPtr& current, Progress&) {
        ModelDecisions decisions = decisionsOf(current->current());
        if (!decisions.pinned.insert(number).second)
            decisions.pinned.erase(number);
        return withDecisions(*current, std::move(decisions));
    });
}

} // namespace coppice
