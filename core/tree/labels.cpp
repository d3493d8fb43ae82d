#include "core/tree/labels.h"

#include "core/tree/router.h"

#include <algorithm>
#include <map>
#include <ranges>

namespace coppice {
namespace {

QStringList listedIfAny(const QString& text) {
    return text.isEmpty() ? QStringList() : QStringList(text);
}

/// What some rows or leaves have in common.
struct Agreement {
    std::optional<QString> decision;
    bool differs = false;

    void add(const QString& another) {
        differs = differs || (decision && *decision != another);
        decision = another;
    }
};

/// For each node, that of its leaves.
std::vector<Agreement> agreementsOf(const Tree& tree) {
    std::vector<Agreement> agreements(tree.nodes.size());
    for (int id = tree.size() - 1; id >= 0; --id) {
        const Node& node = tree.nodes[id];
        if (node.isLeaf())
            agreements[id].add(node.decision);
        if (node.parent >= 0) {
            agreements[node.parent].add(*agreements[id].decision);
            agreements[node.parent].differs |= agreements[id].differs;
        }
    }
    return agreements;
}

} // namespace

Tree labelled(Tree tree, std::span<const NodeLabel> labels) {
    const int leaves = tree.leafCount();
    std::map<QString, HandEdit> decided;
    for (const NodeLabel& label : labels) {
        Node& node = tree.nodes[label.id];
        if (const QString name = label.name.value_or(node.name).simplified(); label.name && name != node.name) {
            tree.edits.push_back({HandEdit::Kind::Naming,
                                  {tree.number(label.id)},
                                  {},
                                  listedIfAny(node.name),
                                  listedIfAny(name),
                                  leaves,
                                  leaves});
            node.name = name;
        }
        if (!label.decision)
            continue;
        const QString decision = label.decision->simplified();
        for (int id = label.id; id < node.end; ++id) {
            const QString earlier = std::exchange(tree.nodes[id].decision, decision);
            if (!tree.nodes[id].isLeaf() || earlier == decision)
                continue;
            HandEdit& edit = decided[decision];
            edit.nodes.push_back(tree.number(id));
            edit.before << listedIfAny(earlier);
        }
    }
    for (auto& [decision, edit] : decided) {
        std::ranges::sort(edit.nodes);
        edit.before.removeDuplicates();
        tree.edits.push_back(
            {HandEdit::Kind::Deciding, edit.nodes, {}, edit.before, listedIfAny(decision), leaves, leaves});
    }
    return tree;
}

std::optional<QString> sharedDecision(const Tree& tree, int id) {
    Agreement agreement;
    for (int below = id; below < tree.nodes[id].end; ++below)
        if (tree.nodes[below].isLeaf())
            agreement.add(tree.nodes[below].decision);
    return agreement.differs ? std::nullopt : agreement.decision;
}

void settleDecisions(Tree& tree) {
    const std::vector<Agreement> agreements = agreementsOf(tree);
    for (int id = 0; id < tree.size(); ++id)
        if (!agreements[id].differs)
            tree.nodes[id].decision = *agreements[id].decision;
}

void inheritDecisions(Tree& tree, const Tree& old, std::span<const Row> rows) {
    const auto isNew = [&](int id) { return tree.number(id) >= std::max(old.nextNumber, old.size()); };
    if (old.decisions().isEmpty() || std::ranges::none_of(std::views::iota(0, tree.size()), isNew))
        return;
    const Buffer<std::uint32_t> were = leavesOf(old, old.features, rows);
    const Buffer<std::uint32_t> are = leavesOf(tree, tree.features, rows);
    std::vector<Agreement> agreements(tree.nodes.size());
    for (std::size_t index = 0; index < rows.size(); ++index)
        agreements[are[index]].add(old.nodes[were[index]].decision);
    for (int id = 0; id < tree.size(); ++id)
        if (isNew(id) && !agreements[id].differs)
            tree.nodes[id].decision = agreements[id].decision.value_or(QString());
}

std::vector<QString> sharedDecisions(const Tree& tree) {
    if (std::ranges::all_of(tree.nodes, [](const Node& node) { return node.decision.isEmpty(); }))
        return {};
    std::vector<QString> shared;
    shared.reserve(tree.nodes.size());
    for (const Agreement& agreement : agreementsOf(tree))
        shared.push_back(agreement.differs ? QString() : *agreement.decision);
    return shared;
}

} // namespace coppice
