#include "core/formats/sql.h"

#include "core/formats/sql_source.h"
#include "core/tree/conditions.h"

namespace coppice {
namespace {

class SqlWriter : public SqlWords {
public:
    SqlWriter(SqlDialect dialect, const SqlSource& source) : SqlWords(dialect), source_(source) {}

    QString rule(const Tree& tree, const std::vector<Clause>& clauses) const {
        QStringList parts;
        for (const Clause& clause : clauses)
            parts << condition(clause, *tree.features[clause.feature]);
        return parts.join(" AND ");
    }

private:
    QString limit(double value, const Column& column) const {
        return column.type == ColumnType::Date ? date(value) : number(value);
    }

    /// What a value that is not NULL must satisfy; nothing if none can.
    std::optional<QStringList> valueTests(const Clause& clause, const Column& column, const QString& name) const {
        QStringList tests;
        if (column.isCategory()) {
            if (clause.listed.empty())
                return clause.listedAreExcluded ? std::optional(tests) : std::nullopt;
            QStringList values;
            for (const int code : clause.listed)
                values << string(column.categories.text(code));
            return QStringList(name + (clause.listedAreExcluded ? " NOT IN (" : " IN (") + values.join(", ") + ')');
        }
        if (clause.onlyMissing(column))
            return std::nullopt;
        if (std::isfinite(clause.lower.exact))
            tests << name + " > " + limit(clause.lower.exact, column);
        if (std::isfinite(clause.upper.exact))
            tests << name + " <= " + limit(clause.upper.exact, column);
        return tests;
    }

    QString condition(const Clause& clause, const Column& column) const {
        const QString name = source_.column(column);
        const std::optional<QStringList> tests = valueTests(clause, column, name);
        if (!tests)
            return clause.missingPasses ? name + " IS NULL" : "1 = 0";
        if (tests->isEmpty())
            return clause.missingPasses ? "1 = 1" : name + " IS NOT NULL";
        const QString all = tests->join(" AND ");
        return clause.missingPasses ? '(' + all + " OR " + name + " IS NULL)" : all;
    }

    const SqlSource& source_;
};

} // namespace

QString treeSql(const Tree& tree, const Experiment& experiment, const QString& tableName, SqlDialect dialect) {
    Features used;
    for (const Node& node : tree.nodes)
        if (!node.isLeaf())
            used.push_back(tree.features[node.split.feature]);
    const SqlSource source(*experiment.table, used, tableName, dialect);
    const SqlWriter sql(dialect, source);
    // One WHEN per leaf, not nested CASEs, which engines limit to a few levels.
    const RuleBook book(tree);
    std::vector<std::pair<int, QString>> rules;
    for (int id = 1; id < tree.size(); ++id)
        if (tree.nodes[id].isLeaf())
            rules.emplace_back(id, sql.rule(tree, book.clauses(id)));
    const auto column = [&](const char* name, const std::function<QString(int)>& value) {
        QString text;
        for (const auto& [id, rule] : rules)
            text += "    WHEN " + rule + " THEN " + value(id) + '\n';
        return ",\n  " + (rules.empty() ? value(0) : "CASE\n" + text + "  END") + " AS " + sql.identifier(name);
    };
    const auto score = [&](int id) { return sql.number(tree.score(id, experiment.positive)); };
    const auto prediction = [&](int id) {
        return tree.classCount == 0 ? score(id) : sql.string(experiment.target->classes[tree.majority(id)]);
    };
    return source.select(column("prediction", prediction) + column("score", score) +
                         column("leaf", [](int id) { return QString::number(id); }));
}

} // namespace coppice
