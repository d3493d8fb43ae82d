#include "ui/drawing/report_document.h"

#include "ui/drawing/image_export.h"
#include "ui/drawing/text_drawing.h"
#include "ui/drawing/theme.h"

#include <QAbstractTextDocumentLayout>
#include <QBuffer>
#include <QPdfWriter>
#include <QTextBlock>
#include <QTextDocument>

namespace coppice {
namespace {

constexpr auto sharedStyle =
    "th { color: #5d6b7a; font-weight: 600; border-bottom: 1px solid #b4bdc9; } .sub { color: #5d6b7a; }"
    "h1, h2 { font-weight: 600; } h2 { margin-top: 26px; margin-bottom: 6px; } pre { white-space: pre-wrap; }";
constexpr auto browserStyle =
    "body { font: 14px/1.5 Inter, Helvetica, Arial, sans-serif; color: #1c2530; background: #fff; max-width: 960px;"
    "margin: 40px auto; padding: 0 24px; } h1 { margin-bottom: 0; } td, th { padding: 5px 9px; }"
    "td { font-variant-numeric: tabular-nums; vertical-align: top; } figure { margin: 20px -24px; break-inside: avoid; "
    "}"
    "svg { max-width: 100%; height: auto; } pre { background: #f4f6f8; padding: 12px; overflow-wrap: anywhere; }";

/// Where each image stands in the document, in order.
std::vector<QRectF> imageBoxes(const QTextDocument& document) {
    std::vector<QRectF> boxes;
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        const QTextImageFormat image =
            block.length() > 1 ? block.begin().fragment().charFormat().toImageFormat() : QTextImageFormat();
        if (image.name().isEmpty())
            continue;
        document.documentLayout()->blockBoundingRect(block); // lays it out
        boxes.emplace_back(block.layout()->position() + block.layout()->lineAt(0).naturalTextRect().topLeft(),
                           QSizeF(image.width(), image.height()));
    }
    return boxes;
}

} // namespace

ReportDocument::ReportDocument(const QString& title, const QString& subtitle)
    : title_(title),
      texts_("<h1>" + title.toHtmlEscaped() + "</h1>\n<p class=\"sub\">" + subtitle.toHtmlEscaped() + "</p>\n") {}

void ReportDocument::addHeading(const QString& text, bool onNewPage) {
    texts_.back() +=
        (onNewPage ? R"(<h2 style="page-break-before: always">)" : "<h2>") + text.toHtmlEscaped() + "</h2>\n";
}

void ReportDocument::addParagraph(const QString& text) {
    texts_.back() += "<p>" + text.toHtmlEscaped() + "</p>\n";
}

void ReportDocument::addCode(const QString& text) {
    texts_.back() += "<pre>" + text.toHtmlEscaped() + "</pre>\n";
}

void ReportDocument::addGrid(const Grid& grid) {
    texts_.back() += htmlTable(grid);
}

void ReportDocument::addPicture(Picture picture) {
    picture.footer.clear(); // the report's first lines say the same
    pictures_.push_back(std::move(picture));
    texts_ << QString();
}

QString ReportDocument::body(const std::function<QString(const Picture&)>& markupOf) const {
    QString html = texts_.front();
    for (int index = 0; index < std::ssize(pictures_); ++index)
        html += markupOf(pictures_[index]) + texts_[index + 1];
    return html;
}

QByteArray ReportDocument::toHtml() const {
    int count = 0;
    const auto inlineSvg = [&](const Picture& picture) {
        QString svg = QString::fromUtf8(RenderedImage(picture, {}, ImageFormat::Svg).document());
        // In one page, the pictures' gradients must not share names.
        const QString prefix = QStringLiteral("figure%1-").arg(++count);
        svg.replace("id=\"gradient", "id=\"" + prefix + "gradient")
            .replace("=\"url(#gradient", "=\"url(#" + prefix + "gradient");
        return "<figure>" + svg.mid(svg.indexOf("<svg")) + "</figure>\n";
    };
    return ("<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\"><title>" + title_.toHtmlEscaped() +
            "</title>\n<style>" + sharedStyle + browserStyle + "</style></head>\n<body>\n" + body(inlineSvg) +
            "</body></html>\n")
        .toUtf8();
}

QByteArray ReportDocument::toPdf() const {
    constexpr double footerHeight = 28;
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setTitle(title_);
    writer.setCreator(QStringLiteral("Coppice"));
    writer.setResolution(96);
    writer.setPageLayout(
        QPageLayout(QPageSize(QPageSize::A4), QPageLayout::Portrait, {16, 16, 16, 10}, QPageLayout::Millimeter));
    const QSizeF page(writer.width(), writer.height() - footerHeight);

    // Qt's rich text holds only bitmaps, so blank ones keep the places over which the pictures are drawn.
    const auto placeholder = [&](const Picture& picture) {
        const QSizeF natural = framedSize(picture);
        const QSize size =
            (natural * std::min({0.64, (page.width() - 2) / natural.width(), 0.9 * page.height() / natural.height()}))
                .toSize();
        return QStringLiteral(R"(<p align="center"><img src="blank" width="%1" height="%2"></p>)")
            .arg(size.width())
            .arg(std::max(1, size.height()));
    };
    QImage blank(1, 1, QImage::Format_RGB32);
    blank.fill(Qt::white);
    QTextDocument document;
    document.documentLayout()->setPaintDevice(&writer);
    document.setDocumentMargin(0);
    document.setDefaultFont(drawingFont(11));
    document.setDefaultStyleSheet(sharedStyle);
    document.setHtml(body(placeholder));
    document.addResource(QTextDocument::ImageResource, QUrl("blank"), blank);
    document.setPageSize(page);
    const int pageCount = document.pageCount();
    const std::vector<QRectF> boxes = imageBoxes(document);

    QPainter painter(&writer);
    for (int index = 0; index < pageCount; ++index) {
        if (index > 0)
            writer.newPage();
        QAbstractTextDocumentLayout::PaintContext context;
        context.clip = QRectF(QPointF(0, index * page.height()), page);
        context.palette.setColor(QPalette::Text, Theme::light().text);
        painter.save();
        painter.translate(0, -context.clip.top());
        painter.setClipRect(context.clip);
        document.documentLayout()->draw(&painter, context);
        for (std::size_t picture = 0; picture < std::min(boxes.size(), pictures_.size()); ++picture)
            if (context.clip.contains(boxes[picture].center()))
                paintFramed(painter, pictures_[picture], boxes[picture]);
        painter.restore();
        drawLabel(painter, QRectF(0, page.height() + 10, page.width(), footerHeight - 10),
                  tr("Page %1 of %2").arg(index + 1).arg(pageCount), drawingFont(9), Theme::light().muted,
                  Qt::AlignRight);
    }
    painter.end();
    return buffer.data();
}

} // namespace coppice
