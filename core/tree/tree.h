#pragma once

#include "core/tree/hand_edit.h"
#include "core/tree/split.h"
#include "core/tree/target.h"

#include <algorithm>
#include <cmath>
#include <functional>

namespace coppice {

enum class Criterion : std::uint8_t { Gini, Entropy, SquaredError };

struct Node {
    int parent = -1;
    /// Which of its parent's branches leads here.
    int branch = 0;
    int depth = 0;
    /// The id after its last descendant.
    int end = 0;
    std::int64_t rows = 0;
    /// Of those rows: what its share, rate and impurity are measured in. Without sampling weights it equals `rows`.
    double weight = 0;
    double impurity = 0;
    /// Of the target, in regression.
    double mean = 0;
    Split split;
    /// The analyst changed its split.
    bool edited = false;
    /// Read it through Tree::number(). Negative while that is the node's id.
    int number = -1;
    QString name;
    /// What is done with its rows, in the analyst's words. Only a leaf's counts.
    QString decision;

    bool isLeaf() const { return split.branches == 0; }
    /// The standard error of `mean`; infinite for a single row.
    double meanError() const { return rows > 1 ? std::sqrt(impurity / static_cast<double>(rows - 1)) : HUGE_VAL; }
};

/// An immutable decision tree. Nodes are listed depth first, so a branch is a range of ids and nothing need recurse.
struct Tree {
    Features features;
    Criterion criterion = Criterion::Gini;
    /// 0 in regression.
    int classCount = 0;
    std::vector<Node> nodes;
    /// Training rows per node and class.
    std::vector<std::uint32_t> counts;
    /// Above 0 in a guided tree: a split of so many rows moves the score half as far as it moves the rate.
    double smoothing = 0;
    /// In a guided tree, per node and class. TreeBuilder works them out from the counts.
    std::vector<double> smoothedScores;
    /// Like `counts`, the rows' sampling weights; empty if there are none.
    std::vector<double> weights = {};
    /// All that the analyst has done to it, oldest first.
    std::vector<HandEdit> edits = {};
    /// No score lies further from its node's mean than the standard error of that mean.
    bool boundsScores = false;
    /// No node has had this number, or a higher one. 0 while the numbers are the ids.
    int nextNumber = 0;
    /// Above 0 in a CHAID tree: the significance level that it grows by.
    double alpha = 0;

    /// What the analyst, files and SQL call the node. It is the id in a tree as trained, and then stays with the node.
    int number(int id) const { return nodes[id].number < 0 ? id : nodes[id].number; }
    /// The id of the node with this number, or -1. It searches the whole tree.
    int idOf(int wanted) const;
    /// Writes the numbers into the nodes, before a change moves their ids.
    void fixNumbers();
    /// Those of the leaves, each once, in the order of the tree.
    QStringList decisions() const;
    /// A split was made, changed or removed by hand.
    bool isReshaped() const;
    /// That, or its size was set with the slider.
    bool differsFromTrained() const;
    /// None of the splits that training chose is left.
    bool isBuiltByHand() const;
    /// The settings that it was grown with have changed since.
    bool wasKept() const;
    bool isGuided() const { return smoothing > 0; }
    bool isChaid() const { return alpha > 0; }
    int size() const { return static_cast<int>(nodes.size()); }
    int leafCount() const;
    int depth() const;
    /// It is reshaped, or has names or decisions.
    bool hasEdits() const;
    std::vector<int> children(int id) const;
    /// From the root down to `id`.
    std::vector<int> pathTo(int id) const;
    bool contains(int ancestor, int id) const { return id >= ancestor && id < nodes[ancestor].end; }
    const Column& featureOf(int id) const { return *features[nodes[id].split.feature]; }

    std::span<const std::uint32_t> countsOf(int id) const {
        return std::span(counts).subspan(static_cast<std::size_t>(id) * classCount, classCount);
    }
    /// Empty without sampling weights.
    std::span<const double> weightsOf(int id) const {
        return weights.empty() ? std::span<const double>()
                               : std::span(weights).subspan(static_cast<std::size_t>(id) * classCount, classCount);
    }
    double weightOf(int id, int label) const { return weights.empty() ? countsOf(id)[label] : weightsOf(id)[label]; }
    /// The node's share of the training rows, by weight.
    double share(int id) const { return nodes[id].weight / nodes[0].weight; }
    /// The positive class's share of the node's training rows, or their mean: what cards and tables show.
    double rate(int id, int positive) const;
    /// What the node's rows are ranked by, and what scored files and SQL give them.
    double score(int id, int positive) const {
        if (!isGuided())
            return rate(id, positive);
        return smoothedScores[classCount == 0 ? id : static_cast<std::size_t>(id) * classCount + positive];
    }
    /// The heaviest class; of equally heavy ones, the first.
    int majority(int id) const;
    /// Each feature's share of the impurity that the splits remove.
    std::vector<double> importance() const;
};

using TreePtr = std::shared_ptr<const Tree>;

/// What a node hands down to its children's scores.
struct Lineage {
    double rows = 0;
    double rate = 0;
    double score = 0;

    /// The child's score stays within `reach` of its rate.
    Lineage child(double childRows, double childRate, double smoothing, double reach = HUGE_VAL) const {
        const double smoothed = score + (childRate - rate) / (1 + smoothing / rows);
        return {childRows, childRate, std::clamp(smoothed, childRate - reach, childRate + reach)};
    }
};

/// Makes a tree from nodes given depth first, and works out how they link.
class TreeBuilder {
public:
    TreeBuilder(Features features, Criterion criterion, int classCount, double smoothing = 0,
                bool boundsScores = false);
    explicit TreeBuilder(const Tree& like)
        : TreeBuilder(like.features, like.criterion, like.classCount, like.smoothing, like.boundsScores) {
        tree_.alpha = like.alpha;
    }

    void reserve(std::size_t nodes);
    /// `weights` are those of the classes, if the rows have sampling weights. A node without a weight gets its rows.
    void add(Node node, std::span<const std::uint32_t> counts, std::span<const double> weights = {});
    /// Copies the ids from `begin` up to `end`, which keep their numbers.
    void add(const Tree& source, int begin, int end);
    /// Whether every branch so far has its node.
    bool complete() const { return open_.empty() && !tree_.nodes.empty(); }
    Tree finish();

private:
    void smoothScores();

    Tree tree_;
    /// Nodes that still lack children, with the next branch of each.
    std::vector<std::pair<int, int>> open_;
};

/// The tree with the chosen nodes made leaves.
Tree collapsed(const Tree& tree, const std::function<bool(int)>& becomesLeaf);

/// The id in `to` of the node reached by the same conditions, or of its nearest such ancestor.
int matchingNode(const Tree& from, int id, const Tree& to);

double impurityOf(Criterion criterion, std::span<const std::uint32_t> counts);
double impurityOf(Criterion criterion, std::span<const double> weights);

} // namespace coppice
