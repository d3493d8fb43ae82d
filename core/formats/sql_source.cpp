#include "core/formats/sql_source.h"

#include "core/data/reshaping.h"
#include "core/formats/formula_sql.h"
#include "core/recipe/preparation.h"

namespace coppice {
namespace {

/// Writes a prepared column as an expression in the source's columns.
class RecipeWriter {
public:
    RecipeWriter(const Table& table, const SqlWords& words) : table_(table), recipe_(recipeOf(table)), words_(words) {}

    /// The last step that made or changed the column, among the first `count`; -1 if none did.
    int lastStepOf(const QString& name, int count) const {
        int index = count - 1;
        while (index >= 0 &&
               name != (recipe_[index].kind == Step::Kind::Rename ? recipe_[index].text : recipe_[index].column))
            --index;
        return index;
    }

    QString valueOf(const QString& name, int count) const {
        const int index = lastStepOf(name, count);
        return index < 0 ? "t." + words_.identifier(name) : modestSql(after(index));
    }

    QString rankOf(int index) const {
        QString all = "CASE " + inputAsText(index);
        for (int rank = 1; const QString& value : recipe_[index].values)
            all += " WHEN " + words_.string(value) + " THEN " + QString::number(rank++);
        return all + " END";
    }

    QString formulaOf(int index) const {
        return formulaSql(table_.preparation->outcomes[index].formula, words_,
                          [&](const Column& column) { return valueOf(column.name, index); });
    }

private:
    const Column& inputOf(int index) const { return *table_.preparation->outcomes[index].input; }
    QString input(int index) const { return valueOf(recipe_[index].column, index); }

    QString inputIsIn(int index, const QStringList& values) const {
        const Column& column = inputOf(index);
        std::vector<Constant> constants;
        for (const QString& value : values)
            if (column.hasLabels())
                constants.push_back({.text = value});
            else if (const double number = valueOfText(value.toStdString(), column.type, {}); !std::isnan(number))
                constants.push_back({number});
        return listTestSql(input(index), valueTypeOf(column), constants, words_);
    }
    QString inputWithout(int index, const QStringList& values) const {
        return values.isEmpty() ? input(index)
                                : "CASE WHEN " + inputIsIn(index, values) + " THEN NULL ELSE " + input(index) + " END";
    }

    /// Engines write numbers and dates in their own ways, so each value that training saw is spelled out.
    QString inputAsText(int index) const {
        if (inputOf(index).hasLabels())
            return input(index);
        QString all = "CASE";
        for (const QString& value : inNaturalOrder(asCategories(inputOf(index)).categories))
            all = modestSql(all + " WHEN " + inputIsIn(index, {value}) + " THEN " + words_.string(value));
        return all == "CASE" ? words_.asText(input(index)) : all + " ELSE " + words_.asText(input(index)) + " END";
    }

    QString withType(int index) const {
        const Column& column = inputOf(index);
        const ColumnType type = readableTypes().parse(recipe_[index].text);
        if (type == column.type)
            return input(index);
        if (type == ColumnType::Category)
            return inputAsText(index);
        QStringList others;
        bool castable = column.isCategory();
        for (int code = 0; code < column.categories.size(); ++code) {
            const QString text = column.categories.text(code);
            if (const double value = valueOfText(column.categories[code], type, table_.dialect); std::isnan(value))
                others << text;
            else
                castable &=
                    type == ColumnType::Date ? words_.date(value).mid(1).startsWith(text) : text.toDouble() == value;
        }
        if (!castable)
            throw Error(tr("SQL cannot repeat the step %1, because databases do not read values written that way. "
                           "Convert the column in the database and train on that, or score the table with Coppice.")
                            .arg(quoted(stepText(recipe_[index]))));
        const QString kept = inputWithout(index, others);
        return type == ColumnType::Date ? words_.asDate(kept) : words_.asDouble(kept);
    }

    QString after(int index) const {
        const Step& step = recipe_[index];
        switch (step.kind) {
        case Step::Kind::Rename:
            return "t." + words_.identifier(step.column);
        case Step::Kind::Derive:
        case Step::Kind::Filter:
            return formulaOf(index);
        case Step::Kind::Missing:
            return inputWithout(index, step.values);
        case Step::Kind::Type:
            return withType(index);
        case Step::Kind::Order:
            return "CASE WHEN " + inputIsIn(index, step.values) + " THEN " + inputAsText(index) + " END";
        case Step::Kind::Group:
            return "CASE WHEN " + inputIsIn(index, step.values) + " THEN " + words_.string(groupName(step.values)) +
                   " WHEN " + input(index) + " IS NOT NULL THEN " + words_.string(nameOutsideGroup(step.values)) +
                   " END";
        }
        throw std::logic_error("a step has no SQL");
    }

    const Table& table_;
    const Recipe& recipe_;
    const SqlWords& words_;
};

/// Nothing in it can end the comment, or mean something to a tool that expands variables or splits statements.
QString commentOf(QString text) {
    for (QChar& letter : text)
        letter = letter.isPrint() && !QStringView(u"$;\\").contains(letter) ? letter : QChar(' ');
    return "-- " + text + '\n';
}

} // namespace

SqlSource::SqlSource(const Table& training, const std::vector<ColumnPtr>& used, const QString& tableName,
                     SqlDialect dialect) {
    const SqlWords words(dialect);
    const RecipeWriter writer(training, words);
    const Recipe& recipe = recipeOf(training);
    const int steps = static_cast<int>(recipe.size());
    QStringList taken = training.source ? training.source->names() : QStringList();
    QString added;
    for (const ColumnPtr& column : used) {
        const int index = writer.lastStepOf(column->name, steps);
        if (index < 0 || recipe[index].kind == Step::Kind::Rename) {
            columns_.insert(column->name, writer.valueOf(column->name, steps));
        } else if (!columns_.contains(column->name)) {
            QString name = column->name;
            while (taken.contains(name, Qt::CaseInsensitive))
                name = "coppice_" + name;
            taken << name;
            added +=
                ",\n    " +
                (column->type == ColumnType::Ordered ? writer.rankOf(index) : writer.valueOf(column->name, steps)) +
                " AS " + words.identifier(name);
            columns_.insert(column->name, "t." + words.identifier(name));
        }
    }
    from_ = added.isEmpty() ? words.tableName(tableName)
                            : "(\n  SELECT\n    t.*" + added + "\n  FROM " + words.tableName(tableName) + " t\n)";
    for (const Step& step : recipe)
        if (step.kind == Step::Kind::Filter)
            comment_ += commentOf("Every row is scored, though the model learned only from those where " + step.text);
}

} // namespace coppice
