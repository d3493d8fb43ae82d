#include "core/tree/edits.h"

#include "core/base/parallel.h"
#include "core/data/shown_values.h"
#include "core/tree/chaid/chaid.h"
#include "core/tree/conditions.h"
#include "core/tree/guided/guided.h"
#include "core/tree/node_figures.h"
#include "core/tree/router.h"
#include "core/tree/row_partition.h"
#include "core/tree/trends.h"

#include <algorithm>
#include <map>
#include <numeric>

namespace coppice {
namespace {

/// Of the split that the analyst has just made.
Error emptyBranchError(const Split& split, const Column& column, int branch) {
    if (split.isForMissing(branch))
        return Error(tr("That would leave a branch without rows, because %1 is never missing in this node.")
                         .arg(quoted(column.name)));
    if (column.isCategory())
        return Error(tr("That would leave a branch without rows. Give each branch at least one category that occurs in "
                        "this node."));
    const Clause band = branchClause(split, branch, column);
    const bool isFirst = branch == 0;
    if (!isFirst && std::isfinite(band.upper.exact))
        return Error(
            tr("That would leave a branch without rows: no %1 in this node is above %2 and at most %3.")
                .arg(quoted(column.name), shownValue(column, band.lower.exact), shownValue(column, band.upper.exact)));
    const double limit = isFirst ? band.upper.above : band.lower.below;
    if (!std::isfinite(limit))
        return Error(tr("That would leave a branch without rows, because %1 does not vary in this node.")
                         .arg(quoted(column.name)));
    return Error((isFirst ? tr("That would leave a branch without rows: the lowest %1 in this node is %2.")
                          : tr("That would leave a branch without rows: the highest %1 in this node is %2."))
                     .arg(quoted(column.name), shownValue(column, limit)));
}

/// A guided split follows its teacher, and may leave the real rate the same on both sides.
bool partsOutcomes(const Tree& branch) {
    if (branch.isChaid())
        return branch.size() > 1;
    double left = 0;
    for (const Node& node : branch.nodes)
        left += node.isLeaf() ? node.weight * node.impurity : 0;
    return left < 0.999 * branch.nodes[0].weight * branch.nodes[0].impurity;
}

constexpr int newLeaf = -1;

/// The split with each cut that divides the rows as one of `old` did put in that one's place.
Split alignedWith(Split split, const Split& old) {
    std::vector<Limit> cuts = split.cuts();
    for (Limit& cut : cuts)
        for (const Limit& earlier : old.cuts())
            if (std::isfinite(earlier.exact) && earlier.below <= cut.exact && cut.exact < earlier.above)
                cut = earlier;
    if (!cuts.empty())
        split.setCuts(cuts);
    return split;
}

/// For each branch of `split`, the child of node `id` that carries on in it, or newLeaf.
std::vector<int> heirsOf(const Tree& tree, int id, const Split& split) {
    const Split& old = tree.nodes[id].split;
    std::vector<int> heirs(split.branches, newLeaf);
    if (old.feature != split.feature)
        return heirs;
    const Column& column = tree.featureOf(id);
    std::vector<int> children = tree.children(id);
    std::vector<int> branches(split.branches);
    std::iota(branches.begin(), branches.end(), 0);
    if (old.missingBranch != noBranch && old.isForMissing(old.missingBranch)) {
        if (split.missingBranch != noBranch && split.isForMissing(split.missingBranch))
            heirs[split.missingBranch] = children[old.missingBranch];
        children.erase(children.begin() + old.missingBranch);
    }
    std::erase_if(branches, [&](int branch) { return split.isForMissing(branch); });

    const auto valuesOf = [&](const Split& of, int branch) {
        Clause clause = branchClause(of, branch, column);
        return std::tuple(clause.lower.exact, clause.upper.exact, std::move(clause.categories));
    };
    const bool asMany = children.size() == branches.size();
    std::map<std::tuple<double, double, std::vector<int>>, int> byValues;
    for (const int child : children)
        byValues.emplace(valuesOf(old, tree.nodes[child].branch), child);
    for (const int branch : branches)
        if (const auto same = byValues.find(valuesOf(split, branch)); same != byValues.end())
            heirs[branch] = same->second;
    for (std::size_t place = 0; asMany && place < branches.size(); ++place)
        if (heirs[branches[place]] == newLeaf && std::ranges::find(heirs, children[place]) == heirs.end())
            heirs[branches[place]] = children[place];
    return heirs;
}

const Wording& recordWording() {
    static const Wording wording{.exact = true, .mostCategories = 30};
    return wording;
}

QStringList branchConditions(const Tree& tree, int id) {
    QStringList conditions;
    for (const int child : tree.children(id))
        conditions << branchText(tree, child, recordWording());
    return conditions;
}

} // namespace

Tree TreeEditor::prune(int id) const {
    Node leaf = tree_.nodes[id];
    leaf.split = {};
    TreeBuilder builder(tree_);
    builder.add(std::move(leaf), tree_.countsOf(id), tree_.weightsOf(id));
    return replace(id, builder.finish(), HandEdit::Kind::Pruning, {});
}

Tree TreeEditor::setSplit(int id, const Split& split, Progress& progress) const {
    if (split.branches < 2)
        throw Error(tr("A split needs at least two branches. To remove it, prune the node."));
    const std::vector<Limit> cuts = split.cuts();
    if (std::ranges::adjacent_find(cuts, std::greater_equal(), &Limit::exact) != cuts.end())
        throw Error(tr("Each threshold must be higher than the one before it."));
    const Rows rows = rowsOfNode(tree_, id, tree_.features, rows_);
    Tree branch = recount(id, split, rows, progress);
    branch.nodes[0].split.test = nullptr;
    if (tree_.isChaid())
        Chaid(tree_.features, data_.target(), rows_, progress).retest(branch, rows, progress);
    return replace(id, std::move(branch), HandEdit::Kind::Splitting, rows);
}

Tree TreeEditor::branchFor(int id, const Rows& rows, const GrowOptions& options, Progress& progress) const {
    progress.begin(tr("Growing the branch"), std::ssize(rows));
    GrowOptions bounded = options;
    bounded.alpha = tree_.alpha;
    if (tree_.isChaid())
        return Chaid(tree_.features, data_.target(), rows_, progress).grow(rows, bounded, progress);
    bounded.range = roomAt(tree_, id, options.monotone);
    return tree_.isGuided()
               ? growGuidedBranch(
                     tree_, id, data_.target(), rows, bounded.range,
                     {tree_.criterion, 0, options.maxDepth, options.minLeaf, options.monotone, options.seed}, progress)
               : growTree(data_, {rows}, bounded, progress);
}

Tree TreeEditor::growLeaves(int id, const GrowOptions& options, Progress& progress) const {
    Tree tree = tree_;
    // From the last leaf back, so that those still to come keep their places.
    for (int leaf = tree_.nodes[id].end - 1; leaf >= id; --leaf) {
        if (!tree_.nodes[leaf].isLeaf() || tree_.nodes[leaf].impurity == 0)
            continue;
        const TreeEditor editor(tree, data_, rows_);
        const Rows rows = rowsOfNode(tree, leaf, tree.features, rows_);
        if (Tree branch = editor.branchFor(leaf, rows, options, progress); partsOutcomes(branch))
            tree = editor.replace(leaf, std::move(branch), HandEdit::Kind::Growing, rows);
    }
    if (tree.size() == tree_.size())
        throw Error(tr("No leaf under node %1 can grow. Split one by hand, or lower the smallest leaf under Advanced.")
                        .arg(tree_.number(id)));
    record(tree, id, HandEdit::Kind::Growing);
    return tree;
}

Tree TreeEditor::grow(int id, const GrowOptions& options, Progress& progress) const {
    const Rows rows = rowsOfNode(tree_, id, tree_.features, rows_);
    Tree branch = branchFor(id, rows, options, progress);
    if (branch.size() == 1 && branch.nodes[0].impurity > 0 && tree_.isChaid())
        throw Error(
            tr("Node %1 cannot grow: no split with at least %2 in each branch has an adjusted p-value under %3. "
               "Split it by hand, or lower the smallest leaf under Advanced.")
                .arg(QString::number(tree_.number(id)), rowsText(options.minLeaf), numberText(tree_.alpha)));
    if (branch.size() == 1 && branch.nodes[0].impurity > 0 && options.monotone.any())
        throw Error(
            tr("Node %1 cannot grow: no split leaves at least %2 in each branch and keeps to the monotone features. "
               "Split it by hand, or lower the smallest leaf under Advanced.")
                .arg(QString::number(tree_.number(id)), rowsText(options.minLeaf)));
    if (branch.size() == 1)
        throw Error(
            branch.nodes[0].impurity == 0
                ? tr("Node %1 cannot grow: all its rows have the same outcome.").arg(tree_.number(id))
                : tr("Node %1 cannot grow: no split leaves at least %2 in each branch. Split it by hand, or lower the "
                     "smallest leaf under Advanced.")
                      .arg(QString::number(tree_.number(id)), rowsText(options.minLeaf)));
    return replace(id, std::move(branch), HandEdit::Kind::Growing, rows);
}

Tree TreeEditor::rename(int id, const QString& name) const {
    return label(std::array{NodeLabel{id, name}});
}

Tree TreeEditor::replace(int id, Tree branch, HandEdit::Kind kind, std::span<const Row> rows) const {
    const Node& old = tree_.nodes[id];
    Node& top = branch.nodes[0];
    top.edited = true;
    top.number = tree_.number(id);
    top.name = old.name;
    top.decision = sharedDecision(tree_, id).value_or(old.decision);
    // A bare root starts a new tree, and its numbers with it.
    int nextNumber = id == 0 && top.isLeaf() ? top.number + 1 : std::max(tree_.nextNumber, tree_.size());
    for (Node& node : branch.nodes)
        if (node.number < 0)
            node.number = nextNumber++;

    TreeBuilder builder(tree_);
    builder.reserve(tree_.nodes.size() + branch.nodes.size() - (old.end - id));
    builder.add(tree_, 0, id);
    builder.add(branch, 0, branch.size());
    builder.add(tree_, old.end, tree_.size());
    Tree tree = builder.finish();
    tree.nextNumber = nextNumber;
    inheritDecisions(tree, tree_, rows);
    record(tree, id, kind);
    return tree;
}

void TreeEditor::record(Tree& edited, int id, HandEdit::Kind kind) const {
    edited.edits = tree_.edits;
    edited.edits.push_back({kind,
                            {tree_.number(id)},
                            ruleText(tree_, id, recordWording()),
                            branchConditions(tree_, id),
                            branchConditions(edited, id),
                            tree_.leafCount(),
                            edited.leafCount()});
}

Tree TreeEditor::recount(int id, const Split& split, Rows rows, Progress& progress) const {
    TreeBuilder builder(tree_);
    // When one threshold moves, each branch below only gains rows or only loses some, so their number tells all.
    const Split& old = tree_.nodes[id].split;
    const bool onlyMoves = old.feature == split.feature && old.branches == 2 && split.branches == 2 &&
                           std::isfinite(old.threshold) && std::isfinite(split.threshold) &&
                           old.missingBranch == split.missingBranch;
    // A branch that keeps its rows keeps its figures, which spares a long chain a pass over them at every level.
    const auto keepsRows = [&, router = Router(tree_, [](int leaf) { return leaf; })](int top, const Rows& own) {
        if (tree_.nodes[top].rows != std::ssize(own))
            return false;
        if (onlyMoves)
            return true;
        std::vector<std::uint32_t> leaves(own.size());
        parallelRanges(std::ssize(own), 1 << 14, [&](std::int64_t begin, std::int64_t end) {
            router.route(tree_.features, std::span(own).subspan(begin, end - begin),
                         std::span(leaves).subspan(begin, end - begin));
        });
        return std::ranges::all_of(leaves,
                                   [&](std::uint32_t leaf) { return tree_.contains(top, static_cast<int>(leaf)); });
    };
    std::vector<std::pair<int, Rows>> waiting;
    waiting.emplace_back(id, std::move(rows));
    while (!waiting.empty()) {
        progress.check();
        const auto [source, own] = std::move(waiting.back());
        waiting.pop_back();
        Node node;
        if (source != newLeaf) {
            node = tree_.nodes[source];
            node.number = tree_.number(source);
        }
        if (source == id) {
            node.split = split;
        } else if (!node.isLeaf() && keepsRows(source, own)) {
            builder.add(tree_, source, node.end);
            continue;
        }
        const ClassSums sums = measureNode(node, own, data_.target(), tree_.criterion);
        if (!node.isLeaf()) {
            const Column& column = *tree_.features[node.split.feature];
            std::vector<Rows> branches = partitionRows(node.split, column, data_.target(), own);
            const auto empty = static_cast<int>(std::ranges::find_if(branches, &Rows::empty) - branches.begin());
            if (empty < node.split.branches && source == id)
                throw emptyBranchError(node.split, column, empty);
            if (empty < node.split.branches)
                throw Error(tr("That would leave a branch of node %1 without rows. Prune node %1 first, or make a "
                               "smaller change.")
                                .arg(node.number));
            const std::vector<int> children = source == id
                                                  ? heirsOf(tree_, id, alignedWith(node.split, tree_.nodes[id].split))
                                                  : tree_.children(source);
            for (int branch = node.split.branches - 1; branch >= 0; --branch)
                waiting.emplace_back(children[branch], std::move(branches[branch]));
        }
        builder.add(std::move(node), sums.counts, sums.weights);
    }
    return builder.finish();
}

} // namespace coppice
