#include "core/formats/sql/sql.h"

#include "core/formats/sql/sql_source.h"
#include "core/formats/sql/sql_unknowns.h"
#include "core/tree/conditions.h"

namespace coppice {
namespace {

/// What a value that is not NULL must satisfy; nothing if none can.
std::optional<QStringList> valueTests(const Clause& clause, const Column& column, const SqlSource& source) {
    QStringList tests;
    if (column.isCategory()) {
        if (clause.listed.empty())
            return clause.listedAreExcluded ? std::optional(tests) : std::nullopt;
        return QStringList(source.isIn(column, clause.listed, clause.listedAreExcluded));
    }
    if (clause.onlyMissing(column))
        return std::nullopt;
    if (std::isfinite(clause.lower.exact))
        tests << source.column(column) + " > " + source.limit(column, clause.lower.exact);
    if (std::isfinite(clause.upper.exact))
        tests << source.column(column) + " <= " + source.limit(column, clause.upper.exact);
    return tests;
}

QString clauseSql(const Clause& clause, const Column& column, const SqlSource& source) {
    const QString name = source.column(column);
    const std::optional<QStringList> tests = valueTests(clause, column, source);
    if (!tests)
        return clause.missingPasses ? name + " IS NULL" : "1 = 0";
    if (tests->isEmpty())
        return clause.missingPasses ? "1 = 1" : name + " IS NOT NULL";
    const QString all = tests->join(" AND ");
    return clause.missingPasses ? '(' + all + " OR " + name + " IS NULL)" : all;
}

QString ruleSql(const Tree& tree, const std::vector<Clause>& clauses, const SqlSource& source) {
    QStringList parts;
    for (const Clause& clause : clauses)
        parts << clauseSql(clause, *tree.features[clause.feature], source);
    return parts.join(" AND ");
}

/// A feature decides the rows that reach a node which splits on it. Those under another such node are among them.
void addSplits(SqlUnknowns& unknowns, const Tree& tree, const RuleBook& book, const SqlSource& source) {
    std::map<int, std::vector<int>> nodesByFeature;
    for (int id = 0; id < tree.size(); ++id) {
        if (tree.nodes[id].isLeaf())
            continue;
        std::vector<int>& nodes = nodesByFeature[tree.nodes[id].split.feature];
        if (nodes.empty() || !tree.contains(nodes.back(), id) || placesBlanksByHand(tree.nodes[nodes.back()]))
            nodes.push_back(id);
    }
    for (const auto& [feature, nodes] : nodesByFeature)
        for (const int id : nodes)
            unknowns.add(*tree.features[feature], ruleSql(tree, book.clauses(id), source),
                         placesBlanksByHand(tree.nodes[id]));
}

} // namespace

QString treeSql(const Tree& tree, const Experiment& experiment, const QString& tableName, SqlDialect dialect,
                QStringList* notes, const Strategy& strategy) {
    return treeSource(tree, experiment, tableName, dialect, strategy, {}, SqlSource::Rows::All).select(notes);
}

SqlSource treeSource(const Tree& tree, const Experiment& experiment, const QString& tableName, SqlDialect dialect,
                     const Strategy& strategy, const Features& more, SqlSource::Rows rows) {
    Features used = firstRuleColumns(strategy, *experiment.table);
    used.insert(used.end(), more.begin(), more.end());
    for (const Node& node : tree.nodes)
        if (!node.isLeaf())
            used.push_back(tree.features[node.split.feature]);
    SqlSource source(*experiment.table, used, tableName, dialect, rows);
    const SqlWords& sql = source.words();
    // One WHEN per leaf, not nested CASEs, which engines limit to a few levels.
    const RuleBook book(tree);
    std::vector<std::pair<int, QString>> rules;
    for (int id = 0; id < tree.size(); ++id)
        if (tree.nodes[id].isLeaf())
            rules.emplace_back(id, ruleSql(tree, book.clauses(id), source));
    // A leaf without a value gives NULL, and a result that no leaf has is left out.
    const auto add = [&](const char* name, const std::function<QString(int)>& valueOf, const QString& first = {}) {
        QString whens;
        for (const auto& [id, rule] : rules)
            if (const QString value = valueOf(id); !value.isEmpty())
                whens += "    WHEN " + (rule.isEmpty() ? "1 = 1" : rule) + " THEN " + value + '\n';
        if (!whens.isEmpty() || !first.isEmpty())
            source.addResult(name,
                             tree.size() == 1 && first.isEmpty() ? valueOf(0) : "CASE\n" + first + whens + "  END");
    };
    const auto label = [&](const QString& text) { return text.isEmpty() ? text : sql.string(text); };
    const auto score = [&](int id) { return sql.number(tree.score(id, experiment.positive)); };
    add("prediction", [&](int id) {
        return tree.classCount == 0 ? score(id) : sql.string(experiment.target->classes[tree.majority(id)]);
    });
    add("score", score);
    add("leaf", [&](int id) { return QString::number(tree.number(id)); });
    add("segment", [&](int id) { return label(tree.nodes[id].name); });
    SqlUnknowns unknowns(experiment, source);
    addSplits(unknowns, tree, book, source);
    add(
        "decision", [&](int id) { return label(tree.nodes[id].decision); },
        tree.decisions().isEmpty() && strategy.firstRules.empty() ? QString() : unknowns.overruling(strategy));
    unknowns.addCheck();
    return source;
}

} // namespace coppice
