#pragma once

#include "core/analysis/settings/settings.h"

namespace coppice {

struct RowSplit {
    Rows rest;
    Rows drawn;
};

/// Draws `count` of the rows. Both parts keep the rows' order. With the target's groups it draws that share of them,
/// whole. Stratified, each class, or each tenth of a regression target, gives its share and keeps at least one row.
RowSplit drawRows(const Target& target, std::span<const Row> rows, std::int64_t count, Sampling sampling,
                  std::uint32_t seed);

/// Draws the rows where the condition is true. Throws if that is none or all of them.
RowSplit drawWhere(const Table& table, const Rows& rows, const QString& condition, Progress& progress);
/// Draws about `count` rows, those with the latest dates. Throws if all have the same.
RowSplit drawLatest(const Column& dates, const Rows& rows, std::int64_t count);
/// The date columns that a holdout's condition names. All of the holdout lies to one side of training in them.
Features datesIn(const Table& table, const QString& condition);

/// A stratified fold for each row, the same for all of a group.
std::vector<std::uint8_t> drawFolds(const Target& target, std::span<const Row> rows, int foldCount, std::uint32_t seed);

} // namespace coppice
