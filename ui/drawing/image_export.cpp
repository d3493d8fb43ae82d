#include "ui/drawing/image_export.h"

#include <QBuffer>
#include <QPdfWriter>
#include <QRegularExpression>
#include <QSvgGenerator>

namespace coppice {
namespace {

constexpr double screenDpi = 96;

QImage renderPng(const Picture& picture, const ImageSize& size) {
    QImage image = fitsInPng(size) ? QImage(size.width, size.height, QImage::Format_RGB32) : QImage();
    if (image.isNull())
        throw Error(tr("A PNG of %1 × %2 pixels is too large to make. Export fewer levels (--depth), lower the DPI, or "
                       "use SVG or "
                       "PDF, which have no such limit.")
                        .arg(countText(size.width), countText(size.height)));
    image.fill(Qt::white);
    QPainter painter(&image);
    paintFramed(painter, picture, image.rect());
    painter.end();
    const int dotsPerMetre = qRound(size.dpi / 0.0254);
    image.setDotsPerMeterX(dotsPerMetre);
    image.setDotsPerMeterY(dotsPerMetre);
    return image;
}

QByteArray renderSvg(const Picture& picture, const ImageSize& size) {
    const QSize canvas = QSize(size.width, size.height) * (screenDpi / size.dpi);
    QBuffer buffer;
    QSvgGenerator generator;
    generator.setOutputDevice(&buffer);
    generator.setResolution(static_cast<int>(screenDpi));
    generator.setSize(canvas);
    generator.setViewBox(QRect(QPoint(), canvas));
    QPainter painter(&generator);
    paintFramed(painter, picture, QRect(QPoint(), canvas));
    painter.end();

    // Qt's versions disagree on whether they escape the title, so it is set here. XML allows no control characters.
    static const QRegularExpression metadata("(<title>.*?</title>\\s*)?(<desc>.*?</desc>\\s*)?(?=<defs>)");
    static const QRegularExpression forbidden(R"([\x{0}-\x{8}\x{b}\x{c}\x{e}-\x{1f}\x{fffe}\x{ffff}])");
    static const QRegularExpression emptyGroup("<g [^<>]*>\\s*</g>\\s*");
    QString svg = QString::fromUtf8(buffer.data());
    if (const QRegularExpressionMatch found = metadata.match(svg); found.hasMatch())
        svg.replace(found.capturedStart(), found.capturedLength(),
                    "<title>" + picture.title.toHtmlEscaped() + "</title>\n");
    // Where the font is not installed, these stand in. They are narrower than Inter, so nothing overflows.
    const QString family = "font-family=\"" + picture.theme.font(1).family().toHtmlEscaped();
    svg.replace("font-family=\"" + picture.theme.font(1).family() + '"',
                family + ", Arial, Helvetica, 'Liberation Sans', Arimo, sans-serif\"");
    return svg.remove(forbidden).remove(emptyGroup).toUtf8();
}

QByteArray renderPdf(std::span<const Picture> pages, const ImageSize& size) {
    constexpr double longestPage = 14'400; // in points; readers refuse more
    QSizeF points = QSizeF(size.width, size.height) * (72.0 / size.dpi);
    points *= std::min(1.0, longestPage / std::max(points.width(), points.height()));
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setTitle(pages.front().title);
    writer.setCreator(QStringLiteral("Coppice"));
    writer.setResolution(static_cast<int>(screenDpi));
    writer.setPageSize(QPageSize(points.toSize().expandedTo({3, 3}), QString(), QPageSize::ExactMatch));
    writer.setPageMargins({});
    QPainter painter(&writer);
    for (const Picture& page : pages) {
        if (&page != &pages.front())
            writer.newPage();
        paintFramed(painter, page, QRectF(0, 0, writer.width(), writer.height()));
    }
    painter.end();
    return buffer.data();
}

} // namespace

const Keys<ImageFormat>& imageFormats() {
    static const Keys<ImageFormat> formats = {
        {ImageFormat::Png, "png"}, {ImageFormat::Svg, "svg"}, {ImageFormat::Pdf, "pdf"}};
    return formats;
}

ImageSize resolvedSize(const Picture& picture, ImageSize size, ImageFormat format) {
    const QSizeF natural = framedSize(picture);
    if (size.dpi == 0)
        size.dpi = static_cast<int>(format == ImageFormat::Png ? 2 * screenDpi : screenDpi);
    const double scale = size.width > 0    ? size.width / natural.width()
                         : size.height > 0 ? size.height / natural.height()
                                           : size.dpi / screenDpi;
    const auto side = [scale](int given, double length) {
        return given > 0 ? given : static_cast<int>(std::clamp(std::round(length * scale), 1.0, 1e9));
    };
    return {side(size.width, natural.width()), side(size.height, natural.height()), size.dpi};
}

bool fitsInPng(const ImageSize& resolved) {
    constexpr int longestSide = 32'000;
    constexpr std::int64_t mostPixels = 200'000'000;
    return std::max(resolved.width, resolved.height) <= longestSide &&
           std::int64_t{resolved.width} * resolved.height <= mostPixels;
}

RenderedImage::RenderedImage(const Picture& picture, const ImageSize& size, ImageFormat format) {
    const ImageSize resolved = resolvedSize(picture, size, format);
    if (format == ImageFormat::Png)
        pixels_ = renderPng(picture, resolved);
    if (format == ImageFormat::Svg)
        document_ = renderSvg(picture, resolved);
    if (format == ImageFormat::Pdf)
        document_ = renderPdf({&picture, 1}, resolved);
}

RenderedImage::RenderedImage(std::span<const Picture> pages, const ImageSize& size)
    : document_(renderPdf(pages, resolvedSize(pages.front(), size, ImageFormat::Pdf))) {}

void RenderedImage::write(QIODevice& file) const {
    QBuffer png;
    if (!pixels_.isNull() && !pixels_.save(&png, "PNG"))
        throw Error(tr("The picture could not be encoded. Choose a smaller size, or SVG or PDF."));
    file.write(pixels_.isNull() ? document_ : png.data());
}

} // namespace coppice
