#pragma once

#include <QFontMetricsF>
#include <QHash>
#include <QPainter>

namespace coppice {

/// Measures by adding up letters' widths, which is quick enough for tens of thousands of cards.
class TextRuler {
public:
    explicit TextRuler(const QFont& font) : font_(font), metrics_(font) {}

    double width(QStringView text);
    /// Breaks at spaces where it can. Past `mostLines`, the middle gives way, so that a condition keeps its end.
    QStringList wrap(const QString& text, double room, int mostLines);

private:
    QFont font_;
    QFontMetricsF metrics_;
    QHash<char16_t, double> widths_;
};

/// Draws one line of plain text, centred vertically in `box`, and shortened if it is too long. Returns its width.
double drawLabel(QPainter& painter, const QRectF& box, const QString& text, const QFont& font, const QColor& colour,
                 Qt::Alignment alignment = Qt::AlignLeft);

void fillRounded(QPainter& painter, const QRectF& box, double radius, const QColor& colour);

/// A round step that cuts `range` into about `parts`.
double roundStep(double range, double parts);

/// Text that a tooltip shows as it is.
QString plainTip(const QString& text);

} // namespace coppice
