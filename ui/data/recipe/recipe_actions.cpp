#include "ui/data/recipe/recipe_actions.h"

#include "core/analysis/settings/renaming.h"
#include "core/corrections/values/date_numbers.h"
#include "core/data/limits.h"
#include "core/recipe/evaluation.h"
#include "core/recipe/preparation.h"
#include "core/workflow/reviewing.h"
#include "ui/data/recipe/derive_dialog.h"
#include "ui/data/recipe/order_dialog.h"
#include "ui/data/recipe/value_list.h"
#include "ui/widgets/amount_choice.h"
#include "ui/widgets/prompts.h"
#include "ui/widgets/trend_menu.h"

namespace coppice {

RecipeActions::RecipeActions(Document& document, Focus& focus, QWidget* window)
    : document_(document), focus_(focus), window_(window), menu_(new QMenu(window)) {
    menu_->setObjectName("columnMenu");
    add(menu_, tr("&Filter rows…"), "filterRows", [this] {
        filter(selected().name, filterOn(recipe(), selected().name));
    })->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_L);
    add(menu_, tr("&Add a column by formula…"), "deriveColumn", [this] { derive({Step::Kind::Derive, {}}); });
    menu_->addSeparator();
    order_ = add(menu_, tr("Put in &order…"), "orderColumn", [this] { order(selected().name); });
    add(menu_, tr("&Rename column…"), "renameColumn", [this] { rename(selected().name); });
    typeMenu_ = menu_->addMenu(tr("Change &type"));
    for (const auto& [type, key, title, meaning] : readableTypes())
        add(typeMenu_, coppice::tr(title), qPrintable(QString(key) + "Type"), [this, chosen = type] {
            setType(selected().name, chosen);
        })->setCheckable(true);
    add(menu_, tr("&Missing codes…"), "missingCodes", [this] { setMissingCodes(selected().name); });
    menu_->addSeparator();
    weight_ = add(menu_, tr("Use as &weight"), "weightColumn", [this] {
        document_.setSettings(weightedBy(document_.settings(), weight_->isChecked() ? selected().name : QString()));
    });
    weight_->setCheckable(true);
    amount_ = add(menu_, tr("&Use as amount"), "amountColumn",
                  [this] { setAmount(document_, amount_->isChecked() ? selected().name : QString()); });
    amount_->setCheckable(true);
    trendMenu_ = menu_->addMenu(tr("O&ne-way"));
    connect(trendMenu_, &QMenu::aboutToShow, this, [this] {
        trendMenu_->clear();
        addTrendActions(trendMenu_, document_, selected().name);
    });
    group_ =
        add(nullptr, tr("&Group the target’s values…"), "groupTarget", [this] { group(document_.settings().target); });
    byDate_ = add(nullptr, tr("Holdout &by date…"), "holdoutByDate", [this] { chooseHoldout(true); });
    byCondition_ =
        add(nullptr, tr("Holdout by &flag or condition…"), "holdoutByCondition", [this] { chooseHoldout(false); });

    connect(&document, &Document::tableChanged, &jobs_, &Jobs::cancel);
    for (const auto signal : {&Document::tableChanged, &Document::settingsChanged, &Document::targetAdviceChanged})
        connect(&document, signal, this, &RecipeActions::refresh);
    connect(&focus, &Focus::columnChanged, this, &RecipeActions::refresh);
    connect(&jobs_, &Jobs::failed, &document, &Document::failed);
    refresh();
}

QAction* RecipeActions::add(QMenu* menu, const QString& text, const char* id, const std::function<void()>& act) {
    auto* action = new QAction(text, window_);
    action->setObjectName(id);
    connect(action, &QAction::triggered, this, act);
    if (menu)
        menu->addAction(action);
    return action;
}

const Recipe& RecipeActions::recipe() const {
    return recipeOf(*document_.table());
}

void RecipeActions::refresh() {
    const TablePtr& table = document_.table();
    for (QAction* action : menu_->actions() + QList{group_, byDate_, byCondition_})
        action->setEnabled(table != nullptr);
    if (!table)
        return;
    const ColumnType type = unfilteredOf(table)->columns[focus_.column()]->type;
    weight_->setChecked(selected().name == document_.settings().weights.column);
    weight_->setEnabled(weight_->isChecked() ||
                        (type == ColumnType::Number && selected().name != document_.settings().target));
    amount_->setChecked(selected().name == document_.settings().amount);
    amount_->setEnabled(type == ColumnType::Number);
    trendMenu_->menuAction()->setEnabled(canHaveTrend(document_, selected()));
    order_->setEnabled(type == ColumnType::Category || type == ColumnType::Ordered);
    for (int index = 0; QAction * action : typeMenu_->actions()) {
        const ColumnType own = readableTypes().at(index++);
        action->setChecked(own == type);
        const ColumnPtr read = columnBefore(*table, Step::Kind::Type, selected().name);
        action->setEnabled(own == ColumnType::Number ? !read->isDateOrTime()
                                                     : own != ColumnType::Date || read->type != ColumnType::Time);
    }
    const TargetPtr& target = document_.targetAdvice().target;
    group_->setEnabled(!document_.settings().target.isEmpty() && (!target || !target->isRegression()));
    const bool trains = document_.settings().dividesRows;
    byDate_->setEnabled(trains && std::ranges::count(table->columns, ColumnType::Date, &Column::type) > 0);
    byCondition_->setEnabled(trains);
}

void RecipeActions::edit(const Step& step) {
    const QString column = step.kind == Step::Kind::Rename ? step.text : step.column;
    if (const auto index = document_.table()->names().indexOf(column); index >= 0)
        focus_.selectColumn(static_cast<int>(index));
    switch (step.kind) {
    case Step::Kind::Rename:
        rename(column);
        break;
    case Step::Kind::Missing:
        setMissingCodes(column);
        break;
    case Step::Kind::Type:
    case Step::Kind::Origin:
        typeMenu_->popup(QCursor::pos());
        break;
    case Step::Kind::Order:
        order(column);
        break;
    case Step::Kind::Derive:
        derive(step);
        break;
    case Step::Kind::Filter:
        filter(selected().name, &step);
        break;
    case Step::Kind::Group:
        group(column);
        break;
    }
}

void RecipeActions::remove(const Step& step) {
    if (step.kind == Step::Kind::Rename)
        applyName(step.text, step.column);
    else
        document_.changeRecipe(tr("Remove step"),
                               [step](const Table& table) { return withoutStep(recipeOf(table), step); });
}

void RecipeActions::take(const QString& name, const Step& step) {
    document_.changeRecipe(name, [step](const Table& table) { return withStep(recipeOf(table), step); });
}

void RecipeActions::countThen(const ColumnPtr& column, const Step* filter, int most,
                              const std::function<void(const ValueCounts&)>& then) {
    const auto count = [column, most, table = unfilteredOf(document_.table()),
                        condition = filter ? filter->text : QString()](Progress& progress) {
        const Rows all = allRows(column->size());
        const std::optional<ValueCounts> counts = countValues(
            *column, condition.isEmpty() ? all : rowsWhere(parseCondition(condition, *table), all, progress), most);
        if (!counts)
            throw Error(tr("%1 has more than %2 values, too many to list. Add a column with fewer by a formula.")
                            .arg(quoted(column->name), countText(most)));
        return *counts;
    };
    jobs_.replace(count, then);
}

void RecipeActions::derive(const Step& earlier) {
    // A formula sees the columns before its own.
    auto usable = std::make_shared<Table>(*unfilteredOf(document_.table()));
    QStringList taken = usable->names();
    if (const qsizetype own = taken.indexOf(earlier.column); own >= 0) {
        usable->columns.resize(own);
        taken.removeAt(own);
    }
    auto* dialog = new DeriveDialog(usable, taken, earlier, window_);
    connect(dialog, &QDialog::accepted, this, [this, dialog, from = earlier.column] {
        const Step step = dialog->step();
        const auto change = [=](const Table& table) {
            return withStep(from.isEmpty() ? recipeOf(table)
                                           : withColumnRenamed(recipeOf(table), table.names(), from, step.column),
                            step);
        };
        const auto carry = [from, step, names = document_.table()->names()](Settings& settings) {
            if (!from.isEmpty())
                renameColumn(settings, names, from, step.column);
        };
        document_.changeRecipe(from.isEmpty() ? tr("Add column") : tr("Change formula"), change, carry, [this, step] {
            focus_.selectColumn(std::max(0, matchName(document_.table()->names(), step.column)));
            Q_EMIT columnAdded(focus_.column());
        });
    });
    dialog->open();
}

void RecipeActions::order(const QString& column) {
    countThen(columnBefore(*document_.table(), Step::Kind::Order, column), nullptr, limits::orderedValues,
              [this, column](const ValueCounts& counts) {
                  const Step* earlier = findStep(recipe(), Step::Kind::Order, column);
                  auto* dialog = new OrderDialog(
                      column, counts, earlier ? earlier->values : sourceOf(document_.table())->codeOrders.value(column),
                      window_);
                  connect(dialog, &QDialog::accepted, this,
                          [=, this] { take(tr("Put in order"), {Step::Kind::Order, column, {}, dialog->order()}); });
                  dialog->open();
              });
}

void RecipeActions::rename(const QString& column) {
    askForText(window_, tr("Rename the column"), tr("A new name for %1:").arg(quoted(column)), column,
               [this, column](const QString& name) {
                   applyName(column, name.trimmed().normalized(QString::NormalizationForm_C));
               });
}

void RecipeActions::applyName(const QString& from, const QString& to) {
    const QStringList names = document_.table()->names();
    const auto change = [=](const Table& table) {
        QStringList others = table.names();
        others.removeAll(from);
        if (to.isEmpty() || others.contains(to))
            throw Error(tr("The name %1 is empty or already in use. Choose another.").arg(quoted(to)));
        return withColumnRenamed(recipeOf(table), table.names(), from, to);
    };
    if (from != to)
        document_.changeRecipe(tr("Rename column"), change,
                               [=](Settings& settings) { renameColumn(settings, names, from, to); });
}

void RecipeActions::setType(const QString& column, ColumnType type) {
    refresh(); // the tick follows the table, not the click
    if (const ColumnPtr read = columnBefore(*document_.table(), Step::Kind::Type, column);
        type == ColumnType::Date && read->type == ColumnType::Number) {
        askForOrigin(*read);
        return;
    }
    document_.changeRecipe(tr("Change type"), [=](const Table& table) {
        Recipe steps = recipeOf(table);
        std::erase_if(steps, [&](const Step& step) {
            return step.column == column &&
                   (step.kind == Step::Kind::Type || step.kind == Step::Kind::Origin || step.kind == Step::Kind::Order);
        });
        if (columnBefore(table, Step::Kind::Type, column)->type != type)
            steps.push_back({Step::Kind::Type, column, readableTypes().key(type)});
        return steps;
    });
}

void RecipeActions::askForOrigin(const Column& numbers) {
    QStringList ranges;
    std::vector<Answer> answers;
    for (const auto& [origin, key, title, meaning] : dateOrigins()) {
        ranges << dateOrigins().title(origin) + ": " + dateRangeText(numbers, origin);
        answers.push_back({dateOrigins().title(origin), [this, column = numbers.name, chosen = origin] {
                               document_.changeRecipe(tr("Make dates"), [=](const Table& table) {
                                   return withOrigin(recipeOf(table), column, chosen);
                               });
                           }});
    }
    ask(window_, tr("What do the numbers in %1 count from?").arg(quoted(numbers.name)), ranges.join('\n'), answers);
}

void RecipeActions::setMissingCodes(const QString& column) {
    const Step* found = findStep(recipe(), Step::Kind::Missing, column);
    const Step earlier = found ? *found : Step{Step::Kind::Missing, column};
    const auto store = [=, this](const QString& list) {
        Step step = earlier;
        step.values = splitValues(list);
        step.values.removeAll(QString());
        step.values.isEmpty() ? remove(earlier) : take(tr("Set missing codes"), step);
    };
    askForText(window_, tr("Missing codes"),
               tr("The values that mean missing in %1, with commas between them:").arg(quoted(column)),
               joinValues(earlier.values), store);
}

} // namespace coppice
