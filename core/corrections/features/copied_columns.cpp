#include "core/corrections/features/finders.h"

#include "core/base/parallel.h"
#include "core/corrections/cell_keys.h"

#include <unordered_map>

namespace coppice {
namespace {

/// The same for a column and its copies: where values rise and fall, or where categories first appear.
std::uint64_t patternOf(const Column& column, std::span<const Row> rows) {
    std::uint64_t pattern = column.isCategory() ? 1 : 2;
    std::unordered_map<int, std::uint64_t> firstSeen;
    double before = missingNumber;
    int direction = 0;
    for (const Row row : rows) {
        std::uint64_t mark = 0;
        if (!column.isMissing(row) && column.isCategory()) {
            mark = firstSeen.try_emplace(column.codes[row], firstSeen.size() + 1).first->second;
        } else if (!column.isMissing(row)) {
            const double value = column.numbers[row];
            const int change = static_cast<int>(value > before) - static_cast<int>(value < before);
            direction = direction == 0 ? change : direction;
            mark = 2 + change * direction;
            before = value;
        }
        pattern = mixedKey(pattern ^ mark);
    }
    return pattern;
}

/// How `copy` follows from `original` in every row; empty if it does not.
QString relationOf(const Column& copy, const Column& original) {
    if (copy.isCategory()) {
        std::vector<int> partners(original.categories.size() + 1, unseenCode);
        for (Row row = 0; row < copy.size(); ++row) {
            int& partner = partners[original.codes[row] + 1];
            if (partner != unseenCode && partner != copy.codes[row])
                return {};
            partner = copy.codes[row];
        }
        return copy.categories.size() == original.categories.size()
                   ? tr("Each of its categories goes with exactly one of %1.").arg(quoted(original.name))
                   : QString();
    }
    const auto value = [&](double missing) {
        return [&, missing](Row row) { return original.isMissing(row) ? missing : original.numbers[row]; };
    };
    const Rows rows = allRows(copy.size());
    const Row low = std::ranges::min(rows, {}, value(HUGE_VAL));
    const Row high = std::ranges::max(rows, {}, value(-HUGE_VAL));
    const double rise = copy.numbers[high] - copy.numbers[low];
    const double slope = rise / (original.numbers[high] - original.numbers[low]);
    const double offset = copy.numbers[low] - slope * original.numbers[low];
    const auto fits = [&](Row row) {
        return original.isMissing(row)
                   ? copy.isMissing(row)
                   : std::abs(offset + slope * original.numbers[row] - copy.numbers[row]) <= 1e-3 * std::abs(rise);
    };
    if (!std::isfinite(slope) || slope == 0 || !std::ranges::all_of(rows, fits))
        return {};
    const bool shifted = std::abs(offset) > 1e-3 * std::abs(rise);
    return tr("In every row it is %1.")
        .arg((slope == 1 ? QString() : numberText(slope) + " × ") + quoted(original.name) +
             (shifted ? (offset < 0 ? " − " : " + ") + numberText(std::abs(offset)) : QString()));
}

} // namespace

Corrections findCopiedColumns(const Screening& screening) {
    constexpr std::size_t fewestRows = 30;
    // Nearly empty columns share a pattern without being copies, and must not each be tried against all others.
    constexpr std::size_t mostTried = 8;
    if (screening.rows.size() < fewestRows)
        return {};
    const Features& columns = screening.columns;
    std::vector<std::uint64_t> patterns(columns.size());
    parallelFor(std::ssize(columns),
                [&](std::int64_t index) { patterns[index] = patternOf(*columns[index], screening.rows); });
    std::unordered_map<std::uint64_t, Features> originals;
    Corrections found;
    for (std::size_t index = 0; index < columns.size(); ++index) {
        screening.progress.check();
        const Column& column = *columns[index];
        Features& alike = originals[patterns[index]];
        QString relation;
        const auto original = std::ranges::find_if(alike, [&](const ColumnPtr& other) {
            return other->type == column.type && !(relation = relationOf(column, *other)).isEmpty();
        });
        if (original != alike.end())
            found.push_back(
                {{},
                 column.name,
                 tr("%1 is a copy of %2, and adds nothing to it.").arg(quoted(column.name), quoted((*original)->name)),
                 {relation}});
        else if (alike.size() < mostTried)
            alike.push_back(columns[index]);
    }
    return found;
}

} // namespace coppice
