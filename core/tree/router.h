#pragma once

#include "core/tree/tree.h"

namespace coppice {

/// Some rows' values, row by row. Many trees in turn read them faster there than from the columns.
class RowBlock {
public:
    /// Features that are null are left unset.
    RowBlock(const Features& features, std::span<const Row> rows);

    /// For each feature, a category's code or a number.
    const double* valuesAt(Row place) const { return values_.data() + place * width_; }

private:
    std::size_t width_;
    Buffer<double> values_;
};

/// A tree's splits alone, packed for sending many rows to their leaves.
struct Router {
    struct Step {
        /// A category split has none, and keeps tableIndex() here so that a step stays 16 bytes.
        double threshold = 0;
        /// Negative at a leaf.
        std::int32_t feature : 30 = -1;
        std::uint32_t missingGoesRight : 1 = 0;
        std::uint32_t byCategory : 1 = 0;
        /// The first of its children, which are consecutive; at a leaf, the leaf's value.
        std::uint32_t link = 0;

        /// Of a category split: the position of its table in `tables`.
        std::size_t tableIndex() const { return static_cast<std::size_t>(threshold); }
        void setTableIndex(std::size_t index) { threshold = static_cast<double>(index); }
    };
    struct CategoryTable {
        int missingBranch = 0;
        int largestBranch = 0;
        std::uint32_t begin = 0;
        std::uint32_t end = 0;
    };

    std::vector<Step> steps;
    std::vector<CategoryTable> tables;
    std::vector<CategoryRoute> routes;

    Router() = default;
    /// `leafValue` gives, from a leaf's id, what route() reports for it.
    Router(const Tree& tree, const std::function<std::uint32_t(int)>& leafValue);

    /// Sets `values[i]` to the value of the leaf of `rows[i]`. Features that no split uses may be null.
    void route(const Features& features, std::span<const Row> rows, std::span<std::uint32_t> values) const;
    /// The same, with `places` in the block for rows.
    void route(const RowBlock& block, std::span<const Row> places, std::span<std::uint32_t> values) const;
    std::size_t bytes() const;

private:
    /// `valuesOf(row)(feature)` is a category's code or a number.
    template <class ValuesOf>
    void routeBy(ValuesOf valuesOf, std::span<const Row> rows, std::span<std::uint32_t> values) const;
    std::uint32_t branchOfCode(const Step& step, int code) const;
    /// Sets the step for a category or number split, but for its link.
    void setSplit(Step& step, const Tree& tree, int id);
};

/// The id of each row's leaf, found on all threads.
Buffer<std::uint32_t> leavesOf(const Tree& tree, const Features& features, std::span<const Row> rows);

/// Those of `rows` that pass through node `id`.
Rows rowsOfNode(const Tree& tree, int id, const Features& features, std::span<const Row> rows);

} // namespace coppice
