#include "core/tree/router.h"

#include "core/base/parallel.h"

#include <algorithm>
#include <array>

namespace coppice {

Router::Router(const Tree& tree, const std::function<std::uint32_t(int)>& leafValue) : steps(tree.nodes.size()) {
    std::vector<std::uint32_t> firstChild(tree.nodes.size());
    std::uint32_t used = 1;
    for (int id = 0; id < tree.size(); ++id) {
        const Node& node = tree.nodes[id];
        Step& step = steps[node.parent < 0 ? 0 : firstChild[node.parent] + node.branch];
        if (node.isLeaf()) {
            step.link = leafValue(id);
            continue;
        }
        const Split& split = node.split;
        step.feature = split.feature;
        step.link = firstChild[id] = used;
        used += split.branches;
        step.threshold = split.threshold;
        step.missingGoesRight = split.branchOfMissing() == 1;
        if (tree.featureOf(id).isCategory()) {
            step.byCategory = 1;
            step.threshold = static_cast<double>(tables.size());
            const auto begin = static_cast<std::uint32_t>(routes.size());
            routes.insert(routes.end(), split.categories.begin(), split.categories.end());
            tables.push_back(
                {split.branchOfMissing(), split.largestBranch, begin, static_cast<std::uint32_t>(routes.size())});
        }
    }
}

void Router::route(const Features& features, std::span<const Row> rows, std::span<std::uint32_t> values) const {
    const auto branchOf = [&](const Step& step, Row row) -> std::uint32_t {
        const Column& column = *features[step.feature];
        if (!step.byCategory) {
            const double value = column.numbers[row];
            return static_cast<std::uint32_t>(value > step.threshold) |
                   (static_cast<std::uint32_t>(std::isnan(value)) & step.missingGoesRight);
        }
        const CategoryTable& table = tables[static_cast<std::size_t>(step.threshold)];
        if (column.codes[row] == missingCode)
            return table.missingBranch;
        const int branch =
            branchOfCategory(std::span(routes).subspan(table.begin, table.end - table.begin), column.codes[row]);
        return branch == noBranch ? table.largestBranch : branch;
    };
    // A batch goes down a level at a time, so that the processor overlaps its rows' waits for memory.
    constexpr std::size_t batch = 256;
    std::array<std::uint32_t, batch> moving{};
    for (std::size_t begin = 0; begin < rows.size(); begin += batch) {
        const std::size_t size = std::min(batch, rows.size() - begin);
        const std::span<std::uint32_t> places = values.subspan(begin, size);
        for (std::uint32_t index = 0; index < size; ++index) {
            moving[index] = index;
            places[index] = 0;
        }
        for (std::size_t count = steps[0].feature < 0 ? 0 : size; count > 0;) {
            std::size_t kept = 0;
            for (const std::uint32_t index : std::span(moving).first(count)) {
                const Step& step = steps[places[index]];
                const std::uint32_t next = step.link + branchOf(step, rows[begin + index]);
                places[index] = next;
                moving[kept] = index;
                kept += static_cast<std::size_t>(steps[next].feature >= 0);
            }
            count = kept;
        }
        for (std::uint32_t& place : places)
            place = steps[place].link;
    }
}

std::size_t Router::bytes() const {
    return steps.size() * sizeof(Step) + tables.size() * sizeof(CategoryTable) + routes.size() * sizeof(CategoryRoute);
}

Buffer<std::uint32_t> leavesOf(const Tree& tree, const Features& features, std::span<const Row> rows) {
    const Router router(tree, [](int id) { return id; });
    Buffer<std::uint32_t> leaves(rows.size());
    parallelRanges(std::ssize(rows), 1 << 14, [&](std::int64_t begin, std::int64_t end) {
        router.route(features, rows.subspan(begin, end - begin), std::span(leaves).subspan(begin, end - begin));
    });
    return leaves;
}

Rows rowsOfNode(const Tree& tree, int id, const Features& features, std::span<const Row> rows) {
    Rows kept(rows.begin(), rows.end());
    for (const int step : tree.pathTo(id)) {
        const Node& node = tree.nodes[step];
        if (node.parent < 0)
            continue;
        const Split& split = tree.nodes[node.parent].split;
        std::erase_if(kept, [&](Row row) { return split.branchOf(*features[split.feature], row) != node.branch; });
    }
    return kept;
}

} // namespace coppice
