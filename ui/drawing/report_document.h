#pragma once

#include "core/formats/grid.h"
#include "ui/drawing/picture.h"

#include <QTextDocument>

namespace coppice {

enum class ReportFormat : std::uint8_t { Html, Pdf };

/// Text, tables and vector pictures, as one HTML file or as A4 pages. All that it is given is plain text. Pages take
/// only as much of a long text or table as can be read, and say so. Any thread may fill it.
class ReportDocument {
public:
    /// The room on a page, in pixels.
    static constexpr QSizeF page{672, 995};

    ReportDocument(const QString& title, const QString& subtitle, Theme theme, ReportFormat format);

    const Theme& theme() const { return theme_; }
    void addHeading(const QString& text, bool onNewPage = false);
    void addParagraph(const QString& text);
    /// In larger type.
    void addFinding(const QString& text);
    void addCode(const QString& text);
    void addGrid(Grid grid);
    /// With the report's frame, which has no footer, since the first lines say the same.
    Picture framed(Picture picture) const;
    /// Lays it out across the page, in at most `height` pixels.
    void addPicture(const Picture& picture, double height);
    /// What is left of the first page.
    double roomLeft() const;

    /// The text that starts on each page, with an object replacement character for each picture.
    QStringList pageTexts() const;
    Picture firstPage() const;

    /// It draws charts, so it needs the GUI thread.
    QByteArray render() const;

private:
    QString shortened(const QString& text, qsizetype mostLetters) const;
    QString body(const std::function<QString(const Picture&)>& markupOf) const;
    void layOut(QTextDocument& document) const;
    void paginate(QTextDocument& document) const;
    void paintPage(QPainter& painter, const QTextDocument& document, int index) const;
    QByteArray toHtml() const;
    QByteArray toPdf() const;

    Theme theme_;
    ReportFormat format_;
    QString title_;
    /// The markup before each picture, and then the rest.
    QStringList texts_;
    std::vector<Picture> pictures_;
};

} // namespace coppice
