#include "ui/drawing/validation/validation_charts.h"

#include "core/formats/grids/validation_grids.h"
#include "ui/drawing/chart/line_labels.h"
#include "ui/drawing/chart/plot.h"
#include "ui/drawing/text_drawing.h"
#include "ui/drawing/validation/estimates.h"
#include "ui/drawing/validation/light_mark.h"
#include "ui/drawing/validation/listed_groups.h"

namespace coppice {
namespace {

constexpr std::size_t mostGroupCurves = 8;

Reviewed groupedSample(const ChartInput& input) {
    const QString& by = input.validating.choices.by;
    if (by.isEmpty())
        throw Error(tr("Choose a column to group the rows by: in the Validate tab, or with --by."));
    ChartInput once = input;
    once.validating.made = validationOf(input);
    return {
        once, hasGroups,
        (QStringList(tr("The rows cannot be grouped by %1.").arg(quoted(by))) + once.validating.made->notes).join(' ')};
}

Estimate estimateOf(const Reviewed& shown, const RankedGroup& group, const Style& style) {
    return ratioEstimate(group.title, group.figures, rulingOn(*shown.review, group, shown.limits), style);
}

struct GroupCurve {
    Estimate estimate;
    QPolygonF points;
    QPen pen;
    int row;
};

/// Those of the newest periods, or of the largest groups; a group that is flagged comes before any other.
std::vector<GroupCurve> groupCurvesOf(const Reviewed& shown, const Theme& theme) {
    const Groups& groups = *shown.review->groups;
    std::vector<GroupCurve> curves;
    for (int row = 0; row < std::ssize(groups.groups); ++row)
        if (groups.groups[row].ranking)
            curves.push_back({estimateOf(shown, groups.groups[row], theme.style), {}, {}, row});
    std::ranges::stable_sort(curves, std::greater(), [&](const GroupCurve& curve) {
        return std::pair(isAlert(curve.estimate.light),
                         groups.arePeriods ? curve.row : groups.groups[curve.row].figures.rows);
    });
    curves.resize(std::min(curves.size(), mostGroupCurves));
    std::ranges::sort(curves, {}, &GroupCurve::row);
    for (int place = 0; place < std::ssize(curves); ++place) {
        curves[place].pen = mainPen(theme, place);
        curves[place].pen.setWidthF(2);
        for (const CurvePoint& point : groups.groups[curves[place].row].ranking->thinned(600))
            curves[place].points << QPointF(point.x, point.y);
    }
    return curves;
}

/// A small table beside the plot.
std::vector<Spot> paintCurveKeys(QPainter& painter, const QRectF& box, const std::vector<GroupCurve>& curves,
                                 const QString& leftOut, const Theme& theme) {
    const QFont font = theme.font(12);
    QRectF line(box.topLeft(), QSizeF(box.width(), std::min(22.0, box.height() / (std::ssize(curves) + 2))));
    drawLabel(painter, line.adjusted(0, 0, -22, 0), tr("Accuracy ratio"), font, theme.muted, Qt::AlignRight);
    std::vector<Spot> spots;
    for (const GroupCurve& curve : curves) {
        line.translate(0, line.height());
        const double y = line.center().y();
        painter.setPen(curve.pen);
        painter.drawLine(QLineF(line.left() + 2, y, line.left() + 28, y));
        drawLabel(painter, line.adjusted(36, 0, -68, 0), curve.estimate.label, font, theme.text);
        drawLabel(painter, line.adjusted(0, 0, -22, 0), fixedText(curve.estimate.value), font, theme.text,
                  Qt::AlignRight);
        if (isAlert(curve.estimate.light) || curve.estimate.light == Light::TooFew)
            paintLight(painter, {line.right() - 9, y}, curve.estimate.light, theme, 13);
        spots.push_back({line, curve.estimate.tip, curve.row});
    }
    drawLabel(painter, line.translated(0, line.height()), leftOut, font, theme.muted);
    return spots;
}

std::vector<Spot> paintGroupCurves(QPainter& painter, QSizeF size, const std::vector<GroupCurve>& curves,
                                   const QString& outcome, const QString& leftOut, const Theme& theme) {
    const bool hasLegend = theme.style.shows(PicturePart::Legend);
    TextRuler ruler(theme.font(12));
    double names = std::max(70.0, ruler.width(leftOut) - 104);
    std::vector<LegendKey> flags;
    for (const Light light : {Light::TooFew, Light::Amber, Light::Red})
        if (std::ranges::any_of(curves, [&](const GroupCurve& curve) { return curve.estimate.light == light; }))
            flags.push_back(lightKey(light, theme));
    for (const GroupCurve& curve : curves)
        names = std::max(names, ruler.width(curve.estimate.label.left(200)));
    const double beside = hasLegend ? std::min(0.42 * size.width(), names + 112) : 0;
    const QRectF area(62, 10, std::max(20.0, size.width() - beside - 90), std::max(20.0, size.height() - 58));
    Plot plot(size, area, {0, 0, 1, 1}, {100, "%"}, {100, "%"}, theme, 12);
    if (theme.style.shows(PicturePart::ReferenceCurves))
        plot.addLine(QPolygonF({QPointF(0, 0), QPointF(1, 1)}), QPen(theme.muted, 1.2, Qt::DotLine),
                     tr("Random guess"));
    std::vector<LabelledLine> lines;
    for (const GroupCurve& curve : curves) {
        plot.addLine(curve.points, curve.pen, curve.estimate.label);
        QPolygonF pixels;
        for (const QPointF point : curve.points)
            pixels << plot.positionOf(point);
        lines.push_back({curve.estimate.label, {pixels}});
    }
    plot.paint(painter);
    paintAxisTitles(painter, area, "groups", tr("Share of the group's %1, highest score first").arg(theme.style.rows()),
                    tr("Share of %1 captured").arg(outcome), theme);
    if (theme.style.isGrey() || !hasLegend)
        paintLineLabels(painter, lines, area, {}, theme);
    if (!hasLegend)
        return {};
    const QRectF side(size.width() - beside, 0, beside, size.height());
    return paintCurveKeys(painter, paintKeys(painter, side, flags, theme), curves, leftOut, theme);
}

Picture groupCurvesPicture(const ChartInput& input, const Theme& theme) {
    const Reviewed shown = groupedSample(input);
    const Groups& groups = *shown.review->groups;
    const QString column = theme.style.columnName(groups.column);
    const std::vector<GroupCurve> curves = groupCurvesOf(shown, theme);
    if (curves.empty())
        throw Error(tr("No group of %1 has a CAP curve: each needs outcomes that differ.").arg(quoted(column)));
    const auto more = std::ssize(groups.groups) - std::ssize(curves);
    const QString leftOut = more > 0 ? plural("%n more are not drawn", "%n more is not drawn", more) : QString();
    Picture picture =
        pictureOfSketch([curves, leftOut, theme, outcome = theme.style.outcomeText(shown.experiment())](
                            QPainter& painter,
                            QSizeF size) { return paintGroupCurves(painter, size, curves, outcome, leftOut, theme); },
                        tr("CAP by %1").arg(column),
                        shown.lead(theme.style) + ' ' +
                            tr("Each curve ranks one group's %1 among themselves. Green means within the limit, and "
                               "not clearly weaker than the whole.")
                                .arg(theme.style.rows()),
                        {820, 520});
    picture.needsGuiThread = true;
    return picture;
}

Grid groupCurvePoints(const ChartInput& input) {
    constexpr int mostPoints = 2000;
    const Reviewed shown = groupedSample(input);
    std::vector<std::vector<Grid::Cell>> rows;
    for (const RankedGroup& group : shown.review->groups->groups)
        for (const CurvePoint& point : group.ranking ? group.ranking->thinned(mostPoints) : std::vector<CurvePoint>())
            rows.push_back({{shown.review->key}, {group.key}, exactCell(point.x), exactCell(point.y)});
    return Grid::of({{"sample"}, {"group"}, {capCurve().across}, {capCurve().up}}, std::move(rows));
}

bool showsTimeline(const Reviewed& shown, const ChartInput& input) {
    return input.validating.sample.isEmpty() && hasTimeline(*shown.validation);
}

std::vector<ListedGroup> ratioGroups(const Reviewed& shown, const ChartInput& input) {
    return showsTimeline(shown, input) ? timelineOf(*shown.validation, shown.limits)
                                       : groupsListed(*shown.review, shown.limits);
}

Picture groupRatiosPicture(const ChartInput& input, const Theme& theme) {
    const Reviewed shown = groupedSample(input);
    const Groups& groups = *shown.review->groups;
    const QString column = theme.style.columnName(groups.column);
    const bool hasIntervals = !shown.experiment().target->isRegression();
    const bool isTimeline = showsTimeline(shown, input);
    const Review& whole = isTimeline ? shown.validation->reviews.front() : *shown.review;
    Estimates chart{.axes = {.key = "periods",
                             .across = column,
                             .up = tr("Accuracy ratio"),
                             .labels = {},
                             .areOrdered = groups.arePeriods},
                    .valueName = hasIntervals ? tr("Accuracy ratio, with its 95% interval") : tr("Accuracy ratio"),
                    .referenceName = tr("All of %1: %2").arg(whole.name, fixedText(whole.figures.accuracyRatio)),
                    .reference = whole.figures.accuracyRatio,
                    .areJoined = groups.arePeriods};
    for (const ListedGroup& each : ratioGroups(shown, input)) {
        chart.items.push_back(ratioEstimate(each.label, each.group().figures, each.ruling, theme.style));
        if (isTimeline)
            chart.items.back().tip += '\n' + each.review->name;
    }
    const QString lead = isTimeline ? tr("%1, %2 and the new tables with outcomes.")
                                              .arg(modelTitle(shown.validation->result(), theme.style), whole.name) +
                                          shown.weightedText()
                                    : shown.lead(theme.style);
    return pictureOfSketch(chart.sketch(theme), tr("Accuracy ratio by %1").arg(column),
                           lead + ' ' +
                               (hasIntervals ? tr("The accuracy ratio is 0 for guessing and 1 for a perfect ranking.")
                                             : tr("The accuracy ratio of a number has no interval.")));
}

Grid groupRatioPoints(const ChartInput& input) {
    const Reviewed shown = groupedSample(input);
    std::vector<std::vector<Grid::Cell>> rows;
    for (const ListedGroup& each : ratioGroups(shown, input)) {
        const Figures& figures = each.group().figures;
        rows.push_back({{each.review->key},
                        {each.group().key},
                        exactCell(figures.rows),
                        exactCell(figures.positives),
                        exactCell(figures.accuracyRatio),
                        exactCell(figures.intervalLow),
                        exactCell(figures.intervalHigh)});
    }
    return Grid::of({{"sample"}, {"group"}, {"rows"}, {"positives"}, {"accuracy_ratio"}, {"low"}, {"high"}},
                    std::move(rows));
}

Grid groupFigures(const ChartInput& input) {
    const Reviewed shown = groupedSample(input);
    return groupGrid(*shown.review, shown.limits);
}

Grid groupRatioFigures(const ChartInput& input) {
    const Reviewed shown = groupedSample(input);
    return showsTimeline(shown, input) ? timelineGrid(ratioGroups(shown, input), shown.limits) : groupFigures(input);
}

bool canBeRanked(const Analysis& analysis) {
    return analysis.judgedSample().perfect != nullptr;
}

bool hasGroupColumn(const ChartInput& input) {
    const QString& by = input.validating.choices.by;
    return !by.isEmpty() && matchName(input.analysis->experiment->table->names(), by) >= 0;
}

} // namespace

Chart groupCurvesChart() {
    return {.key = "groups",
            .exportTitle = QT_TR_NOOP("CAP by group"),
            .applies = canBeRanked,
            .draw = groupCurvesPicture,
            .points = groupCurvePoints,
            .table = captionedGrid<groupCurvesPicture, groupFigures>,
            .hasAxes = true,
            .explanation = QT_TR_NOOP("A curve near the diagonal is a group that the model hardly ranks. A group with "
                                      "few positives can rise more steeply, so compare the accuracy ratios."),
            .suits = hasGroupColumn};
}

Chart groupRatiosChart() {
    return {.key = "periods",
            .exportTitle = QT_TR_NOOP("Accuracy ratio by period or group"),
            .applies = canBeRanked,
            .draw = groupRatiosPicture,
            .points = groupRatioPoints,
            .table = captionedGrid<groupRatiosPicture, groupRatioFigures>,
            .hasAxes = true,
            .explanation = QT_TR_NOOP("How well the model ranks within each period or group. One whose interval lies "
                                      "wholly under the dashed line is ranked worse than the rest."),
            .suits = hasGroupColumn};
}

} // namespace coppice
