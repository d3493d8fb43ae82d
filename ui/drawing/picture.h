#pragma once

#include "ui/drawing/chart_content.h"

#include <QPainter>

namespace coppice {

/// Something to export, always on a light background.
struct Picture {
    /// The size at which its text reads well, in pixels at 96 DPI.
    QSizeF size;
    /// Draws it into a box of at least that size.
    std::function<void(QPainter&, const QRectF&)> paint;
    QString title;
    QString subtitle;
    QString footer;
    /// Charts are drawn on the GUI thread only; the rest can be drawn on any.
    bool needsGuiThread = false;
    /// The figures behind a chart that has few, as CSV. Curves have writeChartPoints().
    QString points = {};
};

/// The branch under `top`, down to `depth` levels; 0 for all. `result` is a tree.
Picture treePicture(const Analysis& analysis, const ModelResult& result, int top = 0, int depth = 0);
/// Throws if the analysis has no such chart.
Picture chartPicture(const AnalysisPtr& analysis, const ChartOptions& options, std::optional<double> cutoff = {});
/// Throws if no model measures importance.
Picture importancePicture(const Analysis& analysis);
/// `result` is a tree. Throws if it was not cross-validated.
Picture pruningPicture(const Analysis& analysis, const ModelResult& result);

/// With the title, footer and margins.
QSizeF framedSize(const Picture& picture);
/// Draws the picture with its frame as large as fits in `box`.
void paintFramed(QPainter& painter, const Picture& picture, const QRectF& box);

} // namespace coppice
