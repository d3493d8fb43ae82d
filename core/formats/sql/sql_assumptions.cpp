#include "core/formats/sql/sql_assumptions.h"

#include "core/analysis/monitoring/column_matches.h"
#include "core/analysis/monitoring/unknown_values.h"
#include "core/data/reshaping.h"
#include "core/formats/sql/sql_source.h"
#include "core/recipe/preparation.h"

namespace coppice {
namespace {

/// A column that the database must have.
struct SqlInput {
    ColumnPtr column;
    KnownValues known;
    /// The model reads its categories, and not only a formula or a conversion of them.
    bool needsKnownCategories = false;
};

std::vector<SqlInput> sqlInputsOf(const Experiment& experiment, const Model& model) {
    const Table& table = *experiment.table;
    QMap<QString, bool> isDirect;
    for (const ColumnPtr& feature : model.requiredFeatures())
        for (const QString& name : sourceNames(table, feature->name))
            isDirect[name] |= feature->hasLabels() && !findStep(recipeOf(table), Step::Kind::Derive, feature->name);
    std::vector<SqlInput> inputs;
    for (const ColumnPtr& column : sourceOf(experiment.table)->columns)
        if (isDirect.contains(column->name))
            inputs.push_back(
                {column, knownValues(experiment, *column), column->isCategory() && isDirect[column->name]});
    return inputs;
}

QString valuesWanted(const SqlInput& input) {
    const Column& column = *input.column;
    if (column.isCategory()) {
        QStringList categories;
        for (const int code : input.known.codes)
            categories << '\'' + column.categories.text(code).left(40) + '\'';
        return (input.needsKnownCategories ? "text, one of " : "text, such as ") + listText(categories, 6);
    }
    QString type = column.type == ColumnType::Date       ? "a date (in SQLite, text like 2024-12-31)"
                   : column.type == ColumnType::Time     ? "a time of day (in SQLite and Spark, text like 14:30)"
                   : column.percent == Percent::Points   ? "a number, with 45 for 45%"
                   : column.percent == Percent::Fraction ? "a number, with 0.45 for 45%"
                                                         : "a number";
    if (std::isnan(input.known.least))
        return type;
    return type + ", in training from " + column.valueText(input.known.least) + " to " +
           column.valueText(input.known.greatest);
}

/// Whether a value is of another type, or stands for a missing one; empty if the dialect cannot hold such a value.
QString isMiswritten(const Column& column, const QStringList& markers, const SqlSource& source) {
    const SqlWords& sql = source.words();
    const QString value = source.column(column);
    const QString text = sql.asText("t." + sql.identifier(column.name));
    QStringList tests;
    if (column.type == ColumnType::Number && sql.grammar().holdsText)
        tests << QString(sql.grammar().holdsText).arg(value);
    if (column.isDateOrTime() && !sql.grammar().castsConstants)
        tests << text + (column.type == ColumnType::Date ? " NOT LIKE '____-__-__%'" : " NOT LIKE '__:__%'");
    std::vector<Constant> marked(column.isCategory() ? 1 : 0);
    for (const QString& marker : markers)
        if (column.isCategory())
            marked.push_back({.text = marker});
        else if (const double number = valueOfText(marker.toStdString(), column.type, {}); !std::isnan(number))
            marked.push_back({number});
    if (!marked.empty())
        tests << sql.isIn(value, valueTypeOf(column), marked);
    return tests.join(" OR ");
}

} // namespace

QByteArray sqlScript(const Experiment& experiment, const ModelResult& result, const QString& statement,
                     SqlDialect dialect) {
    const Target& target = *experiment.target;
    const QString outcome =
        target.isRegression() ? target.column->name : target.column->name + " = " + target.classes[experiment.positive];
    QString text = sqlComment(QStringLiteral("Coppice model: %1. It predicts %2, and learned from %3.")
                                  .arg(result.fileTitle(), outcome, experiment.table->fileName()));
    text += sqlComment("The table must hold these columns. A missing value must be NULL, and not empty text or " +
                       (QStringList("NA") + experiment.table->options.missing).join(" or ") + '.');
    for (const SqlInput& input : sqlInputsOf(experiment, *result.model))
        text += sqlComment("  " + input.column->name + ": " + valuesWanted(input) +
                           (input.known.blankShare > 0 ? ", or NULL" : ", never NULL"));
    for (const AddedTable& added : experiment.table->options.added) {
        QStringList joined;
        for (const SqlInput& input : sqlInputsOf(experiment, *result.model))
            if (added.kind == AddedTable::Kind::Join && added.columns.contains(input.column->name))
                joined << input.column->name;
        if (!joined.isEmpty())
            text += sqlComment(
                QStringLiteral("Of those, %1 came from %2, by a left join on %3 = %4. Join them first.")
                    .arg(joined.join(", "), added.fileName(), added.ourKeys.join(", "), added.theirKeys.join(", ")));
    }
    if (grammarOf(dialect).holdsText)
        text += sqlComment("A comparison with 1.7e308 finds text where a number should be, which SQLite allows.");
    return (grammarOf(dialect).needsByteOrderMark ? "\xEF\xBB\xBF" : "") + (text + statement).toUtf8();
}

QString checkingSql(const Experiment& experiment, const ModelResult& result, const QString& tableName,
                    SqlDialect dialect) {
    const std::vector<SqlInput> inputs = sqlInputsOf(experiment, *result.model);
    Features columns;
    for (const SqlInput& input : inputs)
        columns.push_back(input.column);
    Table asWritten = *sourceOf(experiment.table);
    asWritten.corrections.clear();
    SqlSource source(asWritten, columns, tableName, dialect);
    std::vector<std::pair<QString, QString>> counts, ranges;
    for (const auto& [column, known, needsKnownCategories] : inputs) {
        const QString value = source.column(*column);
        if (const QString test = isMiswritten(*column, experiment.table->options.missing, source); !test.isEmpty())
            counts.emplace_back(column->name + "_miswritten", test);
        if (known.blankShare == 0)
            counts.emplace_back(column->name + "_null", value + " IS NULL");
        if (needsKnownCategories)
            counts.emplace_back(column->name + "_unknown", source.isIn(*column, known.codes, true));
        if (column->type == ColumnType::Number && !std::isnan(known.least))
            ranges.emplace_back(column->name + "_out_of_range", value + " NOT BETWEEN " +
                                                                    source.limit(*column, known.least) + " AND " +
                                                                    source.limit(*column, known.greatest));
    }
    QStringList any;
    for (const auto& [name, test] : counts)
        any << test;
    counts.emplace(counts.begin(), "faulty_rows", any.isEmpty() ? "1 = 0" : any.join("\n    OR "));
    counts.insert(counts.end(), ranges.begin(), ranges.end());
    return sqlComment("This counts the rows that break that, so faulty_rows should be 0.") +
           sqlComment("A few numbers may lie out of range. If most do, the column is probably in other units.") +
           source.count(counts);
}

} // namespace coppice
