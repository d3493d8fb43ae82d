#include "ui/drawing/validation/validation_charts.h"

#include "core/formats/grids/validation_grids.h"
#include "core/tree/conditions.h"
#include "ui/drawing/shapes.h"
#include "ui/drawing/text_drawing.h"
#include "ui/drawing/validation/shift_words.h"
#include "ui/drawing/validation/sketch.h"
#include "ui/drawing/validation/slot_plot.h"

#include <cmath>

namespace coppice {
namespace {

enum class Shifted : std::uint8_t { Feature, Score, Leaves };

struct ShownShift {
    Reviewed sample;
    const Shift* shift;
};

const Shift& featureShiftIn(const Review& review, const ValidationInput& input) {
    QStringList names;
    for (const Shift& shift : review.features)
        names << shift.column;
    const int index = input.feature.isEmpty() ? 0 : matchName(names, input.feature);
    if (index < 0 && input.insists)
        throw Error(tr("%1 is not one of the features of %2, which are: %3.")
                        .arg(quoted(input.feature), review.name, listText(names, 12)));
    return review.features[std::max(0, index)];
}

ShownShift shownShift(Shifted what, const ChartInput& input) {
    const auto why = [&](const QString& text) { return hasShifts(*input.analysis) ? text : noNewTablesText(); };
    switch (what) {
    case Shifted::Score: {
        const Reviewed sample(input, hasScoreShift,
                              why(tr("This model's score cannot be compared. It needs its columns in the new table, "
                                     "and a holdout unless it is a tree or a scorecard.")));
        return {sample, &sample.review->shift->score};
    }
    case Shifted::Leaves: {
        const Reviewed sample(input, hasLeafShift, why(tr("Only a tree has leaves. Choose a tree as the model.")));
        return {sample, &sample.review->shift->leaves};
    }
    case Shifted::Feature:
        break;
    }
    const Reviewed sample(input, hasFeatureShifts, why(tr("No new table has any of the features.")));
    return {sample, &featureShiftIn(*sample.review, input.validating)};
}

/// So that a label never wraps between a sign and its number.
QString unbrokenSigns(QString range) {
    return range.replace("< ", u"<\u00a0"_qs).replace("> ", u">\u00a0"_qs).replace(u"≥ "_qs, u"≥\u00a0"_qs);
}

struct PairedBars {
    SlotPlot::Axes axes;
    std::vector<ShiftBand> bands;
    /// Those that are drawn.
    std::vector<int> rows;
    QStringList tips;
    QString before, after;
};

std::vector<Spot> paintPairedBars(QPainter& painter, QSizeF size, const PairedBars& chart, const Theme& theme) {
    const QColor pale = mixed(theme.background, theme.muted, 0.38);
    const std::vector<LegendKey> keys = {swatchKey(chart.before, pale), swatchKey(chart.after, theme.series(0))};
    const SlotPlot plot(paintKeys(painter, QRectF({}, size), keys, theme), chart.axes, theme);
    plot.paint(painter);
    const double width = std::min(0.38 * plot.pitch(), 44.0);
    const double gap = width > 8 ? 1 : 0;
    const auto native = ShapeScope::chartPart(painter, [&](ChartShape& shape) {
        const QString figures = width < 24 ? QString() : numberFormat(width >= 34 ? 1 : 0, true);
        shape.barShare = 2 * width / plot.pitch();
        shape.series = {
            {.kind = SeriesShape::Kind::Bars, .name = chart.before, .fill = pale, .figures = figures},
            {.kind = SeriesShape::Kind::Bars, .name = chart.after, .fill = theme.series(0), .figures = figures}};
        for (const int row : chart.rows) {
            shape.series[0].ys.push_back(chart.bands[row].expected);
            shape.series[1].ys.push_back(chart.bands[row].actual);
        }
    });
    std::vector<Spot> spots;
    for (int slot = 0; slot < std::ssize(chart.rows); ++slot) {
        const ShiftBand& band = chart.bands[chart.rows[slot]];
        const auto bar = [&](double left, double share, const QColor& colour, const QColor& ink) {
            painter.fillRect(QRectF(QPointF(left, plot.y(share)), QPointF(left + width - gap, plot.y(0))), colour);
            if (width >= 21)
                drawLabel(painter, QRectF(left + width / 2 - 24, plot.y(share) - 16, 47, 15),
                          width >= 34 ? percentText(share) : fixedText(100 * share, 0), theme.font(11), ink,
                          Qt::AlignHCenter);
        };
        bar(plot.x(slot) - width, band.expected, pale, theme.muted);
        bar(plot.x(slot) + gap, band.actual, theme.series(0), theme.text);
        spots.push_back({plot.column(slot), chart.tips[slot], chart.rows[slot]});
    }
    return spots;
}

template <Shifted What>
Picture shiftPicture(const ChartInput& input, const Theme& theme) {
    const auto [sample, shift] = shownShift(What, input);
    const Review& review = *sample.review;
    const Style& style = theme.style;
    PairedBars chart{
        .axes = {.key = "distribution",
                 .across = style.columnName(shift->column),
                 .up = tr("Share of the %1").arg(style.rows()),
                 .labels = {},
                 .isShare = true,
                 .high = 0,
                 .roomAbove = 18},
        .bands = shift->bands,
        .rows = slotsThatFit(shift->bands.size(), [&bands = shift->bands](int row) { return bands[row].psi; }),
        .tips = {},
        .before = baselineName(sample.analysis(), What == Shifted::Score && review.shift->isAgainstHoldout),
        .after = review.name};
    QString title = tr("%1 in %2, against %3").arg(chart.axes.across, chart.after, chart.before);
    if constexpr (What == Shifted::Score) {
        chart.axes.key = "score-shift";
        chart.axes.across = tr("Score");
        title = tr("The score in %1, against %2").arg(chart.after, chart.before);
    } else if constexpr (What == Shifted::Leaves) {
        chart.axes.key = "leaf-shift";
        chart.axes.across = tr("Leaf, highest score first");
        title = tr("The leaves in %1, against %2").arg(chart.after, chart.before);
    }
    const TreePtr tree = sample.validation->result().tree();
    const auto ruleLine = sample.ruleLines(style);
    if (chart.rows.size() < chart.bands.size())
        chart.axes.across = tr("%1 (the %2 of %3 that add most to the PSI)")
                                .arg(chart.axes.across, countText(chart.rows.size()), countText(chart.bands.size()));
    for (const int row : chart.rows) {
        const ShiftBand& band = chart.bands[row];
        const QString name =
            tree && band.node >= 0 && band.node < tree->size() ? tree->nodes[band.node].name : QString();
        chart.axes.labels << (band.node < 0    ? unbrokenSigns(band.title())
                              : name.isEmpty() ? band.key
                                               : readableName(name));
        chart.axes.high = std::max({chart.axes.high, band.expected, band.actual});
        chart.tips << band.title() + ruleLine(band.node) + '\n' +
                          tr("%1 in %2, %3 in %4\nIt adds %5 to the PSI")
                              .arg(percentText(band.expected), chart.before, percentText(band.actual), chart.after,
                                   fixedText(band.psi));
    }
    const Light light = rulingOn(review, *shift, sample.limits).light;
    return pictureOfSketch(
        [chart, theme](QPainter& painter, QSizeF size) { return paintPairedBars(painter, size, chart, theme); }, title,
        QStringList{sample.lead(style), tr("PSI %1 (%2).").arg(fixedText(shift->psi), lights().title(light)),
                    psiLimitsText(sample.limits)}
            .join(' '));
}

template <Shifted What>
Grid shiftPoints(const ChartInput& input) {
    const auto [sample, shift] = shownShift(What, input);
    std::vector<std::vector<Grid::Cell>> rows;
    rows.reserve(shift->bands.size());
    for (const ShiftBand& band : shift->bands)
        rows.push_back({{sample.review->key},
                        {What == Shifted::Feature ? shift->column : sample.validation->result().fileTitle()},
                        {bandKinds().key(band.kind)},
                        {band.key},
                        exactCell(band.expected),
                        exactCell(band.actual),
                        exactCell(band.psi)});
    return Grid::of({{"sample"}, {"name"}, {"kind"}, {"band"}, {"expected"}, {"actual"}, {"psi"}}, std::move(rows));
}

template <Shifted What>
Grid shiftFigures(const ChartInput& input) {
    return shiftGrid(*shownShift(What, input).shift);
}

template <Shifted What>
Chart chartOfShift(const char* key, const char* title, const char* explanation,
                   bool (*suits)(const ChartInput&) = nullptr) {
    return {.key = key,
            .exportTitle = title,
            .applies = hasShifts,
            .draw = shiftPicture<What>,
            .points = shiftPoints<What>,
            .table = captionedGrid<shiftPicture<What>, shiftFigures<What>>,
            .hasAxes = true,
            .explanation = explanation,
            .suits = suits};
}

} // namespace

Chart distributionChart() {
    return chartOfShift<Shifted::Feature>(
        "distribution", QT_TR_NOOP("Shift of one feature"),
        QT_TR_NOOP(
            "The bands are training's tenths, or its categories. Pairs of equal height mean that nothing has moved."));
}

Chart scoreShiftChart() {
    return chartOfShift<Shifted::Score>(
        "score-shift", QT_TR_NOOP("Shift of the score"),
        QT_TR_NOOP("The bands are tenths of the earlier scores, with equal scores kept together. Pairs of equal height "
                   "mean that nothing has moved."),
        [](const ChartInput& input) { return input.analysis->current().baseline() != nullptr; });
}

Chart leafShiftChart() {
    return chartOfShift<Shifted::Leaves>(
        "leaf-shift", QT_TR_NOOP("Shift between leaves"),
        QT_TR_NOOP("The share of the rows that end in each leaf, in training and in the new table."),
        [](const ChartInput& input) { return input.analysis->current().tree() != nullptr; });
}

} // namespace coppice
