#include "core/tree/tree.h"

#include <algorithm>
#include <numeric>

namespace coppice {
namespace {

template <class Amount>
double impurityOfClasses(Criterion criterion, std::span<const Amount> amounts) {
    const double all = std::accumulate(amounts.begin(), amounts.end(), 0.0);
    double sum = 0;
    for (const double own : amounts)
        if (own > 0)
            sum += criterion == Criterion::Gini ? own * (all - own) / all : own * std::log2(all / own);
    return all > 0 ? sum / all : 0;
}

} // namespace

int Tree::leafCount() const {
    return static_cast<int>(std::ranges::count_if(nodes, &Node::isLeaf));
}

int Tree::depth() const {
    return std::ranges::max_element(nodes, {}, &Node::depth)->depth;
}

int Tree::idOf(int wanted) const {
    for (int id = 0; id < size(); ++id)
        if (number(id) == wanted)
            return id;
    return -1;
}

void Tree::fixNumbers() {
    for (int id = 0; id < size(); ++id) {
        nodes[id].number = number(id);
        nextNumber = std::max(nextNumber, nodes[id].number + 1);
    }
}

QStringList Tree::decisions() const {
    QStringList all;
    for (const Node& node : nodes)
        if (node.isLeaf() && !node.decision.isEmpty())
            all << node.decision;
    all.removeDuplicates();
    return all;
}

bool Tree::isReshaped() const {
    return std::ranges::any_of(nodes, &Node::edited);
}

bool Tree::isBuiltByHand() const {
    const auto startsAfresh = [this](const HandEdit& edit) {
        return (edit.kind == HandEdit::Kind::Splitting || edit.kind == HandEdit::Kind::Pruning) &&
               edit.nodes == std::vector{number(0)} && edit.leavesAfter <= std::max<qsizetype>(1, edit.after.size());
    };
    return std::ranges::any_of(edits, startsAfresh) ||
           (edits.empty() && nodes[0].edited &&
            std::ranges::all_of(nodes, [](const Node& node) { return node.edited || node.isLeaf(); }));
}

bool Tree::wasKept() const {
    return std::ranges::count(edits, HandEdit::Kind::Keeping, &HandEdit::kind) > 0;
}

bool Tree::differsFromTrained() const {
    return isReshaped() || !std::ranges::all_of(edits, &HandEdit::isLabel);
}

bool Tree::hasEdits() const {
    return std::ranges::any_of(nodes, [](const Node& node) {
        return node.edited || !node.name.isEmpty() || (node.isLeaf() && !node.decision.isEmpty());
    });
}

std::vector<int> Tree::children(int id) const {
    std::vector<int> ids;
    for (int child = id + 1; child < nodes[id].end; child = nodes[child].end)
        ids.push_back(child);
    return ids;
}

std::vector<int> Tree::pathTo(int id) const {
    std::vector<int> path(nodes[id].depth + 1);
    for (; id >= 0; id = nodes[id].parent)
        path[nodes[id].depth] = id;
    return path;
}

double Tree::rate(int id, int positive) const {
    return classCount == 0 ? nodes[id].mean : weightOf(id, positive) / nodes[id].weight;
}

int Tree::majority(int id) const {
    const auto heaviest = [](auto own) { return static_cast<int>(std::ranges::max_element(own) - own.begin()); };
    return weights.empty() ? heaviest(countsOf(id)) : heaviest(weightsOf(id));
}

std::vector<double> Tree::importance() const {
    std::vector<double> shares(features.size());
    for (const Node& node : nodes) {
        const double total = node.weight * node.impurity;
        if (!node.isLeaf())
            shares[node.split.feature] += total;
        if (node.parent >= 0)
            shares[nodes[node.parent].split.feature] -= total;
    }
    for (double& share : shares)
        share = std::max(share, 0.0);
    const double sum = std::accumulate(shares.begin(), shares.end(), 0.0);
    for (double& share : shares)
        share = sum > 0 ? share / sum : 0;
    return shares;
}

TreeBuilder::TreeBuilder(Features features, Criterion criterion, int classCount, double smoothing, bool boundsScores)
    : tree_{std::move(features), criterion, classCount, {}, {}, smoothing, {}} {
    tree_.boundsScores = boundsScores;
}

void TreeBuilder::reserve(std::size_t nodes) {
    tree_.nodes.reserve(nodes);
    tree_.counts.reserve(nodes * tree_.classCount);
}

void TreeBuilder::add(Node node, std::span<const std::uint32_t> counts, std::span<const double> weights) {
    if (node.weight == 0)
        node.weight = static_cast<double>(node.rows);
    node.parent = -1;
    node.branch = node.depth = 0;
    if (!open_.empty()) {
        node.parent = open_.back().first;
        node.branch = open_.back().second++;
        const Node& parent = tree_.nodes[node.parent];
        node.depth = parent.depth + 1;
        if (node.branch + 1 == parent.split.branches)
            open_.pop_back();
    }
    node.end = tree_.size() + 1;
    if (!node.isLeaf())
        open_.emplace_back(tree_.size(), 0);
    tree_.nodes.push_back(std::move(node));
    tree_.counts.insert(tree_.counts.end(), counts.begin(), counts.end());
    tree_.weights.insert(tree_.weights.end(), weights.begin(), weights.end());
}

void TreeBuilder::add(const Tree& source, int begin, int end) {
    for (int id = begin; id < end; ++id) {
        add(source.nodes[id], source.countsOf(id), source.weightsOf(id));
        tree_.nodes.back().number = source.number(id);
    }
}

Tree TreeBuilder::finish() {
    std::vector<double> heaviest(tree_.nodes.size(), -1);
    for (int id = tree_.size() - 1; id > 0; --id) {
        const Node& node = tree_.nodes[id];
        Node& parent = tree_.nodes[node.parent];
        parent.end = std::max(parent.end, node.end);
        if (node.weight >= heaviest[node.parent]) {
            heaviest[node.parent] = node.weight;
            parent.split.largestBranch = node.branch;
        }
    }
    if (tree_.isGuided())
        smoothScores();
    return std::move(tree_);
}

void TreeBuilder::smoothScores() {
    const int width = std::max(1, tree_.classCount);
    tree_.smoothedScores.reserve(tree_.nodes.size() * width);
    for (int id = 0; id < tree_.size(); ++id) {
        const int parent = tree_.nodes[id].parent;
        for (int label = 0; label < width; ++label) {
            double score = tree_.rate(id, label);
            if (parent >= 0) {
                const Lineage above{static_cast<double>(tree_.nodes[parent].rows), tree_.rate(parent, label),
                                    tree_.score(parent, label)};
                const Node& node = tree_.nodes[id];
                const double reach = tree_.boundsScores ? node.meanError() : HUGE_VAL;
                score = above.child(static_cast<double>(node.rows), score, tree_.smoothing, reach).score;
            }
            tree_.smoothedScores.push_back(score);
        }
    }
}

Tree collapsed(const Tree& tree, const std::function<bool(int)>& becomesLeaf) {
    TreeBuilder builder(tree);
    for (int id = 0; id < tree.size();) {
        Node node = tree.nodes[id];
        const bool cut = becomesLeaf(id);
        if (cut)
            node.split = {};
        const int next = cut ? node.end : id + 1;
        builder.add(std::move(node), tree.countsOf(id), tree.weightsOf(id));
        id = next;
    }
    return builder.finish();
}

int matchingNode(const Tree& from, int id, const Tree& to) {
    int match = 0;
    for (const int step : from.pathTo(id)) {
        const Node& node = from.nodes[step];
        if (node.parent < 0)
            continue;
        if (to.nodes[match].split.branches != from.nodes[node.parent].split.branches ||
            to.featureOf(match).name != from.featureOf(node.parent).name)
            break;
        match = to.children(match)[node.branch];
    }
    return match;
}

double impurityOf(Criterion criterion, std::span<const std::uint32_t> counts) {
    return impurityOfClasses(criterion, counts);
}

double impurityOf(Criterion criterion, std::span<const double> weights) {
    return impurityOfClasses(criterion, weights);
}

} // namespace coppice
