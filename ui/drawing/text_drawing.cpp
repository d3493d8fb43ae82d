#include "ui/drawing/text_drawing.h"

#include <cmath>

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
    QStringList lines;
    for (QStringView rest = text; !rest.isEmpty();) {
        qsizetype end = 1;
        for (double used = width(rest.first(1)); end < rest.size(); ++end) {
            used += width(rest.sliced(end, 1));
            if (used > room && !rest[end].isLowSurrogate())
                break;
        }
        if (end < rest.size()) {
            qsizetype space = rest.first(end + 1).lastIndexOf(' ');
            // A sign stays with its threshold.
            if (space > 2 && rest[space - 2] == ' ' && QStringView(u"≤>").contains(rest[space - 1]))
                space -= 2;
            const qsizetype mark = std::max(rest.first(end).lastIndexOf('_'), rest.first(end).lastIndexOf('-'));
            end = space > 0 ? space : mark > 0 ? mark + 1 : end;
        }
        lines << rest.first(end).toString();
        rest = rest.sliced(end).trimmed();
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
