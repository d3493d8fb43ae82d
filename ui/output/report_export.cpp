#include "ui/output/report_export.h"

#include "ui/drawing/report.h"

namespace coppice {
namespace {

const Keys<ReportFormat>& reportFormats() {
    static const Keys<ReportFormat> formats = {{ReportFormat::Html, "html"}, {ReportFormat::Pdf, "pdf"}};
    return formats;
}

Captions reportCaptions(const ExportRequest& request) {
    const Captions own = request.style.captions.value(request.subject->key);
    return {request.title.value_or(own.title), request.subtitle.value_or(own.subtitle)};
}

Draft draftReport(const ExportRequest& request, Progress& progress) {
    const auto finish = [report = composeReport(request, request.theme(), reportCaptions(request),
                                                reportFormats().parse(request.format), progress)]() -> Writer {
        return [bytes = report.render()](QIODevice& file, Progress&) { file.write(bytes); };
    };
    return {finish, true};
}

Picture coverOfReport(const ExportRequest& request) {
    return reportCover(request, request.theme(), reportCaptions(request));
}

} // namespace

Export reportExport() {
    return {.key = "report",
            .title = QT_TR_NOOP("Report"),
            .formats = reportFormats().keys(),
            .applies = [](const ExportRequest&) { return true; },
            .document = draftReport,
            .cover = coverOfReport,
            .takesTitle = true};
}

} // namespace coppice
