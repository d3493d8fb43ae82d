#include "core/analysis/study/sampling.h"
#include "core/recipe/preparation.h"
#include "ui/data/recipe/condition_dialog.h"
#include "ui/data/recipe/group_dialog.h"
#include "ui/data/recipe/recipe_actions.h"

#include <QRegularExpression>

namespace coppice {
namespace {

/// The likeliest column to divide the rows by: a date, or a flag with a telling name.
QString holdoutColumn(const Table& table, bool byDate, const Column& selected) {
    static const QRegularExpression telling("test|train|holdout|valid|split|sample|partition",
                                            QRegularExpression::CaseInsensitiveOption);
    if (byDate && selected.type == ColumnType::Date)
        return selected.name;
    for (const ColumnPtr& column : table.columns)
        if (byDate ? column->type == ColumnType::Date : column->name.contains(telling))
            return column->name;
    return selected.name;
}

} // namespace

void RecipeActions::filter(const QString& column, const Step* earlier) {
    const Step before = earlier ? *earlier : Step();
    ConditionDialog::Subject subject{false, unfilteredOf(document_.table()), column, before.text};
    for (const Step& step : recipe())
        if (step.kind == Step::Kind::Filter && step != before)
            subject.otherFilters << step.text;
    if (filteredRows(*document_.table()) == 0) {
        subject.target = document_.targetAdvice().target;
        subject.positive = document_.positiveClass();
    }
    auto* dialog = new ConditionDialog(subject, window_);
    connect(dialog, &QDialog::accepted, this, [this, dialog, before] {
        const Step step{Step::Kind::Filter, {}, dialog->condition()};
        document_.changeRecipe(tr("Filter rows"), [=](const Table& table) {
            Recipe steps = recipeOf(table);
            const auto place = std::ranges::find(steps, before);
            (place == steps.end() ? steps.emplace_back() : *place) = step;
            return steps;
        });
    });
    dialog->open();
}

void RecipeActions::group(const QString& column) {
    const ColumnPtr values = columnBefore(*document_.table(), Step::Kind::Group, column);
    countThen(values, filterOn(recipe(), column), GroupDialog::mostValues, [=, this](const ValueCounts& counts) {
        const Step* earlier = findStep(recipe(), Step::Kind::Group, column);
        const TargetPtr& target = document_.targetAdvice().target;
        const QStringList positive = earlier  ? earlier->values
                                     : target ? QStringList(target->classes.value(document_.positiveClass()))
                                              : QStringList();
        const bool keepsMissing = counts.values.contains(QString()) && counts.marked.back();
        auto* dialog = new GroupDialog(column, counts, positive, window_);
        connect(dialog, &QDialog::accepted, this, [=, this] {
            applyGroups(values, dialog->values(GroupDialog::Positive), dialog->values(GroupDialog::Other),
                        dialog->values(GroupDialog::LeftOut), keepsMissing);
        });
        dialog->open();
    });
}

void RecipeActions::applyGroups(const ColumnPtr& column, const QStringList& positive, const QStringList& other,
                                const QStringList& leftOut, bool keepsMissing) {
    const auto change = [=](const Table& table) {
        Recipe steps = recipeOf(table);
        for (const Step* earlier :
             {filterOn(recipeOf(table), column->name), findStep(recipeOf(table), Step::Kind::Group, column->name)})
            if (earlier)
                std::erase(steps, *earlier);
        if (!leftOut.isEmpty())
            steps.push_back(
                {Step::Kind::Filter,
                 {},
                 conditionOnValues(*column, positive + other + QStringList(keepsMissing ? 1 : 0), leftOut)});
        if (positive.size() + other.size() > 2)
            steps.push_back({Step::Kind::Group, column->name, {}, positive});
        return steps;
    };
    document_.changeRecipe(tr("Group values"), change, [=](Settings& settings) {
        if (settings.target == column->name)
            settings.positive = groupName(positive);
    });
}

void RecipeActions::chooseHoldout(bool byDate) {
    const TablePtr table = document_.table();
    QString condition = document_.settings().holdout.condition;
    if (byDate == datesIn(*table, condition).empty())
        condition.clear();
    auto* dialog = new ConditionDialog({true,
                                        table,
                                        holdoutColumn(*table, byDate, selected()),
                                        condition,
                                        {},
                                        document_.targetAdvice().target,
                                        document_.positiveClass()},
                                       window_);
    connect(dialog, &QDialog::accepted, this, [this, dialog, table] {
        const QString chosen = dialog->condition();
        document_.changeRecipe(tr("Choose holdout"), recipeOf, [=](Settings& settings) {
            settings.holdout = {{}, settings.holdout.sampling, {}, {}, chosen};
            for (const ColumnPtr& date : settings.features ? datesIn(*table, chosen) : Features())
                settings.features->removeAll(date->name);
        });
    });
    dialog->open();
}

} // namespace coppice
