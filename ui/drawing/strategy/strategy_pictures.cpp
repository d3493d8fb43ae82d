#include "ui/drawing/strategy/strategy_pictures.h"

#include "core/analysis/wording/narrative.h"
#include "ui/drawing/chart/plot.h"
#include "ui/drawing/text_drawing.h"

#include <numeric>

namespace coppice {
namespace {

constexpr double tableLine = 25;

std::vector<ValuePoint> requireValueCurve(const Appraisal& appraisal) {
    if (appraisal.valuedCount < 2)
        throw Error(tr("The chart needs the values of two decisions."));
    return valueCurve(appraisal, appraisal.judged());
}

struct ValueMark {
    QPointF point;
    QString text;
    bool isFilled = false;
};

std::vector<ValueMark> valueMarks(const Appraisal& appraisal) {
    const SampleAppraisal& on = appraisal.judged();
    std::vector<ValueMark> marks;
    const auto add = [&](const QString& name, const DecisionTally& first, double value, bool isFilled) {
        const double share = first.weight / on.all.weight;
        marks.push_back(
            {{share, value}, tr("%1: %2, worth %3").arg(name, percentText(share), moneyText(value)), isFilled});
    };
    if (makesDecisions(appraisal.analysis->current()))
        add(appraisal.analysis->current().title(), on.byDecision[0], on.all.value, true);
    if (appraisal.hasChampion)
        add(tr("Champion"), on.byChampion[0], on.championValue, false);
    return marks;
}

void paintValueChart(QPainter& painter, QSizeF size, const Appraisal& appraisal, std::optional<double> cutoff,
                     const Theme& theme) {
    QPolygonF line;
    for (const ValuePoint& point : requireValueCurve(appraisal))
        line << QPointF(point.share, point.value);
    const std::vector<ValueMark> marks = valueMarks(appraisal);
    double low = line.boundingRect().top();
    double high = line.boundingRect().bottom();
    for (const ValueMark& mark : marks) {
        low = std::min(low, mark.point.y());
        high = std::max(high, mark.point.y());
    }
    const double padding = high > low ? 0.08 * (high - low) : 1;
    const double largest = std::max(-low, high);
    const Plot::Axis money = largest >= 5e6   ? Plot::Axis{1e-6, "M"}
                             : largest >= 5e3 ? Plot::Axis{1e-3, "k"}
                                              : Plot::Axis{};
    const QRectF area = valueChartArea(size);
    Plot plot(size, area, {QPointF(0, low - padding), QPointF(1, high + padding)}, {100, "%"}, money, theme, 12);
    plot.addLine(line, QPen(theme.series(0), 2), tr("Value"));
    plot.paint(painter);
    paintAxisTitles(painter, area, "value-curve", tr("Share that gets %1").arg(appraisal.decisions[0]), tr("Value"),
                    theme);
    if (cutoff) {
        const double x = plot.positionOf({appraisal.firstTakesHighScores ? *cutoff : 1 - *cutoff, 0}).x();
        const bool isLeft = x > area.center().x();
        painter.setPen(QPen(theme.muted, 1, Qt::DashLine));
        painter.drawLine(QPointF(x, area.top()), QPointF(x, area.bottom()));
        drawLabel(painter, QRectF(isLeft ? x - 126 : x + 6, area.bottom() - 20, 120, 18), tr("Cut-off"), theme.font(12),
                  theme.muted, isLeft ? Qt::AlignRight : Qt::AlignLeft);
    }
    double legendY = size.height() - 30;
    for (const ValueMark& mark : marks) {
        painter.setPen(mark.isFilled ? QPen(Qt::NoPen) : QPen(theme.text, 1.6));
        painter.setBrush(mark.isFilled ? QBrush(theme.series(0)) : QBrush(Qt::NoBrush));
        for (const QPointF centre : {plot.positionOf(mark.point), QPointF(area.left() + 6, legendY)})
            painter.drawEllipse(centre, 5, 5);
        drawLabel(painter, QRectF(area.left() + 20, legendY - 10, area.width() - 20, 20), mark.text, theme.font(12),
                  theme.text);
        legendY += 19;
    }
}

void paintWithin(QPainter& painter, const Picture& picture, const QRectF& box) {
    painter.save();
    picture.paint(painter, box);
    painter.restore();
}

} // namespace

QRectF valueChartArea(QSizeF size) {
    return {78, 10, size.width() - 98, size.height() - 104};
}

Picture valueChart(const AppraisalPtr& appraisal, std::optional<double> cutoff, const Theme& theme) {
    requireValueCurve(*appraisal);
    const Analysis& analysis = *appraisal->analysis;
    Picture picture;
    picture.size = {820, 440};
    picture.needsGuiThread = true;
    picture.paint = [=](QPainter& painter, const QRectF& box) {
        painter.translate(box.topLeft());
        paintValueChart(painter, box.size(), *appraisal, cutoff, theme);
    };
    picture.title = tr("Value by the share that gets %1").arg(appraisal->decisions[0]);
    picture.subtitle = tr("%1 ranks the rows (%2), and the rest get %3.")
                           .arg(analysis.current().title(), sampleName(analysis, appraisal->judged().sample()),
                                appraisal->decisions[1]);
    picture.smallestText = 12;
    return stretching(picture);
}

Grid valueChartPoints(const Appraisal& appraisal) {
    std::vector<std::vector<Grid::Cell>> rows;
    for (const auto& [share, value] : requireValueCurve(appraisal))
        rows.push_back({{percentText(share), share}, {moneyText(value), value}});
    return Grid::of({{tr("Share")}, {tr("Value")}}, std::move(rows));
}

Picture tablePicture(const Grid& grid, const Theme& theme) {
    constexpr int mostRows = 40;
    constexpr double widest = 440, gap = 18;
    const int shown = std::min(grid.rowCount, mostRows);
    TextRuler ruler(theme.font(13, QFont::DemiBold), 1.04);
    std::vector<double> widths;
    for (int column = 0; column < grid.columnCount(); ++column) {
        double width = ruler.width(grid.headings[column].title);
        for (int row = 0; row < shown; ++row)
            width = std::max(width, ruler.width(grid.cell(row, column).text));
        widths.push_back(std::min(width, widest) + gap);
    }
    Picture picture;
    picture.size = {std::accumulate(widths.begin(), widths.end(), 0.0),
                    tableLine * (shown + (shown < grid.rowCount ? 2 : 1))};
    picture.smallestText = 13;
    picture.paint = [=, whole = picture.size.width()](QPainter& painter, const QRectF& box) {
        const double spare = (box.width() - whole) / grid.columnCount();
        for (int row = -1; row < shown; ++row) {
            const double top = box.top() + tableLine * (row + 1);
            double left = box.left();
            for (int column = 0; column < grid.columnCount(); ++column) {
                const Grid::Heading& heading = grid.headings[column];
                drawLabel(painter, QRectF(left + gap / 2 - 2, top, widths[column] + spare - gap + 4, tableLine),
                          row < 0 ? heading.title : grid.cell(row, column).text,
                          theme.font(13, row < 0 ? QFont::DemiBold : QFont::Normal), row < 0 ? theme.muted : theme.text,
                          heading.isText ? Qt::AlignLeft : Qt::AlignRight);
                left += widths[column] + spare;
            }
            painter.setPen(row < 0 ? theme.border : theme.grid);
            painter.drawLine(QPointF(box.left(), top + tableLine), QPointF(box.right(), top + tableLine));
        }
        if (shown < grid.rowCount)
            drawLabel(painter,
                      QRectF(box.left() + gap / 2, box.top() + tableLine * (shown + 1), box.width() - gap, tableLine),
                      tr("The first %1 of %2.").arg(countText(shown), countText(grid.rowCount)), theme.font(13),
                      theme.muted);
    };
    return picture;
}

Picture strategyPicture(const AppraisalPtr& appraisal, std::optional<double> cutoff, const Theme& theme) {
    constexpr double chartWidth = 470, gap = 24, leastHeight = 380;
    std::vector<std::pair<QString, Picture>> tables = {
        {tr("Decisions"), tablePicture(decisionValueGrid(*appraisal, theme.style), theme)}};
    if (appraisal->hasChampion)
        tables.emplace_back(tr("Who is treated differently"), tablePicture(swapGrid(*appraisal, theme.style), theme));
    const Picture chart = appraisal->valuedCount > 1 ? valueChart(appraisal, cutoff, theme) : Picture();
    QSizeF size(0, -gap);
    for (const auto& [title, table] : tables)
        size = {std::max(size.width(), table.size.width()), size.height() + tableLine + table.size.height() + gap};
    Picture picture;
    picture.size = chart.paint ? QSizeF(size.width() + chartWidth + gap, std::max(leastHeight, size.height())) : size;
    picture.needsGuiThread = chart.needsGuiThread;
    picture.smallestText = 12;
    picture.paint = [=](QPainter& painter, const QRectF& box) {
        if (chart.paint)
            paintWithin(painter, chart, box.adjusted(0, 0, -size.width() - gap, 0));
        QPointF corner(box.right() - size.width(), box.top());
        for (const auto& [title, table] : tables) {
            drawLabel(painter, QRectF(corner + QPointF(7, 0), QSizeF(size.width() - 7, tableLine)), title,
                      theme.font(14, QFont::DemiBold), theme.text);
            paintWithin(painter, table,
                        QRectF(corner + QPointF(0, tableLine), QSizeF(size.width(), table.size.height())));
            corner.ry() += tableLine + table.size.height() + gap;
        }
    };
    picture.title = strategyFinding(*appraisal);
    picture.subtitle = (strategyRemarks(*appraisal) << valueTermsText(*appraisal)).join(' ').trimmed();
    return picture;
}

} // namespace coppice
