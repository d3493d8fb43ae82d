#include "ui/output/model_export.h"

#include "core/analysis/learners/learner.h"
#include "core/base/text.h"
#include "core/workflow/model_file.h"

#include <QPainter>

namespace coppice {
namespace {

PreparedExport prepareModelFile(const ExportRequest& request, Progress& /*progress*/) {
    return prepareExport([project = modelFileOf(request.analysis, request.style)](QIODevice& file, Progress& progress) {
        writeProject(file, project, progress);
    });
}

Picture coverOfModelFile(const ExportRequest& request) {
    const ModelResult& result = request.analysis->current();
    QStringList names;
    for (const ColumnPtr& column : result.model->requiredFeatures())
        names << quoted(column->name);
    const QStringList paragraphs = {
        tr("This file holds the model, but no row of the table and no path. Whoever opens it can score a table, draw "
           "the model and export its SQL."),
        tr("Of the target and of the columns that the model reads, it keeps the categories, and the range of the "
           "numbers in steps of 5%. Of the other columns it keeps only the names."),
        names.isEmpty() ? tr("The model reads no column.") : tr("The model reads %1.").arg(listText(names, 20))};
    const auto paint = [text = paragraphs.join("\n\n"), theme = request.theme()](QPainter& painter, const QRectF& box) {
        painter.setFont(shapedFor(theme.font(14), text));
        painter.setPen(theme.text);
        painter.drawText(box, Qt::TextWordWrap, text);
    };
    return {.size = {600, 300}, .paint = paint, .title = tr("%1, without its rows").arg(result.title())};
}

} // namespace

Export modelExport() {
    return {.key = "model",
            .title = QT_TR_NOOP("Model without its rows"),
            .formats = {"coppice"},
            .applies = [](const ExportRequest& request) { return !request.analysis->current().learner->embedsRows; },
            .document = prepareModelFile,
            .cover = coverOfModelFile};
}

} // namespace coppice
