#pragma once

#include "ui/slides/package_reader.h"
#include "ui/slides/slide_template.h"

namespace coppice {

/// A template's layout, with what it inherits from its master and theme.
class LayoutReader {
public:
    LayoutReader(XmlNode layout, XmlNode master, XmlNode theme, QSizeF slide);

    /// Nothing if it has no place for a title. `usualBody` is where the master's other layouts put their content.
    std::optional<SlideLayout> read(const QString& name, const QRectF& usualBody) const;
    /// Of the layout for a title and one content; null for any other.
    QRectF usualBody() const;
    /// The higher, the better it suits a picture under a title.
    double meritForContent(const SlideLayout& layout) const;
    bool isCover() const;
    QString font() const;

private:
    std::optional<Placeholder> placeholder(const QStringList& types) const;
    /// The layout's placeholders for text, pictures and the like.
    std::vector<XmlNode> bodies() const;
    QRectF roomBeside(const SlideLayout& layout, const QRectF& usualBody) const;
    /// The properties of the slide's background, or of the topmost artwork that hides it behind the room.
    XmlNode backdrop(const QRectF& room) const;
    void readColours(SlideLayout& layout) const;

    XmlNode layout_, master_, theme_;
    QSizeF slide_;
};

} // namespace coppice
