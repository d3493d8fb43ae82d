#include "ui/export/export_jobs.h"

#include "core/base/files.h"

#include <QApplication>
#include <QClipboard>

namespace coppice {

ExportRequest requestFor(const Document& document, const Focus& focus, const QString& subject) {
    ExportRequest request;
    request.analysis = document.analysis();
    request.subject = &exportOf(subject);
    request.format = request.subject->formats.front();
    request.node = focus.node();
    request.options = focus.chart();
    request.cutoff = focus.chosenCutoff();
    request.style = focus.style();
    request.folded = focus.folded().value_or(std::vector<int>());
    request.highlight = focus.highlight();
    return request;
}

void renderRequest(Jobs& jobs, const ExportRequest& request, ImageFormat format,
                   const std::function<ImageSize(const Picture&)>& sizeOf,
                   const std::function<void(const Picture&, const RenderedImage&)>& done) {
    using Drawn = std::pair<Picture, std::optional<RenderedImage>>;
    jobs.start(
        [=](Progress& progress) {
            progress.begin(tr("Drawing"), 1);
            Drawn drawn(request.pages().front(), std::nullopt);
            progress.check();
            if (!drawn.first.needsGuiThread)
                drawn.second.emplace(drawn.first, sizeOf(drawn.first), format);
            return drawn;
        },
        [=](const Drawn& drawn) {
            done(drawn.first, drawn.second ? *drawn.second : RenderedImage(drawn.first, sizeOf(drawn.first), format));
        });
}

void saveRequest(Jobs& jobs, const ExportRequest& request, const QString& path, const std::function<void()>& done) {
    const auto draft = [request](Progress& progress) {
        progress.begin(tr("Exporting"), 1);
        const Draft made = draftOf(request, progress);
        progress.check();
        return made.needsGuiThread ? made : draftOf(made.finish());
    };
    jobs.start(draft, [&jobs, path, done](const Draft& made) {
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
    if (request.isImage()) {
        renderRequest(
            jobs, request, ImageFormat::Png, [size = request.size](const Picture&) { return size; },
            [done](const Picture&, const RenderedImage& image) {
                QApplication::clipboard()->setImage(image.pixels());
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

} // namespace coppice
