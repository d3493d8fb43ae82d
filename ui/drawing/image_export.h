#pragma once

#include "core/base/keys.h"
#include "ui/drawing/picture.h"

#include <QImage>

#include <span>

namespace coppice {

enum class ImageFormat : std::uint8_t { Png, Svg, Pdf };

/// By their files' extensions.
const Keys<ImageFormat>& imageFormats();

struct ImageSize {
    /// In pixels. One that is 0 follows from the other, or from the picture and the DPI.
    int width = 0;
    int height = 0;
    /// 0 for the usual: 192 for PNG, and 96 for the rest.
    int dpi = 0;
};

/// `size` with all three filled in.
ImageSize resolvedSize(const Picture& picture, ImageSize size, ImageFormat format);
bool fitsInPng(const ImageSize& resolved);

/// A picture that has been drawn, and can be saved on any thread.
class RenderedImage {
public:
    /// Throws if it is too large for a PNG.
    RenderedImage(const Picture& picture, const ImageSize& size, ImageFormat format);
    /// A PDF with a page for each. All are as large as the first.
    RenderedImage(std::span<const Picture> pages, const ImageSize& size);

    void write(QIODevice& file) const;
    /// Null for a vector format.
    const QImage& pixels() const { return pixels_; }
    /// Empty for PNG.
    const QByteArray& document() const { return document_; }

private:
    QImage pixels_;
    QByteArray document_;
};

} // namespace coppice
