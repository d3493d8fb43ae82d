#include "ui/drawing/tree/tree_layout.h"

#include <algorithm>

namespace coppice {
namespace {

/// A branch's extent at each depth, deepest first, so that a parent is appended. `shift` applies to all.
struct Outline {
    struct Extent {
        double left, right;
    };
    std::vector<Extent> levels;
    double shift = 0;

    Extent& fromTop(std::size_t level) { return levels[levels.size() - 1 - level]; }
};

/// Moves `right` just clear of `left`, which becomes the outline of both. Returns the distance moved.
/// The cost is the shallower one's depth, which keeps the whole layout linear.
double join(Outline& left, Outline right) {
    constexpr double cousinGap = 0.12;
    const std::size_t shared = std::min(left.levels.size(), right.levels.size());
    double move = 0;
    for (std::size_t level = 0; level < shared; ++level)
        move = std::max(move, left.fromTop(level).right + left.shift - right.fromTop(level).left - right.shift + 1 +
                                  (level > 0 ? cousinGap : 0));
    right.shift += move;
    const double offset = right.shift - left.shift;
    for (std::size_t level = 0; level < shared; ++level) {
        right.fromTop(level).left = left.fromTop(level).left - offset;
        left.fromTop(level).right = right.fromTop(level).right + offset;
    }
    if (right.levels.size() > left.levels.size())
        left = std::move(right);
    return move;
}

} // namespace

std::vector<double> tidyPositions(std::span<const int> parents) {
    std::vector<double> positions(parents.size());
    // Going backwards, a node's children are on top of the stack, its first child uppermost.
    std::vector<std::pair<int, Outline>> done;
    std::vector<int> children;
    for (int node = static_cast<int>(parents.size()) - 1; node >= 0; --node) {
        Outline outline;
        children.clear();
        for (; !done.empty() && parents[done.back().first] == node; done.pop_back()) {
            auto& [child, own] = done.back();
            if (children.empty())
                outline = std::move(own);
            else
                positions[child] = join(outline, std::move(own));
            children.push_back(child);
        }
        const double middle = children.empty() ? 0 : positions[children.back()] / 2;
        for (const int child : children)
            positions[child] -= middle;
        outline.shift -= middle;
        outline.levels.push_back({-outline.shift, -outline.shift});
        done.emplace_back(node, std::move(outline));
    }
    for (std::size_t node = 1; node < parents.size(); ++node)
        positions[node] += positions[parents[node]];
    const double leftmost = std::ranges::min(positions);
    for (double& position : positions)
        position -= leftmost;
    return positions;
}

} // namespace coppice
