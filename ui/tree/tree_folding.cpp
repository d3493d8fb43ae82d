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
