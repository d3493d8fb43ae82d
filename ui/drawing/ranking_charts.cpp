#include "ui/drawing/ranking_charts.h"

#include "core/analysis/narrative.h"
#include "core/base/text.h"
#include "core/formats/figure_grids.h"
#include "ui/drawing/curve_chart.h"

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
    const QString name = sampleName(content.analysis(), sample);
    const QString title = name.left(1).toUpper() + name.mid(1);
    const QString size =
        sample.target->isRegression()
            ? plural("%1: %n rows.", "%1: %n row.", sample.rows.size()).arg(title)
            : plural("%1: %n rows, %2 of them positive.", "%1: %n row, %2 positive.", sample.rows.size())
                  .arg(title, countText(sample.totalGain));
    if (cutoff)
        return size + ' ' +
               cutoffSentence(*content.analysis().experiment, cutoffAt(*content.selected().ranking, *cutoff));
    return size + ' ' +
           (content.options().kind->runsAcrossOthers ? tr("AUC is the area under the curve.")
                                                     : tr("AR is the accuracy ratio: 0 is random and 1 is perfect."));
}

Picture curvePicture(const ChartContent& content, std::optional<double> cutoff, const Theme& theme) {
    Picture picture;
    picture.size = {820, 560};
    picture.needsGuiThread = true;
    picture.paint = [shown = content.withoutHiddenCurves(), cutoff, theme](QPainter& painter, const QRectF& box) {
        painter.translate(box.topLeft());
        const CurveChart chart(shown, theme, box.size());
        chart.paint(painter);
        if (cutoff)
            chart.paintCutoff(painter, *cutoff);
    };
    picture.title = content.title();
    picture.subtitle = subtitleOf(content, cutoff);
    picture.footer = provenanceText(content.analysis());
    return picture;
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
    const ModelResult& result = analysis.models[content.options().model];
    return {tr("%1 (%2), in tenths of the rows from the best scores down.")
                .arg(result.title(), sampleName(analysis, content.sample())),
            decileGrid(*analysis.experiment, result, *content.selected().ranking)};
}

} // namespace

Chart chartOfCurve(const CurveKind& kind, const char* viewTitle, const char* exportTitle) {
    return {.key = kind.key,
            .viewTitle = viewTitle,
            .exportTitle = exportTitle,
            .applies = kind.runsAcrossOthers ? hasCapOfClasses : hasCap,
            .draw =
                [&kind](const ChartInput& input, const Theme& theme) {
                    return curvePicture(contentOf(kind, input, theme), input.cutoff, theme);
                },
            .points = [&kind](const ChartInput& input) { return curvePoints(contentOf(kind, input, Theme::light())); },
            .curve = &kind};
}

Chart decileChart() {
    return {.key = "deciles", .viewTitle = QT_TR_NOOP("Deciles"), .applies = hasCap, .table = decileTable};
}

} // namespace coppice
