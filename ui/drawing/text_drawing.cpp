#include "ui/drawing/text_drawing.h"

#include "core/base/text.h"
#include "ui/drawing/shapes.h"
#include "ui/drawing/theme.h"

#include <algorithm>
#include <cmath>

namespace coppice {
namespace {

/// Only the two ends of a very long text can show.
QString endsOf(const QString& text, qsizetype each) {
    return text.size() > 2 * each ? text.left(each) + text.right(each) : text;
}

/// Of a rule, its last conditions, which tell it from its neighbours, and the first if there is room. Empty if it is no
/// rule, or there is hardly room for one.
QString shortenedRule(const QString& text, const QFontMetricsF& metrics, double room) {
    const QString link = ' ' + tr("and") + ' ';
    const QStringList conditions = text.split(link);
    QString best;
    for (qsizetype kept = 1; kept < conditions.size(); ++kept) {
        const QString tail = u'…' + link + conditions.last(std::max<qsizetype>(1, kept - 1)).join(link);
        const QString attempt = kept == 1 ? tail : conditions.front() + ' ' + tail;
        if (metrics.horizontalAdvance(attempt) > room)
            break;
        best = attempt;
    }
    // Rather the start of the last condition than the halves of two.
    if (best.isEmpty() && conditions.size() > 1 && room > 150)
        return metrics.elidedText(u'…' + link + conditions.back(), Qt::ElideRight, room);
    return best;
}

/// Leaves out whole words from the middle. Letters go only when the first word alone is too wide.
QString shortened(const QString& text, const QFontMetricsF& metrics, double room) {
    QString best = shortenedRule(text, metrics, room);
    if (!best.isEmpty())
        return best;
    const QStringList words = text.split(' ', Qt::SkipEmptyParts);
    for (qsizetype kept = 1; kept < words.size(); ++kept) {
        const qsizetype tail = std::min<qsizetype>(2, kept - 1);
        QString attempt = words.first(kept - tail).join(' ') + u'…';
        if (tail > 0)
            attempt += ' ' + words.last(tail).join(' ');
        if (metrics.horizontalAdvance(attempt) > room)
            break;
        best = attempt;
    }
    return best.isEmpty() ? metrics.elidedText(text, Qt::ElideMiddle, room) : best;
}

} // namespace

std::size_t MeasuredText::nextLine(std::size_t first, double room) const {
    std::size_t next = first + 1;
    while (next < words_.size() && words_[next].right - words_[first].left <= room + 1e-6)
        ++next;
    return next;
}

int MeasuredText::lineCount(double room) const {
    int count = 0;
    for (std::size_t word = 0; word < words_.size(); word = nextLine(word, room))
        ++count;
    return count;
}

double MeasuredText::narrowest(int lines) const {
    double low = widestWord_;
    double high = width();
    if (lines <= 1 || lineCount(low) <= lines)
        return lines <= 1 ? high : low;
    while (high - low > 1)
        (lineCount((low + high) / 2) <= lines ? high : low) = (low + high) / 2;
    return high;
}

QStringList MeasuredText::lines(double room) const {
    QStringList lines;
    for (std::size_t word = 0; word < words_.size();) {
        const qsizetype begin = words_[word].begin;
        word = nextLine(word, room);
        lines << text_.sliced(begin, words_[word - 1].end - begin).replace(QChar::Nbsp, ' ');
    }
    return lines;
}

double TextRuler::width(QChar letter) {
    if (letter.category() == QChar::Other_Format)
        return 0;
    double& known = letter.unicode() < asciiWidths_.size() ? asciiWidths_[letter.unicode()] : widths_[letter.unicode()];
    if (known == 0)
        known = slack_ * (letter.isSurrogate() ? 0.55 * metrics_.height() : metrics_.horizontalAdvance(letter));
    return known;
}

double TextRuler::width(QStringView text) {
    double sum = 0;
    for (const QChar letter : text)
        sum += width(letter);
    return sum;
}

qsizetype TextRuler::wordEnd(const QString& text, qsizetype begin, double longestWord, double comfortableWord) {
    qsizetype atGlue = 0;
    qsizetype afterSign = 0;
    qsizetype beforeLetter = 0;
    double sum = 0;
    for (qsizetype at = begin; at < text.size(); ++at) {
        const QChar letter = text[at];
        if (letter == ' ')
            return at;
        if (at > begin && !letter.isLowSurrogate() && !letter.isMark()) {
            beforeLetter = at;
            if (letter == QChar::Nbsp)
                atGlue = at;
            else if (letter.isLetter() && (text[at - 1].isPunct() || (letter.isUpper() && text[at - 1].isLower())))
                afterSign = at;
        }
        sum += width(letter);
        if ((sum > longestWord && beforeLetter > 0) || (sum > comfortableWord && atGlue + afterSign > 0))
            return atGlue > 0 ? atGlue : afterSign > 0 ? afterSign : beforeLetter;
    }
    return text.size();
}

MeasuredText TextRuler::measure(const QString& text, double longestWord, double comfortableWord) {
    MeasuredText measured;
    measured.text_ = text;
    double along = 0;
    for (qsizetype at = 0; at < text.size();) {
        if (text[at] == ' ' || text[at] == QChar::Nbsp) {
            along += width(text[at++]);
            continue;
        }
        const qsizetype end = wordEnd(text, at, longestWord, comfortableWord);
        const double own = width(QStringView(text).sliced(at, end - at));
        measured.words_.push_back({at, end, along, along + own});
        measured.widestWord_ = std::max(measured.widestWord_, own);
        along += own;
        at = end;
    }
    return measured;
}

QStringList TextRuler::wrap(const QString& text, double room, int mostLines) {
    const auto shown = static_cast<qsizetype>(std::max(250.0, room / 3)) * mostLines;
    QStringList lines = measure(endsOf(text, shown), room).lines(room);
    if (lines.size() <= mostLines)
        return lines;
    const int kept = std::max(1, mostLines - 1);
    lines.remove(kept, lines.size() - mostLines);
    QString& cut = lines[kept - 1];
    cut = measure(cut, room - width(u'…')).lines(room - width(u'…')).value(0) + u'…';
    return lines;
}

double drawLabel(QPainter& painter, const QRectF& box, const QString& text, const QFont& font, const QColor& colour,
                 Qt::Alignment alignment) {
    QString shown = endsOf(text, static_cast<qsizetype>(std::max(250.0, box.width())));
    const QFont shaped = shapedFor(font, shown);
    const QFontMetricsF metrics(shaped);
    double width = metrics.horizontalAdvance(shown);
    if (width > box.width() + 1) {
        shown = shortened(shown, metrics, box.width());
        width = metrics.horizontalAdvance(shown);
    }
    if (ShapeTaker* taker = ShapeTaker::of(painter)) {
        taker->addLabel({shown, box, width, alignment, static_cast<double>(font.pixelSize()),
                         font.weight() >= QFont::DemiBold, colour});
        return width;
    }
    const double spare = box.width() - width;
    const double indent = alignment.testFlag(Qt::AlignRight)     ? spare
                          : alignment.testFlag(Qt::AlignHCenter) ? spare / 2
                                                                 : 0;
    painter.setFont(shaped);
    painter.setLayoutDirection(Qt::LeftToRight); // whatever the first word, which may be the analyst's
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
