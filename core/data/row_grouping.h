#pragma once

#include "core/data/column.h"
#include "core/data/moments.h"

#include <span>

namespace coppice {

/// Some of a table's rows, divided into groups and weighted, for summing any of its columns in one pass.
class RowGrouping {
public:
    static constexpr int mostGroups = 255;

    RowGrouping(std::int64_t tableRows, int groups);

    /// Puts each of `rows` in the group that `groupOfKey` gives for its key. A row that is listed twice counts twice.
    /// `weights` has one for each of `rows`, or none.
    void add(std::span<const Row> rows, std::span<const double> weights, std::span<const std::uint32_t> keys,
             std::span<const int> groupOfKey);

    /// These two by group. The second has only the weights.
    const std::vector<std::int64_t>& rows() const { return rows_; }
    const std::vector<Moments>& sizes() const { return sizes_; }

    struct Sums {
        /// By category, with missing values last, and then by group. A number has only its missing values here.
        std::vector<std::vector<double>> weights;
        /// Of a number, by group.
        std::vector<Moments> numbers;
    };
    Sums sum(const Column& column) const;

private:
    /// Calls `visit(row, group, weight, squaredWeight)` for the rows that are in a group, in the table's order.
    template <class Visit>
    void forEachRow(Visit visit) const;

    std::vector<std::int64_t> rows_;
    std::vector<Moments> sizes_;
    /// By the table's row. The last two are empty while each row in a group weighs 1.
    Buffer<std::uint8_t> groups_;
    std::vector<double> weights_;
    std::vector<double> squaredWeights_;
};

} // namespace coppice
