#include "core/validation/partition.h"

#include "core/analysis/study/sample.h"
#include "core/data/dates.h"
#include "core/data/reshaping.h"

#include <algorithm>
#include <chrono>
#include <map>
#include <unordered_map>

namespace coppice {
namespace {

int monthsIn(Period period) {
    static const std::map<Period, int> months = {{Period::Month, 1}, {Period::Quarter, 3}, {Period::Year, 12}};
    return months.at(period);
}

/// Counted from January of the year 0.
int monthOf(double seconds) {
    using namespace std::chrono;
    const year_month_day date{sys_days(days(static_cast<int>(std::floor(seconds / secondsPerDay))))};
    return 12 * static_cast<int>(date.year()) + static_cast<int>(static_cast<unsigned>(date.month())) - 1;
}

Partition::Part periodFrom(int firstMonth, Period period) {
    using namespace std::chrono;
    const int within = firstMonth % 12;
    QString key = QString::number(firstMonth / 12).rightJustified(4, '0');
    if (period == Period::Quarter)
        key += "-Q" + QString::number(within / 3 + 1);
    if (period == Period::Month)
        key += '-' + QString::number(within + 1).rightJustified(2, '0');
    const sys_days start = year(firstMonth / 12) / month(within + 1) / 1;
    return {key, key, static_cast<double>(start.time_since_epoch().count()) * secondsPerDay};
}

/// `placeOf` gives a row a number that orders it, or NaN, and `partAt` words such a number.
template <class PlaceOf>
Partition partitionWith(const Column& column, std::span<const Row> rows, const PlaceOf& placeOf,
                        const std::function<Partition::Part(double)>& partAt) {
    Partition partition{{}, Buffer<int>(rows.size())};
    std::unordered_map<double, int> met;
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const double place = placeOf(rows[index]);
        partition.partOf[index] = met.try_emplace(std::isnan(place) ? HUGE_VAL : place + 0.0, met.size()).first->second;
        if (met.size() > mostGroups + 1)
            throw Error(tr("%1 divides the rows into more than %2 groups. Choose a column with fewer values, or a "
                           "longer period.")
                            .arg(quoted(column.name), countText(mostGroups)));
    }
    std::vector<int> positions(met.size());
    for (const auto& [place, first] : std::map<double, int>(met.begin(), met.end())) {
        positions[first] = static_cast<int>(partition.parts.size());
        partition.parts.push_back(std::isinf(place) ? Partition::Part{{}, tr("Missing")} : partAt(place));
    }
    for (int& part : partition.partOf)
        part = positions[part];
    return partition;
}

Partition byCategory(const Column& column, std::span<const Row> rows) {
    const std::vector<int> order = naturalOrder(column);
    std::vector<double> ranks(order.size());
    for (int rank = 0; rank < std::ssize(order); ++rank)
        ranks[order[rank]] = rank;
    const auto unseen = static_cast<double>(order.size());
    const auto rankOf = [&](Row row) {
        const int code = column.codes[row];
        return code >= 0 ? ranks[code] : code == unseenCode ? unseen : missingNumber;
    };
    return partitionWith(column, rows, rankOf, [&](double rank) -> Partition::Part {
        if (rank == unseen)
            return {"(unseen)", tr("Not seen in training")};
        const QString name = column.categories.text(order[static_cast<int>(rank)]);
        return {name, name.simplified()};
    });
}

} // namespace

Partition partitionBy(const Column& column, std::span<const Row> rows, std::optional<Period> period) {
    if (column.isCategory())
        return byCategory(column, rows);
    if (column.type != ColumnType::Date || !period)
        return partitionWith(
            column, rows, [&](Row row) { return column.numbers[row]; },
            [&](double value) { return Partition::Part{column.valueText(value), column.valueText(value)}; });
    const int months = monthsIn(*period);
    const auto firstMonth = [&](Row row) {
        const int month = column.isMissing(row) ? -1 : monthOf(column.numbers[row]);
        return month < 0 ? missingNumber : month - month % months;
    };
    return partitionWith(column, rows, firstMonth,
                         [&](double month) { return periodFrom(static_cast<int>(month), *period); });
}

} // namespace coppice
