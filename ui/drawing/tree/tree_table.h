#pragma once

#include "ui/drawing/tree/tree_content.h"

namespace coppice {

/// The columns in which the lines of a tree end.
class LeafTable {
public:
    static constexpr double headingHeight = 22;
    /// In the holdout's column, for the sign of an unstable leaf.
    static constexpr double signRoom = 17;

    struct Column {
        LeafColumn kind;
        QString heading;
        QString explanation;
        /// Null for the bar.
        std::function<QString(const TreeContent&, int node)> text;
        Qt::Alignment alignment = Qt::AlignRight;
        bool isBold = false;
        /// Of a class's share, which is bold where that class is predicted.
        int label = -1;
        double left = 0;
        double width = 0;
    };

    LeafTable() = default;
    /// With those of the style's columns that say something about these nodes, each as wide as they need.
    LeafTable(const TreeContent& content, const std::vector<int>& nodes);

    /// With the shortest bar, and with one of the usual length.
    double leastWidth() const { return leastWidth_; }
    double usualWidth() const;
    /// Ends it at `right`, and makes it as near to `width` wide as its bar allows.
    void place(double right, double width);

    double left() const { return left_; }
    const std::vector<Column>& columns() const { return columns_; }
    /// Null if the table has no such column.
    const Column* find(LeafColumn kind) const;
    /// Null if no column lies at `x`.
    const Column* at(double x) const;

private:
    std::vector<Column> columns_;
    double leastWidth_ = 0;
    double left_ = 0;
};

} // namespace coppice
