#include "core/workflow/table_order.h"

#include <QCollator>
#include <QFileInfo>
#include <QRegularExpression>

#include <cmath>
#include <numeric>

namespace coppice {
namespace {

template <class Key>
std::vector<int> orderOfKeys(const std::vector<Key>& keys) {
    std::vector<int> order(keys.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, [&](int first, int second) { return keys[first] < keys[second]; });
    return order;
}

/// Empty unless each table has dates in that column, apart from the others'.
std::vector<int> orderOfDates(const std::vector<TablePtr>& tables, const QString& name) {
    std::vector<std::pair<double, double>> spans;
    for (const TablePtr& table : tables) {
        const int index = matchName(table->names(), name);
        if (index < 0 || table->columns[index]->type != ColumnType::Date)
            return {};
        auto& [first, last] = spans.emplace_back(missingNumber, missingNumber);
        for (const double date : table->columns[index]->numbers) {
            first = std::fmin(first, date);
            last = std::fmax(last, date);
        }
        if (std::isnan(first))
            return {};
    }
    const std::vector<int> order = orderOfKeys(spans);
    const auto overlap = [&](int earlier, int later) { return spans[earlier].second >= spans[later].first; };
    return std::ranges::adjacent_find(order, overlap) == order.end() ? order : std::vector<int>();
}

/// Empty unless each name has a month.
std::vector<int> orderOfMonths(const QStringList& names) {
    static const QRegularExpression month(
        "(?<![a-z])(?:(january|jan)|(february|feb)|(march|mar)|(april|apr)|(may)|(june?)|(july?)|(august|aug)|"
        "(september|sept?)|(october|oct)|(november|nov)|(december|dec))(?![a-z])",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression year(R"((?<!\d)(19|20)\d\d(?!\d))");
    std::vector<int> months;
    for (const QString& name : names) {
        const QRegularExpressionMatch found = month.match(name);
        if (!found.hasMatch())
            return {};
        months.push_back(12 * year.match(name).captured().toInt() + found.lastCapturedIndex());
    }
    std::vector<int> order = orderOfKeys(months);
    // Without years, the run starts after its widest gap, so that January follows December.
    if (months[order.back()] <= 12) {
        const auto gapBefore = [&](std::size_t place) {
            return place == 0 ? months[order.front()] + 12 - months[order.back()]
                              : months[order[place]] - months[order[place - 1]];
        };
        std::size_t start = 0;
        for (std::size_t place = 1; place < order.size(); ++place)
            start = gapBefore(place) > gapBefore(start) ? place : start;
        std::ranges::rotate(order, order.begin() + static_cast<std::ptrdiff_t>(start));
    }
    return order;
}

} // namespace

std::vector<int> chronologicalOrder(const std::vector<TablePtr>& tables) {
    if (tables.size() < 2)
        return std::vector<int>(tables.size());
    for (const ColumnPtr& column : tables.front()->columns)
        if (std::vector<int> order = orderOfDates(tables, column->name); !order.empty())
            return order;
    QStringList names;
    for (const TablePtr& table : tables)
        names << QFileInfo(table->path).completeBaseName();
    if (std::vector<int> order = orderOfMonths(names); !order.empty())
        return order;
    QCollator collator{QLocale(QLocale::English)};
    collator.setNumericMode(true);
    std::vector<int> order(tables.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, collator, [&](int index) { return names[index]; });
    return order;
}

} // namespace coppice
