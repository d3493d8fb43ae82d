#include "ui/export/export_jobs.h"

#include "core/base/files.h"
#include "ui/widgets/copied_cells.h"

#include <QApplication>
#include <QClipboard>
#include <QMimeData>

namespace coppice {
namespace {

/// As a bitmap and as SVG, of which the program that pastes takes the best that it knows.
void copyPicture(Jobs& jobs, ExportRequest request, const std::function<void()>& done) {
    if (request.isSlides())
        request.page = parsePage("slide");
    request.format = imageFormats().key(ImageFormat::Png);
    const auto drawn = [size = request.size](const Picture& picture) {
        return std::pair(RenderedImage(picture, size, ImageFormat::Png).pixels(),
                         RenderedImage(picture, {}, ImageFormat::Svg).document());
    };
    using Drawing = std::function<std::pair<QImage, QByteArray>()>;
    const auto layOut = [request, drawn](Progress& progress) -> Drawing {
        progress.begin(tr("Drawing"), 1);
        const Picture picture = request.pages(progress).front();
        if (picture.needsGuiThread)
            return [drawn, picture] { return drawn(picture); };
        return [both = drawn(picture)] { return both; };
    };
    jobs.start(layOut, [done](const Drawing& drawing) {
        const auto [bitmap, vector] = drawing();
        auto data = std::make_unique<QMimeData>();
        data->setData("image/svg+xml", vector);
        data->setImageData(bitmap);
        QApplication::clipboard()->setMimeData(data.release());
        done();
    });
}

} // namespace

ExportRequest requestFor(const Document& document, const Focus& focus, const QString& subject) {
    ExportRequest request;
    request.analysis = document.analysis();
    request.subject = &exportOf(subject);
    const ExportChoices& choices = focus.exportChoices();
    request.format = request.subject->formats.front();
    request.page = choices.pagePoints();
    request.size.dpi = choices.dpi;
    request.depth = choices.depth;
    request.mostLeaves = choices.mostLeaves;
    request.morePages = choices.morePages;
    request.sqlTable = choices.sqlTable;
    request.dialect = choices.dialect;
    request.layout = focus.treeLayout();
    request.node = document.tree() ? document.tree()->number(focus.node()) : 0;
    request.options = focus.chart();
    request.validating = focus.validating();
    request.folded = focus.folded().value_or(std::vector<int>());
    request.highlight = focus.highlight();
    request.segment = focus.profiled();
    return withChoicesOf(document.project(), request);
}

void renderRequest(Jobs& jobs, const ExportRequest& request, int page,
                   const std::function<ImageSize(const Picture&)>& sizeOf,
                   const std::function<void(const std::vector<Picture>&, const QImage&)>& done) {
    using Drawn = std::pair<std::vector<Picture>, QImage>;
    const auto pixelsOf = [page, sizeOf](const std::vector<Picture>& pages) {
        const Picture& picture = pages[std::min<std::size_t>(page, pages.size() - 1)];
        return RenderedImage(picture, sizeOf(picture), ImageFormat::Png).pixels();
    };
    jobs.start(
        [=](Progress& progress) {
            progress.begin(tr("Drawing"), 1);
            const std::vector<Picture> pages = request.pages(progress);
            progress.check();
            return Drawn(pages, pages.front().needsGuiThread ? QImage() : pixelsOf(pages));
        },
        [=](const Drawn& drawn) { done(drawn.first, drawn.second.isNull() ? pixelsOf(drawn.first) : drawn.second); });
}

void saveRequest(Jobs& jobs, const ExportRequest& request, const QString& path, const std::function<void()>& done) {
    const auto draft = [request](Progress& progress) {
        progress.begin(tr("Exporting"), 1);
        const PreparedExport made = prepareExport(request, progress);
        progress.check();
        return made.needsGuiThread ? made : prepareExport(made.finish());
    };
    jobs.start(draft, [&jobs, path, done](const PreparedExport& made) {
        jobs.start(
            [path, writer = made.finish()](Progress& progress) {
                progress.begin(tr("Exporting"), 1);
                writeAtomically(path, [&](QIODevice& file) { writer(file, progress); });
                return true;
            },
            [done](bool) { done(); });
    });
}

void copyRequest(Jobs& jobs, const ExportRequest& request, const std::function<void()>& done) {
    if (request.isPicture()) {
        copyPicture(jobs, request, done);
        return;
    }
    if (request.subject->cells) {
        const auto copy = [request](Progress& progress) {
            const Grid grid = request.subject->cells(request);
            std::vector<int> rows(grid.rowCount);
            std::iota(rows.begin(), rows.end(), 0);
            return CopiedCells(grid, rows, progress);
        };
        jobs.start(copy, [done](const CopiedCells& cells) {
            cells.putOnClipboard();
            done();
        });
        return;
    }
    jobs.start([request](Progress& progress) { return request.text(progress); },
               [done](const QString& text) {
                   QApplication::clipboard()->setText(text);
                   done();
               });
}

int leavesThatFit(ExportRequest request, Progress& progress) {
    request.morePages = false;
    int fitting = 2;
    int tooMany = std::min(request.analysis->requireTree().tree()->leafCount(), 400);
    while (tooMany - fitting > 1) {
        progress.check();
        request.mostLeaves = (fitting + tooMany) / 2;
        const std::vector<Picture> pages = request.pages();
        const bool fits = request.isSlides() ? pages.size() == 1
                          : request.page.isEmpty()
                              ? fitsInPng(resolvedSize(pages.front(), request.size, ImageFormat::Png))
                              : request.isReadable(smallestPoints(pages));
        (fits ? fitting : tooMany) = request.mostLeaves;
    }
    return fitting;
}

} // namespace coppice
