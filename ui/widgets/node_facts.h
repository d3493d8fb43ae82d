#pragma once

#include "ui/drawing/tree/tree_content.h"

#include <QLabel>

namespace coppice {

/// A node's name, rule and figures, each of which explains itself when pointed at.
class NodeFacts : public QWidget {
    Q_OBJECT
public:
    NodeFacts();

    /// `result` is the tree of `content`.
    void showNode(const TreeContent& content, const ModelResult& result, int id, int mostCategories = 8);

private:
    QLabel *title_, *rule_, *facts_, *caution_;
};

} // namespace coppice
