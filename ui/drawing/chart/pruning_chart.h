#pragma once

#include "ui/drawing/chart/charts.h"

#include <QPainter>

namespace coppice {

/// The cross-validated loss of each subtree against its leaves, as a share of the bare root's.
class PruningChart {
public:
    /// `result` is a tree.
    explicit PruningChart(const ModelResult& result);

    /// The tree was not cross-validated, or has no smaller subtree.
    bool isEmpty() const;
    /// On the GUI thread only.
    void paint(QPainter& painter, QSizeF size, const Theme& theme) const;
    /// Every subtree, from the root up.
    Grid points() const;

private:
    QPointF pointOf(const PruningStep& step) const;
    QRectF view() const;

    std::shared_ptr<const PruningPath> path_;
    int chosen_;
    bool edited_;
};

Chart pruningChart();

} // namespace coppice
