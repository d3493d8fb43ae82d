#pragma once

#include "core/metrics/figures.h"
#include "core/validation/traffic_lights.h"
#include "ui/drawing/validation/sketch.h"
#include "ui/drawing/validation/slot_plot.h"

namespace coppice {

/// A figure measured on a grade, a group, a table or a fold.
struct Estimate {
    QString label;
    QString tip;
    double value = undefined;
    /// Its 95% interval.
    double low = undefined;
    double high = undefined;
    double predicted = undefined;
    Light light = Light::Unjudged;
};

/// Dots with their intervals, over bars of what was predicted.
struct Estimates {
    /// The labels and the range come from `items`.
    SlotPlot::Axes axes;
    std::vector<Estimate> items = {};
    /// What the legend calls the dots, the bars and the dashed line.
    QString valueName = {};
    QString predictedName = {};
    QString referenceName = {};
    double reference = undefined;
    /// A line runs through the dots, as it does through time.
    bool areJoined = false;
    /// Each item's row in the chart's table; empty if they are the same.
    std::vector<int> rows = {};

    SlotPlot::Axes fittedAxes() const;
    std::vector<LegendKey> keys(const Theme& theme) const;
    std::vector<Spot> paint(QPainter& painter, const SlotPlot& plot, const Theme& theme) const;
    /// With axes and legend.
    Sketch sketch(const Theme& theme) const;
};

/// The accuracy ratio, with a tip that says what it rests on.
Estimate ratioEstimate(const QString& label, const Figures& figures, const Ruling& ruling, const Style& style);
/// A line of a tip that names the light and its rule; empty if nothing was judged.
QString lightLine(const Ruling& ruling);

} // namespace coppice
