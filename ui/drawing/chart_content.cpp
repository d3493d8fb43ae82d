#include "ui/drawing/chart_content.h"

#include "core/analysis/narrative.h"
#include "core/base/files.h"
#include "core/formats/spreadsheet_text.h"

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
    : analysis_(std::move(analysis)), options_(std::move(options)), role_(analysis_->judgedRole()) {
    if (!sample().perfect)
        throw Error(
            tr("There is no CAP for the sample (%1), because %2.").arg(roleText(*analysis_, role_), sample().whyNoCap));
    if (options_.kind == ChartKind::Roc && sample().target->isRegression())
        throw Error(tr("A ROC curve needs classes, and %1 is predicted as a number. Use the CAP or lift chart.")
                        .arg(quoted(sample().target->column->name)));
    options_.model = std::clamp(options_.model, 0, static_cast<int>(analysis_->models.size()) - 1);
    addCurves(theme);
    if (selected_ < 0)
        throw Error(
            tr("%1 has no curve on this sample. Choose another model.").arg(analysis_->models[options_.model].title()));
    if (options_.kind != ChartKind::Lift)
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
    for (int model = 0; model < std::ssize(analysis_->models); ++model) {
        const ModelResult& result = analysis_->models[model];
        for (const Role role : {Role::Holdout, Role::Training, Role::NewData}) {
            const bool main = role == role_;
            const bool wanted = options_.compact ? main && model == options_.model
                                                 : main || role != Role::Training || options_.showTraining;
            if (!wanted || !result.on[role] || !result.on[role]->ranking)
                continue;
            const Figures& figures = result.on[role]->figures;
            const bool outOfBag = role == Role::Training && result.model->kind() == ModelKind::Forest;
            const QString figure = options_.kind == ChartKind::Roc ? tr("AUC %1").arg(fixedText(figures.auc))
                                                                   : tr("AR %1").arg(fixedText(figures.accuracyRatio));
            const QString label =
                QStringLiteral("%1, %2 · %3")
                    .arg(result.title(), outOfBag ? tr("out of bag") : roleText(*analysis_, role), figure);
            const QColor colour = theme.series(model);
            const QPen pen = main                     ? curvePen(colour, 2.4)
                             : role == Role::Training ? curvePen(withAlpha(colour, 0.8), 1.3, {4, 3})
                                                      : curvePen(colour, 2.2, {1, 1.2});
            if (main && model == options_.model)
                selected_ = static_cast<int>(curves_.size());
            add({QString::number(static_cast<int>(role)) + result.name, label, pen, false, result.on[role]->ranking,
                 model, role});
        }
    }
    add({"perfect", tr("Perfect model"), curvePen(withAlpha(theme.muted, 0.85), 1.3), false, sample().perfect, -1,
         role_});
    add({"random", tr("Random model"), curvePen(theme.muted, 1.2, {2, 3}), false, nullptr, -1, role_});
}

ChartContent ChartContent::withoutHiddenCurves() const {
    ChartContent shown = *this;
    const QString key = selected().key;
    std::erase_if(shown.curves_, [&](const Curve& curve) { return curve.hidden && curve.key != key; });
    shown.selected_ = static_cast<int>(std::ranges::find(shown.curves_, key, &Curve::key) - shown.curves_.begin());
    return shown;
}

QPointF ChartContent::project(CurvePoint point, const Ranking& ranking) const {
    if (options_.kind == ChartKind::Cap)
        return {point.x, point.y};
    if (options_.kind == ChartKind::Roc)
        return {std::clamp((point.x * ranking.rows() - point.y * ranking.gain()) / (ranking.rows() - ranking.gain()),
                           0.0, 1.0),
                point.y};
    const CurvePoint measured = point.x > 0 ? point : ranking.point(1);
    return {point.x, measured.y / measured.x};
}

QPointF ChartContent::pointAt(const Ranking& ranking, double share) const {
    return project({share, ranking.capturedAt(share)}, ranking);
}

double ChartContent::shareAt(const Ranking& ranking, double x) const {
    if (options_.kind != ChartKind::Roc)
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
        return QPolygonF({QPointF(0, options_.kind == ChartKind::Lift ? 1 : 0), QPointF(1, 1)});
    constexpr int mostPoints = 800;
    const Ranking& ranking = *curve.ranking;
    const double from = view().left() > 0 ? shareAt(ranking, view().left()) : 0;
    const double to = view().right() < 1 ? shareAt(ranking, view().right()) : 1;
    std::vector<CurvePoint> corners = ranking.thinned(mostPoints, from, to);
    if (options_.kind == ChartKind::Lift) {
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
    const QStringList patterns = {tr("Cumulative accuracy profile for %1"), tr("Cumulative lift for %1"),
                                  tr("ROC curve for %1")};
    return patterns[static_cast<int>(options_.kind)].arg(outcomeText(*analysis_->experiment));
}

QString ChartContent::xTitle() const {
    if (options_.kind == ChartKind::Roc)
        return options_.counts ? tr("Other rows taken (false positives)")
                               : tr("Share of other rows taken (false positive rate)");
    return options_.counts ? tr("Rows taken, best scores first (%1)").arg(roleText(*analysis_, role_))
                           : tr("Share of rows taken, best scores first");
}

QString ChartContent::yTitle() const {
    const QString outcome = outcomeText(*analysis_->experiment);
    if (options_.kind == ChartKind::Lift)
        return tr("Times better than random");
    if (sample().target->isRegression())
        return (options_.counts ? tr("Total %1 captured") : tr("Share of total %1 captured")).arg(outcome);
    return (options_.counts ? tr("Rows with %1 captured") : tr("Share of %1 captured")).arg(outcome);
}

QPointF ChartContent::units() const {
    const double across =
        static_cast<double>(sample().rows.size()) - (options_.kind == ChartKind::Roc ? sample().totalGain : 0);
    return {options_.counts ? across : 100, options_.kind == ChartKind::Lift ? 1
                                            : options_.counts                ? sample().totalGain
                                                                             : 100};
}

void writeChartPoints(const QString& path, const ChartContent& content, Progress& progress) {
    const QStringList coordinates = {"share_of_rows,share_captured", "share_of_rows,lift",
                                     "false_positive_rate,true_positive_rate"};
    progress.begin(tr("Writing points"), std::ssize(content.curves()));
    writeAtomically(path, [&](QIODevice& file) {
        file.write(("model,sample," + coordinates[static_cast<int>(content.options().kind)] + ",rows,captured,score\n")
                       .toUtf8());
        for (const Curve& curve : content.curves()) {
            progress.advance();
            if (curve.hidden || !curve.ranking)
                continue;
            const ModelResult* result = curve.model >= 0 ? &content.analysis().models[curve.model] : nullptr;
            const QString names = spreadsheetCell(result ? result->title() : curve.label, ',') + ',' +
                                  spreadsheetCell(roleText(content.analysis(), curve.role), ',');
            for (int index = 0; index <= curve.ranking->segmentCount(); ++index) {
                progress.check();
                const ScoreGroup& corner = curve.ranking->corners()[index];
                const QPointF point = content.project(curve.ranking->point(index), *curve.ranking);
                const QString score = result && index > 0 && std::isfinite(corner.score)
                                          ? exactText(result->shownScore(corner.score))
                                          : QString();
                const QStringList cells = {
                    names, exactText(point.x()), exactText(point.y()), exactText(corner.rows), exactText(corner.gain),
                    score};
                file.write(cells.join(',').toUtf8() + '\n');
            }
        }
    });
}

} // namespace coppice
