#include "ui/drawing/validation/validation_charts.h"

#include "core/base/names.h"
#include "core/formats/grids/validation_grids.h"
#include "ui/drawing/shapes.h"
#include "ui/drawing/text_drawing.h"
#include "ui/drawing/validation/light_mark.h"
#include "ui/drawing/validation/shift_words.h"
#include "ui/drawing/validation/sketch.h"

#include <cmath>

namespace coppice {
namespace {

struct PsiBar {
    QString name;
    QString tip;
    double psi;
    Light light;
    int row;
};

void paintPsiLimits(QPainter& painter, const QRectF& area, double most, const AlertLimit& limit, const Theme& theme) {
    const auto x = [&](double psi) { return area.left() + psi / most * area.width(); };
    for (const auto& [light, psi] : {std::pair(Light::Amber, limit.amber), {Light::Red, limit.red}}) {
        painter.setPen(QPen(withAlpha(lightColour(light, theme), 0.8), 1, Qt::DashLine));
        painter.drawLine(QLineF(x(psi), area.top() - 3, x(psi), area.bottom()));
        // Amber's words end at its line and red's start at its own, so they never meet.
        const bool isRed = light == Light::Red;
        drawLabel(painter, QRectF(x(psi) - (isRed ? 2 : 118), area.top() - 20, 120, 16),
                  tr("%1 %2").arg(lights().title(light), numberText(psi)), theme.font(11), theme.muted,
                  isRed ? Qt::AlignLeft : Qt::AlignRight);
    }
    painter.setPen(QPen(theme.connector, 1));
    painter.drawLine(area.topLeft(), area.bottomLeft());
}

std::vector<Spot> paintPsiBars(QPainter& painter, QSizeF size, const std::vector<PsiBar>& bars, const AlertLimit& limit,
                               const Theme& theme) {
    constexpr double leastPitch = 19;
    constexpr double above = 24;
    const auto fitting = static_cast<std::ptrdiff_t>(std::max(2.0, (size.height() - above) / leastPitch));
    const std::ptrdiff_t count = std::ssize(bars) > fitting ? fitting - 1 : std::ssize(bars);
    const double pitch = std::min(40.0, (size.height() - above) / std::min(fitting, std::ssize(bars)));
    const double thickness = std::min(0.6 * pitch, 18.0);
    TextRuler ruler(theme.font(12, QFont::DemiBold));
    double names = 60;
    double most = std::max(0.01, 1.15 * limit.red);
    for (const PsiBar& bar : std::span(bars).first(count)) {
        names = std::min(0.36 * size.width(), std::max(names, ruler.width(bar.name.left(200)) + 4));
        most = std::fmax(most, bar.psi);
    }
    const QRectF area(names + 12, above, std::max(20.0, size.width() - names - 160), pitch * count);
    paintPsiLimits(painter, area, most, limit, theme);
    const auto fillOf = [&](Light light) {
        return isAlert(light) ? mixed(theme.background, lightColour(light, theme), 0.82)
                              : mixed(theme.background, theme.series(0), theme.style.isGrey() ? 0.25 : 0.5);
    };
    const auto describe = [&](ChartShape& shape) {
        shape = {.box = area.adjusted(-2, -2, 2, 2),
                 .area = area,
                 .across = {.isLabelled = false},
                 .up = {.high = most, .isLabelled = false},
                 .isSideways = true,
                 .barShare = thickness / pitch};
        SeriesShape series{.kind = SeriesShape::Kind::Bars, .name = tr("PSI"), .fill = fillOf(Light::Green)};
        for (const PsiBar& bar : std::span(bars).first(count)) {
            shape.categories << bar.name;
            if (isAlert(bar.light))
                series.ownFills[static_cast<int>(series.ys.size())] = fillOf(bar.light);
            series.ys.push_back(bar.psi);
        }
        shape.series = {series};
    };
    {
        const auto native = ShapeScope::chart(painter, describe);
        QRectF box(area.left(), above + (pitch - thickness) / 2, 0, thickness);
        for (const PsiBar& bar : std::span(bars).first(count)) {
            box.setWidth(std::fmax(1.5, bar.psi / most * area.width()));
            fillRounded(painter, box, 1.5, fillOf(bar.light));
            box.translate(0, pitch);
        }
    }
    std::vector<Spot> spots;
    QRectF line(0, above, size.width(), pitch);
    for (const PsiBar& bar : std::span(bars).first(count)) {
        const double y = line.center().y();
        const QFont font = theme.font(12, bar.row == scoreSpot ? QFont::DemiBold : QFont::Normal);
        drawLabel(painter, QRectF(0, line.top(), names, pitch), bar.name, font, theme.text, Qt::AlignRight);
        drawLabel(painter, QRectF(area.right(), line.top(), 52, pitch), fixedText(bar.psi), font, theme.text,
                  Qt::AlignRight);
        paintLight(painter, {area.right() + 72, y}, bar.light, theme, 13);
        drawLabel(painter, QRectF(area.right() + 85, line.top(), 62, pitch), lights().title(bar.light), theme.font(12),
                  isAlert(bar.light) ? theme.text : theme.muted);
        spots.push_back({line, bar.tip, bar.row});
        line.translate(0, pitch);
    }
    if (const auto more = std::ssize(bars) - count; more > 0)
        drawLabel(painter, line.adjusted(area.left(), 0, 0, 0),
                  plural("%n more features have shifted less", "%n more feature has shifted less", more),
                  theme.font(12), theme.muted);
    return spots;
}

Picture stabilityPicture(const ChartInput& input, const Theme& theme) {
    const Reviewed shown(input, hasAnyShift, noNewTablesText());
    const Review& review = *shown.review;
    std::vector<PsiBar> bars;
    const auto add = [&](const QString& name, const Shift& shift, int row) {
        const Ruling ruling = rulingOn(review, shift, shown.limits);
        bars.push_back({name, psiTip(name, shift, ruling), shift.psi, ruling.light, row});
    };
    if (hasScoreShift(review))
        add(tr("The score"), review.shift->score, scoreSpot);
    constexpr int nameRoom = 36;
    QStringList names;
    for (const Shift& shift : review.features)
        names << theme.style.columnName(shift.column);
    const QStringList labels = toldApart(names, nameRoom);
    for (int row = 0; row < names.size(); ++row) {
        add(names[row], review.features[row], row);
        bars.back().name = labels[row];
    }
    return pictureOfSketch(
        [bars, limit = shown.limits.psi, theme](QPainter& painter, QSizeF size) {
            return paintPsiBars(painter, size, bars, limit, theme);
        },
        tr("What has shifted in %1").arg(review.name),
        shown.lead(theme.style) + ' ' + tr("The population stability index (PSI) is 0 where nothing has moved."),
        {760, 24 + 26.0 * static_cast<double>(std::min<std::size_t>(bars.size(), 30))});
}

Grid stabilityPoints(const ChartInput& input) {
    const Reviewed shown(input, hasAnyShift, noNewTablesText());
    const Review& review = *shown.review;
    std::vector<std::vector<Grid::Cell>> rows;
    const auto add = [&](const char* kind, const QString& name, const Shift& shift) {
        rows.push_back({{review.key},
                        {kind},
                        {name},
                        exactCell(shift.psi),
                        {lights().key(rulingOn(review, shift, shown.limits).light)}});
    };
    if (hasScoreShift(review))
        add("score", shown.validation->result().fileTitle(), review.shift->score);
    for (const Shift& shift : review.features)
        add("feature", shift.column, shift);
    return Grid::of({{"sample"}, {"kind"}, {"name"}, {"psi"}, {"light"}}, std::move(rows));
}

Grid stabilityFigures(const ChartInput& input) {
    const Reviewed shown(input, hasAnyShift, noNewTablesText());
    return featureShiftGrid(*shown.review, shown.limits, input.validating.style);
}

} // namespace

Chart stabilityChart() {
    return {.key = "stability",
            .exportTitle = QT_TR_NOOP("Stability of each feature"),
            .applies = hasShifts,
            .draw = stabilityPicture,
            .points = stabilityPoints,
            .table = captionedGrid<stabilityPicture, stabilityFigures>,
            .explanation = QT_TR_NOOP("The index sets a column's shares in the new table against those that the model "
                                      "learned from, band by band. It needs no outcomes.")};
}

} // namespace coppice
