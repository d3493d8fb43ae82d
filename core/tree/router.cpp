#include "core/tree/router.h"

#include "core/base/parallel.h"

#include "core/base/bit_masks.h"
#include <algorithm>
#include <array>

namespace coppice {

namespace {

/// Splits on one number that follow each other, which together cut it into ranges.
struct Run {
    struct Exit {
        /// The node that takes the values above the last exit's limit, up to this one's.
        int id;
        double limit;
    };
    std::vector<Exit> exits;
    /// The position of the exit that takes missing values.
    std::size_t missingExit = 0;

    /// Unless it `descends`, it is of the top node's bands alone.
    Run(const Tree& tree, int top, bool descends) {
        struct Reach {
            int id;
            double low;
            double high;
            bool withMissing;
        };
        for (std::vector<Reach> waiting = {{top, -HUGE_VAL, HUGE_VAL, true}}; !waiting.empty();) {
            const auto [id, low, high, withMissing] = waiting.back();
            waiting.pop_back();
            const Split& split = tree.nodes[id].split;
            if (tree.nodes[id].isLeaf() || split.feature != tree.nodes[top].split.feature || (id != top && !descends)) {
                missingExit = withMissing ? exits.size() : missingExit;
                exits.push_back({id, high});
                continue;
            }
            const auto edge = [&, least = low, most = high](int branch) {
                return branch == 0                ? least
                       : branch == split.branches ? most
                                                  : std::clamp(split.cut(branch - 1).exact, least, most);
            };
            const std::vector<int> children = tree.children(id);
            for (int branch = split.branches - 1; branch >= 0; --branch)
                waiting.push_back({children[branch], edge(branch), edge(branch + 1),
                                   withMissing && split.branchOfMissing() == branch});
        }
    }
};

double routedValue(const Column& column, Row row) {
    return column.isCategory() ? column.codes[row] : column.numbers[row];
}

/// Below this depth, runs are searched by halves, so that a long chain costs each row only its logarithm.
constexpr int deepFrom = 48;

/// Bands are searched by halves, which takes a step for each cut.
std::size_t stepCount(const Tree& tree) {
    std::size_t count = tree.nodes.size();
    for (const Node& node : tree.nodes)
        count += node.split.laterCuts.size();
    return count;
}

} // namespace

RowBlock::RowBlock(const Features& features, std::span<const Row> rows) : width_(features.size()) {
    values_.resize(rows.size() * width_);
    for (std::size_t feature = 0; feature < width_; ++feature)
        if (const Column* column = features[feature].get())
            for (std::size_t place = 0; place < rows.size(); ++place)
                values_[place * width_ + feature] = routedValue(*column, rows[place]);
}

Router::Router(const Tree& tree, const std::function<std::uint32_t(int)>& leafValue) : steps(stepCount(tree)) {
    std::vector<std::uint32_t> places(tree.nodes.size());
    std::uint32_t used = 1;
    const auto addRun = [&](int top) {
        const Run run(tree, top, tree.nodes[top].depth >= deepFrom);
        // A step's place, and the first and last of the exits that it leads to.
        std::vector<std::array<std::size_t, 3>> waiting = {{places[top], 0, run.exits.size() - 1}};
        while (!waiting.empty()) {
            const auto [place, first, last] = waiting.back();
            waiting.pop_back();
            if (first == last) {
                places[run.exits[first].id] = static_cast<std::uint32_t>(place);
                continue;
            }
            const std::size_t middle = (first + last) / 2;
            steps[place] = {run.exits[middle].limit, tree.nodes[top].split.feature, run.missingExit > middle, 0, used};
            waiting.push_back({used++, first, middle});
            waiting.push_back({used++, middle + 1, last});
        }
    };
    for (int id = 0; id < tree.size(); ++id) {
        const Node& node = tree.nodes[id];
        if (node.isLeaf()) {
            steps[places[id]].link = leafValue(id);
        } else if (node.depth >= deepFrom && !tree.featureOf(id).isCategory()) {
            if (node.depth == deepFrom || tree.nodes[node.parent].split.feature != node.split.feature)
                addRun(id);
        } else if (!node.split.laterCuts.empty()) {
            addRun(id);
        } else {
            setSplit(steps[places[id]], tree, id);
            steps[places[id]].link = used;
            for (int child = id + 1; child < node.end; child = tree.nodes[child].end)
                places[child] = used++;
        }
    }
}

void Router::setSplit(Step& step, const Tree& tree, int id) {
    const Split& split = tree.nodes[id].split;
    step.feature = split.feature;
    step.threshold = split.threshold;
    step.missingGoesRight = split.branchOfMissing() == 1;
    if (!tree.featureOf(id).isCategory())
        return;
    step.byCategory = 1;
    step.setTableIndex(tables.size());
    const auto begin = static_cast<std::uint32_t>(routes.size());
    routes.insert(routes.end(), split.categories.begin(), split.categories.end());
    tables.push_back({split.branchOfMissing(), split.largestBranch, begin, static_cast<std::uint32_t>(routes.size())});
}

std::uint32_t Router::branchOfCode(const Step& step, int code) const {
    const CategoryTable& table = tables[step.tableIndex()];
    if (code == missingCode)
        return table.missingBranch;
    const int branch = branchOfCategory(std::span(routes).subspan(table.begin, table.end - table.begin), code);
    return branch == noBranch ? table.largestBranch : branch;
}

template <class ValuesOf>
void Router::routeBy(ValuesOf valuesOf, std::span<const Row> rows, std::span<std::uint32_t> values) const {
    struct Walker {
        const Step* step;
        decltype(valuesOf(0)) valueOf;
    };
    const Step* const all = steps.data();
    const auto branchOf = [this](const Step& step, double value) -> std::uint32_t {
        if (step.byCategory) [[unlikely]]
            return branchOfCode(step, static_cast<int>(value));
        return static_cast<std::uint32_t>(value > step.threshold) |
               (static_cast<std::uint32_t>(std::isnan(value)) & step.missingGoesRight);
    };
    // A batch goes down a level at a time, so that the processor overlaps its rows' waits for memory.
    std::array<Walker, maskBits> walkers;
    for (std::size_t begin = 0; begin < rows.size(); begin += maskBits) {
        const std::size_t size = std::min(maskBits, rows.size() - begin);
        for (std::size_t index = 0; index < size; ++index)
            walkers[index] = {all, valuesOf(rows[begin + index])};
        for (std::uint64_t moving = all[0].feature < 0 ? 0 : lowBits(size); moving != 0;) {
            for (std::uint64_t rest = moving; rest != 0;) {
                Walker& walker = walkers[takeBit(rest)];
                const Step& step = *walker.step;
                walker.step = all + step.link + branchOf(step, walker.valueOf(step.feature));
                __builtin_prefetch(walker.step);
            }
            for (std::uint64_t rest = moving; rest != 0;) {
                const std::uint64_t bit = rest & (0 - rest);
                moving -= bit & (0 - std::uint64_t{walkers[takeBit(rest)].step->feature < 0});
            }
        }
        for (std::size_t index = 0; index < size; ++index)
            values[begin + index] = walkers[index].step->link;
    }
}

void Router::route(const Features& features, std::span<const Row> rows, std::span<std::uint32_t> values) const {
    struct InColumns {
        const ColumnPtr* columns;
        Row row;
        double operator()(int feature) const { return routedValue(*columns[feature], row); }
    };
    routeBy([&](Row row) { return InColumns{features.data(), row}; }, rows, values);
}

void Router::route(const RowBlock& block, std::span<const Row> places, std::span<std::uint32_t> values) const {
    struct InBlock {
        const double* row;
        double operator()(int feature) const { return row[feature]; }
    };
    routeBy([&](Row place) { return InBlock{block.valuesAt(place)}; }, places, values);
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
    if (tree.nodes[id].depth > deepFrom) {
        const Buffer<std::uint32_t> leaves = leavesOf(tree, features, rows);
        kept.clear();
        for (std::size_t index = 0; index < rows.size(); ++index)
            if (tree.contains(id, static_cast<int>(leaves[index])))
                kept.push_back(rows[index]);
        return kept;
    }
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
