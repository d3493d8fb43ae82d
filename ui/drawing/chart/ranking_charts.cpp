#include "ui/drawing/chart/ranking_charts.h"

#include "core/analysis/wording/narrative.h"
#include "core/base/text.h"
#include "core/formats/grids/figure_grids.h"
#include "ui/drawing/chart/curve_chart.h"

namespace coppice {
namespace {

bool hasCap(const Analysis& analysis) {
    return analysis.judgedSample().perfect != nullptr;
}

bool hasCapOfClasses(const Analysis& analysis) {
    return hasCap(analysis) && !analysis.experiment->target->isRegression();
}

ChartContent contentOf(const CurveKind& kind, const ChartInput& input, const Theme& theme) {
    ChartOptions options = input.options;
    if (std::exchange(options.kind, &kind) != &kind)
        options.zoom = {};
    return {input.analysis, options, theme};
}

QString subtitleOf(const ChartContent& content, std::optional<double> cutoff) {
    const Sample& sample = content.sample();
    const Style& style = content.theme().style;
    const QString name = sampleName(content.analysis(), sample);
    const QString title = name.left(1).toUpper() + name.mid(1);
    const QString rows = style.rowsText(static_cast<double>(sample.rows.size()));
    QString size = sample.target->isRegression()
                       ? tr("%1: %2.").arg(title, rows)
                       : tr("%1: %2, %3 of them positive.").arg(title, rows, countText(sample.positives));
    if (sample.target->isWeighted())
        size += ' ' + tr("The curves are weighted.");
    if (cutoff)
        return size + ' ' +
               cutoffSentence(*content.analysis().experiment, cutoffAt(*content.selected().ranking, *cutoff), style);
    return size + ' ' + figureMeaning(*content.options().kind);
}

/// Every corner of every shown curve.
Grid curvePoints(const ChartContent& content) {
    std::vector<Curve> curves = content.curves();
    std::erase_if(curves, [](const Curve& curve) { return curve.hidden || !curve.ranking; });
    std::vector<int> firstRows = {0};
    for (const Curve& curve : curves)
        firstRows.push_back(firstRows.back() + curve.ranking->segmentCount() + 1);
    const auto cell = [content, curves, firstRows](int row, int column) -> Grid::Cell {
        const auto place = std::ranges::upper_bound(firstRows, row) - firstRows.begin() - 1;
        const Curve& curve = curves[place];
        const int index = row - firstRows[place];
        const ModelResult* result = curve.model >= 0 ? &content.analysis().models[curve.model] : nullptr;
        if (column == 0)
            return {result ? result->fileTitle() : QStringLiteral("Perfect model")};
        if (column == 1)
            return {sampleKey(content.analysis(), *curve.sample)};
        const ScoreGroup& corner = curve.ranking->corners()[index];
        const QPointF point = content.project(curve.ranking->point(index), *curve.ranking);
        const double score = result && index > 0 ? result->shownScore(corner.score) : undefined;
        const double value = std::array{point.x(), point.y(), corner.rows, corner.gain, score}[column - 2];
        return {std::isfinite(value) ? exactText(value) : QString()};
    };
    const CurveKind& kind = *content.options().kind;
    return {
        {{"model"}, {"sample"}, {kind.across}, {kind.up}, {"rows"}, {"captured"}, {"score"}}, firstRows.back(), cell};
}

std::pair<QString, Grid> decileTable(const ChartInput& input) {
    const Analysis& analysis = *input.analysis;
    const ChartContent content = contentOf(capCurve(), input, Theme::light());
    const ModelResult& result = analysis.current();
    return {tr("%1 (%2), in tenths of the rows from the highest score down.")
                .arg(result.title(), sampleName(analysis, content.sample())),
            decileGrid(*analysis.experiment, result, *content.selected().ranking)};
}

} // namespace

Picture curvePicture(const ChartContent& content, std::optional<double> cutoff) {
    const auto paint = [shown = content.withoutHiddenCurves(), cutoff](QPainter& painter, const QRectF& box) {
        painter.translate(box.topLeft());
        const CurveChart chart(shown, box.size());
        chart.paint(painter);
        if (cutoff)
            chart.paintCutoff(painter, *cutoff);
    };
    return stretching({.size = {820, 560},
                       .paint = paint,
                       .title = content.title(),
                       .subtitle = subtitleOf(content, cutoff),
                       .footer = provenanceText(content.analysis()),
                       .needsGuiThread = true,
                       .smallestText = 12});
}

Chart chartOfCurve(const CurveKind& kind, const char* viewTitle, const char* exportTitle) {
    return {.key = kind.key,
            .viewTitle = viewTitle,
            .exportTitle = exportTitle,
            .applies = kind.runsAcrossOthers ? hasCapOfClasses : hasCap,
            .draw = [&kind](const ChartInput& input,
                            const Theme& theme) { return curvePicture(contentOf(kind, input, theme), input.cutoff); },
            .points =
                [&kind](ChartInput input) {
                    input.options.everyModel = true;
                    return curvePoints(contentOf(kind, input, Theme::light()));
                },
            .curve = &kind,
            .hasAxes = true,
            .isLong = true};
}

Chart decileChart() {
    return {.key = "deciles", .viewTitle = QT_TR_NOOP("Deciles"), .applies = hasCap, .table = decileTable};
}

} // namespace coppice
