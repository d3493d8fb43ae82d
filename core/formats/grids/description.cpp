#include "core/formats/grids/description.h"

#include "core/analysis/learners/learner.h"
#include "core/analysis/study/weighting.h"
#include "core/analysis/wording/narrative.h"
#include "core/base/parallel.h"
#include "core/data/shown_values.h"
#include "core/recipe/preparation.h"

namespace coppice {
namespace {

QString weightingRemark(const Experiment& experiment) {
    QStringList sentences;
    if (experiment.settings.weights.countsCases())
        sentences << tr("Every number of rows in the results is one of cases.");
    if (experiment.target->isWeighted())
        sentences << tr("Rates, shares, curves and the rows in deciles and cut-offs are by weight, scaled to a mean of "
                        "1. The sizes of samples and leaves are rows as they stand.");
    return sentences.isEmpty() ? tr("All rows weigh alike.") : sentences.join(' ');
}

/// Each list of features that models learned from, with their titles unless there is only one list.
std::vector<std::pair<QStringList, QStringList>> featureLists(const Analysis& analysis) {
    std::vector<std::pair<QStringList, QStringList>> lists;
    for (const ModelResult& result : analysis.models) {
        if (!result.learner->learns())
            continue;
        const QStringList names = result.experiment->featureNames();
        const auto same = std::ranges::find_if(lists, [&](const auto& list) { return list.first == names; });
        (same == lists.end() ? lists.emplace_back(names, QStringList()) : *same).second << result.title();
    }
    if (lists.size() == 1)
        lists.front().second.clear();
    return lists;
}

} // namespace

std::vector<ColumnSummary> summariseColumns(const Table& table) {
    std::vector<ColumnSummary> summaries(table.columns.size());
    parallelFor(table.columnCount(), [&](std::int64_t index) { summaries[index] = summarise(*table.columns[index]); });
    return summaries;
}

Grid columnGrid(const Table& table, const std::vector<ColumnSummary>& summaries, const Style& style) {
    std::vector<std::vector<Grid::Cell>> rows;
    for (int index = 0; index < table.columnCount(); ++index) {
        const Column& column = *table.columns[index];
        const ColumnSummary& summary = summaries[index];
        QStringList values;
        for (const CategoryCount& count : std::span(summary.top).first(std::min<std::size_t>(3, summary.top.size())))
            values << QStringLiteral("%1 (%2)").arg(quoted(column.categories.text(count.code)), countText(count.rows));
        if (column.type == ColumnType::Ordered)
            values = {tr("%1 to %2").arg(column.valueText(1), column.valueText(column.categories.size()))};
        if (!std::isnan(summary.min))
            values << tr("%1 to %2").arg(shownValue(column, summary.min), shownValue(column, summary.max));
        if (!std::isnan(summary.min) && column.type == ColumnType::Number)
            values << tr("mean %1").arg(numberText(summary.mean, 6));
        const QString shown = style.columnName(column.name);
        rows.push_back({{shown == column.name ? shown : QStringLiteral("%1 (%2)").arg(shown, column.name)},
                        {columnTypes().title(column.type).toLower()},
                        {countText(summary.missing), static_cast<double>(summary.missing)},
                        {countText(summary.distinct), static_cast<double>(summary.distinct)},
                        {values.join(", ")}});
    }
    return Grid::of(
        {{tr("Column"), {}, true}, {tr("Type"), {}, true}, {tr("Missing")}, {tr("Distinct")}, {tr("Values"), {}, true}},
        std::move(rows));
}

Grid settingsGrid(const Analysis& analysis) {
    const Experiment& experiment = *analysis.experiment;
    const Settings& settings = experiment.settings;
    std::vector<std::vector<Grid::Cell>> rows;
    const auto add = [&](const QString& name, const QString& value) { rows.push_back({{name}, {value}}); };
    add(tr("Table"), experiment.table->fileName());
    const Recipe& recipe = recipeOf(*experiment.table);
    for (std::size_t index = 0; index < recipe.size(); ++index)
        add(tr(kindOf(recipe[index]).title), stepOutcomeText(*experiment.table, index));
    add(tr("Target"), (experiment.target->isRegression() ? tr("%1 (regression)") : tr("%1 is the positive class"))
                          .arg(outcomeText(experiment)));
    if (const QStringList facts = weightingFacts(experiment); !facts.isEmpty())
        add(tr("Weights"), facts.join(", ") + ". " + weightingRemark(experiment));
    if (experiment.training) {
        for (const auto& [names, titles] : featureLists(analysis))
            add(titles.isEmpty() ? tr("Features") : tr("Features of %1").arg(titles.join(", ")), names.join(", "));
        add(tr("Rows"), tr("%1 training, %2 holdout, %3 dropped")
                            .arg(countText(experiment.training->rows.size()),
                                 countText(experiment.holdout ? experiment.holdout->rows.size() : 0),
                                 countText(experiment.dropped)));
        add(tr("Sampling"), tr("%1, seed %2").arg(holdoutText(experiment), QString::number(settings.seed)));
    } else {
        add(tr("Rows"), tr("%1 charted, %2 dropped")
                            .arg(countText(experiment.holdout->rows.size()), countText(experiment.dropped)));
    }
    for (const ModelResult& result : analysis.models)
        add(!result.learner->title ? tr("Score") : result.title(),
            result.keptFrom.isEmpty() ? result.learner->describe(*result.experiment, result)
                                      : tr("Conditions kept from %1, with figures from these training rows. The "
                                           "command grows a new tree.")
                                            .arg(result.keptFrom));
    return Grid::of({{tr("Setting"), {}, true}, {tr("Value"), {}, true}}, std::move(rows));
}

} // namespace coppice
