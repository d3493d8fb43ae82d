#include "ui/data/column_inspector.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/type_mark.h"

namespace coppice {
namespace {

QString factsOf(const Column& column, const ColumnSummary& summary) {
    QStringList lines = {columnTypes().title(column.type) + QStringLiteral(" · ") +
                         plural("%n distinct values", "%n distinct value", summary.distinct)};
    const double share = static_cast<double>(summary.missing) / static_cast<double>(column.size());
    lines << (summary.missing == 0 ? tr("No missing values")
                                   : tr("Missing in %1 (%2)").arg(rowsText(summary.missing), percentText(share)));
    const auto text = [&](double value) {
        return column.type == ColumnType::Date ? column.valueText(value) : numberText(value, 6);
    };
    if (!std::isnan(summary.min))
        lines << tr("From %1 to %2").arg(text(summary.min), text(summary.max));
    if (!std::isnan(summary.min) && column.type == ColumnType::Number)
        lines << tr("Mean %1").arg(text(summary.mean));
    return lines.join('\n');
}

QString keyOf(const Target* target, int positive) {
    if (!target)
        return {};
    if (target->isRegression())
        return tr("Bars count rows. The more orange, the higher the mean %1.").arg(target->column->name);
    return tr("Bars count rows. Orange is %1 = %2.").arg(target->column->name, target->classes[positive]);
}

} // namespace

ColumnInspector::ColumnInspector(Document& document, Focus& focus)
    : document_(document), focus_(focus), title_(makeLabel({}, TextStyle::Title, "columnTitle")),
      facts_(makeLabel({}, TextStyle::Body, "columnFacts")), heading_(makeLabel({}, TextStyle::Section)),
      key_(makeLabel({}, TextStyle::Muted)), advice_(makeLabel({}, TextStyle::Warning)), histogram_(new Histogram(15)) {
    auto* content = new QWidget;
    makeColumn(content, 14, 8, {title_, facts_, advice_, heading_, histogram_, key_, nullptr})->insertSpacing(3, 6);
    makeColumn(this, 0, 0, {makeScrollArea(content)});
    for (const auto signal : {&Document::targetAdviceChanged, &Document::settingsChanged})
        connect(&document, signal, this, &ColumnInspector::refresh);
    connect(&focus, &Focus::columnChanged, this, &ColumnInspector::refresh);
    connect(&jobs_, &Jobs::failed, &document, &Document::failed);
}

void ColumnInspector::refresh() {
    const ColumnPtr column = document_.table()->columns[focus_.column()];
    const TargetPtr target = document_.targetAdvice().target;
    const int positive = document_.positiveClass();
    if (const std::tuple wanted(column, target, positive); std::exchange(shown_, wanted) == wanted)
        return;
    const auto profile = [=](Progress& progress) {
        Distribution distribution = distributionOf(column, allRows(column->size()), target.get(), positive);
        progress.check();
        return std::pair(summarise(*column), std::move(distribution));
    };
    const Exclusion exclusion = document_.columnAdvice()[focus_.column()].exclusion;
    jobs_.replace(profile, [=, this](std::pair<ColumnSummary, Distribution> result) {
        title_->setText(column->name);
        facts_->setText(factsOf(*column, result.first));
        setTextOrHide(advice_, exclusion == Exclusion::None
                                   ? QString()
                                   : tr("Not a feature by default: %1.").arg(exclusionText(exclusion)));
        heading_->setText(column->isCategory() ? tr("Most frequent") : tr("Distribution"));
        histogram_->setDistribution(std::move(result.second), target && target->isRegression());
        key_->setText(keyOf(target.get(), positive));
    });
}

} // namespace coppice
