#pragma once

#include <QFontMetricsF>
#include <QHash>
#include <QPainter>

#include <array>
#include <cmath>
#include <vector>

namespace coppice {

/// A text cut into words of known widths, so that it can be wrapped at many widths cheaply.
class MeasuredText {
public:
    /// On one line.
    double width() const { return words_.empty() ? 0 : words_.back().right; }
    /// No room need be narrower: a word is never cut.
    double widestWord() const { return widestWord_; }
    int lineCount(double room) const;
    /// The least room in which it takes no more than so many lines.
    double narrowest(int lines) const;
    QStringList lines(double room) const;

private:
    friend class TextRuler;

    /// Positions in the text, and along it as one line.
    struct Word {
        qsizetype begin, end;
        double left, right;
    };
    /// The word that starts the next line, if this one starts a line.
    std::size_t nextLine(std::size_t first, double room) const;

    QString text_;
    std::vector<Word> words_;
    double widestWord_ = 0;
};

/// Measures by adding up letters' widths, which is quick enough for tens of thousands of cards.
class TextRuler {
public:
    /// Every width is multiplied by `slack`, which leaves room for a wider font in an SVG viewer that lacks this one.
    explicit TextRuler(const QFont& font, double slack = 1) : metrics_(font), slack_(slack) {}

    double width(QStringView text);
    /// A word wider than `longestWord` is cut at no-break spaces, then after signs such as _ and -, and then anywhere.
    /// One that is only wider than `comfortableWord` is cut in the first two ways.
    MeasuredText measure(const QString& text, double longestWord, double comfortableWord = HUGE_VAL);
    /// Past `mostLines`, the middle gives way, so that a condition keeps its end.
    QStringList wrap(const QString& text, double room, int mostLines);

private:
    double width(QChar letter);
    /// Where the word that starts at `begin` ends.
    qsizetype wordEnd(const QString& text, qsizetype begin, double longestWord, double comfortableWord);

    QFontMetricsF metrics_;
    double slack_;
    std::array<double, 128> asciiWidths_ = {};
    QHash<char16_t, double> widths_;
};

/// Draws one line of plain text, centred vertically in `box`, without its middle words if it is too long. Returns its
/// width.
double drawLabel(QPainter& painter, const QRectF& box, const QString& text, const QFont& font, const QColor& colour,
                 Qt::Alignment alignment = Qt::AlignLeft);

void fillRounded(QPainter& painter, const QRectF& box, double radius, const QColor& colour);

/// A round step that cuts `range` into about `parts`.
double roundStep(double range, double parts);

/// Text that a tooltip shows as it is.
QString plainTip(const QString& text);

} // namespace coppice
