#include "ui/drawing/chart/curve_chart.h"

#include "core/analysis/assessment/profit.h"
#include "core/analysis/wording/narrative.h"
#include "core/metrics/verdict.h"
#include "ui/drawing/chart/line_labels.h"
#include "ui/drawing/text_drawing.h"

#include <ranges>

namespace coppice {
namespace {

/// The selected model's curve on the newest sample that is drawn.
const Curve& leadingCurve(const ChartContent& content) {
    for (const Curve& curve : std::views::reverse(content.curves()))
        if (curve.model == content.selected().model && curve.sample->role == Role::NewData && !curve.hidden)
            return curve;
    return content.selected();
}

QStringList readingLines(const ChartContent& content, const Curve& leading, const Style& style) {
    const Curve& selected = content.selected();
    const auto figuresOf = [&](const Curve& curve) {
        return content.analysis().models[curve.model].on(*curve.sample)->figures;
    };
    const Figures figures = figuresOf(leading);
    const QString sample = sampleName(content.analysis(), *selected.sample);
    QStringList lines = {
        tr("%1 at half the %2: %3").arg(percentText(figures.capturedAtHalf), style.rows(), verdictText(figures)),
        &leading == &selected ? selected.name + ", " + sample : leading.name};
    if (const Figures before = figuresOf(selected); &leading != &selected)
        lines << tr("Before that (%1): %2, %3").arg(sample, percentText(before.capturedAtHalf), verdictText(before));
    if (content.options().band)
        lines << tr("With its 95% margin of error, point by point");
    if (figures.perfectAtHalf < 1)
        lines << tr("A perfect model reaches only %1").arg(percentText(figures.perfectAtHalf));
    if (const QString caution = verdictCaution(figures); !caution.isEmpty())
        lines << caution;
    return lines;
}

} // namespace

CurveChart::CurveChart(ChartContent content, QSizeF size) : content_(std::move(content)), theme_(content_.theme()) {
    const ChartOptions& options = content_.options();
    const QPointF units = content_.units();
    const bool percentUp = !options.counts && !options.kind->isRatio;
    const double labelWidth =
        options.counts ? std::max(30.0, 7.5 * static_cast<double>(countText(units.y()).size())) : 38;
    const double left = options.compact ? 42 : labelWidth + 38;
    if (!options.compact)
        legend_ = CurveLegend(content_, size, left);
    size -= legend_.taken();
    const double bottom = options.compact ? 26 : 56;
    const QRectF area(left, 10, std::max(20.0, size.width() - left - (options.counts ? 30 : 20)),
                      std::max(20.0, size.height() - bottom - 10));
    plot_ = std::make_unique<Plot>(size, area, content_.view(), Plot::Axis{units.x(), options.counts ? "" : "%"},
                                   Plot::Axis{units.y(), percentUp ? "%" : ""}, theme_, options.compact ? 10 : 12);
    addSeries();
}

void CurveChart::addSeries() {
    const Curve& selected = content_.selected();
    const std::shared_ptr<const Band>& band = content_.options().band;
    if (!selected.hidden && content_.options().classes.empty())
        plot_->addArea(content_.pointsOf(selected), content_.pointsOf(Curve()),
                       withAlpha(selected.pen.color(), band ? 0.04 : 0.1));
    if (band && !selected.hidden && content_.options().kind->hasReading) {
        const auto polygon = [](const std::vector<CurvePoint>& points) {
            QPolygonF line;
            for (const CurvePoint& point : points)
                line << QPointF(point.x, point.y);
            return line;
        };
        plot_->addArea(polygon(band->upper), polygon(band->lower), withAlpha(selected.pen.color(), 0.22));
    }
    // Backwards, so that the models lie over the reference lines, and the selected one over all.
    for (const Curve& curve : std::views::reverse(content_.curves()))
        if (!curve.hidden && &curve != &selected)
            plot_->addLine(content_.pointsOf(curve), curve.pen, curve.label);
    if (!selected.hidden)
        plot_->addLine(content_.pointsOf(selected), selected.pen, selected.label);
}

void CurveChart::paint(QPainter& painter) const {
    painter.setRenderHint(QPainter::Antialiasing);
    plot_->paint(painter);
    if (content_.options().compact)
        return;
    const ChartOptions& options = content_.options();
    paintAxisTitles(painter, plot_->area(), options.classes.empty() ? options.kind->key : "classes", content_.xTitle(),
                    content_.yTitle(), theme_);
    legend_.paint(painter, content_);
    const bool readable = !content_.selected().hidden && options.classes.empty();
    const bool guided = readable && options.kind->hasReading && theme_.style.shows(PicturePart::Reading);
    const QRectF words = guided ? paintGuide(painter) : QRectF();
    if (readable && options.stakes.isSet())
        paintBestProfit(painter);
    if (theme_.style.isGrey() || !theme_.style.shows(PicturePart::Legend))
        paintNames(painter, words);
}

void CurveChart::paintNames(QPainter& painter, const QRectF& taken) const {
    std::vector<LabelledLine> lines;
    for (const Curve& curve : content_.curves()) {
        // Training curves lie close to their own, and would crowd the names.
        const bool minor = curve.sample->role == Role::Training && curve.sample != &content_.sample();
        if (curve.hidden || (minor && theme_.style.shows(PicturePart::Legend)))
            continue;
        lines.push_back({curve.name, plot_->visibleParts(content_.pointsOf(curve))});
        for (QPolygonF& part : lines.back().parts)
            for (QPointF& point : part)
                point = plot_->positionOf(point);
    }
    paintLineLabels(painter, lines, plot_->area(), {taken}, theme_);
}

QRectF CurveChart::paintGuide(QPainter& painter) const {
    const Curve& curve = leadingCurve(content_);
    const QPointF reading = plot_->positionOf(content_.pointAt(*curve.ranking, 0.5));
    const QRectF area = plot_->area();
    if (!inView(reading))
        return {};
    painter.setPen(QPen(withAlpha(theme_.text, 0.45), 1, Qt::DashLine));
    painter.drawPolyline(QPolygonF({{reading.x(), area.bottom()}, reading, {area.left(), reading.y()}}));
    paintDot(painter, reading, curve.pen.color());

    // The words go in the corner under the diagonal, or over it for a model that runs below.
    const QStringList lines = readingLines(content_, curve, theme_.style);
    const double height = 17.0 * static_cast<double>(lines.size());
    QRectF line(reading.x() + 9,
                content_.selected().ranking->capturedAt(0.5) >= 0.5 ? area.bottom() - height - 10 : area.top() + 14,
                area.right() - reading.x() - 10, 17);
    if (line.width() < 120)
        return {};
    const QRectF words(line.topLeft(), QSizeF(line.width(), height));
    for (const QString& text : lines) {
        const bool first = &text == &lines.front();
        drawLabel(painter, line, text,
                  theme_.font(first && line.width() > 240 ? 13 : 12, first ? QFont::DemiBold : QFont::Normal),
                  first ? theme_.text : theme_.muted);
        line.translate(0, line.height());
    }
    return words;
}

void CurveChart::paintBestProfit(QPainter& painter) const {
    const double share = profitableCutoff(content_.analysis().models[content_.selected().model], content_.sample(),
                                          content_.options().stakes)
                             .share;
    const QPointF at = positionAt(share);
    if (!inView(at))
        return;
    painter.setPen(QPen(theme_.text, 1.2));
    painter.setBrush(theme_.marker);
    painter.drawPolygon(QPolygonF({at + QPointF(0, -9), at + QPointF(9, 0), at + QPointF(0, 9), at + QPointF(-9, 0)}));
    const QRectF area = plot_->area();
    const bool toLeft = at.x() > area.right() - 170;
    drawLabel(painter, QRectF(toLeft ? at.x() - 170 : at.x() + 10, std::min(at.y() + 8, area.bottom() - 20), 160, 16),
              tr("Best cut-off: top %1").arg(percentText(share)), theme_.font(12, QFont::Medium), theme_.text,
              toLeft ? Qt::AlignRight : Qt::AlignLeft);
}

void CurveChart::paintCutoff(QPainter& painter, double share) const {
    const QPointF at = positionAt(share);
    const QRectF area = plot_->area();
    if (!inView({at.x(), area.center().y()}))
        return;
    painter.setPen(QPen(theme_.text, 1.4));
    painter.drawLine(QPointF(at.x(), area.top()), QPointF(at.x(), area.bottom()));
    if (!inView(at))
        return;
    paintDot(painter, at, theme_.text);
    const ChartOptions& options = content_.options();
    if (options.compact || !options.kind->hasReading || !options.classes.empty())
        return;
    const QString words =
        tr("Top %1 capture %2").arg(roundPercent(share), roundPercent(content_.selected().ranking->capturedAt(share)));
    const QFont font = theme_.font(13, QFont::DemiBold);
    const double width = 1.1 * QFontMetricsF(font).horizontalAdvance(words) + 6;
    const double below = options.stakes.isSet() ? 26 : 6; // under the words of the best profit
    const QRectF box(at.x() + width + 7 > area.right() ? at.x() - width - 7 : at.x() + 7,
                     std::min(at.y() + below, area.bottom() - 42), width, 19);
    fillRounded(painter, box, 4, withAlpha(theme_.background, 0.85));
    drawLabel(painter, box, words, font, theme_.text, Qt::AlignHCenter);
}

void CurveChart::paintGrip(QPainter& painter, double share) const {
    const QPointF at = positionAt(share);
    const QRectF area = plot_->area();
    if (!inView({at.x(), area.center().y()}))
        return;
    const QRectF grip(at.x() - 7, area.bottom() - 24, 14, 22);
    fillRounded(painter, grip, 4, theme_.text);
    for (const double offset : {-2.5, 1.3})
        painter.fillRect(QRectF(at.x() + offset, grip.top() + 6, 1.2, 10), theme_.background);
}

void CurveChart::paintHighlight(QPainter& painter, const std::vector<int>& segments) const {
    const Ranking& ranking = *content_.selected().ranking;
    const int steps = content_.options().kind->isRatio ? 12 : 1; // only lift bends a segment
    const std::size_t stride = segments.size() / 300 + 1;        // more would only cover each other
    QPolygonF lines;
    for (std::size_t index = 0; index < segments.size(); index += stride) {
        QPolygonF points;
        for (int step = 0; step <= steps; ++step)
            points << content_.pointAt(ranking,
                                       std::lerp(ranking.point(segments[index] - 1).x, ranking.point(segments[index]).x,
                                                 static_cast<double>(step) / steps));
        for (const QPolygonF& part : plot_->visibleParts(points))
            for (qsizetype end = 1; end < part.size(); ++end)
                lines << plot_->positionOf(part[end - 1]) << plot_->positionOf(part[end]);
    }
    const double width = content_.options().compact ? 7 : 9;
    for (const QPen& pen : {QPen(theme_.marker, width, Qt::SolidLine, Qt::RoundCap), content_.selected().pen}) {
        painter.setPen(pen);
        painter.drawLines(lines);
    }
}

void CurveChart::paintCrosshair(QPainter& painter, double x) const {
    const QRectF area = plot_->area();
    const QPointF main = positionAt(content_.shareAt(*content_.selected().ranking, x));
    painter.setPen(QPen(withAlpha(theme_.text, 0.35), 1));
    painter.drawLine(QPointF(main.x(), area.top()), QPointF(main.x(), area.bottom()));
    if (inView(main))
        painter.drawLine(QPointF(area.left(), main.y()), QPointF(area.right(), main.y()));
    for (const Curve& curve : content_.curves()) {
        if (curve.model < 0 || curve.hidden ||
            (curve.sample->role == Role::Training && curve.sample != &content_.sample()))
            continue;
        if (const QPointF at = plot_->positionOf(content_.pointAt(*curve.ranking, content_.shareAt(*curve.ranking, x)));
            inView(at))
            paintDot(painter, at, curve.pen.color());
    }
}

void CurveChart::paintDot(QPainter& painter, QPointF position, const QColor& colour) const {
    painter.setPen(QPen(theme_.background, 1.5));
    painter.setBrush(colour);
    painter.drawEllipse(position, 5, 5);
}

QPointF CurveChart::positionAt(double share) const {
    return plot_->positionOf(content_.pointAt(*content_.selected().ranking, share));
}

bool CurveChart::inView(QPointF position) const {
    return plot_->area().adjusted(-1, -1, 1, 1).contains(position);
}

} // namespace coppice
