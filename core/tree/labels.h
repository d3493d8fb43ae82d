#pragma once

#include "core/tree/tree.h"

#include <optional>

namespace coppice {

/// A change to what a node is called, or to what is done with its rows. An empty text clears it.
struct NodeLabel {
    int id = 0;
    std::optional<QString> name = {};
    /// At a node with branches, it goes to every leaf below.
    std::optional<QString> decision = {};
};

/// The tree with the changes made and listed among its edits.
Tree labelled(Tree tree, std::span<const NodeLabel> labels);

/// The decision of all the node's leaves; nothing if they differ.
std::optional<QString> sharedDecision(const Tree& tree, int id);

/// Readies each node to become a leaf: it takes the decision that its leaves share, or else keeps the one it last had.
void settleDecisions(Tree& tree);

/// Gives each leaf of `tree` that `old` lacks the decision that all its rows had there, if they had the same.
/// `rows` must include the rows of those leaves.
void inheritDecisions(Tree& tree, const Tree& old, std::span<const Row> rows);
/// For each node, the decision that all its leaves have, or an empty one. No entries if the tree has no decisions.
std::vector<QString> sharedDecisions(const Tree& tree);

} // namespace coppice
