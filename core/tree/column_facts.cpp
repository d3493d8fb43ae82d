#include "core/tree/column_facts.h"

#include <QRegularExpression>

#include <map>
#include <mutex>

namespace coppice {
namespace {

std::optional<WholeRange> scanForWholes(const Column& column) {
    WholeRange range{HUGE_VAL, -HUGE_VAL};
    for (const double value : column.numbers) {
        if (std::isnan(value))
            continue;
        if (value != std::floor(value))
            return std::nullopt;
        range = {std::min(range.lowest, value), std::max(range.highest, value)};
    }
    return range.lowest <= range.highest ? std::optional(range) : std::nullopt;
}

std::shared_ptr<const std::vector<std::int64_t>> countCategoryRows(const Column& column) {
    auto rows = std::make_shared<std::vector<std::int64_t>>(column.categories.size());
    for (const std::int32_t code : column.codes)
        if (code >= 0)
            ++(*rows)[code];
    return rows;
}

bool scanForMissing(const Column& column) {
    for (Row row = 0; row < column.size(); ++row)
        if (column.isMissing(row))
            return true;
    return false;
}

/// Columns are immutable, so what `Study` finds holds for as long as one lives, through every edit of a tree.
template <auto Study>
auto remembered(const ColumnPtr& column) {
    static std::mutex guard;
    static std::map<std::weak_ptr<const Column>, decltype(Study(*column)), std::owner_less<>> known;
    const std::scoped_lock lock(guard);
    if (const auto found = known.find(column); found != known.end())
        return found->second;
    static std::size_t afterSweep = 0;
    if (known.size() >= 2 * afterSweep) { // sweeping every time would be quadratic in the columns
        std::erase_if(known, [](const auto& entry) { return entry.first.expired(); });
        afterSweep = known.size();
    }
    return known[column] = Study(*column);
}

} // namespace

std::optional<WholeRange> wholeRangeOf(const ColumnPtr& column) {
    return column->type == ColumnType::Number ? remembered<scanForWholes>(column) : std::nullopt;
}

bool hasMissing(const ColumnPtr& column) {
    return remembered<scanForMissing>(column);
}

bool readsAsSteps(const Column& column) {
    constexpr int mostSteps = 40;
    static const QRegularExpression step(R"(^([A-H][1-9]?[+-]?$|[<>≤≥$€£\s]*\d))");
    if (column.categories.size() > mostSteps)
        return false;
    // The labels of a survey's scale stand for numbered codes.
    QStringList coded;
    for (const auto& [written, category] : column.aliases.asKeyValueRange())
        if (written.contains(step))
            coded << category;
    for (int code = 0; code < column.categories.size(); ++code)
        if (const QString text = column.categories.text(code); !text.contains(step) && !coded.contains(text))
            return false;
    return true;
}

std::shared_ptr<const std::vector<std::int64_t>> categoryRowsOf(const ColumnPtr& column) {
    return remembered<countCategoryRows>(column);
}

} // namespace coppice
