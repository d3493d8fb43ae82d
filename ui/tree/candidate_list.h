#pragma once

#include "core/tree/grow.h"
#include "ui/drawing/tree/tree_content.h"

#include <QListWidget>

namespace coppice {

/// Every feature's best split of a node, ranked, each with its improvement: the share of the impurity that it removes.
/// CHAID's groupings are ranked by their adjusted p-values instead.
class CandidateList : public QListWidget {
    Q_OBJECT
public:
    CandidateList();

    /// The node's own split joins them, marked as in use. Its row becomes current, or else the first.
    void show(std::vector<Candidate> candidates, const TreeContent& content, int node);
    /// Null if there is none.
    const Candidate* current() const;

    bool isOwnCurrent() const { return currentRow() == ownRow_; }

    static int heightOf(int lines);

private:
    std::vector<Candidate> candidates_;
    int ownRow_ = -1;
};

} // namespace coppice
