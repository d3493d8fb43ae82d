#pragma once

#include "core/formats/grids/sheet_stack.h"
#include "ui/drawing/picture.h"

#include <QTextDocument>

namespace coppice {

enum class ReportFormat : std::uint8_t { Html, Pdf, Xlsx };

/// Where a table of the report goes.
struct GridPlace {
    /// In a workbook; if empty, the heading above it.
    QString sheet = {};
    SheetStack::Tags tags = {};
    /// Pages take all of it, however long.
    bool isWhole = false;
};

/// Text, tables and vector pictures, as one HTML file or as A4 pages; or the text and tables as a workbook. All that it
/// is given is plain text. Pages take only as much of a long text or table as can be read, and say so. Any thread may
/// fill it.
class ReportDocument {
public:
    /// The room on a page, in pixels.
    static constexpr QSizeF page{672, 995};

    ReportDocument(const QString& title, const QString& subtitle, Theme theme, ReportFormat format);

    const Theme& theme() const { return theme_; }
    bool isWorkbook() const { return format_ == ReportFormat::Xlsx; }
    /// Under the subtitle. The first is repeated at the foot of each page.
    void addByline(const QString& text);
    /// The author's own lines, which are never cut.
    void addComments(const QString& text);
    /// If a heading follows, it starts a page.
    void endPage() { endsPage_ = true; }
    void addHeading(const QString& text);
    void addParagraph(const QString& text);
    /// In larger type.
    void addFinding(const QString& text);
    void addCode(const QString& text);
    void addGrid(Grid grid, const GridPlace& place = {});
    /// Only a workbook shows it.
    void addSheet(const Sheet& sheet) { tables_.add(sheet); }
    /// With the report's frame, which has no footer, since the first lines say the same.
    Picture framed(Picture picture) const;
    /// Lays it out across the page, in at most `height` pixels.
    void addPicture(const Picture& picture, double height);
    /// What is left of the first page.
    double roomLeft() const;

    /// The text that starts on each page, with an object replacement character for each picture.
    QStringList pageTexts() const;
    Picture firstPage() const;

    /// As HTML or PDF. It draws charts, so it needs the GUI thread.
    QByteArray render() const;
    /// Of a workbook: one with all the text, and then the tables.
    std::vector<Sheet> sheets() const;

private:
    /// `tag` is HTML's, and may have attributes.
    void addText(const QString& tag, const QString& text);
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
    QString byline_;
    QString heading_;
    bool endsPage_ = false;
    /// The markup before each picture, and then the rest.
    QStringList texts_;
    std::vector<Picture> pictures_;
    /// Of a workbook: each text beside its heading, and the tables.
    std::vector<std::vector<Grid::Cell>> lines_;
    SheetStack tables_;
};

} // namespace coppice
