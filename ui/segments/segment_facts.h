#pragma once

#include "ui/document/focus.h"
#include "ui/widgets/node_facts.h"

namespace coppice {

/// The selected segment's whole rule, and the figures for which its line has no room.
class SegmentFacts : public QWidget {
    Q_OBJECT
public:
    SegmentFacts(const Document& document, const Focus& focus);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();

    const Document& document_;
    const Focus& focus_;
    NodeFacts* facts_;
    QLabel* more_;
};

} // namespace coppice
