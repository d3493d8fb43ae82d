#include "ui/drawing/logo.h"

#include "core/base/files.h"

#include <QBuffer>
#include <QDir>
#include <QImageReader>
#include <QPaintEngine>

namespace coppice {

QByteArray loadLogo(const QString& path) {
    constexpr QSize largest(900, 300);
    QFile file(path);
    openToRead(file);
    QImageReader reader(&file);
    reader.setAutoTransform(true);
    if (reader.format() == "svg")
        reader.setScaledSize(reader.size().scaled(largest, Qt::KeepAspectRatio));
    QImage image = reader.read();
    if (image.isNull())
        throw Error(tr("%1 cannot be read as an image. Choose a PNG, JPEG or SVG as the logo.")
                        .arg(QDir::toNativeSeparators(path)));
    if (image.width() > largest.width() || image.height() > largest.height())
        image = image.scaled(image.size().scaled(largest, Qt::KeepAspectRatio).expandedTo({1, 1}),
                             Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    QBuffer png;
    image.save(&png, "PNG");
    return png.data();
}

QImage logoOf(const Style& style) {
    QImage image = QImage::fromData(style.logo, "PNG").convertToFormat(QImage::Format_ARGB32);
    for (int y = 0; style.isGrey() && y < image.height(); ++y)
        for (QRgb& pixel : std::span(reinterpret_cast<QRgb*>(image.scanLine(y)), image.width()))
            pixel = qRgba(qGray(pixel), qGray(pixel), qGray(pixel), qAlpha(pixel));
    return image;
}

void paintLogo(QPainter& painter, const QRectF& box, const QImage& logo) {
    // A painter of pixels samples too few of them when it shrinks an image much.
    const QSize pixels = painter.deviceTransform().mapRect(box).size().toSize().expandedTo({1, 1});
    if (!logo.isNull())
        painter.drawImage(box, painter.paintEngine()->type() == QPaintEngine::Raster
                                   ? logo.scaled(pixels, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
                                   : logo);
}

} // namespace coppice
