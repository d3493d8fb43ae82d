#pragma once

#include "ui/document/document.h"

#include <QLabel>
#include <QSlider>

namespace coppice {

/// Walks the pruning sequence from the root to the grown tree.
class PruningSlider : public QWidget {
    Q_OBJECT
public:
    explicit PruningSlider(Document& document);

private:
    void refresh();
    void choose();
    int stepAt(int position) const { return slider_->maximum() - position; }

    Document& document_;
    QSlider* slider_;
    QLabel* leaves_;
};

} // namespace coppice
