#include "ui/drawing/picture.h"

#include "ui/drawing/logo.h"
#include "ui/drawing/text_drawing.h"

namespace coppice {
namespace {

/// Wrapped text above or below a picture.
struct Caption {
    Caption(const QString& text, const QFont& chosen, double width, int mostLines)
        : font(chosen), lines(TextRuler(font).wrap(text.simplified(), width, mostLines)) {}

    double lineHeight() const { return 1.45 * font.pixelSize(); }
    double height() const { return lineHeight() * static_cast<double>(lines.size()); }
    void paint(QPainter& painter, QPointF at, double width, const QColor& colour) const {
        for (const QString& line : lines) {
            drawLabel(painter, QRectF(at, QSizeF(width, lineHeight())), line, font, colour);
            at.ry() += lineHeight();
        }
    }

    QFont font;
    QStringList lines;
};

struct Frame {
    Frame(const Picture& picture, double width)
        : margin(picture.framing.margin), logo(picture.framing.hasLogo ? logoOf(picture.theme.style) : QImage()),
          logoSize(logo.isNull()
                       ? QSizeF(0, 0)
                       : QSizeF(logo.size()).scaled(QSizeF(6, 1.7) * picture.framing.titlePixels, Qt::KeepAspectRatio)),
          besideLogo(logo.isNull() ? 0 : logoSize.width() + margin),
          title(picture.title, picture.theme.font(picture.framing.titlePixels, QFont::DemiBold), width - besideLogo,
                picture.framing.mostLines),
          subtitle(picture.subtitle, picture.theme.font(picture.framing.subtitlePixels), width - besideLogo,
                   picture.framing.mostLines),
          footer(picture.footer, picture.theme.font(picture.framing.footerPixels), width, picture.framing.mostLines) {}

    double above() const {
        const double head = std::max(title.height() + subtitle.height(), logoSize.height());
        return margin + head + (head > 0 ? 12 : 0);
    }
    double below() const { return margin + footer.height() + (footer.height() > 0 ? 6 : 0); }

    double margin;
    QImage logo;
    QSizeF logoSize;
    double besideLogo;
    Caption title, subtitle, footer;
};

QSizeF roomOn(const Picture& picture, QSizeF page) {
    const double width = page.width() - 2 * picture.framing.margin;
    const Frame frame(picture, width);
    return {width, std::max(20.0, page.height() - frame.above() - frame.below())};
}

Picture laidOut(Picture picture, QSizeF page, bool fillsPage) {
    const QSizeF room = roomOn(picture, page);
    const Picture content = picture.fittedTo ? picture.fittedTo(room) : picture;
    const double zoom = content.zoomIn(room);
    picture.size = {room.width(), fillsPage ? room.height() : content.size.height() * zoom};
    picture.smallestText = content.smallestText * zoom;
    picture.paint = [paint = content.paint, zoom](QPainter& painter, const QRectF& box) {
        painter.translate(box.topLeft());
        painter.scale(zoom, zoom);
        paint(painter, QRectF(QPointF(), box.size() / zoom));
    };
    picture.fittedTo = {};
    picture.inPages = {};
    return picture;
}

} // namespace

Picture stretching(Picture picture) {
    picture.fittedTo = [chart = picture](QSizeF room) {
        Picture fitted = chart;
        fitted.mostZoom = std::clamp(std::min(room.width() / 700, room.height() / 420), 0.85, 4.0);
        fitted.size = QSizeF(room.width(), std::min(room.height(), 1.1 * room.width())) / fitted.mostZoom;
        fitted.paint = [paint = chart.paint, size = fitted.size](QPainter& painter, const QRectF& box) {
            paint(painter, QRectF(box.topLeft(), size));
        };
        return fitted;
    };
    return picture;
}

Picture onPage(Picture picture, QSizeF size) {
    return laidOut(std::move(picture), size, true);
}

Picture withinPage(Picture picture, QSizeF size) {
    return laidOut(std::move(picture), size, false);
}

std::vector<Picture> onPages(const Picture& picture, QSizeF size) {
    if (!picture.inPages)
        return {onPage(picture, size)};
    std::vector<Picture> pages = picture.inPages(roomOn(picture, size));
    for (Picture& page : pages) {
        page.title = picture.title;
        if (page.subtitle.isEmpty() || &page == &pages.front())
            page.subtitle = picture.subtitle;
        page.footer = picture.footer;
        page.theme = picture.theme;
        page.framing = picture.framing;
        page = onPage(page, size);
    }
    return pages;
}

QSizeF framedSize(const Picture& picture) {
    const Frame frame(picture, picture.size.width());
    return picture.size + QSizeF(2 * frame.margin, frame.above() + frame.below());
}

void paintFramed(QPainter& painter, const Picture& picture, const QRectF& box) {
    const Theme& theme = picture.theme;
    const Frame frame(picture, picture.size.width());
    const double margin = frame.margin;
    const QSizeF natural = framedSize(picture);
    const double scale = std::min(box.width() / natural.width(), box.height() / natural.height());
    const QSizeF canvas = box.size() / scale;
    const double width = canvas.width() - 2 * margin;
    const double top = 0.8 * margin;
    painter.save();
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
    painter.fillRect(box, theme.background);
    painter.translate(box.topLeft());
    painter.scale(scale, scale);
    frame.title.paint(painter, {margin, top}, width + margin / 2, theme.text);
    frame.subtitle.paint(painter, {margin, top + frame.title.height()}, width + margin / 2, theme.muted);
    frame.footer.paint(painter, {margin, canvas.height() - 0.7 * margin - frame.footer.height()}, width + margin / 2,
                       theme.muted);
    paintLogo(painter, {QPointF(margin + width - frame.logoSize.width(), top), frame.logoSize}, frame.logo);
    picture.paint(painter, QRectF(margin, frame.above(), width, canvas.height() - frame.above() - frame.below()));
    painter.restore();
}

} // namespace coppice
