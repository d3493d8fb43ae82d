#include "core/tree/conditions.h"

#include "core/base/names.h"

#include <algorithm>

namespace coppice {
namespace {

constexpr qsizetype longestName = 200;

/// Exact conditions are read by programs, so they stay in English.
QString phrase(const char* text, const Wording& wording) {
    return wording.exact ? QString::fromUtf8(text) : tr(text);
}

bool endsInOrMissing(const Clause& clause, const Column& column, const Wording& wording) {
    return wording.withMissing && clause.mentionsMissing() && !clause.onlyMissing(column);
}

QString glue(QString text, const Wording& wording) {
    return wording.glued ? text.replace(' ', QChar::Nbsp) : text;
}

QString nameOf(const Column& column, const Wording& wording) {
    if (wording.exact)
        return column.name;
    QString name = readableName(wording.names.value(column.name, column.name));
    // The end of "Column 11" would read as a figure on a line of its own.
    if (const qsizetype space = name.lastIndexOf(' '); wording.glued && space > 0 && !name[space + 1].isLetter())
        name[space] = QChar::Nbsp;
    return name;
}

/// The few categories that fail, if those are much quicker to read than the ones that pass; otherwise none.
std::vector<int> shortOtherSide(const Clause& clause, const Column& column, const Wording& wording) {
    constexpr int mostNamed = 3;
    const auto passing = std::ssize(clause.categories);
    const auto failing = clause.listedAreExcluded ? std::ssize(clause.listed) : column.categories.size() - passing;
    if (wording.exact || failing > std::min(mostNamed, wording.mostCategories) || passing <= 2 * failing)
        return {};
    if (clause.listedAreExcluded)
        return clause.listed;
    std::vector<int> others;
    for (int code = 0; code < column.categories.size(); ++code)
        if (std::ranges::find(clause.categories, code) == clause.categories.end())
            others.push_back(code);
    return others;
}

QString categoriesText(const Clause& clause, const Column& column, const Wording& wording) {
    const std::vector<int> others = shortOtherSide(clause, column, wording);
    QStringList names;
    for (const int code : others.empty() ? clause.categories : others) {
        if (names.size() == wording.mostCategories)
            break;
        const std::string_view bytes = column.categories[code];
        const QString name = wording.exact ? fromUtf8(bytes) : readableName(fromUtf8(bytes.substr(0, 5 * longestName)));
        // Quoted where a comma would make one category read as two.
        names << (name.contains(',') || name.contains('\n') ? '"' + name + '"' : name);
    }
    if (!others.empty()) {
        const QString last = names.takeLast();
        const QString negation =
            names.isEmpty() ? tr("not %1").arg(last) : tr("not %1 or %2").arg(names.join(", "), last);
        // A blank is "not Copiers" too, so a branch that turns blanks away must say so.
        const bool barsMissing = wording.withMissing && clause.missingWasSeen && !clause.missingPasses;
        return nameOf(column, wording) + ": " + (barsMissing ? tr("known, but %1").arg(negation) : negation);
    }
    const qsizetype more = std::ssize(clause.categories) - names.size();
    return nameOf(column, wording) + ": " + names.join(", ") +
           (more > 0 ? glue(' ' + (wording.exact ? "+%1" : tr("+%1 more")).arg(countText(more)), wording) : QString());
}

/// Between signs: "20 < Age ≤ 42".
QString rangeText(const Clause& clause, const Column& column, const ThresholdFormat& format, const Wording& wording) {
    const auto text = [&](const Limit& limit) {
        return wording.exact ? column.valueText(limit.exact) : limitText(limit, column, format);
    };
    const QString name = nameOf(column, wording);
    if (!std::isfinite(clause.upper.exact))
        return name + ' ' + glue("> " + text(clause.lower), wording);
    const QString atMost = name + ' ' + glue((wording.exact ? u"<= "_qs : u"≤ "_qs) + text(clause.upper), wording);
    return std::isfinite(clause.lower.exact) ? glue(text(clause.lower) + " <", wording) + ' ' + atMost : atMost;
}

/// The first and last whole number that pass. An open end closes where the column's values end, if that leaves one.
std::pair<double, double> wholeEnds(const Clause& clause, const WholeRange& values) {
    constexpr double fewSteps = 4;
    const double first = std::floor(clause.lower.exact) + 1;
    const double last = std::floor(clause.upper.exact);
    if (last == values.lowest)
        return {last, last};
    if (first == values.highest && values.highest - values.lowest <= fewSteps)
        return {first, first};
    return {first, last};
}

/// A clause without its "or missing".
struct ValuesText {
    QString text;
    /// It has an "or" of its own, so a comma must come before another.
    bool hasOr = false;
};

ValuesText valuesText(const Clause& clause, const Column& column, const ThresholdFormat& format,
                      const Wording& wording) {
    if (column.isCategory())
        return {categoriesText(clause, column, wording), !shortOtherSide(clause, column, wording).empty()};
    if (!std::isfinite(clause.lower.exact) && !std::isfinite(clause.upper.exact))
        return {phrase(QT_TR_NOOP("%1 is not missing"), wording).arg(nameOf(column, wording))};
    if (wording.exact || !format.whole)
        return {rangeText(clause, column, format, wording)};
    const auto [first, last] = wholeEnds(clause, *format.whole);
    const auto text = [&](double value) { return thresholdText(value + 0.0, column); }; // never "-0"
    if (first == last && format.whole->countsExactly())
        return {nameOf(column, wording) + ' ' + glue("= " + text(first), wording)};
    if (!format.whole->isCount() || first > last)
        return {rangeText(clause, column, format, wording)};
    const QString range = !std::isfinite(first)  ? tr("%1 or less").arg(text(last))
                          : !std::isfinite(last) ? tr("%1 or more").arg(text(first))
                                                 : tr("%1 to %2").arg(text(first), text(last));
    return {nameOf(column, wording) + ": " + glue(range, wording), !std::isfinite(last - first)};
}

/// "VALUE is missing, or ≤ 10,000"
QString missingFirst(QString values, const QString& name) {
    if (values.startsWith(name + ": ") || values.startsWith(name + ' '))
        values = values.sliced(name.size() + 1).trimmed();
    return tr("%1 is missing, or %2").arg(name, values);
}

QString clauseText(const Clause& clause, const Column& column, const ThresholdFormat& format, const Wording& wording) {
    if (clause.onlyMissing(column))
        return phrase(QT_TR_NOOP("%1 is missing"), wording).arg(nameOf(column, wording));
    const auto [text, hasOr] = valuesText(clause, column, format, wording);
    if (!wording.exact && clause.mostlyMissing && clause.missingPasses)
        return missingFirst(text, nameOf(column, wording));
    if (!endsInOrMissing(clause, column, wording))
        return text;
    const QString pattern = hasOr ? tr("%1, or missing") : phrase(QT_TR_NOOP("%1 or missing"), wording);
    const qsizetype firstSpace = pattern.indexOf(' ') + 1;
    return (pattern.left(firstSpace) + glue(pattern.mid(firstSpace), wording)).arg(text);
}

/// A list that is shortened names the categories that matter most, in their usual order.
Clause withCommonestFirst(Clause clause, const ColumnPtr& column, int named) {
    const auto rows = categoryRowsOf(column);
    const auto last = clause.categories.begin() + named;
    std::ranges::nth_element(clause.categories, last, {}, [&](int code) { return std::pair(-(*rows)[code], code); });
    std::sort(clause.categories.begin(), last);
    return clause;
}

QString rootText(const Wording& wording) {
    return phrase(QT_TR_NOOP("All rows"), wording);
}

} // namespace

QString TreeWords::clause(const Clause& clause, const Wording& wording) const {
    const ColumnPtr& column = tree_.features[clause.feature];
    ThresholdFormat format = formats_[clause.feature];
    if (!wording.exact && !format.isUsed) // in a split that the tree does not have
        format.whole = wholeRangeOf(column);
    if (std::ssize(clause.categories) > wording.mostCategories)
        return clauseText(withCommonestFirst(clause, column, wording.mostCategories), *column, format, wording);
    return clauseText(clause, *column, format, wording);
}

std::vector<Clause> TreeWords::clausesOf(int id, const Wording& wording) const {
    std::vector<Clause> clauses = rules_.clauses(id);
    for (Clause& each : clauses)
        each.missingWasSeen |= !wording.exact && hasMissing(tree_.features[each.feature]);
    return clauses;
}

Clause TreeWords::shownClause(int id) const {
    constexpr int mostLevels = 32;
    Clause own = branchClause(tree_, id);
    if (own.missingPasses && !own.missingWasSeen && hasMissing(tree_.features[own.feature])) {
        const std::vector<Clause> rule = rules_.clauses(id);
        own.missingWasSeen = std::ranges::find(rule, own.feature, &Clause::feature)->missingPasses;
    }
    const std::optional<WholeRange>& whole = formats_[own.feature].whole;
    if (!whole || !whole->isCount() || !tree_.nodes[tree_.nodes[id].parent].split.hasThreshold())
        return own;
    int above = tree_.nodes[id].parent;
    for (int level = 0; above > 0 && level < mostLevels; ++level, above = tree_.nodes[above].parent) {
        if (tree_.nodes[tree_.nodes[above].parent].split.feature != own.feature)
            continue;
        const Clause earlier = branchClause(tree_, above);
        own.lower = std::ranges::max(own.lower, earlier.lower, {}, &Limit::exact);
        own.upper = std::ranges::min(own.upper, earlier.upper, {}, &Limit::exact);
    }
    return own;
}

QString TreeWords::branch(int id, const Wording& wording) const {
    return id == 0 ? rootText(wording) : clause(wording.exact ? branchClause(tree_, id) : shownClause(id), wording);
}

QStringList TreeWords::ruleLines(int id, const Wording& wording) const {
    QStringList lines;
    for (const Clause& each : clausesOf(id, wording))
        lines << clause(each, wording);
    return id == 0 ? QStringList(rootText(wording)) : lines;
}

QString TreeWords::rule(int id, const Wording& wording, QChar gap) const {
    std::vector<Clause> clauses = clausesOf(id, wording);
    if (wording.strongestFor) {
        std::map<int, double> pushes = pushesToward(tree_, id, *wording.strongestFor);
        std::ranges::stable_sort(clauses, std::greater(), [&](const Clause& each) { return pushes[each.feature]; });
    }
    if (wording.ownLast && id > 0)
        std::ranges::stable_partition(clauses, [own = tree_.nodes[tree_.nodes[id].parent].split.feature](
                                                   const Clause& each) { return each.feature != own; });
    QStringList parts;
    for (const Clause& each : clauses) {
        const QString text = clause(each, wording);
        // Brackets keep a list, or an "or missing", from running on into the rest of the rule.
        const Column& column = *tree_.features[each.feature];
        const std::vector<int> others = shortOtherSide(each, column, wording);
        const bool isList = !wording.exact && (others.empty() ? each.categories : others).size() > 1;
        const bool bracket = clauses.size() > 1 && (isList || endsInOrMissing(each, column, wording));
        parts << (bracket ? '(' + text + ')' : text);
    }
    return id == 0 ? rootText(wording) : parts.join(gap + phrase(QT_TR_NOOP("and"), wording) + ' ');
}

QString branchText(const Tree& tree, int id, const Wording& wording) {
    if (wording.exact && id > 0)
        return clauseText(branchClause(tree, id), tree.featureOf(tree.nodes[id].parent), {}, wording);
    return TreeWords(tree).branch(id, wording);
}

QString ruleText(const Tree& tree, int id, const Wording& wording, QChar gap) {
    return TreeWords(tree).rule(id, wording, gap);
}

QString readableName(QStringView name) {
    const QString ends = name.size() <= 2 * longestName
                             ? name.toString()
                             : name.first(longestName).toString() + name.last(longestName).toString();
    return isolated(withoutMiddle(ends.simplified(), longestName));
}

} // namespace coppice
