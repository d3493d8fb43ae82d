#include "ui/data/column_inspector.h"

#include "core/data/reshaping.h"
#include "core/data/shown_values.h"
#include "ui/drawing/text_drawing.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/trend_menu.h"
#include "ui/widgets/type_mark.h"

namespace coppice {
namespace {

QString factsOf(const Column& column, const ColumnSummary& summary, std::int64_t rows) {
    QStringList lines = {columnTypes().title(column.type) + QStringLiteral(" · ") +
                         plural("%n distinct values", "%n distinct value", summary.distinct)};
    const double share = static_cast<double>(summary.missing) / static_cast<double>(rows);
    lines << (summary.missing == 0 ? tr("No missing values")
                                   : tr("Missing in %1 (%2)").arg(rowsText(summary.missing), percentText(share)));
    const auto text = [&](double value) {
        return column.isDateOrTime() ? shownValue(column, value) : numberText(value, 6);
    };
    if (column.type == ColumnType::Ordered)
        lines << tr("From %1 to %2").arg(column.valueText(1), column.valueText(column.categories.size()));
    if (!std::isnan(summary.min))
        lines << tr("From %1 to %2").arg(text(summary.min), text(summary.max));
    if (!std::isnan(summary.min) && column.type == ColumnType::Number)
        lines << tr("Mean %1").arg(text(summary.mean));
    return lines.join('\n');
}

QString keyOf(const Column& column, const Target* target, int positive) {
    if (!target)
        return {};
    const QString& name = target->column->name;
    if (target->isRegression())
        return (column.isCategory()
                    ? tr("Bars count rows. The more orange, the higher the mean %1, which stands at the right.")
                    : tr("Bars count rows. The line is the mean %1."))
            .arg(name);
    return (column.isCategory() ? tr("Bars count rows. Orange is %1 = %2, whose rate stands at the right.")
                                : tr("Bars count rows. Orange is %1 = %2, and the line is its rate."))
        .arg(name, target->classes[positive]);
}

/// Those of the analysis's training and holdout rows that are listed, each as often as it counts.
Rows weighedAmong(const Rows& listed, const Analysis& analysis) {
    const Experiment& experiment = *analysis.experiment;
    std::vector<bool> isListed(experiment.table->rowCount());
    for (const Row row : listed)
        isListed[row] = true;
    Rows rows;
    for (const SamplePtr& sample : {experiment.training, experiment.holdout})
        if (sample && sample->table == experiment.table)
            std::ranges::copy_if(sample->rows, std::back_inserter(rows), [&](Row row) { return isListed[row]; });
    return rows;
}

} // namespace

ColumnInspector::ColumnInspector(Document& document, Focus& focus, QMenu* columnMenu)
    : document_(document), focus_(focus), title_(makeLabel({}, TextStyle::Title, "columnTitle")),
      scope_(makeLabel({}, TextStyle::Section, "columnScope")), facts_(makeLabel({}, TextStyle::Body, "columnFacts")),
      heading_(makeLabel({}, TextStyle::Section)), key_(makeLabel({}, TextStyle::Muted)),
      advice_(makeLabel({}, TextStyle::Warning)), notes_(makeLabel({}, TextStyle::Muted, "columnNotes")),
      histogram_(new Histogram(15)), strength_(makeLabel({}, TextStyle::Body, "columnStrength")),
      trendRow_(new QWidget), trendQuestion_(makeLabel({}, TextStyle::Section, "trendQuestion")),
      trend_(makeCombo(tr("One-way"), "columnTrend", trendChoices().titles())) {
    histogram_->setObjectName("columnHistogram");
    histogram_->showRates();
    strength_->setToolTip(
        plainTip(tr("How clearly this column alone tells the positive class from the rest. Under 0.02 is no use, 0.1 "
                    "weak, 0.3 medium and 0.5 strong. Above that, check that it is known beforehand.")));
    trend_->setToolTip(
        plainTip(tr("A one-way (monotone) feature may only raise, or only lower, the prediction of the tree and of "
                    "boosting, all else being equal.")));
    makeColumn(trendRow_, 0, 4, {trendQuestion_, trend_})->setContentsMargins(0, 6, 0, 0);
    QPushButton* prepare = makeFlatButton(tr("Prepare ▾"), "prepareColumn",
                                          tr("Filter rows by this column, add one by a formula, or change it"));
    connect(prepare, &QPushButton::clicked, this,
            [=] { columnMenu->popup(prepare->mapToGlobal(prepare->rect().bottomLeft())); });
    auto* head = new QWidget;
    QHBoxLayout* headRow = makeRow({title_, prepare});
    headRow->setStretch(0, 1);
    head->setLayout(headRow);
    auto* content = new QWidget;
    makeColumn(content, 14, 8,
               {head, scope_, facts_, strength_, advice_, heading_, histogram_, key_, notes_, trendRow_, nullptr})
        ->insertSpacing(5, 6);
    makeColumn(this, 0, 0, {makeScrollArea(content)});
    for (const auto signal : {&Document::targetAdviceChanged, &Document::settingsChanged})
        connect(&document, signal, this, &ColumnInspector::refresh);
    connect(&focus, &Focus::columnChanged, this, &ColumnInspector::refresh);
    connect(&focus, &Focus::rowsShown, this, [this](const ShownRows& shown) {
        if (std::exchange(node_, shown).rows != shown.rows)
            refresh();
    });
    connect(trend_, &QComboBox::activated, this, [this](int index) {
        setTrend(document_, document_.table()->columns[focus_.column()]->name, trendChoices().at(index));
    });
    connect(&jobs_, &Jobs::failed, &document, &Document::failed);
}

void ColumnInspector::refresh() {
    const ColumnPtr& own = document_.table()->columns[focus_.column()];
    // A node's rows are those of its own analysis's table, which lacks any column that was added since.
    const Experiment* experiment = node_.analysis ? node_.analysis->experiment.get() : nullptr;
    const bool ofNode = experiment && experiment->table->names().contains(own->name);
    const ColumnPtr column = ofNode ? experiment->table->column(own->name) : own;
    const TargetPtr outcome = ofNode ? experiment->target : document_.targetAdvice().target;
    // Over the target's own bars, its rate would only read 0% or 100%.
    const TargetPtr target = outcome && outcome->column->name == own->name ? nullptr : outcome;
    const int positive = ofNode ? experiment->positive : document_.positiveClass();
    const std::shared_ptr<const Rows> listed = ofNode ? node_.rows : nullptr;
    const QString scope =
        ofNode ? tr("In node %1: %2")
                     .arg(QString::number(node_.analysis->tree()->number(node_.node)), rowsText(listed->size()))
               : QString();
    const std::vector<double>& values = document_.targetAdvice().informationValues;
    const double value = values.empty() || ofNode ? missingNumber : values[focus_.column()];
    setTextOrHide(
        strength_,
        std::isnan(value)
            ? QString()
            : tr("As a predictor by itself: %2\n(information value %1)").arg(fixedText(value, 2), strengthText(value)));
    trendQuestion_->setText(trendQuestion(document_));
    trendRow_->setVisible(canHaveTrend(document_, *own));
    trend_->setCurrentIndex(trendChoices().indexOf(document_.settings().monotone.value(column->name, Trend::Free)));
    if (const std::tuple wanted(column, target, positive, listed); std::exchange(shown_, wanted) == wanted)
        return;
    const auto profile = [=, shown = node_, rows = document_.targetAdvice().weighedRows](Progress& progress) {
        const Rows counted = listed ? weighedAmong(*listed, *shown.analysis) : rows ? *rows : allRows(column->size());
        Distribution distribution = distributionOf(column, counted, target.get(), positive);
        progress.check();
        return std::pair(summarise(listed ? *withRows(*column, *listed) : *column), std::move(distribution));
    };
    const Exclusion exclusion = document_.columnAdvice()[focus_.column()].exclusion;
    jobs_.replace(profile, [=, this](std::pair<ColumnSummary, Distribution> result) {
        title_->setText(column->name);
        setTextOrHide(scope_, scope);
        const QString facts = factsOf(*column, result.first, listed ? std::ssize(*listed) : column->size());
        facts_->setText((document_.table()->labels.value(column->name) + '\n' + facts).trimmed());
        setTextOrHide(notes_, document_.table()->notes.filter(quoted(column->name)).join('\n'));
        setTextOrHide(advice_, exclusion == Exclusion::None
                                   ? QString()
                                   : tr("Not a feature by default: %1.").arg(exclusionText(exclusion)));
        heading_->setText(column->isCategory() ? tr("Most frequent") : tr("Distribution"));
        histogram_->showShares(!target);
        histogram_->setDistribution(std::move(result.second), target && target->isRegression());
        key_->setText(keyOf(*column, target.get(), positive) +
                      (target && target->isWeighted()
                           ? ' ' + (target->isRegression() ? tr("Means are weighted.") : tr("Rates are weighted."))
                           : QString()));
    });
}

} // namespace coppice
