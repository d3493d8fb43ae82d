#include "app/command_support.h"
#include "app/commands.h"
#include "core/base/files.h"
#include "core/formats/description.h"
#include "core/formats/tree_text.h"
#include "ui/drawing/report.h"

namespace coppice {

void runExport(const Arguments& arguments, Progress& progress) {
    const AnalysisPtr analysis = openAnalysis(arguments, progress);
    const QString& subject = arguments.subject;
    const QString& path = arguments.output;
    const bool wantsPoints = path.endsWith(".csv", Qt::CaseInsensitive);
    if (const qsizetype kind = QStringList{"cap", "lift", "roc"}.indexOf(subject); kind >= 0) {
        const ChartOptions options = chartOptionsOf(arguments, *analysis, static_cast<ChartKind>(kind));
        if (wantsPoints)
            writeChartPoints(path, ChartContent(analysis, options, Theme::light()), progress);
        else
            savePicture(chartPicture(analysis, options), arguments, path);
    } else if (subject == "tree") {
        saveTreeImage(*analysis, arguments, path);
    } else if (subject == "importance" || subject == "pruning") {
        const Picture picture = subject == "pruning"
                                    ? pruningPicture(*analysis, requireTree(*analysis, arguments.model))
                                    : importancePicture(*analysis);
        if (wantsPoints)
            writeAtomically(path, picture.points.toUtf8());
        else
            savePicture(picture, arguments, path);
    } else if (subject == "report") {
        const auto model = static_cast<int>(&analysis->model(arguments.model) - analysis->models.data());
        writeAtomically(path, renderReport(analysis, model, summariseColumns(*analysis->experiment->table),
                                           arguments.title.value_or(QString()), reportFormatOf(path)));
    } else {
        const ModelResult& tree = requireTree(*analysis, arguments.model);
        const QString text = subject == "rules" ? rulesText(*analysis, tree)
                             : subject == "dot" ? dotText(*analysis, tree)
                                                : treeSql(*tree.asTree()->tree(), *analysis->experiment,
                                                          arguments.sqlTable, arguments.dialect);
        writeAtomically(path, text.toUtf8());
    }
}

} // namespace coppice
