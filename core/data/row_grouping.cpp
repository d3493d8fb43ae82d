#include "core/data/row_grouping.h"

#include <algorithm>

namespace coppice {
namespace {

constexpr std::uint8_t noGroup = RowGrouping::mostGroups;

} // namespace

RowGrouping::RowGrouping(std::int64_t tableRows, int groups) : rows_(groups), sizes_(groups), groups_(tableRows) {
    std::ranges::fill(groups_, noGroup);
}

void RowGrouping::add(std::span<const Row> rows, std::span<const double> weights, std::span<const std::uint32_t> keys,
                      std::span<const int> groupOfKey) {
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const Row row = rows[index];
        const int group = groupOfKey[keys[index]];
        const double weight = weights.empty() ? 1 : weights[index];
        if (weights_.empty() && (weight != 1 || groups_[row] != noGroup)) {
            for (const std::uint8_t earlier : groups_)
                weights_.push_back(earlier == noGroup ? 0 : 1);
            squaredWeights_ = weights_;
        }
        groups_[row] = static_cast<std::uint8_t>(group);
        if (!weights_.empty()) {
            weights_[row] += weight;
            squaredWeights_[row] += weight * weight;
        }
        ++rows_[group];
        sizes_[group].weight += weight;
        sizes_[group].squaredWeights += weight * weight;
    }
}

template <class Visit>
void RowGrouping::forEachRow(Visit visit) const {
    const std::span<const std::uint8_t> groups = groups_;
    if (weights_.empty()) {
        for (Row row = 0; row < groups.size(); ++row)
            if (groups[row] != noGroup)
                visit(row, groups[row], 1.0, 1.0);
        return;
    }
    for (Row row = 0; row < groups.size(); ++row)
        if (groups[row] != noGroup)
            visit(row, groups[row], weights_[row], squaredWeights_[row]);
}

RowGrouping::Sums RowGrouping::sum(const Column& column) const {
    const int missing = column.hasLabels() ? column.categories.size() : 0;
    Sums sums{std::vector(missing + 1, std::vector<double>(sizes_.size())), {}};
    if (column.hasLabels()) {
        forEachRow([&](Row row, int group, double weight, double) {
            const int code = column.codeAt(row);
            sums.weights[code < 0 ? missing : code][group] += weight;
        });
        return sums;
    }
    std::vector<MomentSum> numbers(sizes_.size());
    forEachRow([&, values = column.numbers.data()](Row row, int group, double weight, double squaredWeight) {
        if (std::isnan(values[row]))
            sums.weights[missing][group] += weight;
        else
            numbers[group].add(values[row], weight, squaredWeight);
    });
    for (const MomentSum& each : numbers)
        sums.numbers.push_back(each.moments());
    return sums;
}

} // namespace coppice
