#pragma once

#include "core/tree/tree.h"

#include <map>

namespace coppice {

/// Which nodes of a tree show their children.
class TreeFolding {
public:
    /// More cards than this take too long to lay out between two frames.
    static constexpr int mostCards = 20'000;

    int depth() const { return depth_; }
    /// Opens all nodes above `depth`, and closes the rest.
    void setDepth(int depth);
    /// Opens more levels, but keeps what was opened or closed by hand.
    void deepenTo(int depth) { depth_ = std::max(depth_, depth); }
    bool isOpen(const Tree& tree, int id) const;
    int shownCards(const Tree& tree) const;
    void setOpen(int id, bool open) { exceptions_[id] = open; }
    /// Opens all nodes but these.
    void closeOnly(const Tree& tree, const std::vector<int>& ids);
    /// Opens the way to the node. Returns whether anything changed.
    bool reveal(const Tree& tree, int id);
    /// Keeps the nodes that were opened or closed by hand so, where the new tree still has them.
    void carryOver(const Tree& from, const Tree& to);

private:
    int depth_ = 1;
    std::map<int, bool> exceptions_;
};

} // namespace coppice
