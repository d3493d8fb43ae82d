#include "core/tree/pruning_state.h"

#include "core/tree/labels.h"

#include <algorithm>
#include <numeric>

namespace coppice {
namespace {

/// An edit copies the hidden nodes, so it keeps only those of the next so many leaves.
constexpr int mostHiddenLeaves = 1000;

/// For each node of the tree at `step`, its id in the path's largest tree.
std::vector<int> shownAt(const PruningPath& path, int step) {
    std::vector<int> ids;
    for (int id = 0; id < path.grown->size(); id = path.leafFrom[id] <= step ? path.grown->nodes[id].end : id + 1)
        ids.push_back(id);
    return ids;
}

void recordMove(std::vector<HandEdit>& edits, int from, int to) {
    if (!edits.empty() && edits.back().kind == HandEdit::Kind::Resizing) {
        from = edits.back().leavesBefore;
        edits.pop_back();
    }
    if (from != to)
        edits.push_back({.kind = HandEdit::Kind::Resizing, .leavesBefore = from, .leavesAfter = to});
}

/// Makes a step of each stage at which `leafFrom` has a split pruned, in their order.
void listSteps(PruningPath& path) {
    const Tree& grown = *path.grown;
    std::map<int, int> removed;
    for (int id = 0; id < grown.size(); ++id)
        if (!grown.nodes[id].isLeaf())
            removed[path.leafFrom[id]] += grown.nodes[id].split.branches - 1;
    std::map<int, int> stepOf;
    path.steps = {{0, grown.leafCount()}};
    for (const auto& [stage, leaves] : removed) {
        stepOf[stage] = static_cast<int>(path.steps.size());
        path.steps.push_back({0, path.steps.back().leaves - leaves});
    }
    for (int id = 0; id < grown.size(); ++id)
        path.leafFrom[id] = grown.nodes[id].isLeaf() ? 0 : stepOf[path.leafFrom[id]];
}

Tree onFeatures(Tree tree, const Features& features, std::span<const int> places) {
    tree.features = features;
    for (Node& node : tree.nodes)
        if (!node.isLeaf())
            node.split.feature = places[node.split.feature];
    return tree;
}

int stepOfSize(const PruningPath& path, int leaves) {
    return static_cast<int>(std::ranges::find(path.steps, leaves, &PruningStep::leaves) - path.steps.begin());
}

} // namespace

PruningState PruningState::of(const Tree& tree, std::shared_ptr<const PruningPath> sequence, int at) {
    const Tree& grown = *sequence->grown;
    std::vector<int> numbered(grown.nodes.size(), -1);
    const std::vector<int> shown = shownAt(*sequence, at);
    for (int id = 0; id < tree.size(); ++id)
        numbered[shown[id]] = tree.number(id);
    std::vector<int> hidden;
    for (int id = 0; id < grown.size(); ++id)
        if (numbered[id] < 0)
            hidden.push_back(id);
    // In the order in which they appear.
    std::ranges::stable_sort(hidden, {}, [&](int id) { return -sequence->leafFrom[grown.nodes[id].parent]; });
    int next = std::max(tree.nextNumber, tree.size());
    for (const int id : hidden)
        numbered[id] = next++;
    return {std::move(sequence), at, std::move(numbered)};
}

Tree PruningState::moveTo(int wanted, Tree shown) {
    shown.fixNumbers();
    settleDecisions(shown);
    for (const Node& node : shown.nodes) {
        const QString inherited = node.parent < 0 ? QString() : shown.nodes[node.parent].decision;
        if (!node.name.isEmpty() || node.decision != inherited)
            labels[node.number] = {node.name, node.decision};
    }
    step = wanted;
    Tree tree = *path->treeAt(step);
    const std::vector<int> ids = shownAt(*path, step);
    for (int id = 0; id < tree.size(); ++id) {
        Node& node = tree.nodes[id];
        node.number = numbers[ids[id]];
        // A hand-made split that is hidden leaves an ordinary leaf.
        node.edited = node.edited && node.isLeaf() == path->grown->nodes[ids[id]].isLeaf();
        const auto kept = labels.extract(node.number);
        node.name = kept ? kept.mapped().name : QString();
        node.decision = kept ? kept.mapped().decision : id > 0 ? tree.nodes[node.parent].decision : QString();
    }
    tree.nextNumber = shown.nextNumber;
    tree.fixNumbers();
    tree.edits = std::move(shown.edits);
    recordMove(tree.edits, shown.leafCount(), tree.leafCount());
    return tree;
}

void PruningState::relabel(const Tree& before, const Tree& after) {
    if (labels.empty())
        return;
    const std::vector<int> ids = shownAt(*path, step);
    for (int id = 0; id < after.size(); ++id) {
        if (!after.nodes[id].isLeaf() || after.nodes[id].decision == before.nodes[id].decision)
            continue;
        for (int hidden = ids[id] + 1; hidden < path->grown->nodes[ids[id]].end; ++hidden)
            if (const auto kept = labels.find(numbers[hidden]); kept != labels.end())
                kept->second.decision = after.nodes[id].decision;
    }
}

void PruningState::reshape(const Tree& before, const TreePtr& after, int id) {
    const Tree& grown = *path->grown;
    const std::vector<int> ids = shownAt(*path, step);
    int widest = step;
    while (widest > 0 && path->steps[widest - 1].leaves <= path->steps[step].leaves + mostHiddenLeaves)
        --widest;
    const int firstUnseen = std::max(before.nextNumber, before.size());
    const PruningPath smaller(after);

    auto next = std::make_shared<PruningPath>();
    std::vector<int> nextNumbers;
    std::map<int, Label> nextLabels;
    TreeBuilder builder(*after);
    const auto addHidden = [&](int top) {
        for (int at = top; at < grown.nodes[top].end;) {
            Node node = grown.nodes[at];
            const int following = path->leafFrom[at] <= widest ? node.end : at + 1;
            if (path->leafFrom[at] <= widest)
                node.split = {};
            builder.add(std::move(node), grown.countsOf(at), grown.weightsOf(at));
            next->leafFrom.push_back(path->leafFrom[at]);
            // Numbers that were never shown make way for those of the new nodes.
            nextNumbers.push_back(numbers[at] + (numbers[at] >= firstUnseen ? after->nextNumber - firstUnseen : 0));
            nextLabels.insert(labels.extract(numbers[at]));
            at = following;
        }
    };
    for (int at = 0; at < after->size(); ++at) {
        if (after->nodes[at].isLeaf() && !after->contains(id, at)) {
            addHidden(ids[at < id ? at : at - after->nodes[id].end + before.nodes[id].end]);
            continue;
        }
        builder.add(*after, at, at + 1);
        next->leafFrom.push_back(step + smaller.leafFrom[at]);
        nextNumbers.push_back(after->number(at));
    }
    next->grown = std::ssize(nextNumbers) == after->size() ? after : std::make_shared<Tree>(builder.finish());
    listSteps(*next);
    *this = {next, stepOfSize(*next, after->leafCount()), std::move(nextNumbers), std::move(nextLabels)};
}

Tree PruningState::translate(Tree shown, const Features& features, std::span<const int> places) {
    const Tree& grown = *path->grown;
    const auto isLost = [&](int id) { return !grown.nodes[id].isLeaf() && places[grown.nodes[id].split.feature] < 0; };
    auto next = std::make_shared<PruningPath>();
    next->grown = std::make_shared<Tree>(onFeatures(collapsed(grown, isLost), features, places));
    next->steps = path->steps;
    std::vector<int> nextNumbers;
    std::map<int, Label> nextLabels;
    for (int id = 0; id < grown.size(); id = isLost(id) ? grown.nodes[id].end : id + 1) {
        next->leafFrom.push_back(path->leafFrom[id]);
        nextNumbers.push_back(numbers[id]);
        nextLabels.insert(labels.extract(numbers[id]));
    }
    if (next->grown->size() < grown.size())
        listSteps(*next);
    next->guidedStep = stepOfSize(*next, shown.leafCount());
    *this = {next, next->guidedStep, std::move(nextNumbers), std::move(nextLabels)};
    return onFeatures(std::move(shown), features, places);
}

std::vector<bool> PruningState::featuresInUse() const {
    const Tree& grown = *path->grown;
    std::vector<bool> used(grown.features.size());
    std::vector<bool> leadsToWork(grown.nodes.size());
    for (int id = grown.size() - 1; id >= 0; --id) {
        const Node& node = grown.nodes[id];
        const bool matters = leadsToWork[id] || node.edited || path->leafFrom[id] > step;
        if (matters && !node.isLeaf())
            used[node.split.feature] = true;
        if (id > 0 && (matters || labels.contains(numbers[id])))
            leadsToWork[node.parent] = true;
    }
    return used;
}

} // namespace coppice
