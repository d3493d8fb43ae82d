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
    progress.begin(tr("Summarising the table"), 1);
    const auto finish = [request, summaries = summariseColumns(*request.analysis->experiment->table)]() -> Writer {
        const QByteArray bytes = renderReport(request.analysis, request.options.model, summaries,
                                              request.title.value_or(QString()), reportFormats().parse(request.format));
        return [bytes](QIODevice& file, Progress&) { file.write(bytes); };
    };
    return {finish, true};
}

QString outlineReport(const ExportRequest& request) {
    const Analysis& analysis = *request.analysis;
    return tr("One self-contained file with the results, the CAP chart, deciles, the tree and its rules,\nimportance, "
              "a "
              "summary of the data, all notes, and the command that repeats the analysis.") +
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
