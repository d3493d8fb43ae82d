#include "ui/drawing/chart_content.h"

#include "core/analysis/narrative.h"

namespace coppice {
namespace {

QPen curvePen(const QColor& colour, double width, const QList<double>& dashes = {}) {
    QPen pen(colour, width, Qt::SolidLine, dashes.isEmpty() ? Qt::RoundCap : Qt::FlatCap, Qt::RoundJoin);
    if (!dashes.isEmpty())
        pen.setDashPattern(dashes);
    return pen;
}

} // namespace

ChartContent::ChartContent(AnalysisPtr analysis, ChartOptions options, const Theme& theme)
    : analysis_(std::move(analysis)), options_(std::move(options)) {
    if (!sample().perfect)
        throw Error(sample().whyNoCap(sampleName(*analysis_, sample())));
    if (options_.kind->runsAcrossOthers && sample().target->isRegression())
        throw Error(tr("A ROC curve needs classes, and %1 is predicted as a number. Use the CAP or lift chart.")
                        .arg(quoted(sample().target->column->name)));
    options_.model = std::clamp(options_.model, 0, static_cast<int>(analysis_->models.size()) - 1);
    addCurves(theme);
    if (selected_ < 0)
        throw Error(
            tr("%1 has no curve on this sample. Choose another model.").arg(analysis_->models[options_.model].title()));
    if (!options_.kind->isRatio)
        return;
    double highest = 1;
    for (const Curve& curve : curves_)
        for (const QPointF point : curve.model >= 0 && !curve.hidden ? pointsOf(curve) : QPolygonF())
            highest = std::max(highest, point.y());
    whole_.setHeight(1.08 * highest);
}

void ChartContent::addCurves(const Theme& theme) {
    const auto add = [&](Curve curve) {
        curve.hidden = options_.hidden.contains(curve.key);
        curves_.push_back(std::move(curve));
    };
    std::vector<SamplePtr> samples = analysis_->samples;
    std::ranges::stable_partition(samples, [&](const SamplePtr& each) { return each.get() == &sample(); });
    for (int model = 0; model < std::ssize(analysis_->models); ++model) {
        const ModelResult& result = analysis_->models[model];
        for (const SamplePtr& each : samples) {
            const Role role = each->role;
            const bool main = each.get() == &sample();
            const AssessmentPtr assessment = result.on(*each);
            const bool wanted = options_.compact ? main && model == options_.model
                                                 : main || role != Role::Training || options_.showTraining;
            if (!wanted || !assessment || !assessment->ranking)
                continue;
            const Figures& figures = assessment->figures;
            const bool outOfBag = role == Role::Training && result.model->isJudgedOutOfBag();
            const QString figure = options_.kind->runsAcrossOthers ? tr("AUC %1").arg(fixedText(figures.auc))
                                                                   : tr("AR %1").arg(fixedText(figures.accuracyRatio));
            const QString label =
                QStringLiteral("%1, %2 · %3")
                    .arg(result.title(), outOfBag ? tr("out of bag") : sampleName(*analysis_, *each), figure);
            const QColor colour = theme.series(model);
            const QPen pen = main                     ? curvePen(colour, 2.4)
                             : role == Role::Training ? curvePen(withAlpha(colour, 0.8), 1.3, {4, 3})
                                                      : curvePen(colour, 2.2, {1, 1.2});
            if (main && model == options_.model)
                selected_ = static_cast<int>(curves_.size());
            add({sampleKey(*analysis_, *each) + '/' + result.name, label, pen, false, assessment->ranking, model,
                 each.get()});
        }
    }
    add({"perfect", tr("Perfect model"), curvePen(withAlpha(theme.muted, 0.85), 1.3), false, sample().perfect, -1,
         &sample()});
    add({"random", tr("Random model"), curvePen(theme.muted, 1.2, {2, 3}), false, nullptr, -1, &sample()});
}

ChartContent ChartContent::withoutHiddenCurves() const {
    ChartContent shown = *this;
    const QString key = selected().key;
    std::erase_if(shown.curves_, [&](const Curve& curve) { return curve.hidden && curve.key != key; });
    shown.selected_ = static_cast<int>(std::ranges::find(shown.curves_, key, &Curve::key) - shown.curves_.begin());
    return shown;
}

QPointF ChartContent::pointAt(const Ranking& ranking, double share) const {
    return project({share, ranking.capturedAt(share)}, ranking);
}

double ChartContent::shareAt(const Ranking& ranking, double x) const {
    if (!options_.kind->runsAcrossOthers)
        return std::clamp(x, 0.0, 1.0);
    double low = 0;
    double high = 1;
    for (int halving = 0; halving < 40; ++halving) {
        const double middle = (low + high) / 2;
        (pointAt(ranking, middle).x() <= x ? low : high) = middle;
    }
    return low;
}

QPolygonF ChartContent::pointsOf(const Curve& curve) const {
    if (!curve.ranking)
        return QPolygonF({QPointF(0, options_.kind->isRatio ? 1 : 0), QPointF(1, 1)});
    constexpr int mostPoints = 800;
    const Ranking& ranking = *curve.ranking;
    const double from = view().left() > 0 ? shareAt(ranking, view().left()) : 0;
    const double to = view().right() < 1 ? shareAt(ranking, view().right()) : 1;
    std::vector<CurvePoint> corners = ranking.thinned(mostPoints, from, to);
    if (options_.kind->isRatio) {
        // A straight piece of a CAP is a bent piece of a lift curve.
        constexpr int steps = 200;
        for (int step = 1; step < steps; ++step) {
            const double share = std::lerp(from, to, static_cast<double>(step) / steps);
            corners.push_back({share, ranking.capturedAt(share)});
        }
        std::ranges::sort(corners, {}, &CurvePoint::x);
    }
    QPolygonF points;
    for (const CurvePoint& corner : corners)
        points << project(corner, ranking);
    return points;
}

QString ChartContent::title() const {
    return tr(options_.kind->title).arg(outcomeText(*analysis_->experiment));
}

QString ChartContent::xTitle() const {
    if (options_.kind->runsAcrossOthers)
        return options_.counts ? tr("Other rows taken (false positives)")
                               : tr("Share of other rows taken (false positive rate)");
    return options_.counts ? tr("Rows taken, best scores first (%1)").arg(sampleName(*analysis_, sample()))
                           : tr("Share of rows taken, best scores first");
}

QString ChartContent::yTitle() const {
    const QString outcome = outcomeText(*analysis_->experiment);
    if (options_.kind->isRatio)
        return tr("Times better than random");
    if (sample().target->isRegression())
        return (options_.counts ? tr("Total %1 captured") : tr("Share of total %1 captured")).arg(outcome);
    return (options_.counts ? tr("Rows with %1 captured") : tr("Share of %1 captured")).arg(outcome);
}

QPointF ChartContent::units() const {
    const double across =
        static_cast<double>(sample().rows.size()) - (options_.kind->runsAcrossOthers ? sample().totalGain : 0);
    return {options_.counts ? across : 100, options_.kind->isRatio ? 1 : options_.counts ? sample().totalGain : 100};
}

} // namespace coppice
