#include "core/tree/splitter/records.h"

#include "core/base/parallel.h"

#include <algorithm>
#include <numeric>

namespace coppice::splitter {
namespace {

/// Sums are of differences, from the first value and then from the mean, so that a large offset costs no digits.
template <bool Weighted>
void measureValues(const Records records, NodeTotals& totals) {
    const auto weightOf = [](Record record) -> double {
        return Weighted ? record.weight(Task::Regress) : record.repeats();
    };
    const double first = records[0].value();
    std::uint64_t rows = 0;
    double weight = 0;
    double lightest = 1;
    double sum = 0;
    bool equal = true;
    for (std::size_t index = 0; index < records.count; ++index) {
        const Record record = records[index];
        rows += record.repeats();
        weight += weightOf(record);
        sum += weightOf(record) * (record.value() - first);
        equal &= record.value() == first;
        if constexpr (Weighted)
            lightest = index == 0 ? weightOf(record) : std::min(lightest, weightOf(record));
    }
    const double centre = first + sum / weight;
    double squares = 0;
    sum = 0;
    for (std::size_t index = 0; index < records.count; ++index) {
        const double difference = records[index].value() - centre;
        sum += weightOf(records[index]) * difference;
        squares += weightOf(records[index]) * difference * difference;
    }
    totals.rows = static_cast<double>(rows);
    totals.weight = weight;
    totals.lightest = lightest;
    totals.pure = equal;
    totals.mean = centre;
    totals.residual = sum;
    totals.impurity = std::max(0.0, squares - sum * sum / weight) / weight;
}

} // namespace

Records makeRecords(const BinnedData& data, DrawnRows sample, Buffer<std::uint8_t>& storage, Progress& progress) {
    const Target& target = data.target();
    const std::size_t weightOffset = Record::weightOffset(target.task);
    const std::size_t binsOffset = weightOffset + (target.isWeighted() ? sizeof(double) : 0);
    const std::size_t stride = (binsOffset + data.featureCount() + Records::unit - 1) / Records::unit * Records::unit;
    storage.clear();
    storage.resize(sample.rows.size() * stride);
    parallelRanges(std::ssize(sample.rows), 1 << 16, [&](std::int64_t begin, std::int64_t end) {
        progress.check();
        for (std::int64_t index = begin; index < end; ++index) {
            std::uint8_t* const record = storage.data() + index * stride;
            const Row row = sample.rows[index];
            const Label label = target.isRegression() ? Label{0} : target.labels[row];
            const std::uint16_t repeats = sample.repeats.empty() ? 1 : sample.repeats[index];
            std::memcpy(record, &row, sizeof row);
            std::memcpy(record + 4, &label, sizeof label);
            std::memcpy(record + 6, &repeats, sizeof repeats);
            if (target.isWeighted()) {
                const double weight = repeats * target.weights[row];
                std::memcpy(record + weightOffset, &weight, sizeof weight);
            }
            if (target.isRegression())
                std::memcpy(record + 8, &target.column->numbers[row], sizeof(double));
            std::memcpy(record + binsOffset, data.codesOf(row), data.featureCount());
        }
    });
    return {storage.data(), sample.rows.size(), stride, binsOffset};
}

void NodeTotals::setCounts(TwoCounts two, Criterion criterion) {
    counts.resize(2);
    std::ranges::copy(two, counts.begin());
    rows = weight = static_cast<double>(two[0]) + two[1];
    pure = std::min(two[0], two[1]) == 0;
    impurity = pure ? 0 : impurityOf(criterion, counts);
}

void NodeTotals::measure(const Records& records, Criterion criterion, const Target& target) {
    if (target.isRegression()) {
        target.isWeighted() ? measureValues<true>(records, *this) : measureValues<false>(records, *this);
        return;
    }
    if (target.classCount() == 2 && !target.isWeighted()) {
        setCounts(countTwoClasses(records), criterion);
        return;
    }
    counts.assign(target.classCount(), 0);
    if (target.isWeighted()) {
        weights.assign(target.classCount(), 0);
        for (std::size_t index = 0; index < records.count; ++index) {
            const Record record = records[index];
            counts[record.label()] += record.repeats();
            weights[record.label()] += record.weight(Task::Classify);
        }
    } else {
        for (std::size_t index = 0; index < records.count; ++index)
            counts[records[index].label()] += records[index].repeats();
    }
    rows = std::accumulate(counts.begin(), counts.end(), 0.0);
    weight = weights.empty() ? rows : std::accumulate(weights.begin(), weights.end(), 0.0);
    pure = counts[records[0].label()] == rows;
    impurity = pure ? 0 : weights.empty() ? impurityOf(criterion, counts) : impurityOf(criterion, weights);
}

} // namespace coppice::splitter
