#include "core/formats/scoring/reasons.h"

#include "core/tree/conditions.h"

namespace coppice {
namespace {

struct RangeWords {
    QString above, atMost, between;
};

RangeWords rangeWordsFor(const Column& column) {
    if (column.isDateOrTime())
        return {tr("after %1"), tr("%1 or earlier"), tr("after %1, up to %2")};
    if (column.type == ColumnType::Ordered)
        return {tr("above %1"), tr("%1 or below"), tr("above %1, up to %2")};
    return {tr("over %1"), tr("%1 or less"), tr("over %1, up to %2")};
}

/// However the clause's thresholds are rounded for print, the value lies on the same side of them.
bool liesClear(const Clause& clause, double value) {
    return (!std::isfinite(clause.lower.exact) || value >= clause.lower.above) &&
           (!std::isfinite(clause.upper.exact) || value <= clause.upper.below);
}

/// With two decimals, or four digits if that is more.
double spokenValue(double value) {
    const double size = std::abs(value);
    return size < 1e-300 || size >= 1e12
               ? value
               : roundToDigits(value, std::max(4, static_cast<int>(std::floor(std::log10(size))) + 3));
}

} // namespace

Reasons::Reasons(const Tree& tree, Features coded, Features spelled, QMap<QString, QString> names)
    : tree_(tree), rules_(tree), formats_(thresholdFormats(tree)), coded_(std::move(coded)),
      spelled_(std::move(spelled)), names_(std::move(names)) {}

Reasons::Points Reasons::pointsOf(int leaf) const {
    Points points;
    for (const Clause& clause : rules_.clauses(leaf)) {
        const Column& column = *tree_.features[clause.feature];
        points.push_back({clause, readableName(names_.value(column.name, column.name)),
                          column.isCategory() || clause.onlyMissing(column) ? QString() : rangeText(clause, false)});
    }
    return points;
}

Reasons::Points Reasons::strongestFirst(int leaf, int positive, bool onlyMain) const {
    constexpr std::ptrdiff_t mostMain = 3;
    std::map<int, double> pushes = pushesToward(tree_, leaf, positive);
    const auto pushOf = [&](const Point& point) { return pushes[point.clause.feature]; };
    Points points = pointsOf(leaf);
    std::ranges::stable_sort(points, std::greater(), pushOf);
    if (onlyMain && !points.empty())
        points.resize(std::clamp<std::ptrdiff_t>(
            std::ranges::count_if(points, [&](const Point& point) { return pushOf(point) > 0; }), 1, mostMain));
    return points;
}

QString Reasons::rangeText(const Clause& clause, bool exact) const {
    const Column& column = *tree_.features[clause.feature];
    const ThresholdFormat& format = formats_[clause.feature];
    const bool hasLower = std::isfinite(clause.lower.exact);
    const bool hasUpper = std::isfinite(clause.upper.exact);
    if (!hasLower && !hasUpper)
        return tr("not missing");
    const auto limit = [&](const Limit& end) {
        return exact ? thresholdText(end.exact, column) : limitText(end, column, format);
    };
    if (!exact && hasLower && column.type == ColumnType::Number && format.whole && format.whole->isCount()) {
        const QString first = thresholdText(std::floor(clause.lower.exact) + 1, column);
        if (!hasUpper)
            return tr("%1 or more").arg(first);
        return first == limit(clause.upper) ? QString() : tr("%1 to %2").arg(first, limit(clause.upper));
    }
    if (!exact && !hasLower && format.whole && std::floor(clause.upper.exact) == format.whole->lowest)
        return {}; // "0 or less" would add nothing to "is 0"
    const RangeWords patterns = rangeWordsFor(column);
    if (hasLower && hasUpper)
        return patterns.between.arg(limit(clause.lower), limit(clause.upper));
    return hasLower ? patterns.above.arg(limit(clause.lower)) : patterns.atMost.arg(limit(clause.upper));
}

QString Reasons::factText(const Point& point, Row row) const {
    const Clause& clause = point.clause;
    const Column& column = *coded_[clause.feature];
    if (column.isMissing(row))
        return tr("%1 is missing").arg(point.name);
    QString value;
    QString remark;
    if (column.isCategory()) {
        value = readableName(spelled_[clause.feature]->text(row));
        if (!std::ranges::binary_search(clause.categories, column.codes[row]))
            remark = tr("new here, so treated like most");
    } else {
        const double number = column.numbers[row];
        const std::optional<WholeRange>& whole = formats_[clause.feature].whole;
        const bool clear = liesClear(clause, number) && (!whole || number == std::floor(number));
        const bool rounds = clear && column.type == ColumnType::Number && liesClear(clause, spokenValue(number));
        value = thresholdText(rounds ? spokenValue(number) : number, column);
        remark = clear ? point.range : rangeText(clause, true);
    }
    return remark.isEmpty() ? tr("%1 is %2").arg(point.name, value)
                            : tr("%1 is %2 (%3)").arg(point.name, value, remark);
}

QString Reasons::text(const Points& points, Row row) const {
    QStringList facts;
    for (const Point& point : points)
        facts << factText(point, row);
    return facts.isEmpty() ? tr("the tree has no split") : facts.join(QStringLiteral("; "));
}

} // namespace coppice
