#include "ui/drawing/validation/validation_charts.h"

#include "core/formats/grids/validation_grids.h"
#include "ui/drawing/text_drawing.h"
#include "ui/drawing/validation/estimates.h"
#include "ui/drawing/validation/light_mark.h"
#include "ui/drawing/validation/shift_words.h"

#include <cmath>

namespace coppice {
namespace {

struct PsiCell {
    double psi = undefined;
    Light light = Light::Unjudged;
    QString tip = {};
};

/// The index of the score or of a feature, in each review.
struct PsiLine {
    QString name;
    std::vector<PsiCell> cells;
    double most = 0;
};

/// The score's line, and then the features' from the one that has shifted most in any table.
std::vector<PsiLine> psiLinesOf(const Validation& validation, const Limits& limits, const Style& style) {
    const std::vector<PsiCell> blank(validation.reviews.size());
    PsiLine score{tr("PSI of the score"), blank};
    QMap<QString, PsiLine> features;
    for (std::size_t index = 0; index < validation.reviews.size(); ++index) {
        const Review& review = validation.reviews[index];
        const auto enter = [&](PsiLine& line, const Shift& shift) {
            const Ruling ruling = rulingOn(review, shift, limits);
            line.cells[index] = {shift.psi, ruling.light, psiTip(review.name + '\n' + line.name, shift, ruling)};
            line.most = std::fmax(line.most, shift.psi);
        };
        if (hasScoreShift(review))
            enter(score, review.shift->score);
        for (const Shift& shift : review.features) {
            if (!features.contains(shift.column))
                features.insert(shift.column, {style.columnName(shift.column), blank});
            enter(features[shift.column], shift);
        }
    }
    std::vector<PsiLine> lines(features.begin(), features.end());
    std::ranges::stable_sort(lines, std::greater(), &PsiLine::most);
    lines.insert(lines.begin(), score);
    return lines;
}

Estimates ratiosOverTime(const Validation& validation, const Limits& limits, const Style& style) {
    const std::vector<Finding> findings = validationFindings(validation, limits, style);
    const QStringList names = shortNames(validation);
    Estimates chart{
        .axes = {.key = "history", .across = {}, .up = tr("Accuracy ratio"), .labels = {}, .areOrdered = true},
        .valueName = validation.analysis->experiment->target->isRegression()
                         ? tr("Accuracy ratio")
                         : tr("Accuracy ratio, with its 95% interval"),
        .areJoined = true};
    for (int index = 0; index < std::ssize(validation.reviews); ++index) {
        const Review& review = validation.reviews[index];
        const auto worst = std::ranges::find_if(findings, [index](const Finding& finding) {
            return finding.review == index && (finding.topic == Topic::Ranking || finding.topic == Topic::History);
        });
        chart.items.push_back(
            review.hasOutcomes()
                ? ratioEstimate(review.name, review.figures,
                                worst == findings.end() ? Ruling() : Ruling{worst->light, worst->rule}, style)
                : Estimate{review.name, review.name + '\n' + tr("No outcomes yet")});
        chart.items.back().label = names[index];
    }
    return chart;
}

void paintPsiCell(QPainter& painter, const QRectF& box, const PsiCell& cell, const Theme& theme) {
    const bool alert = isAlert(cell.light);
    fillRounded(painter, box, box.width() > 12 ? 3 : 1,
                alert ? mixed(theme.background, lightColour(cell.light, theme), 0.22) : theme.panel);
    const bool hasFigure = box.width() >= (alert ? 52 : 30);
    if (hasFigure)
        drawLabel(painter, box, fixedText(cell.psi, 2), theme.font(12, alert ? QFont::DemiBold : QFont::Normal),
                  alert ? theme.text : theme.muted, Qt::AlignHCenter);
    if (alert)
        paintLight(painter,
                   {box.center().x() - (hasFigure ? std::min(25.0, box.width() / 2 - 7) : 0), box.center().y()},
                   cell.light, theme, std::clamp(box.width(), 7.0, 12.0));
}

std::vector<Spot> paintHistory(QPainter& painter, QSizeF size, const Estimates& ratios, std::span<const PsiLine> lines,
                               const Theme& theme) {
    constexpr double pitch = 22;
    constexpr double gap = 14;
    Estimates keyed = ratios;
    const std::size_t count =
        std::min(lines.size(), static_cast<std::size_t>(std::max(2.0, (size.height() - 130) * 0.5 / pitch)));
    TextRuler ruler(theme.font(12, QFont::DemiBold));
    SlotPlot::Axes axes = ratios.fittedAxes();
    for (const PsiLine& line : lines.first(count)) {
        axes.leftRoom = std::min(0.28 * size.width(), std::max(axes.leftRoom, ruler.width(line.name.left(200)) + 12));
        for (const PsiCell& cell : line.cells)
            if (isAlert(cell.light))
                keyed.items.push_back({.label = {}, .tip = {}, .light = cell.light});
    }
    std::vector<LegendKey> keys = keyed.keys(theme);
    if (const std::size_t more = lines.size() - count; more > 0)
        keys.push_back({plural("%n more features have shifted less", "%n more feature has shifted less", more),
                        [](QPainter&, QPointF) {}});
    axes.roomBelow = gap + pitch * static_cast<double>(count);
    const SlotPlot plot(paintKeys(painter, QRectF({}, size), keys, theme), axes, theme);
    plot.paint(painter);
    std::vector<Spot> spots = ratios.paint(painter, plot, theme);
    for (int slot = 0; slot < std::ssize(ratios.items) && plot.pitch() > 80; ++slot)
        if (std::isnan(ratios.items[slot].value))
            drawLabel(painter, plot.column(slot), ratios.items[slot].tip.section('\n', -1), theme.font(12), theme.muted,
                      Qt::AlignHCenter);
    double top = plot.area().bottom() + gap;
    for (const PsiLine& line : lines.first(count)) {
        drawLabel(painter, QRectF(0, top, plot.area().left() - 7, pitch), line.name,
                  theme.font(12, &line == &lines.front() ? QFont::DemiBold : QFont::Normal), theme.text,
                  Qt::AlignRight);
        for (int slot = 0; slot < std::ssize(line.cells); ++slot) {
            const QRectF box(plot.column(slot).left(), top, plot.pitch(), pitch);
            if (std::isnan(line.cells[slot].psi))
                continue;
            paintPsiCell(painter, box.adjusted(1, 1, -1, -1), line.cells[slot], theme);
            spots.push_back({box, line.cells[slot].tip, slot});
        }
        top += pitch;
    }
    return spots;
}

ValidationPtr requireHistory(const ChartInput& input) {
    if (!hasNewTables(*input.analysis))
        throw Error(noNewTablesText());
    return validationOf(input);
}

Picture historyPicture(const ChartInput& input, const Theme& theme) {
    const ValidationPtr validation = requireHistory(input);
    const Limits& limits = input.validating.choices.limits;
    return pictureOfSketch(
        [ratios = ratiosOverTime(*validation, limits, theme.style),
         lines = psiLinesOf(*validation, limits, theme.style),
         theme](QPainter& painter, QSizeF size) { return paintHistory(painter, size, ratios, lines, theme); },
        tr("%1, table by table").arg(modelTitle(validation->result(), theme.style)),
        tr("Above, how well each table is ranked. Below, how far its score and features have shifted (PSI).") + ' ' +
            psiLimitsText(limits),
        {820, 520});
}

Grid historyPoints(const ChartInput& input) {
    const ValidationPtr validation = requireHistory(input);
    std::vector<std::vector<Grid::Cell>> rows;
    for (const Review& review : validation->reviews) {
        const Figures& figures = review.figures;
        const Shift most = review.features.empty() ? Shift() : review.features.front();
        rows.push_back({{review.key},
                        exactCell(static_cast<double>(review.rows)),
                        exactCell(figures.positives),
                        exactCell(figures.accuracyRatio),
                        exactCell(figures.intervalLow),
                        exactCell(figures.intervalHigh),
                        exactCell(review.shift ? review.shift->score.psi : undefined),
                        {most.column},
                        exactCell(most.psi)});
    }
    return Grid::of({{"sample"},
                     {"rows"},
                     {"positives"},
                     {"accuracy_ratio"},
                     {"low"},
                     {"high"},
                     {"score_psi"},
                     {"most_shifted"},
                     {"most_shifted_psi"}},
                    std::move(rows));
}

Grid historyFigures(const ChartInput& input) {
    return historyGrid(*requireHistory(input), input.validating.style);
}

} // namespace

Chart historyChart() {
    return {.key = "history",
            .exportTitle = QT_TR_NOOP("History of new tables"),
            .applies = hasNewTables,
            .draw = historyPicture,
            .points = historyPoints,
            .table = captionedGrid<historyPicture, historyFigures>,
            .hasAxes = true,
            .explanation =
                QT_TR_NOOP("The tables run from the oldest to the newest. The accuracy ratio needs outcomes; "
                           "the population stability index (PSI) does not, so it warns earlier.")};
}

} // namespace coppice
