#pragma once

#include "core/formats/sql.h"
#include "ui/document/focus.h"
#include "ui/drawing/image_export.h"

namespace coppice {

enum class Subject : std::uint8_t { Tree, Branch, Cap, Lift, Roc, Importance, Pruning, Report, Rules, Sql, Dot };

/// All that an export needs, by value, so that it can go on while the window changes.
struct ExportRequest {
    AnalysisPtr analysis;
    Subject subject = Subject::Tree;
    /// The file's extension.
    QString format;
    int node = 0;
    int depth = 0;
    ChartOptions chart;
    std::optional<double> cutoff;
    std::optional<QString> title;
    bool footer = true;
    ImageSize size;
    QString sqlTable;
    SqlDialect dialect = SqlDialect::Ansi;

    bool isTreePicture() const { return subject == Subject::Tree || subject == Subject::Branch; }
    bool isChart() const { return subject >= Subject::Cap && subject <= Subject::Roc; }
    bool isImage() const { return subject < Subject::Report && format != "csv"; }
    int topNode() const { return subject == Subject::Branch ? node : 0; }
    bool isText() const { return subject > Subject::Report || (format == "csv" && !isChart()); }
    ChartOptions chartOptions() const;

    /// For an image.
    Picture picture() const;
    /// For rules, SQL, DOT, and the points of a chart other than a curve.
    QString text() const;
};

/// For the document's analysis, as the window now shows it.
ExportRequest requestFor(const Document& document, const Focus& focus);
/// The extensions that the subject can have, the usual one first.
QStringList formatsOf(Subject subject);
bool isAvailable(Subject subject, const Analysis& analysis, int node);

/// Draws the request's picture, off the GUI thread where it can be, at the size that `sizeOf` gives it.
void renderRequest(Jobs& jobs, const ExportRequest& request, ImageFormat format,
                   const std::function<ImageSize(const Picture&)>& sizeOf,
                   const std::function<void(const Picture&, const RenderedImage&)>& done);
void saveRequest(Jobs& jobs, const ExportRequest& request, const QString& path, const std::function<void()>& done);
void copyRequest(Jobs& jobs, const ExportRequest& request, const std::function<void()>& done);

} // namespace coppice
