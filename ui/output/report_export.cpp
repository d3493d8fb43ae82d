#include "ui/output/report_export.h"

#include "ui/drawing/report/report.h"
#include "ui/slides/deck.h"

namespace coppice {
namespace {

const Keys<ReportFormat>& reportFormats() {
    static const Keys<ReportFormat> formats = {
        {ReportFormat::Html, "html"}, {ReportFormat::Pdf, "pdf"}, {ReportFormat::Xlsx, "xlsx"}};
    return formats;
}

ReportOptions reportOptionsOf(const ExportRequest& request) {
    const Captions own = request.style.captions.value(request.subject->key);
    return {{request.title.value_or(own.title), request.subtitle.value_or(own.subtitle)}, request.report};
}

PreparedExport draftReport(const ExportRequest& request, Progress& progress) {
    const ReportDocument report = composeReport(request, request.theme(), reportOptionsOf(request),
                                                reportFormats().parse(request.format), progress);
    // The sheets' cells are made as they are written, from the analysis.
    if (report.isWorkbook())
        return prepareExport([sheets = report.sheets(), analysis = request.analysis](
                                 QIODevice& file, Progress& writing) { writeWorkbook(file, sheets, writing); });
    const auto finish = [report]() -> Writer {
        return [bytes = report.render()](QIODevice& file, Progress&) { file.write(bytes); };
    };
    return {finish, true};
}

Picture coverOfReport(const ExportRequest& request) {
    return reportCover(request, request.theme(), reportOptionsOf(request), reportFormats().parse(request.format));
}

std::vector<Slide> deckOfReport(const ExportRequest& request, const SlideDesign& design, Progress& progress) {
    return composeDeck(request, design, reportOptionsOf(request), progress);
}

} // namespace

Export reportExport() {
    return {.key = "report",
            .title = QT_TR_NOOP("Report or slide deck"),
            .formats = reportFormats().keys(),
            .applies = [](const ExportRequest&) { return true; },
            .document = draftReport,
            .cover = coverOfReport,
            .slides = deckOfReport,
            .takesTitle = true,
            .takesReportChoices = true};
}

} // namespace coppice
