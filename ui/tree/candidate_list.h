#pragma once

#include "core/tree/grow.h"

#include <QListWidget>

namespace coppice {

/// Every feature's best split of a node, ranked, each with a bar for the impurity that it removes.
class CandidateList : public QListWidget {
    Q_OBJECT
public:
    CandidateList();

    /// The row of the node's own feature becomes current, or else the first.
    void show(std::vector<Candidate> candidates, const Tree& tree, int node);
    /// Null if there is none.
    const Candidate* current() const;

    QSize sizeHint() const override { return minimumSize(); }

private:
    std::vector<Candidate> candidates_;
};

} // namespace coppice
