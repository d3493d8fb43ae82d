#pragma once

#include "ui/drawing/picture.h"
#include "ui/slides/slide_template.h"

namespace coppice {

struct Slide {
    /// With the slide's title, subtitle and footer. A cover has nothing to paint.
    Picture picture;
    /// For the speaker.
    QString notes = {};

    bool isCover() const { return !picture.paint; }
};

/// Each of the notes is a paragraph.
Slide slideOf(Picture picture, const QString& title, const QString& subtitle, QStringList notes);

/// Where things stand on one slide, in pixels, and what fits there.
struct SlidePlan {
    struct Text {
        QString words;
        QRectF box;
        double pixels = 0;
    };

    Text title, subtitle, footer;
    QRectF picture;
    QRectF logo;
};

/// A style's template, or the plain one, with the theme in which pictures are drawn for it. Any thread may use it.
class SlideDesign {
public:
    /// Throws if the style's template cannot be used.
    explicit SlideDesign(const Style& style);

    const SlideTemplate& house() const { return *house_; }
    const SlideLayout& layoutOf(const Slide& slide) const { return slide.isCover() ? house_->cover : house_->content; }
    /// Its style has the template's colours, unless the analyst chose others.
    const Theme& theme() const { return theme_; }
    const QImage& logo() const { return logo_; }

    SlidePlan plan(const Slide& slide) const;
    /// Whether one slide holds it at 9 points.
    bool holds(const Slide& slide) const;
    /// Laid out for its room, on as many slides as it needs to reach 9 points, if it can be cut.
    std::vector<Slide> fitted(const Slide& slide) const;
    /// Of a fitted slide: on white, without the template's artwork.
    Picture preview(const Slide& slide) const;

private:
    /// In the largest size, up to `mostPixels`, at which the box holds it.
    SlidePlan::Text shrunk(const QString& words, const Placeholder& place, double mostPixels,
                           QFont::Weight weight) const;
    /// As tall as it needs, at the top of the room.
    SlidePlan::Text wrapped(const QString& words, const QRectF& room, double pixels) const;
    Slide zoomed(Slide slide, double zoom) const;
    Slide whole(const Slide& slide) const;

    std::shared_ptr<const SlideTemplate> house_;
    Theme theme_;
    QImage logo_;
    /// 1 for slides of the usual size or less, and more for larger ones.
    double unit_ = 1;
};

} // namespace coppice
