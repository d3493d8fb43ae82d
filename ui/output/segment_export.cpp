#include "ui/output/segment_export.h"

#include "core/formats/text/segment_files.h"
#include "ui/slides/deck.h"

namespace coppice {
namespace {

PreparedExport draftSegments(const ExportRequest& request, Progress& /*progress*/) {
    const SegmentationPtr all = segmentationOf(request.analysis->experiment, request.analysis->requireTree());
    if (request.format == "xlsx")
        return prepareExport([all, style = request.style](QIODevice& file, Progress& progress) {
            writeWorkbook(file, segmentSheets(all, style), progress);
        });
    return prepareExport([all, style = request.style](QIODevice& file, Progress& progress) {
        writeCsv(file, segmentRecords(all, style), progress);
    });
}

std::vector<Slide> slidesOfSegments(const ExportRequest& request, const SlideDesign& design, Progress& /*progress*/) {
    constexpr int most = 300;
    Slide slide = segmentSlide(*request.analysis, request.analysis->requireTree(), design.theme(), most);
    slide.picture = request.captioned(slide.picture);
    return {slide};
}

Grid cellsOfSegments(const ExportRequest& request) {
    return segmentRecords(segmentationOf(request.analysis->experiment, request.analysis->requireTree()), request.style);
}

} // namespace

Export segmentExport() {
    return {.key = "segments",
            .title = QT_TR_NOOP("Segments as a table"),
            .formats = {"csv", "xlsx"},
            .applies = [](const ExportRequest& request) { return request.analysis->tree() != nullptr; },
            .document = draftSegments,
            .slides = slidesOfSegments,
            .cells = cellsOfSegments};
}

} // namespace coppice
