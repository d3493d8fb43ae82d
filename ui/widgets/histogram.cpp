#include "ui/widgets/histogram.h"

#include "core/base/language.h"
#include "core/data/dates.h"
#include "ui/drawing/text_drawing.h"
#include "ui/widgets/controls.h"

#include <QKeyEvent>
#include <QToolTip>

#include <numeric>

namespace coppice {
namespace {

constexpr double inset = 10;
constexpr double categoryHeight = 21;
constexpr int usualHeight = 104;
constexpr int compactHeight = 78;

} // namespace

Histogram::Histogram(int mostCategories, bool isCompact)
    : mostCategories_(mostCategories), numbersHeight_(isCompact ? compactHeight : usualHeight) {
    setAccessibleName(tr("Histogram"));
    setFixedHeight(numbersHeight_);
}

void Histogram::setDistribution(Distribution distribution, bool regression) {
    distribution_ = std::move(distribution);
    regression_ = regression;
    items_.clear();
    const std::vector<Bar>& bars = distribution_.bars;
    const double width =
        distribution_.high / static_cast<double>(bars.size()) - distribution_.low / static_cast<double>(bars.size());
    for (int index = 0; index < std::ssize(bars); ++index) {
        if (!showsCategories()) {
            const double from = distribution_.low + index * width;
            items_.push_back(
                {width == 1 ? valueText(from + 0.5) : tr("%1 to %2").arg(valueText(from), valueText(from + width)),
                 bars[index]});
        } else if (index < mostCategories_ || std::ssize(bars) == mostCategories_ + 1) {
            items_.push_back(
                {distribution_.column->categories.text(distribution_.codes[index]).simplified(), bars[index]});
        } else if (index == mostCategories_) {
            items_.push_back({plural("%n others", "%n other", std::ssize(bars) - index), bars[index]});
        } else {
            items_.back().bar = items_.back().bar + bars[index];
        }
    }
    if (distribution_.missing.rows > 0)
        items_.push_back({tr("missing"), distribution_.missing});
    lowestMean_ = HUGE_VAL;
    highestMean_ = -HUGE_VAL;
    for (const Item& item : items_) {
        lowestMean_ = std::fmin(lowestMean_, item.bar.rate());
        highestMean_ = std::fmax(highestMean_, item.bar.rate());
    }
    setFixedHeight(showsCategories() ? static_cast<int>(inset + categoryHeight * static_cast<double>(items_.size())) + 2
                                     : numbersHeight_ + (showsRates_ ? 44 : 0));
    update();
}

void Histogram::setThresholds(std::vector<double> values, const QStringList& labels, int current) {
    thresholds_ = std::move(values);
    thresholdLabels_ = labels;
    current_ = current;
    setAccessibleDescription(labels.value(current));
    update();
}

void Histogram::setDraggable(bool draggable) {
    draggable_ = draggable;
    setFocusPolicy(draggable ? Qt::StrongFocus : Qt::NoFocus);
    setCursor(draggable ? Qt::SplitHCursor : Qt::ArrowCursor);
}

QRectF Histogram::barsArea() const {
    return QRectF(rect()).adjusted(inset, draggable_ || showsRates_ ? 22 : inset,
                                   -inset - (distribution_.missing.rows > 0 ? 42 : 0), -22);
}

double Histogram::positionOf(double value) const {
    const double share = (value / 2 - distribution_.low / 2) / (distribution_.high / 2 - distribution_.low / 2);
    return barsArea().left() + (share > 0 ? std::min(share, 1.0) : 0) * barsArea().width();
}

QString Histogram::valueText(double value) const {
    if (distribution_.column->type == ColumnType::Ordered)
        return distribution_.column->valueText(std::round(value)).simplified();
    if (distribution_.column->type == ColumnType::Time)
        return timeText(std::clamp(std::round(value / 60) * 60, 0.0, secondsPerDay));
    if (distribution_.column->type == ColumnType::Date)
        return localDate(distribution_.column->valueText(std::round(value)).left(10));
    return std::abs(value) >= 1000 && std::abs(value) < 10'000 ? QString::number(std::round(value))
                                                               : numberText(value, 3);
}

QString Histogram::rateOf(const Bar& bar) const {
    if (showsShares_) {
        const Bar all = std::accumulate(distribution_.bars.begin(), distribution_.bars.end(), distribution_.missing);
        return percentText(static_cast<double>(bar.rows) / static_cast<double>(all.rows), 0);
    }
    return regression_ ? numberText(bar.rate(), 3) : percentText(bar.rate(), 0);
}

QString Histogram::tipAt(QPointF position) const {
    const QRectF area = barsArea();
    const auto bins = static_cast<double>(distribution_.bars.size());
    const double place = showsCategories() ? (position.y() - inset / 2) / categoryHeight
                                           : (position.x() - area.left()) / area.width() * bins;
    if (items_.empty() || place < 0)
        return {};
    const Item& item = items_[std::min(items_.size() - 1, static_cast<std::size_t>(place))];
    return item.label + '\n' +
           (showsShares_  ? tr("%1, %2 of all")
            : regression_ ? tr("%1, mean %2")
                          : tr("%1, %2 positive"))
               .arg(rowsText(item.bar.rows), rateOf(item.bar));
}

bool Histogram::event(QEvent* event) {
    if (const auto* help = dynamic_cast<QHelpEvent*>(event); help && event->type() == QEvent::ToolTip) {
        QToolTip::showText(help->globalPos(), plainTip(tipAt(help->pos())), this);
        return true;
    }
    return QWidget::event(event);
}

void Histogram::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(hasFocus() ? currentTheme().accent : currentTheme().border);
    painter.setBrush(currentTheme().background);
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
    if (!items_.empty())
        showsCategories() ? paintCategories(painter) : paintNumbers(painter);
}

void Histogram::paintBar(QPainter& painter, const QRectF& box, const Bar& bar, Qt::Orientation orientation) const {
    const Theme& theme = currentTheme();
    if (bar.rows == 0)
        return;
    if (regression_) {
        const double range = highestMean_ - lowestMean_;
        painter.fillRect(box,
                         mixed(theme.negative, theme.positive, range > 0 ? (bar.rate() - lowestMean_) / range : 0));
        return;
    }
    painter.fillRect(box, theme.negative);
    const double rest = 1 - bar.rate();
    painter.fillRect(orientation == Qt::Vertical ? box.adjusted(0, rest * box.height(), 0, 0)
                                                 : box.adjusted(0, 0, -rest * box.width(), 0),
                     theme.positive);
}

void Histogram::paintNumbers(QPainter& painter) const {
    const Theme& theme = currentTheme();
    const QRectF area = barsArea();
    const QFont font = drawingFont(11);
    const auto bins = static_cast<int>(distribution_.bars.size());
    const double tallest = std::ranges::max(items_, {}, [](const Item& item) { return item.bar.rows; }).bar.rows;
    for (int index = 0; index < std::ssize(items_); ++index) {
        const double height = std::max(1.0, area.height() * items_[index].bar.rows / tallest);
        const double pitch = index < bins ? area.width() / bins : 0;
        const QRectF box = index < bins
                               ? QRectF(area.left() + index * pitch + 0.5, area.bottom() - height, pitch - 1, height)
                               : QRectF(area.right() + 17, area.bottom() - height, 14, height);
        paintBar(painter, box, items_[index].bar, Qt::Vertical);
    }
    const QRectF labels(area.left(), area.bottom() + 3, area.width(), 16);
    if (distribution_.missing.rows > 0)
        drawLabel(painter, QRectF(area.right() + 2, labels.top(), 46, 16), tr("missing"), font, theme.muted,
                  Qt::AlignHCenter);
    if (bins == 0)
        return;
    if (showsRates_)
        paintRates(painter);
    // Bins of whole numbers start half a unit early.
    const double margin =
        std::abs(std::fmod(distribution_.low, 1.0)) == 0.5 && std::abs(std::fmod(distribution_.high, 1.0)) == 0.5 ? 0.5
                                                                                                                  : 0;
    drawLabel(painter, labels,
              (distribution_.clipped ? QStringLiteral("≤ ") : QString()) + valueText(distribution_.low + margin), font,
              theme.muted);
    drawLabel(painter, labels.adjusted(0, 0, -4, 0),
              valueText(distribution_.high - margin) + (distribution_.clipped ? "+" : ""), font, theme.muted,
              Qt::AlignRight);
    paintThresholds(painter);
}

void Histogram::paintThresholds(QPainter& painter) const {
    const Theme& theme = currentTheme();
    const QFont font = drawingFont(12, QFont::Medium);
    const auto count = static_cast<int>(thresholds_.size());
    double taken = 4;
    for (int index = 0; index < count; ++index) {
        const double x = positionOf(thresholds_[index]);
        const QColor colour = count > 1 && index == current_ && hasFocus() ? theme.accent : theme.text;
        painter.setPen(QPen(colour, 1.5, Qt::DashLine, Qt::FlatCap));
        painter.drawLine(QPointF(x, 12), QPointF(x, barsArea().bottom() + 2));
        fillRounded(painter, QRectF(x - 4, 6, 8, 13), 3, colour);
        // A label stands before its handle if it can, which leaves room for the next. With room on neither side, it
        // is left to the field.
        const double needed = QFontMetricsF(font).horizontalAdvance(thresholdLabels_[index]) + 2;
        const double next = index + 1 < count ? positionOf(thresholds_[index + 1]) - 6 : width() - 4;
        const bool fitsAfter = x + 7 + needed <= next;
        const bool before = x - 7 - needed >= taken && (!fitsAfter || index + 1 < count);
        if (before || fitsAfter)
            drawLabel(painter, QRectF(before ? x - 7 - needed : x + 7, 5, needed, 15), thresholdLabels_[index], font,
                      colour, before ? Qt::AlignRight : Qt::AlignLeft);
        taken = x + 7 + (!before && fitsAfter ? needed + 4 : 0);
    }
}

void Histogram::paintRates(QPainter& painter) const {
    const std::vector<RatePoint> points = ratesAlong(distribution_);
    const QRectF area = barsArea();
    const auto [lowest, highest] = std::ranges::minmax(points, {}, &RatePoint::rate);
    const double missing = distribution_.missing.rate();
    const double bottom = regression_ ? std::fmin(lowest.rate, missing) : 0;
    const double top = std::fmax(highest.rate, missing);
    if (top <= bottom)
        return;
    const auto heightOf = [&](double rate) { return area.bottom() - area.height() * (rate - bottom) / (top - bottom); };
    const auto spotOf = [&](const RatePoint& point) {
        return QPointF(area.left() + area.width() * point.place / static_cast<double>(distribution_.bars.size()),
                       heightOf(point.rate));
    };
    const Theme& theme = currentTheme();
    QPolygonF line;
    std::ranges::transform(points, std::back_inserter(line), spotOf);
    for (const QPen& pen : {QPen(theme.background, 3.5), QPen(theme.text, 1.5)}) {
        painter.setPen(pen);
        painter.drawPolyline(line);
    }
    const auto mark = [&](QPointF spot, double rate) {
        painter.setPen(theme.background);
        painter.setBrush(theme.text);
        painter.drawEllipse(spot, 3.2, 3.2);
        const QString text = rateOf({1, rate});
        const double room = QFontMetricsF(drawingFont(11)).horizontalAdvance(text) + 6;
        const QRectF box(std::clamp(spot.x() - room / 2, 3.0, std::max(3.0, width() - room - 3)), spot.y() - 18, room,
                         14);
        fillRounded(painter, box, 3, withAlpha(theme.background, 0.85));
        drawLabel(painter, box, text, drawingFont(11), theme.text, Qt::AlignHCenter);
    };
    for (const RatePoint& point : {lowest, highest})
        mark(spotOf(point), point.rate);
    if (!std::isnan(missing))
        mark({area.right() + 24, heightOf(missing)}, missing);
}

void Histogram::paintCategories(QPainter& painter) const {
    const Theme& theme = currentTheme();
    const QFont font = drawingFont(12);
    double nameWidth = 0;
    double most = 0;
    for (const Item& item : items_) {
        nameWidth = std::min(0.5 * width(), std::max(nameWidth, QFontMetricsF(font).horizontalAdvance(item.label)));
        most = std::max(most, item.bar.rows);
    }
    QRectF line(inset, inset / 2 + 1, width() - 2 * inset, categoryHeight);
    for (const Item& item : items_) {
        drawLabel(painter, QRectF(line.topLeft(), QSizeF(nameWidth, line.height())), item.label, font, theme.text);
        const double length =
            std::max(1.0, (line.width() - nameWidth - (regression_ ? 90 : 70)) * item.bar.rows / most);
        paintBar(painter, QRectF(line.left() + nameWidth + 8, line.top() + 4, length, line.height() - 8), item.bar,
                 Qt::Horizontal);
        if (const QString rate = rateOf(item.bar); !rate.isEmpty())
            drawLabel(painter, line, (regression_ ? tr("mean %1") : tr("rate %1")).arg(rate), drawingFont(11),
                      theme.muted, Qt::AlignRight);
        line.translate(0, categoryHeight);
    }
}

void Histogram::mousePressEvent(QMouseEvent* event) {
    moving_ = draggable_ && !distribution_.bars.empty() && event->button() == Qt::LeftButton;
    mouseMoveEvent(event);
}

void Histogram::mouseMoveEvent(QMouseEvent* event) {
    if (moving_)
        Q_EMIT dragged(
            std::lerp(distribution_.low, distribution_.high,
                      std::clamp((event->position().x() - barsArea().left()) / barsArea().width(), 0.0, 1.0)));
}

void Histogram::mouseReleaseEvent(QMouseEvent* /*event*/) {
    if (std::exchange(moving_, false))
        Q_EMIT released();
}

void Histogram::keyPressEvent(QKeyEvent* event) {
    if (draggable_ && event->key() == Qt::Key_Space) {
        Q_EMIT turned();
        return;
    }
    if (!draggable_ || (event->key() != Qt::Key_Left && event->key() != Qt::Key_Right)) {
        QWidget::keyPressEvent(event);
        return;
    }
    Q_EMIT stepped(event->key() == Qt::Key_Right);
}

void Histogram::keyReleaseEvent(QKeyEvent* event) {
    if (draggable_ && !event->isAutoRepeat() && (event->key() == Qt::Key_Left || event->key() == Qt::Key_Right))
        Q_EMIT released();
}

} // namespace coppice
