#include "ui/drawing/scorecard/bin_chart.h"

#include "ui/drawing/shapes.h"
#include "ui/drawing/text_drawing.h"
#include "ui/drawing/validation/slot_plot.h"

namespace coppice {
namespace {

struct BinSlot {
    QString label;
    QString tip;
    QString points;
    /// Of training, and then of the holdout.
    std::array<double, 2> rates;
    std::array<double, 2> shares;
    /// A line comes to it from the slot before.
    bool isJoined = false;
};

/// What the chart needs of a characteristic, by value.
struct BinChart {
    std::vector<BinSlot> bins;
    std::vector<int> selected;
    QString rateTitle;
    QString rowsTitle;
    double overall = 0;
    int samples = 1;
    Theme theme;

    QColor colourOf(int sample) const { return sample == 0 ? theme.series(0) : theme.positive; }
    QPen penOf(int sample) const {
        QPen pen(colourOf(sample), sample == 0 ? 2 : 1.5);
        if (sample == 1)
            pen.setDashPattern({3, 2});
        return pen;
    }
    QPen overallPen() const { return {theme.muted, 1, Qt::DotLine}; }
    std::vector<LegendKey> keys() const;
    void paintDot(QPainter& painter, QPointF at, int sample) const;
    void paintRates(QPainter& painter, const SlotPlot& plot) const;
    void paintShares(QPainter& painter, const SlotPlot& plot, double room) const;
    std::vector<Spot> operator()(QPainter& painter, QSizeF size) const;
};

void BinChart::paintDot(QPainter& painter, QPointF at, int sample) const {
    painter.setPen(QPen(colourOf(sample), 1.5));
    painter.setBrush(sample == 0 ? colourOf(sample) : theme.background);
    painter.drawEllipse(at, 3.5, 3.5);
}

std::vector<LegendKey> BinChart::keys() const {
    std::vector<LegendKey> all(samples);
    for (int sample = 0; sample < samples; ++sample)
        all[sample] = {sample == 0 ? tr("Training") : tr("Holdout"), [this, sample](QPainter& painter, QPointF at) {
                           lineKey({}, penOf(sample)).mark(painter, at);
                           paintDot(painter, at, sample);
                       }};
    all.push_back(lineKey(tr("Overall %1").arg(percentText(overall)), overallPen()));
    return all;
}

void BinChart::paintRates(QPainter& painter, const SlotPlot& plot) const {
    const auto native = ShapeScope::chartPart(painter, [this](ChartShape& shape) {
        shape.series = {{.name = tr("Overall"), .ys = std::vector(bins.size(), overall), .pen = overallPen()}};
        for (int sample = samples - 1; sample >= 0; --sample) {
            SeriesShape rates{.name = sample == 0 ? tr("Training") : tr("Holdout"),
                              .pen = penOf(sample),
                              .fill = colourOf(sample),
                              .markSize = 7};
            for (const BinSlot& bin : bins) {
                if (!bin.isJoined)
                    rates.unjoined.insert(static_cast<int>(rates.ys.size()));
                rates.ys.push_back(bin.rates[sample]);
            }
            shape.series.push_back(rates);
        }
    });
    painter.setPen(overallPen());
    painter.drawLine(QLineF(plot.area().left(), plot.y(overall), plot.area().right(), plot.y(overall)));
    for (int sample = samples - 1; sample >= 0; --sample) {
        const auto at = [&](int slot) { return QPointF(plot.x(slot), plot.y(bins[slot].rates[sample])); };
        const auto isKnown = [&](int slot) { return !std::isnan(bins[slot].rates[sample]); };
        painter.setPen(penOf(sample));
        for (int slot = 1; slot < std::ssize(bins); ++slot)
            if (bins[slot].isJoined && isKnown(slot - 1) && isKnown(slot))
                painter.drawLine(at(slot - 1), at(slot));
        for (int slot = 0; slot < std::ssize(bins); ++slot)
            if (isKnown(slot))
                paintDot(painter, at(slot), sample);
    }
}

void BinChart::paintShares(QPainter& painter, const SlotPlot& plot, double room) const {
    constexpr double labelRoom = 24;
    const double foot = plot.area().bottom() + room;
    double largest = 1e-9;
    for (const BinSlot& bin : bins)
        largest = std::max({largest, bin.shares[0], bin.shares[samples - 1]});
    const double width = std::min(22.0, 0.7 * plot.pitch() / samples);
    for (int slot = 0; slot < std::ssize(bins); ++slot) {
        double top = foot;
        for (int sample = 0; sample < samples; ++sample) {
            const double height = (room - labelRoom) * bins[slot].shares[sample] / largest;
            const QRectF bar(plot.x(slot) + (sample - samples / 2.0) * width, foot - height, width - 1, height);
            painter.fillRect(bar, mixed(theme.background, colourOf(sample), sample == 0 ? 0.7 : 0.4));
            top = std::min(top, bar.top());
        }
        if (const double share = bins[slot].shares[0]; plot.pitch() >= 30)
            drawLabel(painter, QRectF(plot.column(slot).left(), top - 15, plot.pitch(), 14),
                      percentText(share, share > 0 && share < 0.01 ? 1 : 0), theme.font(11), theme.muted,
                      Qt::AlignHCenter);
    }
    painter.setPen(QPen(theme.connector, 1));
    painter.drawLine(QLineF(plot.area().left(), foot, plot.area().right(), foot));
    drawLabel(painter, QRectF(0, foot - 18, plot.area().left() - 7, 16), rowsTitle, theme.font(12), theme.muted,
              Qt::AlignRight);
}

std::vector<Spot> BinChart::operator()(QPainter& painter, QSizeF size) const {
    const bool hasPoints = !bins.front().points.isEmpty();
    const QRectF box = paintKeys(painter, QRectF(QPointF(), size), keys(), theme);
    SlotPlot::Axes axes{.key = "bins",
                        .across = {},
                        .up = rateTitle,
                        .labels = {},
                        .isShare = true,
                        .high = overall,
                        .roomBelow = std::clamp(0.22 * box.height(), 48.0, 90.0),
                        .roomAbove = hasPoints ? 30.0 : 10.0};
    for (const BinSlot& bin : bins) {
        axes.labels << bin.label;
        axes.high = std::fmax(axes.high, std::fmax(bin.rates[0], bin.rates[1]));
    }
    const SlotPlot plot(box, axes, theme);
    std::vector<Spot> spots;
    for (int slot = 0; slot < std::ssize(bins); ++slot) {
        const QRectF column = plot.column(slot).adjusted(0, 0, 0, axes.roomBelow);
        spots.push_back({column, bins[slot].tip, slot});
        if (std::ranges::count(selected, slot) > 0)
            painter.fillRect(column, withAlpha(theme.accent, 0.1));
        if (plot.pitch() >= 26)
            drawLabel(painter, QRectF(column.left(), 2, column.width(), 18), bins[slot].points,
                      theme.font(plot.pitch() < 36 ? 11 : 13, QFont::DemiBold), theme.text, Qt::AlignHCenter);
    }
    if (hasPoints && plot.pitch() >= 26)
        drawLabel(painter, QRectF(0, 2, plot.area().left() - 7, 18), tr("Points"), theme.font(12), theme.muted,
                  Qt::AlignRight);
    plot.paint(painter);
    paintShares(painter, plot, axes.roomBelow);
    paintRates(painter, plot);
    return spots;
}

} // namespace

Sketch binSketch(const CardWords& words, const Characteristic& each, const SampleBins& holdout, const Theme& theme,
                 const std::vector<int>& selected) {
    const Binning& binning = each.binning;
    const SampleBins training = trainingBinsOf(each);
    const bool hasHoldout = !holdout.tallies.empty();
    BinTally all;
    for (const BinTally& bin : binning.bins)
        all += bin;
    BinChart chart{.bins = {},
                   .selected = selected,
                   .rateTitle = tr("Rate of %1").arg(words.style().outcomeText(words.experiment())),
                   .rowsTitle = words.style().rowsHeading(),
                   .overall = SampleBins{{all}}.rate(0, words.isBadPositive()),
                   .samples = hasHoldout ? 2 : 1,
                   .theme = theme};
    for (const int bin : shownBins(binning)) {
        const auto figures = [&](const SampleBins& sample) {
            return tr("%1 of %2")
                .arg(percentText(sample.rate(bin, words.isBadPositive())),
                     words.style().rowsText(static_cast<double>(sample.tallies[bin].rows)));
        };
        QStringList tip = {words.bin(each, bin, 20), tr("Training: %1").arg(figures(training))};
        if (hasHoldout)
            tip << tr("Holdout: %1").arg(figures(holdout));
        chart.bins.push_back({words.shortBin(each, bin),
                              tip.join('\n'),
                              each.points.empty() ? QString() : signedPoints(each.points[bin]),
                              {training.rate(bin, words.isBadPositive()), holdout.rate(bin, words.isBadPositive())},
                              {training.share(bin), hasHoldout ? holdout.share(bin) : 0},
                              bin <= std::ssize(binning.edges)});
    }
    return chart;
}

QString strengthAndStability(const Characteristic& each, const SampleBins& holdout) {
    const QString strength = tr("Information value %1.").arg(fixedText(each.binning.informationValue()));
    return holdout.tallies.empty()
               ? strength
               : strength + ' ' +
                     tr("Shift in the holdout (PSI) %1.").arg(fixedText(holdout.stability(trainingBinsOf(each))));
}

Picture binPicture(const CardWords& words, const Characteristic& each, const Theme& theme) {
    const SampleBins holdout = binsIn(words.experiment().holdout.get(), words.card(), each);
    return pictureOfSketch(binSketch(words, each, holdout, theme), words.name(each.feature),
                           strengthAndStability(each, holdout), {720, 360});
}

} // namespace coppice
