#pragma once

#include "core/analysis/analysis.h"
#include "core/metrics/band.h"
#include "core/metrics/cutoff.h"
#include "ui/drawing/chart/curve_kind.h"
#include "ui/drawing/theme.h"

#include <QPen>
#include <QPolygonF>
#include <QSet>

namespace coppice {

/// What a chart shows of an analysis.
struct ChartOptions {
    const CurveKind* kind = &capCurve();
    bool counts = false;
    bool showTraining = true;
    /// The keys of curves that are switched off.
    QSet<QString> hidden;
    /// The part in view, in shares; null for all.
    QRectF zoom;
    /// Around the selected model's curve, or null.
    std::shared_ptr<const Band> band;
    Stakes stakes;
    /// Small, with only the selected model and no legend.
    bool compact = false;
    /// For a file of points. A drawing has room for only a few models.
    bool everyModel = false;
    /// If any, the curves are these of one model, each with another class as the positive one.
    std::vector<AssessmentPtr> classes;
};

struct Curve {
    QString key;
    /// Short, to stand beside the line, and in full for the legend.
    QString name;
    QString label;
    QPen pen;
    bool hidden = false;
    /// Null for the random model.
    std::shared_ptr<const Ranking> ranking;
    /// A position in Analysis::models; -1 for the perfect and random models.
    int model = -1;
    const Sample* sample = nullptr;
};

/// As ChartOptions::hidden has it.
QString curveKey(const Analysis& analysis, const Sample& sample, const ModelResult& result);

/// Dashes tell lines apart where colours cannot: in grey, and once the colours have run out.
QPen mainPen(const Theme& theme, int place);

/// The curves of a chart and their coordinates, apart from how they are drawn.
class ChartContent {
public:
    /// Throws if the analysis has no such chart.
    ChartContent(AnalysisPtr analysis, ChartOptions options, const Theme& theme);

    /// For print, where a legend has no entries to switch back on.
    ChartContent withoutHiddenCurves() const;

    const Analysis& analysis() const { return *analysis_; }
    const ChartOptions& options() const { return options_; }
    const Theme& theme() const { return theme_; }
    /// Says which curves there was no room for; empty if none.
    QString leftOut() const;
    /// The sample that the axes, the perfect model and the readings refer to.
    const Sample& sample() const { return analysis_->judgedSample(); }
    /// In the order of the legend.
    const std::vector<Curve>& curves() const { return curves_; }
    /// The selected model's curve on that sample.
    const Curve& selected() const { return curves_[selected_]; }
    QRectF view() const { return options_.zoom.isNull() ? whole_ : options_.zoom; }
    QRectF whole() const { return whole_; }

    /// Where a point of a CAP curve lies on this kind of chart.
    QPointF project(CurvePoint point, const Ranking& ranking) const { return options_.kind->project(point, ranking); }
    QPointF pointAt(const Ranking& ranking, double share) const;
    /// The share of the rows at which the curve reaches `x`.
    double shareAt(const Ranking& ranking, double x) const;
    /// Enough points to draw the curve within view().
    QPolygonF pointsOf(const Curve& curve) const;

    QString title() const;
    QString xTitle() const;
    QString yTitle() const;
    /// What 1 on each axis is labelled as: 100 for percentages, or a count.
    QPointF units() const;

private:
    std::vector<int> modelsToDraw() const;
    void addModel(int model, int place);
    void addClasses();
    void add(Curve curve);

    AnalysisPtr analysis_;
    ChartOptions options_;
    Theme theme_;
    std::vector<Curve> curves_;
    int selected_ = -1;
    QRectF whole_{0, 0, 1, 1};
};

} // namespace coppice
