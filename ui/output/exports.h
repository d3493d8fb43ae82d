#pragma once

#include "core/analysis/profile/profile.h"
#include "core/formats/project/project.h"
#include "core/formats/project/report_choices.h"
#include "core/formats/sql/sql_dialect.h"
#include "ui/drawing/chart/charts.h"
#include "ui/drawing/image_export.h"

namespace coppice {

struct Export;
struct Slide;
class SlideDesign;

/// Every export that has a picture or slides has this format.
constexpr auto slideFormat = "pptx";

/// All that an export needs, by value, so that it can go on while the window changes.
struct ExportRequest : ChartInput {
    const Export* subject = nullptr;
    /// One of the subject's formats.
    QString format;
    /// Of a tree: the selected node, and the levels to draw; 0 for all.
    int node = 0;
    int depth = 0;
    TreeLayout layout = TreeLayout::Down;
    /// Of a tree: it is folded until no more leaves than this show; 0 for no limit.
    int mostLeaves = 0;
    /// The nodes that are folded on screen.
    std::vector<int> folded;
    Highlight highlight;
    /// The rows to profile, if not those of `node`.
    std::optional<SegmentChoice> segment;
    Style style;
    /// In place of the style's.
    std::optional<QString> title;
    std::optional<QString> subtitle;
    /// In points; empty for a picture as large as its content.
    QSizeF page;
    /// A PDF may take several pages, where one cannot be read.
    bool morePages = false;
    ImageSize size;
    QString sqlTable = QStringLiteral("data");
    SqlDialect dialect = SqlDialect::Ansi;
    ReportChoices report;

    bool isImage() const { return imageFormats().find(format).has_value() && hasPicture(); }
    bool isSlides() const { return format == slideFormat; }
    /// Text that is short enough to preview and to copy.
    bool isText() const;
    bool hasPicture() const;
    /// Its picture, as an image or on slides.
    bool isPicture() const { return isImage() || (isSlides() && hasPicture()); }
    /// Whether text of this size suits its page.
    bool isReadable(double points) const;
    Theme theme() const { return Theme::light().styled(style); }
    /// With the titles and footer that were asked for.
    Picture captioned(Picture made) const;
    /// The same, on its page, pages or slides. Of a document, its cover.
    std::vector<Picture> pages() const;
    std::vector<Picture> pages(Progress& progress) const;
    QString text(Progress& progress) const;
};

/// Writes a finished export, on any thread.
using Writer = std::function<void(QIODevice&, Progress&)>;

/// An export with its slow part done, of which only the drawing is left.
struct PreparedExport {
    std::function<Writer()> finish;
    /// finish() draws charts.
    bool needsGuiThread = false;
    /// Of the text of a picture on a page.
    double smallestPoints = undefined;
    /// What the analyst should know about the result.
    QStringList notes = {};
};

/// Something that can be taken out of an analysis. The Export dialog and `coppice export` both list these.
struct Export {
    /// The command line's word.
    QString key;
    /// In the dialog's list. Not yet translated.
    const char* title;
    /// Files' extensions, the usual one first.
    QStringList formats;
    std::function<bool(const ExportRequest&)> applies;
    /// For the image formats; null if it has none. It throws an Error that says why not.
    std::function<Picture(const ExportRequest&)> picture = {};
    /// For the other formats. It throws an Error that says why it cannot be made.
    std::function<PreparedExport(const ExportRequest&, Progress&)> document = {};
    /// What the preview shows, if not the document itself.
    Picture (*cover)(const ExportRequest&) = nullptr;
    /// Its slides, if they are more than its picture.
    std::function<std::vector<Slide>(const ExportRequest&, const SlideDesign&, Progress&)> slides = {};
    /// What Copy takes of a format that is no picture; null to take its text.
    std::function<Grid(const ExportRequest&)> cells = {};
    /// Ends the name that the dialog suggests for the file; the key if empty.
    QString fileStem = {};
    /// Its document can have a line for each row of the table, so the preview shows its picture.
    bool isLong = false;
    /// The choices that apply to it, besides those of every image.
    /// A depth, a layout and a number of leaves.
    bool takesDepth = false;
    bool takesNode = false;
    bool takesSqlOptions = false;
    bool takesTitle = false;
    bool takesAxisWords = false;
    bool takesReportChoices = false;
    /// Set by exports(). The dialog's list keeps groups apart.
    int group = 0;
};

/// In the order of the dialog's list.
const std::vector<Export>& exports();
QStringList exportKeys();
/// Throws a usage error if none has the key.
const Export& exportOf(const QString& key);
/// False if a model that was handed on without its rows can give it too.
bool needsRows(const Export& subject);

/// The request with all that the analyst has saved in the project: the style, the cut-off, the stakes, and the choices
/// of the validation and the report.
ExportRequest withChoicesOf(const Project& project, ExportRequest request);

/// The analysis as seen from its current model if the subject applies to that, or else from the first to which it does.
AnalysisPtr suitedTo(const Export& subject, const AnalysisPtr& analysis, ExportRequest request = {});

/// The format that the path's extension names; the usual one if it has only one, or the path is a stream without an
/// extension. Throws a usage error for any other.
QString formatFor(const QStringList& formats, const QString& path);

/// Any thread may call it.
PreparedExport prepareExport(const ExportRequest& request, Progress& progress);
/// All at once, on the GUI thread. Returns the draft, for its notes and the size of its text.
PreparedExport saveExport(const ExportRequest& request, const QString& path, Progress& progress);

/// For a document that needs no drawing.
PreparedExport prepareExport(const Writer& writer);

} // namespace coppice
