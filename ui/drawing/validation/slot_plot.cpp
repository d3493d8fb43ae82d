#include "ui/drawing/validation/slot_plot.h"

#include "core/base/language.h"
#include "ui/drawing/shapes.h"
#include "ui/drawing/text_drawing.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace coppice {
namespace {

constexpr int slotPixels = 12;
constexpr double slotLine = 15;
constexpr double slotTitleRoom = 22;
constexpr double slantDegrees = 40;
constexpr double slantRise = 0.65;
constexpr double slantRun = 0.77;

} // namespace

std::vector<int> slotsThatFit(std::size_t count, const std::function<double(int)>& weigh) {
    constexpr std::size_t most = 64;
    std::vector<int> items(count);
    std::iota(items.begin(), items.end(), 0);
    std::vector<double> weights(count);
    std::ranges::transform(items, weights.begin(), weigh);
    std::ranges::stable_sort(items, std::greater(), [&](int item) { return weights[item]; });
    items.resize(std::min(count, most));
    std::ranges::sort(items);
    return items;
}

SlotPlot::SlotPlot(const QRectF& box, Axes axes, const Theme& theme)
    : box_(box), axes_(std::move(axes)), theme_(theme) {
    const Captions own = theme.style.captions.value(axes_.key);
    axes_.across = own.across.isEmpty() ? axes_.across : own.across;
    axes_.up = own.up.isEmpty() ? axes_.up : own.up;
    if (!(axes_.high > axes_.low))
        axes_.high = axes_.low + 1;
    step_ = roundStep(axes_.high - axes_.low, std::clamp((box.height() - axes_.roomBelow - 60) / 30, 2.0, 10.0));
    axes_.low = std::floor(axes_.low / step_ + 1e-9) * step_;
    axes_.high = std::ceil(axes_.high / step_ - 1e-9) * step_;
    TextRuler ruler(theme.font(slotPixels));
    const double ticks = std::max(ruler.width(tickText(axes_.low)), ruler.width(tickText(axes_.high)));
    area_ = box.adjusted(std::max(axes_.leftRoom, 36 + ticks), axes_.roomAbove, -8, 0);
    area_.setWidth(std::max(20.0, area_.width()));
    const double below = arrangeLabels() + 8 + axes_.roomBelow + (axes_.across.isEmpty() ? 0 : slotTitleRoom);
    area_.setHeight(std::max(20.0, area_.height() - below));
}

double SlotPlot::arrangeLabels() {
    constexpr int mostLines = 3;
    TextRuler ruler(theme_.font(slotPixels));
    const double room = pitch() - 6;
    double widest = 0;
    bool wraps = true;
    for (const QString& label : axes_.labels) {
        const MeasuredText text = ruler.measure(label.left(200), HUGE_VAL);
        widest = std::max(widest, text.width());
        wraps = wraps && text.widestWord() <= room && (room > 90 || text.lineCount(room) <= mostLines);
        lines_ = std::clamp(text.lineCount(room), lines_, mostLines);
    }
    if (wraps)
        return slotLine * lines_;
    lines_ = 1;
    if (axes_.areOrdered && widest < 70) {
        stride_ = static_cast<int>(std::ceil((widest + 12) / pitch()));
        return slotLine;
    }
    stride_ = static_cast<int>(std::ceil(19 / pitch()));
    slantedLength_ = std::min(widest + 2, std::clamp(0.26 * box_.height() / slantRise, 50.0, 190.0));
    return slantedLength_ * slantRise + 10;
}

double SlotPlot::y(double value) const {
    return area_.bottom() - std::clamp((value - axes_.low) / (axes_.high - axes_.low), 0.0, 1.0) * area_.height();
}

QString SlotPlot::tickText(double value) const {
    const int decimals =
        std::max(0, -static_cast<int>(std::floor(std::log10(axes_.isShare ? 100 * step_ : step_) + 1e-9)));
    if (std::abs(value) >= 1e12 || decimals > 8)
        return localNumber(QString::number(value, 'g', 3));
    return axes_.isShare ? fixedText(100 * value, decimals) + '%' : fixedText(value, decimals);
}

void SlotPlot::paint(QPainter& painter) const {
    // A slide's chart cannot stand its labels apart from the slots.
    const bool labelsApart = axes_.roomBelow > 0;
    if (labelsApart)
        paintLabels(painter);
    const auto native = ShapeScope::chart(painter, [&](ChartShape& shape) {
        shape = {.box = box_,
                 .area = area_,
                 .across = {.title = axes_.across, .isLabelled = !labelsApart},
                 .up = {axes_.low, axes_.high, step_, axes_.isShare, axes_.up},
                 .categories = axes_.labels,
                 .labelEvery = stride_ > 1 || slantedLength_ > 0 ? stride_ : 0,
                 .labelSlant = slantedLength_ > 0 ? slantDegrees : 0,
                 .titlesAt = {std::max(box_.left() + 11, area_.left() - 70), box_.bottom() - 9}};
    });
    for (auto tick = std::llround(axes_.low / step_); tick <= std::llround(axes_.high / step_); ++tick) {
        const double value = static_cast<double>(tick) * step_;
        painter.setPen(QPen(tick == 0 ? theme_.connector : theme_.grid, 1));
        painter.drawLine(QLineF(area_.left(), y(value), area_.right(), y(value)));
        drawLabel(painter, QRectF(box_.left(), y(value) - 8, area_.left() - box_.left() - 7, 16), tickText(value),
                  theme_.font(slotPixels), theme_.muted, Qt::AlignRight);
    }
    if (!labelsApart)
        paintLabels(painter);
    const QFont font = theme_.font(13, QFont::Medium);
    drawLabel(painter, QRectF(area_.left(), box_.bottom() - 18, area_.width(), 18), axes_.across, font, theme_.text,
              Qt::AlignHCenter);
    TextRuler ruler(font);
    const double most = axes_.roomBelow > 0 ? area_.bottom() - box_.top() : box_.height();
    const double length = std::min(most, std::max(ruler.width(axes_.up.left(200)) + 4, area_.bottom() - box_.top()));
    const double ticks = std::max(ruler.width(tickText(axes_.low)), ruler.width(tickText(axes_.high)));
    painter.save();
    painter.translate(std::max(box_.left(), area_.left() - ticks - 36), box_.top() + length);
    painter.rotate(-90);
    drawLabel(painter, QRectF(0, 2, length, 18), axes_.up, font, theme_.text, Qt::AlignHCenter);
    painter.restore();
}

void SlotPlot::paintLabels(QPainter& painter) const {
    const QFont font = theme_.font(slotPixels);
    TextRuler ruler(font);
    const double top = area_.bottom() + axes_.roomBelow + 5;
    for (int slot = 0; slot < axes_.labels.size(); slot += stride_) {
        const QString& label = axes_.labels[slot];
        if (stride_ > 1) {
            painter.setPen(QPen(theme_.connector, 1));
            painter.drawLine(QLineF(x(slot), top - 5, x(slot), top - 1));
        }
        if (slantedLength_ > 0) {
            const double length = std::min(slantedLength_, (x(slot) - box_.left()) / slantRun);
            painter.save();
            painter.translate(x(slot) + 2, top + 4);
            painter.rotate(-slantDegrees);
            drawLabel(painter, QRectF(-length, -8, length, 16), label, font, theme_.muted, Qt::AlignRight);
            painter.restore();
            continue;
        }
        const double width = stride_ > 1 ? ruler.width(label) + 2 : pitch() - 4;
        QRectF line(std::min(x(slot) - width / 2, box_.right() - width), top, width, slotLine);
        for (const QString& words : lines_ > 1 ? ruler.wrap(label, pitch() - 6, lines_) : QStringList(label)) {
            drawLabel(painter, line, words, font, theme_.muted, Qt::AlignHCenter);
            line.translate(0, slotLine);
        }
    }
}

} // namespace coppice
