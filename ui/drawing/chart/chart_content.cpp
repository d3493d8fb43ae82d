#include "ui/drawing/chart/chart_content.h"

#include "core/analysis/wording/narrative.h"

#include <numeric>

namespace coppice {
namespace {

QPen curvePen(const QColor& colour, double width, const QList<double>& dashes = {}) {
    QPen pen(colour, width, Qt::SolidLine, dashes.isEmpty() ? Qt::RoundCap : Qt::FlatCap, Qt::RoundJoin);
    if (!dashes.isEmpty())
        pen.setDashPattern(dashes);
    return pen;
}

constexpr int mostModels = 8;

} // namespace

QString curveKey(const Analysis& analysis, const Sample& sample, const ModelResult& result) {
    return sampleKey(analysis, sample) + '/' + result.name;
}

QPen mainPen(const Theme& theme, int place) {
    static const QList<QList<double>> dashes = {{},         {5, 1.6},      {1, 1.3}, {5, 1.3, 1, 1.3},
                                                {2.5, 2.5}, {10, 2, 3, 2}, {1, 3},   {4, 1.2, 1, 1.2, 1, 1.2}};
    return curvePen(theme.series(place), 2.4, dashes[(theme.style.isGrey() ? place + place / 8 : place / 8) % 8]);
}

ChartContent::ChartContent(AnalysisPtr analysis, ChartOptions options, const Theme& theme)
    : analysis_(std::move(analysis)), options_(std::move(options)), theme_(theme) {
    if (!sample().perfect)
        throw Error(sample().whyNoCap(sampleName(*analysis_, sample())));
    if (options_.kind->runsAcrossOthers && sample().target->isRegression())
        throw Error(tr("A ROC curve needs classes, and %1 is predicted as a number. Use the CAP or lift chart.")
                        .arg(quoted(sample().target->column->name)));
    if (options_.classes.empty()) {
        const std::vector<int> models = modelsToDraw();
        for (int place = 0; place < std::ssize(models); ++place)
            addModel(models[place], place);
    } else {
        addClasses();
    }
    if (theme.style.shows(PicturePart::ReferenceCurves)) {
        if (options_.classes.empty())
            add({"perfect", tr("Perfect"), tr("Perfect model"), curvePen(withAlpha(theme.muted, 0.85), 1.3), false,
                 sample().perfect, -1, &sample()});
        add({"random", tr("Random"), tr("Random guess"), curvePen(theme.muted, 1.2, {2, 3}), false, nullptr, -1,
             &sample()});
    }
    if (selected_ < 0)
        throw Error(tr("%1 has no curve on this sample. Choose another model.").arg(analysis_->current().title()));
    if (!options_.kind->isRatio)
        return;
    double highest = 1;
    for (const Curve& curve : curves_)
        for (const QPointF point : curve.model >= 0 && !curve.hidden ? pointsOf(curve) : QPolygonF())
            highest = std::max(highest, point.y());
    whole_.setHeight(1.08 * highest);
}

/// The selected model, and those with the highest accuracy ratios, in the analysis's order.
std::vector<int> ChartContent::modelsToDraw() const {
    std::vector<int> models(analysis_->models.size());
    std::iota(models.begin(), models.end(), 0);
    if (options_.everyModel || std::ssize(models) <= mostModels)
        return models;
    std::ranges::stable_sort(models, std::greater(), [this](int model) {
        const AssessmentPtr judged = analysis_->models[model].on(sample());
        return model == analysis_->currentIndex ? HUGE_VAL
               : judged && judged->ranking      ? judged->figures.accuracyRatio
                                                : -HUGE_VAL;
    });
    models.resize(mostModels);
    std::ranges::sort(models);
    return models;
}

QString ChartContent::leftOut() const {
    if (!options_.classes.empty()) {
        const auto more = sample().target->classCount() - std::ssize(options_.classes);
        return more > 0 ? plural("%n rarer classes are not drawn", "%n rarer class is not drawn", more) : QString();
    }
    const auto more = std::ssize(analysis_->models) - mostModels;
    return more > 0 ? plural("%n more models are not drawn", "%n more model is not drawn", more) : QString();
}

void ChartContent::add(Curve curve) {
    curve.hidden = options_.hidden.contains(curve.key);
    curves_.push_back(std::move(curve));
}

void ChartContent::addModel(int model, int place) {
    std::vector<SamplePtr> samples = analysis_->samples;
    std::ranges::stable_partition(samples, [&](const SamplePtr& each) { return each.get() == &sample(); });
    const ModelResult& result = analysis_->models[model];
    const QString title = result.hasOwnName() ? theme_.style.columnName(result.title()) : result.title();
    for (const SamplePtr& each : samples) {
        const Role role = each->role;
        const bool main = each.get() == &sample();
        const AssessmentPtr assessment = result.on(*each);
        const bool outOfBag = role == Role::Training && result.model->isJudgedOutOfBag();
        // A training curve shows how much a model flatters itself. Out of bag it would only double the holdout's.
        const bool showsTraining = options_.showTraining && (!outOfBag || options_.everyModel);
        const bool wanted = options_.compact ? main && model == analysis_->currentIndex
                                             : main || role != Role::Training || showsTraining;
        if (!wanted || !assessment || !assessment->ranking)
            continue;
        const Figures& figures = assessment->figures;
        const QString figure = options_.kind->runsAcrossOthers ? tr("AUC %1").arg(fixedText(figures.auc))
                                                               : tr("AR %1").arg(fixedText(figures.accuracyRatio));
        const QString name = title + ", " + (outOfBag ? tr("out of bag") : sampleName(*analysis_, *each));
        const QColor colour = theme_.series(place);
        const QPen pen = main                     ? mainPen(theme_, place)
                         : role == Role::Training ? curvePen(withAlpha(colour, 0.8), 1.3, {4, 3})
                                                  : curvePen(colour, 2.2, {1, 1.2});
        if (main && model == analysis_->currentIndex)
            selected_ = static_cast<int>(curves_.size());
        add({curveKey(*analysis_, *each, result), main ? title : name, name + u" · "_qs + figure, pen, false,
             assessment->ranking, model, each.get()});
    }
}

void ChartContent::addClasses() {
    selected_ = 0;
    for (const AssessmentPtr& each : options_.classes) {
        const QString& key = sample().target->classes[each->sample->positive];
        const QString name = theme_.style.className(key);
        add({"class/" + key, name, name + u" · "_qs + tr("AR %1").arg(fixedText(each->figures.accuracyRatio)),
             mainPen(theme_, static_cast<int>(curves_.size())), false, each->ranking, analysis_->currentIndex,
             &sample()});
    }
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
    return tr(options_.kind->title).arg(theme_.style.outcomeText(*analysis_->experiment));
}

QString ChartContent::xTitle() const {
    const Style& style = theme_.style;
    if (options_.kind->runsAcrossOthers)
        return (options_.counts ? tr("Other %1 taken (false positives)")
                                : tr("Share of other %1 taken (false positive rate)"))
            .arg(style.rows());
    const QString order = !analysis_->current().model->predictsOutcome() ? tr("in order of score")
                          : sample().target->isRegression()              ? tr("highest prediction first")
                                                                         : tr("highest score first");
    return options_.counts ? tr("%1 taken, %2 (%3)").arg(style.rowsHeading(), order, sampleName(*analysis_, sample()))
                           : tr("Share of %1 taken, %2").arg(style.rows(), order);
}

QString ChartContent::yTitle() const {
    const QString outcome = theme_.style.outcomeText(*analysis_->experiment);
    if (options_.kind->isRatio)
        return tr("Times better than random");
    if (!options_.classes.empty())
        return tr("Share of the class captured");
    if (sample().target->isRegression())
        return (options_.counts ? tr("Total %1 captured") : tr("Share of total %1 captured")).arg(outcome);
    return options_.counts ? tr("%1 with %2 captured").arg(theme_.style.rowsHeading(), outcome)
                           : tr("Share of %1 captured").arg(outcome);
}

QPointF ChartContent::units() const {
    const double across = sample().totalWeight - (options_.kind->runsAcrossOthers ? sample().totalGain : 0);
    return {options_.counts ? across : 100, options_.kind->isRatio ? 1 : options_.counts ? sample().totalGain : 100};
}

} // namespace coppice
