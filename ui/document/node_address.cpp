#include "ui/document/node_address.h"

#include "core/base/text.h"

namespace coppice {

NodeAddress::NodeAddress(const Analysis& seen, const std::vector<int>& nodes)
    : grown_(seen.current().asTree()->path()) {
    const Tree& tree = *seen.tree();
    for (const int id : nodes)
        numbers_.push_back(tree.number(id));
}

std::vector<int> NodeAddress::allIn(const Analysis& analysis) const {
    if (!analysis.tree() || analysis.current().asTree()->path() != grown_.lock())
        throw Error(tr("Training replaced the tree that it was meant for. Make the change again on this one."));
    const Tree& tree = *analysis.tree();
    std::vector<std::pair<int, int>> byNumber;
    byNumber.reserve(tree.nodes.size());
    for (int id = 0; id < tree.size(); ++id)
        byNumber.emplace_back(tree.number(id), id);
    std::ranges::sort(byNumber);
    std::vector<int> ids;
    for (const int number : numbers_) {
        const auto found = std::ranges::lower_bound(byNumber, std::pair(number, 0));
        if (found == byNumber.end() || found->first != number)
            throw Error(tr("The change before it removed the node that it was meant for."));
        ids.push_back(found->second);
    }
    return ids;
}

} // namespace coppice
