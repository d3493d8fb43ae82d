#include "ui/drawing/picture.h"

#include "ui/drawing/text_drawing.h"
#include "ui/drawing/theme.h"

namespace coppice {
namespace {

constexpr double margin = 28;

/// Wrapped text above or below a picture.
struct Caption {
    Caption(const QString& text, int pixels, QFont::Weight weight, double width)
        : font(drawingFont(pixels, weight)), lines(TextRuler(font).wrap(text.simplified(), width, 6)) {}

    double lineHeight() const { return 1.45 * font.pixelSize(); }
    double height() const { return lineHeight() * static_cast<double>(lines.size()); }
    void paint(QPainter& painter, double top, double width, const QColor& colour) const {
        for (const QString& line : lines) {
            drawLabel(painter, QRectF(margin, top, width + margin / 2, lineHeight()), line, font, colour);
            top += lineHeight();
        }
    }

    QFont font;
    QStringList lines;
};

struct Frame {
    explicit Frame(const Picture& picture)
        : title(picture.title, 20, QFont::DemiBold, picture.size.width()),
          subtitle(picture.subtitle, 13, QFont::Normal, picture.size.width()),
          footer(picture.footer, 11, QFont::Normal, picture.size.width()) {}

    double above() const {
        return margin + title.height() + subtitle.height() + (title.height() + subtitle.height() > 0 ? 12 : 0);
    }
    double below() const { return margin + footer.height() + (footer.height() > 0 ? 6 : 0); }

    Caption title, subtitle, footer;
};

} // namespace

QSizeF framedSize(const Picture& picture) {
    const Frame frame(picture);
    return picture.size + QSizeF(2 * margin, frame.above() + frame.below());
}

void paintFramed(QPainter& painter, const Picture& picture, const QRectF& box) {
    const Theme& theme = picture.theme;
    const Frame frame(picture);
    const QSizeF natural = framedSize(picture);
    const double scale = std::min(box.width() / natural.width(), box.height() / natural.height());
    const QSizeF canvas = box.size() / scale;
    const double width = canvas.width() - 2 * margin;
    painter.save();
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
    painter.fillRect(box, theme.background);
    painter.translate(box.topLeft());
    painter.scale(scale, scale);
    frame.title.paint(painter, margin - 6, width, theme.text);
    frame.subtitle.paint(painter, margin - 6 + frame.title.height(), width, theme.muted);
    frame.footer.paint(painter, canvas.height() - margin + 8 - frame.footer.height(), width, theme.muted);
    picture.paint(painter, QRectF(margin, frame.above(), width, canvas.height() - frame.above() - frame.below()));
    painter.restore();
}

} // namespace coppice
