#include "ui/output/slide_export.h"

#include "core/analysis/wording/narrative.h"
#include "ui/slides/drawingml.h"
#include "ui/slides/slide_file.h"

namespace coppice {
namespace {

std::vector<Slide> slideOfPicture(const ExportRequest& request, const SlideDesign& /*design*/, Progress& /*progress*/) {
    const Picture picture = request.subject->picture(request);
    return {{request.captioned(picture),
             (picture.subtitle + '\n' + provenanceText(*request.analysis, request.style)).trimmed()}};
}

std::vector<Slide> fittedSlides(ExportRequest request, const SlideDesign& design, Progress& progress) {
    request.style = design.theme().style;
    std::vector<Slide> all;
    for (const Slide& slide :
         (request.subject->slides ? request.subject->slides : slideOfPicture)(request, design, progress)) {
        progress.check();
        std::ranges::move(design.fitted(slide), std::back_inserter(all));
    }
    return all;
}

} // namespace

PreparedExport prepareSlides(const ExportRequest& request, Progress& progress) {
    const SlideDesign design(request.style);
    const std::vector<Slide> slides = fittedSlides(request, design, progress);
    PreparedExport prepared{[design, slides, author = request.report.author]() -> Writer {
        return [drawn = SlideFile(design, slides, author)](QIODevice& file, Progress& writing) {
            drawn.write(file, writing);
        };
    }};
    for (const Slide& slide : slides) {
        prepared.needsGuiThread |= slide.picture.needsGuiThread;
        if (!slide.isCover() && slide.picture.smallestText < leastSlidePixels - 0.1)
            prepared.notes << tr("The slide %1 is crowded, since its text is kept at 9 points. Check it.")
                                  .arg(quoted(slide.picture.title));
    }
    prepared.notes.removeDuplicates();
    return prepared;
}

std::vector<Picture> slidePreviews(const ExportRequest& request, Progress& progress) {
    const SlideDesign design(request.style);
    std::vector<Picture> pictures;
    for (const Slide& slide : fittedSlides(request, design, progress))
        pictures.push_back(design.preview(slide));
    return pictures;
}

} // namespace coppice
