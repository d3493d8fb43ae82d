#include "ui/document/node_address.h"

#include "core/base/text.h"

namespace coppice {

NodeAddress::NodeAddress(const Analysis& seen, int node) : grown_(seen.treeResult()->asTree()->path()) {
    const Tree& tree = *seen.tree();
    for (const int id : tree.pathTo(node))
        if (const int parent = tree.nodes[id].parent; parent >= 0)
            turns_.push_back(
                {tree.nodes[parent].split.feature, tree.nodes[parent].split.branches, tree.nodes[id].branch});
}

int NodeAddress::in(const Analysis& analysis) const {
    if (!analysis.treeResult() || analysis.treeResult()->asTree()->path() != grown_.lock())
        throw Error(tr("Training replaced the tree that it was meant for. Make the change again on this one."));
    const Tree& tree = *analysis.tree();
    int id = 0;
    for (const Turn& turn : turns_) {
        if (tree.nodes[id].split.feature != turn.feature || tree.nodes[id].split.branches != turn.branches)
            throw Error(tr("The change before it removed the node that it was meant for."));
        id = tree.children(id)[turn.branch];
    }
    return id;
}

} // namespace coppice
