#include "ui/tree/tree_folding.h"

namespace coppice {

void TreeFolding::setDepth(int depth) {
    depth_ = depth;
    exceptions_.clear();
}

bool TreeFolding::isOpen(const Tree& tree, int id) const {
    const auto exception = exceptions_.find(id);
    return exception != exceptions_.end() ? exception->second : tree.nodes[id].depth < depth_;
}

int TreeFolding::shownCards(const Tree& tree) const {
    int count = 0;
    for (int id = 0; id < tree.size(); id = isOpen(tree, id) ? id + 1 : tree.nodes[id].end)
        ++count;
    return count;
}

void TreeFolding::closeOnly(const Tree& tree, const std::vector<int>& ids) {
    setDepth(tree.depth());
    for (const int id : ids)
        if (id >= 0 && id < tree.size())
            setOpen(id, false);
}

bool TreeFolding::reveal(const Tree& tree, int id) {
    bool changed = false;
    for (int above = tree.nodes[id].parent; above >= 0; above = tree.nodes[above].parent) {
        if (isOpen(tree, above))
            continue;
        setOpen(above, true);
        changed = true;
    }
    return changed;
}

void TreeFolding::carryOver(const Tree& from, const Tree& to) {
    for (const auto& [id, open] : std::exchange(exceptions_, {}))
        if (const int match = matchingNode(from, id, to); to.nodes[match].depth == from.nodes[id].depth)
            setOpen(match, open);
}

} // namespace coppice
