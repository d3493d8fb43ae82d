#include "core/tree/edits.h"

#include "core/tree/guided/guided.h"
#include "core/tree/node_figures.h"
#include "core/tree/router.h"
#include "core/tree/trends.h"

#include <algorithm>

namespace coppice {
namespace {

/// The rows of each branch. Values that had no branch join the largest, and the split then records that.
std::vector<Rows> dealRows(Split& split, const Column& column, const Target& target, const Rows& rows) {
    std::vector<Rows> branches(split.branches);
    Rows strangers;
    if (!column.isCategory()) {
        split.below = -HUGE_VAL;
        split.above = HUGE_VAL;
    }
    for (const Row row : rows) {
        const int branch = split.knownBranchOf(column, row);
        (branch == noBranch ? strangers : branches[branch]).push_back(row);
        if (!column.isCategory())
            split.narrowTo(column.numbers[row]);
    }
    const auto largest = std::ranges::max_element(branches, {}, [&](const Rows& own) { return target.weightOf(own); });
    const auto branch = static_cast<int>(largest - branches.begin());
    for (const Row row : strangers) {
        if (column.isMissing(row))
            split.missingBranch = branch;
        else
            split.categories.push_back({column.codes[row], branch});
    }
    std::ranges::sort(split.categories);
    split.categories.erase(std::unique(split.categories.begin(), split.categories.end()), split.categories.end());
    largest->insert(largest->end(), strangers.begin(), strangers.end());
    return branches;
}

Error emptyBranchError(const Split& split, const Column& column, bool isEditedNode, int id, bool firstIsEmpty) {
    if (!isEditedNode)
        return Error(
            tr("That would leave a branch of node %1 without rows. Prune node %1 first, or make a smaller change.")
                .arg(id));
    if (column.isCategory())
        return Error(tr("That would leave a branch without rows. Give each branch at least one category that occurs in "
                        "this node."));
    const double limit = firstIsEmpty ? split.above : split.below;
    if (!std::isfinite(limit))
        return Error(tr("That would leave a branch without rows, because %1 does not vary in this node.")
                         .arg(quoted(column.name)));
    return Error((firstIsEmpty ? tr("That would leave a branch without rows: the lowest %1 in this node is %2.")
                               : tr("That would leave a branch without rows: the highest %1 in this node is %2."))
                     .arg(quoted(column.name), column.valueText(limit)));
}

} // namespace

Tree TreeEditor::prune(int id) const {
    Tree pruned = collapsed(tree_, [id](int each) { return each == id; });
    pruned.nodes[id].edited = true;
    return pruned;
}

Tree TreeEditor::setSplit(int id, Split split, Progress& progress) const {
    const Node& node = tree_.nodes[id];
    std::vector<Node> shape(split.branches + 1);
    if (split.feature == node.split.feature && split.branches == node.split.branches)
        shape.assign(tree_.nodes.begin() + id, tree_.nodes.begin() + node.end);
    shape.front().split = std::move(split);
    return replace(id, recount(std::move(shape), id, rowsOfNode(tree_, id, tree_.features, rows_), progress));
}

Tree TreeEditor::grow(int id, const GrowOptions& options, Progress& progress) const {
    const Rows rows = rowsOfNode(tree_, id, tree_.features, rows_);
    progress.begin(tr("Growing the branch"), std::ssize(rows));
    GrowOptions bounded = options;
    bounded.range = roomAt(tree_, id, options.monotone);
    Tree branch =
        tree_.isGuided()
            ? growGuidedBranch(tree_, id, data_.target(), rows, bounded.range,
                               {tree_.criterion, 0, options.maxDepth, options.minLeaf, options.monotone, options.seed},
                               progress)
            : growTree(data_, {rows}, bounded, progress);
    if (branch.size() == 1 && branch.nodes[0].impurity > 0 && options.monotone.any())
        throw Error(
            tr("Node %1 cannot grow: no split leaves at least %2 in each branch and keeps to the monotone features. "
               "Split it by hand, or lower the smallest leaf under Advanced.")
                .arg(QString::number(id), rowsText(options.minLeaf)));
    if (branch.size() == 1)
        throw Error(
            branch.nodes[0].impurity == 0
                ? tr("Node %1 cannot grow: all its rows have the same outcome.").arg(id)
                : tr("Node %1 cannot grow: no split leaves at least %2 in each branch. Split it by hand, or lower the "
                     "smallest leaf under Advanced.")
                      .arg(QString::number(id), rowsText(options.minLeaf)));
    return replace(id, std::move(branch));
}

Tree TreeEditor::rename(int id, const QString& name) const {
    Tree named = tree_;
    named.nodes[id].name = name.simplified();
    return named;
}

Tree TreeEditor::replace(int id, Tree branch) const {
    branch.nodes[0].edited = true;
    branch.nodes[0].name = tree_.nodes[id].name;
    TreeBuilder builder(tree_);
    builder.add(tree_, 0, id);
    builder.add(branch, 0, branch.size());
    builder.add(tree_, tree_.nodes[id].end, tree_.size());
    return builder.finish();
}

Tree TreeEditor::recount(std::vector<Node> shape, int firstId, Rows rows, Progress& progress) const {
    TreeBuilder builder(tree_);
    std::vector<Rows> waiting;
    // A branch that keeps its rows keeps its figures, which spares a long chain a pass over them at every level.
    const auto keepsRows = [&, router = Router(tree_, [](int id) { return id; })](int id, const Rows& own) {
        if (tree_.nodes[id].rows != std::ssize(own))
            return false;
        std::vector<std::uint32_t> leaves(own.size());
        router.route(tree_.features, own, leaves);
        return std::ranges::all_of(leaves,
                                   [&](std::uint32_t leaf) { return tree_.contains(id, static_cast<int>(leaf)); });
    };
    waiting.push_back(std::move(rows));
    for (int index = 0; index < std::ssize(shape); ++index) {
        progress.check();
        Node& node = shape[index];
        const Rows own = std::move(waiting.back());
        waiting.pop_back();
        if (const int id = firstId + index; index > 0 && !node.isLeaf() && keepsRows(id, own)) {
            builder.add(tree_, id, tree_.nodes[id].end);
            index = tree_.nodes[id].end - firstId - 1;
            continue;
        }
        const ClassSums sums = measureNode(node, own, data_.target(), tree_.criterion);
        if (!node.isLeaf()) {
            const Column& column = *tree_.features[node.split.feature];
            std::vector<Rows> branches = dealRows(node.split, column, data_.target(), own);
            if (std::ranges::any_of(branches, &Rows::empty))
                throw emptyBranchError(node.split, column, index == 0, firstId + index, branches.front().empty());
            std::move(branches.rbegin(), branches.rend(), std::back_inserter(waiting));
        }
        builder.add(std::move(node), sums.counts, sums.weights);
    }
    return builder.finish();
}

} // namespace coppice
