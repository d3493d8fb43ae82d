#include "ui/output/exports.h"

#include "core/analysis/wording/narrative.h"
#include "core/base/files.h"
#include "core/base/language.h"
#include "core/formats/project/presentation.h"
#include "ui/output/model_export.h"
#include "ui/output/profile_exports.h"
#include "ui/output/report_export.h"
#include "ui/output/scorecard_exports.h"
#include "ui/output/segment_export.h"
#include "ui/output/slide_export.h"
#include "ui/output/sql_export.h"
#include "ui/output/strategy_exports.h"
#include "ui/output/tree_exports.h"

#include <QBuffer>
#include <QFileInfo>

namespace coppice {
namespace {

std::vector<Export> chartExports() {
    std::vector<Export> all;
    for (const Chart& chart : charts()) {
        if (!chart.exportTitle)
            continue;
        const auto points = [&chart](const ExportRequest& request, Progress&) {
            return prepareExport([grid = chart.points(request)](QIODevice& file, Progress& progress) {
                writeCsv(file, grid, progress);
            });
        };
        all.push_back(
            {.key = chart.key,
             .title = chart.exportTitle,
             .formats = imageFormats().keys() << "csv",
             .applies = [&chart](const ExportRequest& request) { return chart.isOffered(request); },
             .picture = [&chart](const ExportRequest& request) { return chart.draw(request, request.theme()); },
             .document = points,
             .cells = chart.isLong ? nullptr : chart.points,
             .isLong = chart.isLong,
             .takesAxisWords = chart.hasAxes});
    }
    return all;
}

Framing framingFor(QSizeF page) {
    if (page.width() >= 1200)
        return {.margin = 34, .titlePixels = 26, .subtitlePixels = 15, .footerPixels = 12, .mostLines = 2};
    if (std::min(page.width(), page.height()) >= 700)
        return {.margin = 36, .mostLines = 3};
    return {.margin = 12, .titlePixels = 16, .subtitlePixels = 12, .footerPixels = 10, .mostLines = 2};
}

bool isForMachines(const QString& format) {
    return QStringList{"csv", "xlsx", "sql", "dot"}.contains(format);
}

/// Each of a draft's three stages may run on another thread.
PreparedExport draftForMachines(const ExportRequest& request, Progress& drafting) {
    const ForMachines whileDrafting;
    PreparedExport draft = request.subject->document(request, drafting);
    draft.finish = [finish = draft.finish]() -> Writer {
        const ForMachines whileFinishing;
        return [writer = finish()](QIODevice& file, Progress& progress) {
            const ForMachines whileWriting;
            writer(file, progress);
        };
    };
    return draft;
}

} // namespace

const std::vector<Export>& exports() {
    static const std::vector<Export> all = [] {
        std::vector<Export> list;
        for (const std::vector<Export>& more : {
                 treePictureExports(),
                 chartExports(),
                 {reportExport(), segmentExport()},
                 profileExports(),
                 strategyExports(),
                 treeTextExports(),
                 scorecardExports(),
                 {checkingSqlExport(), countingSqlExport(), modelExport()},
             }) {
            const int group = list.empty() ? 0 : list.back().group + 1;
            for (const Export& each : more)
                list.emplace_back(each).group = group;
        }
        for (Export& each : list)
            if (each.picture || each.slides)
                each.formats.insert(
                    each.formats.contains("pdf") ? each.formats.indexOf("pdf") + 1 : each.formats.size(), slideFormat);
        return list;
    }();
    return all;
}

QStringList exportKeys() {
    QStringList keys;
    for (const Export& each : exports())
        keys << each.key;
    return keys;
}

const Export& exportOf(const QString& key) {
    const qsizetype index = exportKeys().indexOf(key);
    if (index < 0)
        throw unknownKey(key, exportKeys());
    return exports()[index];
}

bool needsRows(const Export& subject) {
    static const QStringList ofTheModelAlone = {"tree",      "branch",        "rules",        "dot",          "sql",
                                                "scorecard", "scorecard-sql", "checking-sql", "counting-sql", "model"};
    return !ofTheModelAlone.contains(subject.key);
}

ExportRequest withChoicesOf(const Project& project, ExportRequest request) {
    const Presentation& presentation = project.presentation;
    request.style = presentation.style;
    request.validating.choices = presentation.validation;
    request.validating.style = presentation.style;
    request.report = presentation.exporting.report;
    request.cutoff = presentation.chart.cutoff;
    request.options.stakes = project.stakes;
    return request;
}

AnalysisPtr suitedTo(const Export& subject, const AnalysisPtr& analysis, ExportRequest request) {
    request.analysis = analysis;
    for (int model = 0; model < std::ssize(analysis->models) && !subject.applies(request); ++model)
        request.analysis = focusedOn(analysis, model);
    return subject.applies(request) ? request.analysis : analysis;
}

QString formatFor(const QStringList& formats, const QString& path) {
    const QString suffix = QFileInfo(path).suffix().toLower();
    if (const QString format = suffix == "htm" ? "html" : suffix; formats.contains(format))
        return format;
    if (formats.size() == 1 || (suffix.isEmpty() && isStream(path)))
        return formats.front();
    throw Error(tr("The name %1 does not say which format to write. End it with .%2 or .%3.")
                    .arg(path, formats.first(formats.size() - 1).join(", ."), formats.back()),
                Error::Kind::Usage);
}

bool ExportRequest::hasPicture() const {
    return subject->picture != nullptr;
}

bool ExportRequest::isReadable(double points) const {
    constexpr double projectedPoints = 9;
    return !(points + 0.05 < (page == parsePage("slide") ? projectedPoints : readablePoints));
}

bool ExportRequest::isText() const {
    return !isImage() && !isSlides() && format != "xlsx" && !subject->isLong && !subject->cover;
}

Picture ExportRequest::captioned(Picture made) const {
    made.theme = theme();
    const Captions own = style.captions.value(subject->key);
    const auto caption = [this](PicturePart part, const QString& chosen, const QString& usual) {
        return !style.shows(part) ? QString() : chosen.isEmpty() ? usual : chosen;
    };
    made.title = title.value_or(caption(PicturePart::Title, own.title, made.title));
    made.subtitle = subtitle.value_or(caption(PicturePart::Subtitle, own.subtitle, made.subtitle));
    made.footer = caption(PicturePart::Footer, {}, provenanceText(*analysis, style));
    return made;
}

std::vector<Picture> ExportRequest::pages() const {
    Progress unwatched;
    return pages(unwatched);
}

std::vector<Picture> ExportRequest::pages(Progress& progress) const {
    if (isSlides())
        return slidePreviews(*this, progress);
    if (subject->cover)
        return {subject->cover(*this)};
    Picture made = captioned(subject->picture(*this));
    if (page.isEmpty())
        return {made};
    // Whole pixels, so that nothing is scaled again on its way into the file.
    const QSizeF pixels = (QSizeF(page.toSize()) / 0.75).toSize();
    made.framing = framingFor(pixels);
    return morePages && format == "pdf" ? onPages(made, pixels) : std::vector{onPage(made, pixels)};
}

QString ExportRequest::text(Progress& progress) const {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    prepareExport(*this, progress).finish()(buffer, progress);
    return QString::fromUtf8(buffer.data());
}

PreparedExport prepareExport(const Writer& writer) {
    return {[writer] { return writer; }};
}

PreparedExport prepareExport(const ExportRequest& request, Progress& progress) {
    if (request.isSlides())
        return prepareSlides(request, progress);
    if (!request.isImage())
        return isForMachines(request.format) ? draftForMachines(request, progress)
                                             : request.subject->document(request, progress);
    const std::vector<Picture> pages = request.pages();
    const auto finish = [pages, size = request.size, format = imageFormats().parse(request.format)]() -> Writer {
        return [image = pages.size() > 1 ? RenderedImage(pages, size) : RenderedImage(pages.front(), size, format)](
                   QIODevice& file, Progress&) { image.write(file); };
    };
    return {finish, pages.front().needsGuiThread, request.page.isEmpty() ? undefined : smallestPoints(pages)};
}

PreparedExport saveExport(const ExportRequest& request, const QString& path, Progress& progress) {
    PreparedExport draft = prepareExport(request, progress);
    const Writer writer = draft.finish();
    writeAtomically(path, [&](QIODevice& file) { writer(file, progress); });
    return draft;
}

} // namespace coppice
