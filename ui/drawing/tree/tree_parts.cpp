#include "ui/drawing/tree/tree_parts.h"

#include <algorithm>
#include <queue>

namespace coppice {
namespace {

std::vector<int> shownNodes(const Tree& tree, int top, const OpenNodes& open) {
    std::vector<int> ids;
    for (int id = top; id < tree.nodes[top].end; id = open[id] ? id + 1 : tree.nodes[id].end)
        ids.push_back(id);
    return ids;
}

double improvementAt(const Tree& tree, int id) {
    const auto total = [&](int node) { return tree.nodes[node].weight * tree.nodes[node].impurity; };
    double improvement = total(id);
    for (const int child : tree.children(id))
        improvement -= total(child);
    return improvement;
}

} // namespace

int shownEnds(const Tree& tree, int top, const OpenNodes& open) {
    return static_cast<int>(std::ranges::count_if(shownNodes(tree, top, open),
                                                  [&](int id) { return !open[id] || tree.nodes[id].isLeaf(); }));
}

OpenNodes foldedTo(const Tree& tree, int top, const OpenNodes& open, int mostEnds) {
    OpenNodes kept(open.size());
    std::priority_queue<std::pair<double, int>> waiting;
    const auto offer = [&](int id) {
        if (open[id] && !tree.nodes[id].isLeaf())
            waiting.emplace(improvementAt(tree, id), id);
    };
    offer(top);
    for (int ends = 1; !waiting.empty();) {
        const int id = waiting.top().second;
        waiting.pop();
        const int more = tree.nodes[id].split.branches - 1;
        if (id != top && ends + more > mostEnds)
            continue;
        ends += more;
        kept[id] = true;
        std::ranges::for_each(tree.children(id), offer);
    }
    return kept;
}

std::vector<int> partTops(const Tree& tree, int top, const OpenNodes& open, int mostEnds) {
    std::vector<int> ids = shownNodes(tree, top, open);
    std::ranges::reverse(ids);
    std::vector<int> ends(tree.nodes.size(), 1);
    std::vector<int> tops = {top};
    // From the leaves up, a node with too many ends gives up its largest branches.
    for (const int id : ids) {
        if (!open[id] || tree.nodes[id].isLeaf())
            continue;
        std::vector<int> children = tree.children(id);
        std::ranges::stable_sort(children, std::greater(), [&](int child) { return ends[child]; });
        ends[id] = 0;
        for (const int child : children)
            ends[id] += ends[child];
        for (const int child : children) {
            if (ends[id] <= mostEnds || ends[child] == 1)
                break;
            ends[id] -= ends[child] - 1;
            tops.push_back(child);
        }
    }
    std::ranges::sort(tops);
    return tops;
}

} // namespace coppice
