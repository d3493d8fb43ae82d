#include "ui/output/segment_export.h"

#include "core/formats/text/segment_files.h"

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

} // namespace

Export segmentExport() {
    return {.key = "segments",
            .title = QT_TR_NOOP("Segments as a table"),
            .formats = {"csv", "xlsx"},
            .applies = [](const ExportRequest& request) { return request.analysis->tree() != nullptr; },
            .document = draftSegments};
}

} // namespace coppice
