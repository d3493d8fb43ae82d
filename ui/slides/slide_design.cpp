#include "ui/slides/slide_design.h"

#include "ui/drawing/logo.h"
#include "ui/drawing/text_drawing.h"
#include "ui/slides/drawingml.h"
#include "ui/slides/plain_template.h"

#include <QFontDatabase>

namespace coppice {
namespace {

constexpr double slideLineSpacing = 1.22;
/// A picture that is laid out for less room and then enlarged has larger text.
constexpr std::array slideZooms = {1.0, 1.1, 1.2, 1.3, 1.45};

bool reachesNinePoints(const Slide& slide) {
    return slide.picture.smallestText >= leastSlidePixels - 0.01;
}

/// The family in which text is measured. Inter is wider than most, which leaves a margin; empty stands for it.
QString measuringFont(const QString& family) {
    const auto widthIn = [](const QString& name) {
        Style style;
        style.font = name;
        return QFontMetricsF(Theme::light().styled(style).font(100))
            .horizontalAdvance("Debt to income 42.5% of 1,380 rows");
    };
    return QFontDatabase::hasFamily(family) && widthIn(family) > widthIn({}) ? family : QString();
}

} // namespace

Slide slideOf(Picture picture, const QString& title, const QString& subtitle, QStringList notes) {
    picture.title = title;
    picture.subtitle = subtitle;
    notes.removeAll(QString());
    return {picture, notes.join('\n')};
}

SlideDesign::SlideDesign(const Style& style) : theme_(Theme::light().styled(style)), logo_(logoOf(style)) {
    if (style.slideTemplate.isEmpty()) {
        house_ = std::make_shared<const SlideTemplate>(plainTemplate(theme_));
        return;
    }
    house_ = std::make_shared<const SlideTemplate>(loadTemplate(style.slideTemplate));
    Style own = style.hasOwnColours() ? style : withColoursOf(*house_, style);
    own.font = measuringFont(house_->font);
    theme_ = Theme::light().styled(own);
    unit_ = std::max(1.0, std::min(house_->pixels().width() / 1280, house_->pixels().height() / 720));
}

SlidePlan::Text SlideDesign::shrunk(const QString& words, const Placeholder& place, double mostPixels,
                                    QFont::Weight weight) const {
    for (auto points = static_cast<int>(std::max(9.0, 0.75 * mostPixels));; --points) {
        const double pixels = points / 0.75;
        TextRuler ruler(theme_.font(qCeil(pixels), weight), 1.02);
        const int room = std::max(1, static_cast<int>(place.box.height() / (1.12 * pixels)));
        int lines = 0;
        for (const QString& line : (place.isCapitals ? words.toUpper() : words).split('\n'))
            lines += ruler.measure(line, place.box.width()).lineCount(place.box.width());
        if (lines <= room || points == 9)
            return {lines <= room ? words : ruler.wrap(words.simplified(), place.box.width(), room).join(' '),
                    place.box, pixels};
    }
}

SlidePlan::Text SlideDesign::wrapped(const QString& words, const QRectF& room, double pixels) const {
    constexpr int mostLines = 3;
    TextRuler ruler(theme_.font(qCeil(pixels)), 1.02);
    const QStringList lines = ruler.wrap(words.simplified(), room.width(), mostLines);
    return {lines.size() < mostLines ? words.simplified() : lines.join(' '),
            {room.topLeft(), QSizeF(room.width(), slideLineSpacing * pixels * static_cast<double>(lines.size()))},
            pixels};
}

SlidePlan SlideDesign::plan(const Slide& slide) const {
    const SlideLayout& layout = layoutOf(slide);
    const Picture& picture = slide.picture;
    const double gap = 8 * unit_;
    QRectF room = house_->content.room;
    SlidePlan plan;
    // A sentence is longer than the titles for which templates are made, and all of a deck's should be of one size.
    const double usual =
        (slide.isCover() ? 0.075 : 0.0435) * std::min(house_->pixels().height(), 0.7 * house_->pixels().width());
    plan.title =
        shrunk(picture.title.simplified(), layout.title, std::min(layout.title.points / 0.75, usual), QFont::Bold);
    if (!logo_.isNull()) {
        plan.logo.setSize(
            QSizeF(logo_.size()).scaled(QSizeF(140, 30) * (slide.isCover() ? 1.6 : 1) * unit_, Qt::KeepAspectRatio));
        plan.logo.moveBottomRight(room.bottomRight());
    }
    if (slide.isCover() && layout.subtitle) {
        plan.subtitle = shrunk(picture.subtitle, *layout.subtitle, std::min(layout.subtitle->points / 0.75, 22 * unit_),
                               QFont::Normal);
        return plan;
    }
    if (slide.isCover())
        room = {layout.title.box.bottomLeft() + QPointF(0, gap), layout.title.box.size()};
    plan.subtitle =
        wrapped(QString(picture.subtitle).replace('\n', u" · "_qs), room, (room.width() > 1000 ? 16 : 14) * unit_);
    plan.footer = wrapped(picture.footer, room.adjusted(0, 0, -plan.logo.width() - gap, 0), leastSlidePixels * unit_);
    plan.footer.box.moveBottom(room.bottom());
    plan.picture = room.adjusted(0, plan.subtitle.box.height() + 1.5 * gap, 0,
                                 -std::max(plan.footer.box.height(), plan.logo.height()) - gap / 2);
    plan.picture.setHeight(std::max(60.0, plan.picture.height()));
    return plan;
}

Slide SlideDesign::zoomed(Slide slide, double zoom) const {
    Picture& picture = slide.picture;
    const QSizeF room = plan(slide).picture.size();
    Picture bare = picture;
    bare.title = bare.subtitle = bare.footer = QString();
    bare.framing = {.margin = 0, .hasLogo = false};
    bare = onPage(bare, room / zoom);
    picture.size = room;
    picture.smallestText = bare.smallestText * zoom;
    picture.fittedTo = {};
    picture.inPages = {};
    picture.paint = [paint = bare.paint, zoom](QPainter& painter, const QRectF& box) {
        painter.translate(box.topLeft());
        painter.scale(zoom, zoom);
        paint(painter, QRectF(QPointF(), box.size() / zoom));
    };
    return slide;
}

Slide SlideDesign::whole(const Slide& slide) const {
    Slide best = zoomed(slide, unit_);
    for (const double zoom : std::span(slideZooms).subspan(1)) {
        if (reachesNinePoints(best) || best.picture.smallestText * slideZooms.back() < leastSlidePixels)
            break;
        if (Slide attempt = zoomed(slide, zoom * unit_); attempt.picture.smallestText > best.picture.smallestText)
            best = std::move(attempt);
    }
    return best;
}

bool SlideDesign::holds(const Slide& slide) const {
    return reachesNinePoints(whole(slide));
}

std::vector<Slide> SlideDesign::fitted(const Slide& slide) const {
    std::vector<Slide> slides = {slide.isCover() ? slide : whole(slide)};
    for (const double zoom : slideZooms) {
        if (!slide.picture.inPages || std::ranges::all_of(slides, reachesNinePoints))
            break;
        slides.clear();
        for (Picture& part : slide.picture.inPages(plan(slide).picture.size() / (zoom * unit_))) {
            // A title states a result of the whole, which a later part may not show.
            part.title = slides.empty() ? slide.picture.title : tr("%1 (continued)").arg(slide.picture.title);
            part.footer = slide.picture.footer;
            if (slides.empty() || part.subtitle.isEmpty())
                part.subtitle = slide.picture.subtitle;
            slides.push_back(zoomed({part, slide.notes}, zoom * unit_));
        }
    }
    return slides;
}

Picture SlideDesign::preview(const Slide& slide) const {
    const auto paint = [slide, places = plan(slide), theme = theme_, logo = logo_](QPainter& painter,
                                                                                   const QRectF& box) {
        const auto write = [&](const SlidePlan::Text& text, QFont::Weight weight, const QColor& colour,
                               Qt::Alignment side) {
            if (text.words.isEmpty())
                return;
            painter.setFont(shapedFor(theme.font(static_cast<int>(text.pixels), weight), text.words));
            painter.setPen(colour);
            painter.drawText(text.box, static_cast<int>(side) | Qt::TextWordWrap | Qt::TextDontClip, text.words);
        };
        painter.translate(box.topLeft());
        write(places.title, QFont::DemiBold, theme.text, Qt::AlignBottom);
        write(places.subtitle, QFont::Normal, theme.muted, Qt::AlignTop);
        write(places.footer, QFont::Normal, theme.muted, Qt::AlignBottom);
        paintLogo(painter, places.logo, logo);
        if (!slide.isCover())
            slide.picture.paint(painter, places.picture);
    };
    return {.size = house_->pixels(),
            .paint = paint,
            .needsGuiThread = slide.picture.needsGuiThread,
            .smallestText = slide.isCover() ? leastSlidePixels : slide.picture.smallestText,
            .theme = theme_,
            .framing = {.margin = 0, .hasLogo = false}};
}

} // namespace coppice
