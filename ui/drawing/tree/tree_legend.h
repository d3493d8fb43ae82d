#pragma once

#include "ui/drawing/tree/tree_marks.h"

namespace coppice {

/// Explains a diagram's colours and marks, on as many lines as that takes.
class TreeLegend {
public:
    static constexpr double lineHeight = 19;

    /// The diagram need not outlive it.
    TreeLegend(const TreeDiagram& diagram, Theme theme, const TreeMarks& marks);

    /// What it says, entry by entry.
    QStringList texts() const;
    double heightFor(double width) const;
    /// From the top of `box`, which is as high as heightFor() says.
    void paint(QPainter& painter, const QRectF& box) const;

private:
    struct Entry {
        /// Before and after the symbol.
        QString lead;
        QString text;
        double symbolWidth = 0;
        std::function<void(QPainter&, const QRectF&)> paintSymbol;
    };

    void explainColours(const TreeDiagram& diagram);
    void explainMarks(const TreeDiagram& diagram, const TreeMarks& marks);
    /// Calls `visit` with each entry's place and the width of its lead, and returns the height of all.
    double flow(double width, const std::function<void(const Entry&, const QRectF&, double)>& visit) const;

    Theme theme_;
    std::vector<Entry> entries_;
};

} // namespace coppice
