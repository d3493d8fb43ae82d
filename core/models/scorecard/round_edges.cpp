#include "core/models/scorecard/round_edges.h"

#include "core/base/sort.h"
#include "core/data/dates.h"
#include "core/tree/coded/coding.h"

#include <QDate>

#include <algorithm>

namespace coppice {
namespace {

constexpr std::size_t mostCandidateEdges = 63;

double periodEndIn(double low, double high) {
    const QDate origin(1970, 1, 1);
    const QDate day = origin.addDays(static_cast<qint64>(std::ceil(low / secondsPerDay)));
    for (const int months : {12, 3, 1}) {
        const QDate next = QDate(day.year(), (day.month() - 1) / months * months + 1, 1).addMonths(months);
        if (const double end = static_cast<double>(origin.daysTo(next) - 1) * secondsPerDay; end >= low && end < high)
            return end;
    }
    const double midnight = std::ceil(low / secondsPerDay) * secondsPerDay;
    return midnight < high ? midnight : low;
}

double fullHourIn(double low, double high) {
    for (const double seconds : {3600, 1800, 900, 300, 60})
        if (const double time = std::ceil(low / seconds) * seconds; time < high)
            return time;
    return low;
}

/// The shares of the rows that bound the stretches in which one edge each is sought.
std::vector<double> stretchEnds() {
    std::vector<double> ends = {0.002, 0.005, 0.01, 0.02};
    constexpr int middleStretches = 30;
    for (int end = 0; end <= middleStretches; ++end)
        ends.push_back(0.035 + 0.93 * end / middleStretches);
    ends.insert(ends.end(), {0.98, 0.99, 0.995, 0.998});
    return ends;
}

} // namespace

double roundEdgeIn(ColumnType type, double low, double high) {
    return type == ColumnType::Ordered ? std::floor((low + high - 1) / 2) + 0.5
           : type == ColumnType::Date  ? periodEndIn(low, high)
           : type == ColumnType::Time  ? fullHourIn(low, high)
                                       : coded::roundestIn(low, high) + 0.0; // never -0
}

std::vector<double> candidateEdges(const Column& column, std::span<const Row> rows) {
    constexpr std::size_t sampleSize = 30'000;
    constexpr std::size_t fewValues = 40;
    Rows known;
    std::ranges::copy_if(rows, std::back_inserter(known), [&](Row row) { return !column.isMissing(row); });
    std::vector<Keyed> sorted;
    for (const Row row : coded::atMost(known, sampleSize, 0))
        sorted.push_back({column.numbers[row], 0});
    sortByValue(sorted);
    std::vector<double> distinct;
    for (const Keyed& each : sorted)
        if (distinct.empty() || each.value > distinct.back())
            distinct.push_back(each.value);

    std::vector<double> edges;
    const auto addAfter = [&](std::ptrdiff_t place) {
        if (place >= 0 && place + 1 < std::ssize(distinct))
            edges.push_back(roundEdgeIn(column.type, distinct[place], distinct[place + 1]));
    };
    if (distinct.size() <= fewValues) {
        for (std::ptrdiff_t place = 0; place < std::ssize(distinct); ++place)
            addAfter(place);
        return edges;
    }
    const auto valueAt = [&](double share) {
        return sorted[static_cast<std::size_t>(share * static_cast<double>(sorted.size()))].value;
    };
    static const std::vector<double> ends = stretchEnds();
    for (std::size_t end = 1; end < ends.size(); ++end) {
        const double low = valueAt(ends[end - 1]);
        const double high = valueAt(ends[end]);
        if (low < high) {
            edges.push_back(roundEdgeIn(column.type, low, high));
        } else {
            const std::ptrdiff_t place = std::ranges::lower_bound(distinct, low) - distinct.begin();
            // Loans heap up at 5,000, and an edge of 4,980 would only puzzle.
            const bool isLarge = 10 * std::ranges::equal_range(sorted, low, {}, &Keyed::value).size() > sorted.size();
            if (isLarge || low == distinct.back())
                addAfter(place - 1);
            addAfter(place);
        }
    }
    // Of edges that divide the rows alike, one is enough.
    std::ranges::sort(edges);
    const auto repeats = std::ranges::unique(
        edges, {}, [&](double edge) { return std::ranges::upper_bound(distinct, edge) - distinct.begin(); });
    edges.erase(repeats.begin(), repeats.end());
    edges.resize(std::min(edges.size(), mostCandidateEdges));
    return edges;
}

} // namespace coppice
