#include "ui/output/report_export.h"

#include "core/formats/description.h"
#include "core/formats/figure_grids.h"
#include "ui/drawing/report.h"

namespace coppice {
namespace {

const Keys<ReportFormat>& reportFormats() {
    static const Keys<ReportFormat> formats = {{ReportFormat::Html, "html"}, {ReportFormat::Pdf, "pdf"}};
    return formats;
}

Draft draftReport(const ExportRequest& request, Progress& progress) {
    const Captions own = request.style.captions.value(request.subject->key);
    const auto finish = [report =
                             composeReport(request, request.theme(),
                                           {request.title.value_or(own.title), request.subtitle.value_or(own.subtitle)},
                                           reportFormats().parse(request.format), progress)]() -> Writer {
        return [bytes = report.render()](QIODevice& file, Progress&) { file.write(bytes); };
    };
    return {finish, true};
}

QString outlineReport(const ExportRequest& request) {
    const Analysis& analysis = *request.analysis;
    return tr("One self-contained file. Its first page has the finding, the tree and the CAP chart. Then come\nthe "
              "results, deciles, rules, importance, the data, all notes, and the command that repeats the analysis.") +
           "\n\n" + plainText(modelGrid(analysis, analysis.judgedSample())) + '\n' + plainText(settingsGrid(analysis));
}

} // namespace

Export reportExport() {
    return {.key = "report",
            .title = QT_TR_NOOP("Report"),
            .formats = reportFormats().keys(),
            .applies = [](const ExportRequest&) { return true; },
            .document = draftReport,
            .outline = outlineReport,
            .takesTitle = true};
}

} // namespace coppice
