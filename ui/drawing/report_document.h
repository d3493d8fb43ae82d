#pragma once

#include "core/formats/grid.h"
#include "ui/drawing/picture.h"

namespace coppice {

/// Text, tables and vector pictures, as one HTML file or as A4 pages. All that it is given is plain text.
class ReportDocument {
public:
    ReportDocument(const QString& title, const QString& subtitle);

    void addHeading(const QString& text, bool onNewPage = false);
    void addParagraph(const QString& text);
    void addCode(const QString& text);
    void addGrid(const Grid& grid);
    void addPicture(Picture picture);

    QByteArray toHtml() const;
    QByteArray toPdf() const;

private:
    QString body(const std::function<QString(const Picture&)>& markupOf) const;

    QString title_;
    /// The markup before each picture, and then the rest.
    QStringList texts_;
    std::vector<Picture> pictures_;
};

} // namespace coppice
