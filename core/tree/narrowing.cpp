#include "core/tree/narrowing.h"

#include "core/base/parallel.h"
#include "core/tree/router.h"

#include <map>

namespace coppice {
namespace {

/// In one comparison, which nearly always fails. The outcomes of two could not be foreseen.
bool liesInGap(double value, const Limit& gap) {
    return std::min(value - gap.below, gap.above - value) > 0;
}

/// Those with a value in any gap of its feature, whether or not they reach that split. In a small tree they are few,
/// and finding them column by column is far quicker than sending every row down.
Rows rowsNearThresholds(const Tree& tree, const Features& columns, std::span<const Row> rows) {
    constexpr int smallTree = 100;
    if (tree.size() > smallTree)
        return {rows.begin(), rows.end()};
    std::map<int, std::vector<Limit>> gaps;
    for (const Node& node : tree.nodes)
        if (node.split.hasThreshold())
            std::ranges::copy(node.split.cuts(), std::back_inserter(gaps[node.split.feature]));
    std::vector<std::uint8_t> isNear(rows.size());
    parallelRanges(std::ssize(rows), 1 << 14, [&](std::int64_t begin, std::int64_t end) {
        std::vector<double> values(end - begin);
        for (const auto& [feature, own] : gaps) {
            const double* const numbers = columns[feature]->numbers.data();
            std::ranges::transform(rows.subspan(begin, end - begin), values.begin(),
                                   [=](Row row) { return numbers[row]; });
            for (const Limit gap : own)
                for (const double& value : values)
                    if (liesInGap(value, gap)) [[unlikely]]
                        isNear[begin + (&value - values.data())] = 1;
        }
    });
    Rows nearby;
    for (std::size_t index = 0; index < rows.size(); ++index)
        if (isNear[index] != 0)
            nearby.push_back(rows[index]);
    return nearby;
}

} // namespace

void narrowToRows(Tree& tree, const Features& columns, std::span<const Row> rows) {
    const Rows nearby = rowsNearThresholds(tree, columns, rows);
    const Buffer<std::uint32_t> leaves = leavesOf(tree, columns, nearby);
    for (std::size_t index = 0; index < nearby.size(); ++index) {
        for (int id = tree.nodes[leaves[index]].parent; id >= 0; id = tree.nodes[id].parent) {
            Split& split = tree.nodes[id].split;
            if (!split.hasThreshold())
                continue;
            if (const double value = columns[split.feature]->numbers[nearby[index]];
                split.branches > 2 || liesInGap(value, split.cut(0)))
                split.narrowTo(value);
        }
    }
}

} // namespace coppice
