#include "ui/drawing/report/report_document.h"

#include "core/base/text.h"
#include "ui/drawing/image_export.h"
#include "ui/drawing/logo.h"
#include "ui/drawing/text_drawing.h"

#include <QAbstractTextDocumentLayout>
#include <QBuffer>
#include <QPdfWriter>
#include <QTextBlock>
#include <QTextTable>

namespace coppice {
namespace {

constexpr auto sharedStyle =
    "th { color: %1; font-weight: 600; border-bottom: 1px solid %2; } .sub { color: %1; margin-top: 0; margin-bottom: "
    "3px; }"
    ".comments { font-style: italic; margin-top: 6px; margin-bottom: 6px; white-space: pre-wrap; }"
    ".finding { font-size: large; margin-top: 6px; margin-bottom: 5px; }"
    "h1, h2 { font-weight: 600; } h2 { margin-top: 26px; margin-bottom: 6px; } pre { white-space: pre-wrap; }"
    "table { margin-top: 6px; }";
constexpr auto browserStyle =
    "body { font: 14px/1.5 '%1', Arial, Helvetica, sans-serif; color: %2; background: #fff; max-width: 900px;"
    "margin: 40px auto; padding: 0 24px; } h1 { margin-bottom: 0; } td, th { padding: 5px 9px; }"
    "td { font-variant-numeric: tabular-nums; vertical-align: top; } figure { margin: 28px 0; break-inside: avoid; "
    "}"
    "svg { width: 100%; height: auto; } pre { background: %3; padding: 12px; overflow-wrap: anywhere; }";

/// A little less than a cell in Excel holds.
constexpr qsizetype longestSheetText = 32'000;

QString cutShort(const QString& text, qsizetype mostLetters) {
    if (text.size() <= mostLetters)
        return text;
    const qsizetype space = text.lastIndexOf(' ', mostLetters);
    const qsizetype kept = space > mostLetters / 2 ? space : mostLetters - (text[mostLetters].isLowSurrogate() ? 1 : 0);
    return text.left(kept) + ' ' + plural("… (%n more characters)", "… (%n more character)", text.size() - kept);
}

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

QString sharedStyleOf(const Theme& theme) {
    return QString(sharedStyle).arg(theme.muted.name(), theme.connector.name());
}

void shapeWhereNeeded(QTextDocument& document) {
    QTextCharFormat shaped;
    shaped.setFontStyleStrategy(QFont::NoSubpixelAntialias);
    QTextCursor cursor(&document);
    cursor.beginEditBlock();
    for (const QRegularExpressionMatch& word : shapedLetters().globalMatch(document.toRawText())) {
        cursor.setPosition(static_cast<int>(word.capturedStart()));
        cursor.setPosition(static_cast<int>(word.capturedEnd()), QTextCursor::KeepAnchor);
        cursor.mergeCharFormat(shaped);
    }
    cursor.endEditBlock();
}

/// Of one of the block's lines, down the whole document.
double topOf(const QTextBlock& block, int line) {
    const QTextDocument& document = *block.document();
    document.pageCount(); // finishes the layout
    return document.documentLayout()->blockBoundingRect(block).top() +
           (block.layout()->lineCount() > 0 ? block.layout()->lineAt(std::max(0, line)).y() : 0);
}

int pageOf(const QTextBlock& block) {
    return static_cast<int>((topOf(block, 0) + 1) / block.document()->pageSize().height());
}

/// Starts a new page with the heading, if it would stand on another page than the first of what it heads.
void keepWithItsText(const QTextBlock& heading) {
    QTextBlock headed = heading.next();
    if (!QTextCursor(headed).currentTable() && headed.next().isValid() && QTextCursor(headed.next()).currentTable())
        headed = headed.next(); // past the line that introduces the table
    constexpr int shortTable = 9;
    if (const QTextTable* table = QTextCursor(headed).currentTable())
        headed = table->rows() <= shortTable ? table->lastCursorPosition().block()
                                             : table->cellAt(2, 0).firstCursorPosition().block();
    if (pageOf(headed) == pageOf(heading))
        return;
    QTextBlockFormat format;
    format.setPageBreakPolicy(QTextFormat::PageBreak_AlwaysBefore);
    QTextCursor(heading).mergeBlockFormat(format);
}

/// Qt ends a page between any two lines of a row. The row above is padded to the foot of the page, which moves the
/// whole row to the next.
void keepRowsWhole(QTextTable& table) {
    const double pageHeight = table.document()->pageSize().height();
    for (int row = 1; row < table.rows(); ++row) {
        double top = HUGE_VAL;
        double bottom = 0;
        for (int column = 0; column < table.columns(); ++column) {
            const QTextTableCell cell = table.cellAt(row, column);
            const QTextBlock last = cell.lastCursorPosition().block();
            top = std::min(top, topOf(cell.firstCursorPosition().block(), 0));
            bottom = std::max(bottom, topOf(last, last.layout()->lineCount() - 1));
        }
        const double foot = std::ceil((top + 1) / pageHeight) * pageHeight;
        if (bottom + 1 < foot || bottom - top > pageHeight / 2)
            continue;
        QTextCursor batch(table.firstCursorPosition());
        batch.beginEditBlock();
        for (int column = 0; column < table.columns(); ++column) {
            QTextTableCell above = table.cellAt(row - 1, column);
            QTextTableCellFormat format = above.format().toTableCellFormat();
            format.setBottomPadding(foot - top);
            above.setFormat(format);
        }
        batch.endEditBlock();
    }
}

/// From the top down, since each break moves all that follows.
void mendPageBreaks(QTextDocument& document) {
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        if (QTextTable* table = QTextCursor(block).currentTable()) {
            keepRowsWhole(*table);
            block = table->lastCursorPosition().block();
        } else if (block.blockFormat().headingLevel() == 2 && block.next().isValid()) {
            keepWithItsText(block);
        }
    }
}

} // namespace

ReportDocument::ReportDocument(const QString& title, const QString& subtitle, Theme theme, ReportFormat format)
    : theme_(std::move(theme)), format_(format), title_(shortened(title, 160)), texts_(QString()) {
    if (const QImage logo = logoOf(theme_.style); !logo.isNull() && !isWorkbook()) {
        const QSizeF size = QSizeF(logo.size()).scaled(160, 36, Qt::KeepAspectRatio);
        addPicture({.size = size,
                    .paint = [logo, size](QPainter& painter,
                                          const QRectF& box) { paintLogo(painter, {box.topLeft(), size}, logo); },
                    .mostZoom = 1},
                   size.height() + 4);
    }
    addText("h1", title_);
    addText("p class=\"sub\"", shortened(subtitle, 400));
}

QString ReportDocument::shortened(const QString& text, qsizetype mostLetters) const {
    return cutShort(text, format_ == ReportFormat::Pdf ? mostLetters : isWorkbook() ? longestSheetText : text.size());
}

void ReportDocument::addText(const QString& tag, const QString& text) {
    if (isWorkbook())
        lines_.push_back({{heading_}, {cutShort(text, longestSheetText)}});
    else
        texts_.back() += '<' + tag + '>' + text.toHtmlEscaped() + "</" + tag.section(' ', 0, 0) + ">\n";
}

void ReportDocument::addByline(const QString& text) {
    if (byline_.isEmpty())
        byline_ = text;
    addText("p class=\"sub\"", shortened(text, 400));
}

void ReportDocument::addComments(const QString& text) {
    for (const QString& line : text.split('\n'))
        if (!line.trimmed().isEmpty())
            addText("p class=\"comments\"", line);
}

void ReportDocument::addHeading(const QString& text) {
    heading_ = shortened(text, 160);
    if (!isWorkbook())
        addText(std::exchange(endsPage_, false) ? R"(h2 style="page-break-before: always")" : "h2", heading_);
}

void ReportDocument::addParagraph(const QString& text) {
    addText("p", shortened(text, 1500));
}

void ReportDocument::addFinding(const QString& text) {
    addText("p class=\"finding\"", shortened(text, 400));
}

void ReportDocument::addCode(const QString& text) {
    constexpr qsizetype longest = 4000;
    addText("pre", shortened(text, longest));
    if (format_ == ReportFormat::Pdf && text.size() > longest)
        addParagraph(tr("The report as HTML has it in full."));
}

void ReportDocument::addGrid(Grid grid, const GridPlace& place) {
    constexpr int mostRows = 200;
    constexpr qsizetype longestInPages = 700;
    const bool isCut = format_ == ReportFormat::Pdf && !place.isWhole;
    const int leftOut = isCut ? std::max(0, grid.rowCount - mostRows) : 0;
    grid.rowCount -= leftOut;
    if (format_ != ReportFormat::Html)
        grid.cell = [longest = isCut ? longestInPages : longestSheetText, cell = grid.cell](int row, int column) {
            const Grid::Cell whole = cell(row, column);
            return Grid::Cell{cutShort(whole.text, longest), whole.value};
        };
    if (isWorkbook()) {
        tables_.add(place.sheet.isEmpty() ? heading_ : place.sheet, grid, place.tags);
        return;
    }
    texts_.back() +=
        htmlTable(grid).replace("<tr bgcolor=\"#f5f7f9\">", "<tr bgcolor=\"" + theme_.panel.name() + "\">");
    if (leftOut > 0)
        addParagraph(plural("%n more lines are left out here. The report as HTML has them.",
                            "%n more line is left out here. The report as HTML has it.", leftOut));
}

std::vector<Sheet> ReportDocument::sheets() const {
    std::vector<Sheet> all = tables_.sheets();
    all.insert(all.begin(),
               sheetOf(tr("Report"), Grid::of({{tr("Section"), {}, true}, {tr("Text"), {}, true}}, lines_)));
    return all;
}

Picture ReportDocument::framed(Picture picture) const {
    picture.footer.clear();
    picture.theme = theme_;
    picture.framing = {.margin = 2, .titlePixels = 14, .subtitlePixels = 11, .mostLines = 2, .hasLogo = false};
    return picture;
}

void ReportDocument::addPicture(const Picture& picture, double height) {
    pictures_.push_back(withinPage(framed(picture), {page.width(), height}));
    texts_ << QString();
    endsPage_ = false;
}

double ReportDocument::roomLeft() const {
    QTextDocument document;
    layOut(document);
    document.setTextWidth(page.width());
    return page.height() - document.size().height();
}

QByteArray ReportDocument::render() const {
    return format_ == ReportFormat::Html ? toHtml() : toPdf();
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
    static const QRegularExpression unsafe(R"([^\w -])");
    const QString style =
        sharedStyleOf(theme_) +
        QString(browserStyle).arg(theme_.font(1).family().remove(unsafe), theme_.text.name(), theme_.panel.name());
    return ("<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\"><title>" + title_.toHtmlEscaped() +
            "</title>\n<style>" + style + "</style></head>\n<body>\n" + body(inlineSvg) + "</body></html>\n")
        .toUtf8();
}

void ReportDocument::layOut(QTextDocument& document) const {
    // Qt's rich text holds only bitmaps, so blank ones keep the places over which the pictures are drawn.
    const auto placeholder = [](const Picture& picture) {
        const QSize size = framedSize(picture).toSize();
        return QStringLiteral(
                   R"(<p style="margin-top: 16px; margin-bottom: 0"><img src="blank" width="%1" height="%2"></p>)")
            .arg(size.width())
            .arg(size.height());
    };
    QImage blank(1, 1, QImage::Format_RGB32);
    blank.fill(Qt::white);
    document.setUndoRedoEnabled(false);
    document.setUseDesignMetrics(true);
    document.setDocumentMargin(0);
    document.setDefaultFont(theme_.font(11));
    document.setDefaultStyleSheet(sharedStyleOf(theme_) + ".finding { font-size: 13px; }");
    document.setHtml(body(placeholder));
    document.addResource(QTextDocument::ImageResource, QUrl("blank"), blank);
    shapeWhereNeeded(document);
}

void ReportDocument::paginate(QTextDocument& document) const {
    layOut(document);
    document.setPageSize(page);
    mendPageBreaks(document);
}

QStringList ReportDocument::pageTexts() const {
    QTextDocument document;
    paginate(document);
    QStringList texts(document.pageCount());
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next())
        texts[std::min<qsizetype>(pageOf(block), texts.size() - 1)] += block.text() + '\n';
    return texts;
}

void ReportDocument::paintPage(QPainter& painter, const QTextDocument& document, int index) const {
    const std::vector<QRectF> boxes = imageBoxes(document);
    QAbstractTextDocumentLayout::PaintContext context;
    context.clip = QRectF(QPointF(0, index * page.height()), page);
    context.palette.setColor(QPalette::Text, theme_.text);
    painter.save();
    painter.translate(0, -context.clip.top());
    painter.setClipRect(context.clip);
    document.documentLayout()->draw(&painter, context);
    for (std::size_t picture = 0; picture < std::min(boxes.size(), pictures_.size()); ++picture)
        if (context.clip.contains(boxes[picture].center()))
            paintFramed(painter, pictures_[picture], boxes[picture]);
    painter.restore();
}

Picture ReportDocument::firstPage() const {
    const auto paint = [report = *this](QPainter& painter, const QRectF& box) {
        QTextDocument document;
        report.paginate(document);
        painter.translate(box.topLeft());
        report.paintPage(painter, document, 0);
    };
    return {.size = page,
            .paint = paint,
            .needsGuiThread = true,
            .theme = theme_,
            .framing = {.margin = 60, .hasLogo = false}};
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

    QTextDocument document;
    document.documentLayout()->setPaintDevice(&writer);
    paginate(document);
    const int pageCount = document.pageCount();

    QPainter painter(&writer);
    for (int index = 0; index < pageCount; ++index) {
        if (index > 0)
            writer.newPage();
        paintPage(painter, document, index);
        const QRectF footer(0, page.height() + 10, page.width(), footerHeight - 10);
        drawLabel(painter, footer.adjusted(0, 0, -100, 0), byline_, theme_.font(9), theme_.muted);
        drawLabel(painter, footer, tr("Page %1 of %2").arg(index + 1).arg(pageCount), theme_.font(9), theme_.muted,
                  Qt::AlignRight);
    }
    painter.end();
    return buffer.data();
}

} // namespace coppice
