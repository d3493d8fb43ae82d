#include "core/recipe/preparation.h"

#include "core/base/parallel.h"
#include "core/data/matching.h"
#include "core/data/reshaping.h"
#include "core/recipe/column_steps.h"
#include "core/recipe/evaluation.h"
#include "core/recipe/missing_codes.h"
#include "core/recipe/tokens.h"

#include <QHash>

namespace coppice {
namespace {

/// Takes a table through steps that come in working order.
class Preparer {
public:
    /// `replaying` lets a new column replace one of its name, and keeps quiet about values that this table lacks.
    Preparer(const TablePtr& source, Fit fit, bool replaying, Progress& progress)
        : table_(*source), fit_(fit), replaying_(replaying), progress_(progress) {
        table_.source = source;
        table_.written.reset();
    }

    const Table& table() const { return table_; }

    void leaveOutTotals() {
        for (const Correction& correction : table_.source->corrections)
            if (correction.isOn && !correction.rows.empty()) {
                const Rows all = allRows(table_.rowCount());
                std::ranges::set_difference(all, correction.rows, std::back_inserter(rows_.emplace()));
            }
    }

    void makeCodesMissing(const Table& training) { applyMissingCodes(table_, training); }

    void take(Step step) {
        Preparation::Outcome outcome;
        if (step.kind == Step::Kind::Rename)
            outcome.input = rename(step);
        else if (step.kind == Step::Kind::Derive)
            outcome.formula = derive(step);
        else if (step.kind == Step::Kind::Filter)
            outcome.formula = filter(step);
        else
            outcome.input = change(step);
        if (!replaying_)
            table_.notes << outcome.formula.warnings;
        outcome.rowsLeft = rows_ ? std::ssize(*rows_) : table_.rowCount();
        preparation_->recipe.push_back(std::move(step));
        preparation_->outcomes.push_back(std::move(outcome));
        progress_.check();
    }

    TablePtr finish() {
        requireDistinctNames();
        keepUnfiltered();
        if (rows_ && std::ssize(*rows_) < table_.rowCount()) {
            progress_.begin(tr("Filtering"), table_.columnCount());
            parallelFor(table_.columnCount(), [&](std::int64_t index) {
                table_.columns[index] = withRows(*table_.columns[index], *rows_);
                progress_.advance();
            });
            preparation_->rows = std::move(*rows_);
        }
        table_.preparation = preparation_;
        return std::make_shared<Table>(std::move(table_));
    }

private:
    void keepUnfiltered() {
        if (!preparation_->unfiltered)
            preparation_->unfiltered = std::make_shared<Table>(table_);
    }

    void requireDistinctNames() const {
        const QStringList names = table_.names();
        for (const Step& step : preparation_->recipe)
            if (step.kind == Step::Kind::Rename && names.count(step.text) > 1)
                throw nameIsTaken(step.text);
    }
    Error nameIsTaken(const QString& name) const {
        return Error(tr("%1 already has a column named %2. Choose another name.").arg(table_.fileName(), quoted(name)));
    }
    static QString validName(const QString& name) {
        QString clean = name.trimmed().normalized(QString::NormalizationForm_C);
        if (clean.isEmpty())
            throw Error(tr("A column needs a name."));
        return clean;
    }

    /// By the source's names, so that two columns can swap theirs.
    ColumnPtr rename(Step& step) {
        const Table& source = *table_.source;
        const int index = requireName(source.names(), step.column, source.fileName());
        auto renamed = std::make_shared<Column>(*table_.columns[index]);
        step.column = source.columns[index]->name;
        renamed->name = step.text = validName(step.text);
        table_.columns[index] = renamed;
        return source.columns[index];
    }

    Formula derive(Step& step) {
        step.column = validName(step.column);
        // SQL does not tell names apart by their letter case.
        const int taken = matchName(table_.names(), step.column);
        if (taken >= 0 && !replaying_)
            throw nameIsTaken(table_.columns[taken]->name);
        Formula formula = parseValue(step.text, table_);
        (taken < 0 ? table_.columns.emplace_back() : table_.columns[taken]) =
            computeColumn(formula, step.column, progress_);
        return formula;
    }

    Formula filter(const Step& step) {
        Formula formula = parseCondition(step.text, table_);
        rows_ = rowsWhere(formula, rows_ ? *rows_ : allRows(table_.rowCount()), progress_);
        if (rows_->empty())
            throw Error(tr("No row of %1 is left after the filter %2. %3")
                            .arg(table_.fileName(), quoted(step.text), formula.warnings.value(0))
                            .trimmed());
        return formula;
    }

    ColumnPtr change(Step& step) {
        if (step.kind == Step::Kind::Group)
            keepUnfiltered();
        ColumnPtr& column = table_.columns[requireName(table_.names(), step.column, table_.fileName())];
        step.column = column->name;
        return std::exchange(column, afterStep(*column, step, fit_, table_));
    }

    Table table_;
    Fit fit_;
    bool replaying_;
    Progress& progress_;
    std::shared_ptr<Preparation> preparation_ = std::make_shared<Preparation>();
    std::optional<Rows> rows_;
};

/// The columns that a step needs and a table lacks. For one that could not be derived, those that `causes` blames.
QStringList lackedBy(const Step& step, const QStringList& names, const QHash<QString, QStringList>& causes) {
    QStringList lacked;
    for (const QString& name : step.hasFormula() ? namesIn(step.text) : QStringList(step.column))
        if (matchName(names, name) < 0)
            lacked << causes.value(name.toCaseFolded(), {quoted(name)});
    lacked.removeDuplicates();
    return lacked;
}

/// Grouping would hide the values that training never saw among the others.
void noteNewValues(const Column& known, const Column& column, const Step& step, QStringList& notes) {
    QStringList unseen;
    for (int code = 0; known.isCategory() && code < column.categories.size(); ++code)
        if (known.codeOf(column.categories[code]) < 0)
            unseen << quoted(column.categories.text(code));
    if (!unseen.isEmpty())
        notes << tr("%1 has values that training never saw: %2. Unless they are spelled like one of the group, they "
                    "count as %3.")
                     .arg(quoted(known.name), listText(unseen), quoted(nameOutsideGroup(step.values)));
}

/// Writes the categories as training does, so that the recipe's steps and the models both know them.
void adoptSpellings(Table& table, const Table& training, const std::vector<ColumnPtr>& required) {
    constexpr int fewCategories = 1000;
    const std::vector<int> places = matchNames(table.names(), training.names());
    for (std::size_t index = 0; index < places.size(); ++index) {
        const Column& known = *training.columns[index];
        const bool isRequired = std::ranges::find(required, known.name, &Column::name) != required.end();
        const bool isIdentifier = known.categories.size() > std::max<std::int64_t>(fewCategories, known.size() / 2);
        if (places[index] < 0 || !known.isCategory() || (isIdentifier && !isRequired))
            continue;
        ColumnPtr& column = table.columns[places[index]];
        QMap<QString, QString> changes;
        if (column->isCategory())
            column = spelledLike(column, known, training.options.missing, changes);
        QStringList pairs;
        for (const auto& [from, to] : changes.asKeyValueRange())
            if (withoutGuard(from) != to)
                pairs << tr("%1 as %2").arg(quoted(from), quoted(to));
        if (!pairs.isEmpty())
            table.notes
                << tr("Values of %1 were matched to those of training: %2.").arg(quoted(known.name), listText(pairs));
    }
}

} // namespace

TablePtr prepared(const TablePtr& table, const Recipe& recipe, Fit fit, Progress& progress) {
    TablePtr source = sourceOf(table);
    const auto needsPreparing = [](const Correction& each) { return each.isOn && !each.otherColumn; };
    if (recipe.empty() && std::ranges::none_of(source->corrections, needsPreparing))
        return source;
    Preparer preparer(source, fit, false, progress);
    preparer.leaveOutTotals();
    preparer.makeCodesMissing(*source);
    for (const Step& step : inWorkingOrder(recipe))
        preparer.take(step);
    return preparer.finish();
}

TablePtr preparedLike(const Table& training, const Table& other, Replay replay,
                      const std::vector<ColumnPtr>& required) {
    auto source = std::make_shared<Table>(other);
    if (other.preparation)
        return source;
    adoptSpellings(*source, training.source ? *training.source : training, required);
    if (!training.preparation)
        return source;
    Progress unwatched;
    Preparer preparer(source, Fit::Columns, true, unwatched);
    if (replay == Replay::Filtered)
        preparer.leaveOutTotals();
    if (training.source)
        preparer.makeCodesMissing(*training.source);
    const Recipe& recipe = recipeOf(training);
    QHash<QString, QStringList> causes;
    QStringList notes;
    for (std::size_t index = 0; index < recipe.size(); ++index) {
        const Step& step = recipe[index];
        if (step.kind == Step::Kind::Filter && replay == Replay::EveryRow)
            continue;
        const QStringList names = (step.kind == Step::Kind::Rename ? other : preparer.table()).names();
        const QStringList lacked = lackedBy(step, names, causes);
        if (lacked.isEmpty() && step.kind == Step::Kind::Group && replay == Replay::Filtered)
            noteNewValues(*training.preparation->outcomes[index].input, *preparer.table().column(step.column), step,
                          notes);
        if (lacked.isEmpty()) {
            preparer.take(step);
            continue;
        }
        const QString made = step.kind == Step::Kind::Rename ? step.text : step.column;
        if (!causes.contains(made.toCaseFolded()))
            causes.insert(made.toCaseFolded(), lacked);
        const bool needed =
            std::ranges::find(required, made, &Column::name) != required.end() && matchName(names, made) < 0;
        if (step.kind == Step::Kind::Filter || needed)
            throw Error(tr("%1 lacks %2, which the recipe needs for %3. Add or rename the column.")
                            .arg(other.fileName(), listText(lacked), quoted(stepText(step, 5))));
    }
    auto result = std::make_shared<Table>(*preparer.finish());
    result->notes << notes;
    return result;
}

QString stepOutcomeText(const Table& table, std::size_t step) {
    const Preparation& done = *table.preparation;
    QString text = stepText(done.recipe[step]);
    if (done.recipe[step].kind != Step::Kind::Filter)
        return text;
    return tr("%1 (leaves %2 of %3)")
        .arg(text, countText(done.outcomes[step].rowsLeft), rowsText(table.source->rowCount()));
}

void markAsPrepared(Table& table) {
    table.preparation = std::make_shared<Preparation>();
}

ColumnPtr columnBefore(const Table& table, Step::Kind kind, const QString& name) {
    const Recipe& recipe = recipeOf(table);
    for (std::size_t index = 0; index < recipe.size(); ++index)
        if (const Step& step = recipe[index]; step.column == name && &kindOf(step) >= &kindOf({kind, name}))
            return table.preparation->outcomes[index].input;
    return (table.source ? *table.preparation->unfiltered : table).column(name);
}

TablePtr unfilteredOf(const TablePtr& table) {
    return table->source ? table->preparation->unfiltered : table;
}

const Recipe& recipeOf(const Table& table) {
    static const Recipe none;
    return table.preparation ? table.preparation->recipe : none;
}

TablePtr sourceOf(const TablePtr& table) {
    return table->source ? table->source : table;
}

std::int64_t filteredRows(const Table& table) {
    if (!table.source)
        return 0;
    std::int64_t rows = table.source->rowCount() - table.rowCount();
    for (const Correction& correction : table.source->corrections)
        rows -= correction.isOn && !table.preparation->rows.empty() ? std::ssize(correction.rows) : 0;
    return rows;
}

QString preparedName(const Table& table, const QString& sourceName) {
    const Step* const renaming = findStep(recipeOf(table), Step::Kind::Rename, sourceName);
    return renaming ? renaming->text : sourceName;
}

ColumnPtr codeColumnOf(const Table& table, const Column& column) {
    for (const Correction& correction : table.corrections)
        if (correction.isOn && !correction.codeColumn.isEmpty() &&
            preparedName(table, correction.column) == column.name)
            if (const auto found = std::ranges::find(table.columns, correction.codeColumn, &Column::name);
                found != table.columns.end())
                return *found;
    return nullptr;
}

Row sourceRow(const Table& table, Row row) {
    return table.preparation && !table.preparation->rows.empty() ? table.preparation->rows[row] : row;
}

} // namespace coppice
