#include "ui/export/export_request.h"

#include "core/base/files.h"
#include "core/formats/description.h"
#include "core/formats/tree_text.h"
#include "ui/drawing/importance_chart.h"
#include "ui/drawing/pruning_chart.h"
#include "ui/drawing/report.h"

#include <QApplication>
#include <QClipboard>

namespace coppice {
namespace {

/// Runs work that has no result.
void runThen(Jobs& jobs, const std::function<void(Progress&)>& work, const std::function<void()>& done) {
    jobs.start(
        [work](Progress& progress) {
            progress.begin(tr("Exporting"), 1);
            work(progress);
            return true;
        },
        [done](bool) { done(); });
}

void saveReport(Jobs& jobs, const ExportRequest& request, const QString& path, const std::function<void()>& done) {
    jobs.start(
        [request](Progress& progress) {
            progress.begin(tr("Summarising the table"), 1);
            return summariseColumns(*request.analysis->experiment->table);
        },
        [=, &jobs](const std::vector<ColumnSummary>& summaries) {
            const QByteArray bytes = renderReport(request.analysis, request.chart.model, summaries,
                                                  request.title.value_or(QString()), reportFormatOf(path));
            runThen(jobs, [path, bytes](Progress&) { writeAtomically(path, bytes); }, done);
        });
}

} // namespace

ChartOptions ExportRequest::chartOptions() const {
    ChartOptions options = chart;
    options.kind = static_cast<ChartKind>(static_cast<int>(subject) - static_cast<int>(Subject::Cap));
    if (options.kind != chart.kind)
        options.zoom = {};
    return options;
}

Picture ExportRequest::picture() const {
    Picture made = isTreePicture()               ? treePicture(*analysis, *analysis->tree(), topNode(), depth)
                   : isChart()                   ? chartPicture(analysis, chartOptions(), cutoff)
                   : subject == Subject::Pruning ? pruningPicture(*analysis, *analysis->tree())
                                                 : importancePicture(*analysis);
    made.title = title.value_or(made.title);
    if (!footer)
        made.footer.clear();
    return made;
}

QString ExportRequest::text() const {
    if (format == "csv")
        return picture().points;
    const ModelResult& tree = *analysis->tree();
    if (subject == Subject::Sql)
        return treeSql(*tree.asTree()->tree(), *analysis->experiment, sqlTable, dialect);
    return subject == Subject::Rules ? rulesText(*analysis, tree) : dotText(*analysis, tree);
}

ExportRequest requestFor(const Document& document, const Focus& focus) {
    ExportRequest request;
    request.analysis = document.analysis();
    request.node = focus.node();
    request.chart = focus.chart();
    request.cutoff = focus.chosenCutoff();
    return request;
}

QStringList formatsOf(Subject subject) {
    switch (subject) {
    case Subject::Cap:
    case Subject::Lift:
    case Subject::Roc:
    case Subject::Importance:
    case Subject::Pruning:
        return {"png", "svg", "pdf", "csv"};
    case Subject::Report:
        return {"html", "pdf"};
    case Subject::Rules:
        return {"txt"};
    case Subject::Sql:
        return {"sql"};
    case Subject::Dot:
        return {"dot"};
    default:
        return {"png", "svg", "pdf"};
    }
}

bool isAvailable(Subject subject, const Analysis& analysis, int node) {
    const bool hasCap = analysis.samples[analysis.judgedRole()]->perfect != nullptr;
    switch (subject) {
    case Subject::Branch:
        return analysis.tree() && node > 0;
    case Subject::Cap:
    case Subject::Lift:
        return hasCap;
    case Subject::Roc:
        return hasCap && !analysis.experiment->target->isRegression();
    case Subject::Importance:
        return !ImportanceChart(analysis).isEmpty();
    case Subject::Pruning:
        return analysis.tree() && !PruningChart(*analysis.tree()).isEmpty();
    case Subject::Report:
        return true;
    default:
        return analysis.tree() != nullptr;
    }
}

void renderRequest(Jobs& jobs, const ExportRequest& request, ImageFormat format,
                   const std::function<ImageSize(const Picture&)>& sizeOf,
                   const std::function<void(const Picture&, const RenderedImage&)>& done) {
    using Drawn = std::pair<Picture, std::optional<RenderedImage>>;
    jobs.start(
        [=](Progress& progress) {
            progress.begin(tr("Drawing"), 1);
            Drawn drawn(request.picture(), std::nullopt);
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
    if (request.isImage()) {
        renderRequest(
            jobs, request, imageFormatOf(path), [size = request.size](const Picture&) { return size; },
            [=, &jobs](const Picture&, const RenderedImage& image) {
                runThen(jobs, [image, path](Progress&) { image.save(path); }, done);
            });
    } else if (request.isChart()) {
        runThen(
            jobs,
            [=](Progress& progress) {
                writeChartPoints(path, ChartContent(request.analysis, request.chartOptions(), Theme::light()),
                                 progress);
            },
            done);
    } else if (request.subject == Subject::Report) {
        saveReport(jobs, request, path, done);
    } else {
        runThen(jobs, [=](Progress&) { writeAtomically(path, request.text().toUtf8()); }, done);
    }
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
    jobs.start([request](Progress&) { return request.text(); },
               [done](const QString& text) {
                   QApplication::clipboard()->setText(text);
                   done();
               });
}

} // namespace coppice
