#include "core/formats/sql/sql_source.h"

#include "core/formats/sql/formula_sql.h"
#include "core/formats/sql/recipe_sql.h"

#include <QRegularExpression>

namespace coppice {
namespace {

bool meetsZones(const Table& training, const std::vector<ColumnPtr>& used, SqlDialect dialect) {
    if (std::ranges::none_of((training.source ? *training.source : training).columns, &Column::hadZones))
        return false;
    RecipeSql trial(training, SqlWords(dialect, true));
    for (const ColumnPtr& column : used)
        trial.valueOf(*column);
    return !trial.zonedColumns().isEmpty();
}

} // namespace

SqlSource::SqlSource(const Table& training, const std::vector<ColumnPtr>& used, const QString& tableName,
                     SqlDialect dialect, Rows rows)
    : words_(dialect, meetsZones(training, used, dialect)) {
    for (const ColumnPtr& column : (training.source ? *training.source : training).columns)
        taken_ << column->name.toCaseFolded();
    RecipeSql recipe(training, words_);
    QString added;
    for (const ColumnPtr& column : used) {
        if (columns_.contains(column->name))
            continue;
        QString value = recipe.valueOf(*column);
        if (!recipe.isPlain(*column)) {
            const QString name = words_.identifier(takeName(column->name));
            added += ",\n    " + value + " AS " + name;
            value = "t." + name;
        } else if (column->isCategory()) {
            spellings_.emplace(column->name, SqlSpellings(recipe.originOf(*column), words_));
        }
        if (column->type == ColumnType::Ordered) {
            const QString name = words_.identifier(takeName(column->name + "_text"));
            added += ",\n    " + recipe.textOf(*column) + " AS " + name;
            texts_.insert(column->name, "t." + name);
        }
        columns_.insert(column->name, value);
    }
    from_ = words_.tableName(tableName);
    const QString where = rows == Rows::Filtered ? recipe.filters().join(" AND ") : QString();
    if (!added.isEmpty() || !where.isEmpty())
        from_ = "(\n  SELECT\n    t.*" + added + "\n  FROM " + from_ + " t" + recipe.joins() +
                (where.isEmpty() ? where : "\n  WHERE " + where) + "\n)";

    for (const Step& step : recipeOf(training))
        if (step.kind == Step::Kind::Filter && rows == Rows::All)
            addComment("Every row is scored, though the model learned only from those where " + step.text);
    for (const QString& name : recipe.zonedColumns())
        addComment(name + " had time zones, so it is compared in UTC" +
                   (words_.datesAreSeconds() ? ", as seconds since 1970" : "") +
                   ". A value without a zone is taken as UTC");
    if (!recipe.zonedColumns().isEmpty() && words_.grammar().zoneAdvice)
        addComment(words_.grammar().zoneAdvice);
}

QString SqlSource::isIn(const Column& used, const std::vector<int>& codes, bool negated) const {
    if (const auto spellings = spellings_.find(used.name); spellings != spellings_.end()) {
        QStringList categories;
        for (const int code : codes)
            categories << used.categories.text(code);
        return spellings->second.isIn(column(used), categories, negated);
    }
    std::vector<Constant> texts(codes.size());
    std::ranges::transform(codes, texts.begin(),
                           [&](int code) { return Constant{.text = used.categories.text(code)}; });
    return words_.isIn(column(used), ValueType::Text, texts, negated);
}

QString SqlSource::condition(const QString& formula, const Table& training) const {
    return formulaSql(parseCondition(formula, training), words_, [this](const Column& used) {
        const auto spellings = spellings_.find(used.name);
        return spellings == spellings_.end() ? text(used) : spellings->second.spelled(column(used));
    });
}

QStringList SqlSource::addStep(const std::vector<std::pair<QString, QString>>& columns) {
    QStringList names;
    QString added;
    for (const auto& [wanted, value] : columns) {
        const QString name = words_.identifier(takeName(wanted));
        added += ",\n    " + value + " AS " + name;
        names << "t." + name;
    }
    if (!added.isEmpty())
        from_ = "(\n  SELECT\n    t.*" + added + "\n  FROM " + from_ + " t\n)";
    return names;
}

void SqlSource::addResult(const QString& name, const QString& value) {
    values_.insert(name, value);
    const QString given = takeName(name);
    results_ += ",\n  " + value + " AS " + words_.identifier(given);
    if (given == name)
        return;
    addComment(QStringLiteral("The table has a column named %1, so the result is %2").arg(name, given));
    notes_ << tr("The table has a column named %1, so the SQL calls its result %2.").arg(quoted(name), quoted(given));
}

QString SqlSource::select(QStringList* notes) const {
    if (notes)
        *notes << notes_;
    return comments_ + "SELECT\n  t.*" + results_ + "\nFROM " + from_ + " t\n";
}

QString SqlSource::selectOnly(const std::vector<std::pair<QString, QString>>& values) const {
    QStringList items;
    for (const auto& [name, value] : values)
        items << value + " AS " + words_.identifier(name);
    return "SELECT\n  " + items.join(",\n  ") + "\nFROM " + from_ + " t\n";
}

QString SqlSource::count(const std::vector<std::pair<QString, QString>>& conditions) {
    taken_.clear();
    QString counts = "COUNT(*) AS " + words_.identifier(takeName("all_rows"));
    for (const auto& [name, condition] : conditions)
        counts += ",\n  COUNT(CASE WHEN " + condition + " THEN 1 END) AS " + words_.identifier(takeName(name));
    return comments_ + "SELECT\n  " + counts + "\nFROM " + from_ + " t\n";
}

QString SqlSource::takeName(QString name) {
    static const QRegularExpression unplain("[^A-Za-z0-9_]");
    if (words_.grammar().needsPlainNames && !name.replace(unplain, "_").front().isLetter())
        name = "coppice_" + name;
    while (taken_.contains(name.toCaseFolded()))
        name = "coppice_" + name;
    taken_ << name.toCaseFolded();
    return name;
}

void SqlSource::addComment(const QString& text) {
    comments_ += sqlComment(text);
}

QString sqlComment(QString text) {
    for (QChar& letter : text)
        letter = letter.isPrint() && !QStringView(u"$;\\").contains(letter) ? letter : QChar(' ');
    return "-- " + text + '\n';
}

} // namespace coppice
