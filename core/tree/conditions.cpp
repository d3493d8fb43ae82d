#include "core/tree/conditions.h"

#include <QLocale>

#include <algorithm>

namespace coppice {
namespace {

/// Exact conditions are read by programs, so they stay in English.
QString phrase(const char* text, const Wording& wording) {
    return wording.exact ? QString::fromUtf8(text) : tr(text);
}

bool endsInOrMissing(const Clause& clause, const Column& column, const Wording& wording) {
    return wording.withMissing && clause.mentionsMissing() && !clause.onlyMissing(column);
}

bool passes(const Clause& clause, int code) {
    return std::ranges::binary_search(clause.listed, code) != clause.listedAreExcluded;
}

/// Adds the condition of a deeper split on the same feature.
void narrow(Clause& clause, Clause deeper) {
    if (deeper.lower.exact > clause.lower.exact)
        clause.lower = deeper.lower;
    if (deeper.upper.exact < clause.upper.exact)
        clause.upper = deeper.upper;
    clause.missingPasses &= deeper.missingPasses;
    clause.missingWasSeen |= deeper.missingWasSeen;
    std::erase_if(deeper.categories, [&](int code) { return !passes(clause, code); });
    clause.categories = deeper.categories;

    std::vector<int> listed;
    std::ranges::set_union(clause.listed, deeper.listed, std::back_inserter(listed));
    const bool excluded = clause.listedAreExcluded && deeper.listedAreExcluded;
    if (!excluded)
        std::erase_if(listed, [&](int code) { return !passes(clause, code) || !passes(deeper, code); });
    clause.listed = std::move(listed);
    clause.listedAreExcluded = excluded;
}

QString categoriesText(const Clause& clause, const Column& column, const Wording& wording) {
    QStringList names;
    for (const int code : clause.categories) {
        if (names.size() == wording.mostCategories)
            break;
        const QString name = column.categories.text(code);
        // Quoted where a comma would make one category read as two.
        const bool quote = name.contains(',') || (wording.exact && name.contains('\n'));
        names << (quote ? '"' + name + '"' : wording.exact ? name : name.simplified());
    }
    const qsizetype more = std::ssize(clause.categories) - names.size();
    return column.name + ": " + names.join(", ") + (more > 0 ? " +" + countText(more) : QString());
}

QString rangeText(const Clause& clause, const Column& column, const Wording& wording) {
    const auto text = [&](const Limit& limit) {
        return wording.exact ? column.valueText(limit.exact) : thresholdText(limit.printed, column);
    };
    const QString atMost = wording.exact ? QStringLiteral(" <= ") : QStringLiteral(" ≤ ");
    if (std::isfinite(clause.lower.exact) && std::isfinite(clause.upper.exact))
        return text(clause.lower) + " < " + column.name + atMost + text(clause.upper);
    if (std::isfinite(clause.lower.exact))
        return column.name + " > " + text(clause.lower);
    if (std::isfinite(clause.upper.exact))
        return column.name + atMost + text(clause.upper);
    return phrase(QT_TR_NOOP("%1 is not missing"), wording).arg(column.name);
}

} // namespace

Clause branchClause(const Split& split, int branch, const Column& column) {
    Clause clause;
    clause.feature = split.feature;
    clause.missingPasses = split.branchOfMissing() == branch;
    clause.missingWasSeen = split.missingBranch != noBranch;
    if (!column.isCategory()) {
        (branch == 0 ? clause.upper : clause.lower) = Limit{split.threshold, printedThreshold(split, column.type)};
        return clause;
    }
    clause.listedAreExcluded = branch == split.largestBranch;
    for (const CategoryRoute& route : split.categories) {
        if (route.branch == branch)
            clause.categories.push_back(route.code);
        if ((route.branch == branch) != clause.listedAreExcluded)
            clause.listed.push_back(route.code);
    }
    return clause;
}

Clause branchClause(const Tree& tree, int id) {
    const Node& node = tree.nodes[id];
    return branchClause(tree.nodes[node.parent].split, node.branch, tree.featureOf(node.parent));
}

std::vector<Clause> ruleClauses(const Tree& tree, int id) {
    std::vector<Clause> clauses;
    for (const int step : tree.pathTo(id)) {
        if (step == 0)
            continue;
        Clause clause = branchClause(tree, step);
        const auto earlier = std::ranges::find(clauses, clause.feature, &Clause::feature);
        if (earlier == clauses.end())
            clauses.push_back(std::move(clause));
        else
            narrow(*earlier, std::move(clause));
    }
    return clauses;
}

QString clauseText(const Clause& clause, const Column& column, const Wording& wording) {
    if (clause.onlyMissing(column))
        return phrase(QT_TR_NOOP("%1 is missing"), wording).arg(column.name);
    const QString text =
        column.isCategory() ? categoriesText(clause, column, wording) : rangeText(clause, column, wording);
    return endsInOrMissing(clause, column, wording) ? phrase(QT_TR_NOOP("%1 or missing"), wording).arg(text) : text;
}

QString branchText(const Tree& tree, int id, const Wording& wording) {
    return id == 0 ? phrase(QT_TR_NOOP("All rows"), wording)
                   : clauseText(branchClause(tree, id), tree.featureOf(tree.nodes[id].parent), wording);
}

QStringList ruleLines(const Tree& tree, int id, const Wording& wording) {
    QStringList lines;
    for (const Clause& clause : ruleClauses(tree, id))
        lines << clauseText(clause, *tree.features[clause.feature], wording);
    return id == 0 ? QStringList(branchText(tree, 0, wording)) : lines;
}

QString ruleText(const Tree& tree, int id, const Wording& wording, QChar gap) {
    const std::vector<Clause> clauses = ruleClauses(tree, id);
    QStringList parts;
    for (const Clause& clause : clauses) {
        const Column& column = *tree.features[clause.feature];
        const QString text = clauseText(clause, column, wording);
        // Brackets keep "or missing" from seeming to apply to the whole rule.
        parts << (clauses.size() > 1 && endsInOrMissing(clause, column, wording) ? '(' + text + ')' : text);
    }
    return id == 0 ? branchText(tree, 0, wording) : parts.join(gap + phrase(QT_TR_NOOP("and"), wording) + ' ');
}

QString thresholdText(double value, const Column& column) {
    // Years and the like read better without a thousands mark.
    if (column.type == ColumnType::Date || std::abs(value) < 10'000 || std::abs(value) >= 1e15)
        return column.valueText(value);
    return QLocale(QLocale::English, QLocale::UnitedStates).toString(value, 'f', QLocale::FloatingPointShortest);
}

} // namespace coppice
