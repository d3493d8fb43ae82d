#include "ui/drawing/text_drawing.h"

#include <cmath>

#include <QTextLayout>

namespace coppice {

double TextRuler::width(QStringView text) {
    double sum = 0;
    for (const QChar letter : text) {
        double& known = widths_[letter.unicode()];
        if (known == 0)
            known = letter.isSurrogate() ? metrics_.height() / 2 : metrics_.horizontalAdvance(letter);
        sum += known;
    }
    return sum;
}

QStringList TextRuler::wrap(const QString& text, double room, int mostLines) {
    if (text.isEmpty() || width(text) <= room)
        return text.isEmpty() ? QStringList() : QStringList(text);
    // Only the two ends of a long text can show. A sign stays with its threshold, and a name may break at a "_".
    const qsizetype shown = qsizetype{250} * mostLines;
    QString marked = text.size() > 2 * shown ? text.left(shown) + text.right(shown) : text;
    marked.replace(u" ≤ "_qs, u" ≤\u2060 \u2060"_qs).replace(" > ", u" >\u2060 \u2060"_qs).replace('_', u"_\u200b"_qs);
    QTextLayout layout(marked, font_);
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    layout.setTextOption(option);
    layout.beginLayout();
    QStringList lines;
    for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
        line.setLineWidth(room);
        lines << marked.mid(line.textStart(), line.textLength()).remove(u'\u2060').remove(u'\u200b').trimmed();
    }
    if (lines.size() > mostLines) {
        lines.remove(mostLines - 1, lines.size() - mostLines);
        QString& cut = lines[std::max(0, mostLines - 2)];
        cut = cut.left(cut.size() - 2) + u'…';
    }
    return lines;
}

double drawLabel(QPainter& painter, const QRectF& box, const QString& text, const QFont& font, const QColor& colour,
                 Qt::Alignment alignment) {
    const QFontMetricsF metrics(font);
    QString shown = text;
    double width = metrics.horizontalAdvance(shown);
    if (width > box.width() + 1) {
        shown = metrics.elidedText(text, Qt::ElideMiddle, box.width());
        width = metrics.horizontalAdvance(shown);
    }
    const double spare = box.width() - width;
    const double indent = alignment.testFlag(Qt::AlignRight)     ? spare
                          : alignment.testFlag(Qt::AlignHCenter) ? spare / 2
                                                                 : 0;
    painter.setFont(font);
    painter.setPen(colour);
    painter.drawText(QPointF(box.left() + indent, box.center().y() + 0.36 * font.pixelSize()), shown);
    return width;
}

void fillRounded(QPainter& painter, const QRectF& box, double radius, const QColor& colour) {
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawRoundedRect(box, radius, radius);
}

double roundStep(double range, double parts) {
    const double rough = range / parts;
    const double power = std::pow(10.0, std::floor(std::log10(rough)));
    for (const double multiple : {1.0, 2.0, 5.0})
        if (rough <= multiple * power * 1.0001)
            return multiple * power;
    return 10 * power;
}

QString plainTip(const QString& text) {
    return text.isEmpty() ? text : "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

} // namespace coppice
