#include "app/command_support.h"

#include "core/analysis/narrative.h"
#include "core/data/reader.h"
#include "core/formats/figure_grids.h"
#include "core/formats/project.h"

#include <QFileInfo>

namespace coppice {

TablePtr openTable(const Arguments& arguments, Progress& progress) {
    return isProjectFile(arguments.table) ? loadProject(arguments.table, progress).table
                                          : readTable(arguments.table, arguments.import, progress);
}

AnalysisPtr openAnalysis(const Arguments& arguments, Progress& progress) {
    const Project project = loadProject(arguments.project, progress);
    if (!project.analysis)
        throw Error(tr("%1 holds a table but no model. Open it in the window, train, and save it again.")
                        .arg(arguments.project));
    return project.analysis;
}

void checkOutputs(const Arguments& arguments) {
    for (const QString& image : {arguments.treeImage, arguments.capImage})
        if (!image.isEmpty())
            imageFormatOf(image);
    for (const QString& output : {arguments.save, arguments.treeImage, arguments.capImage, arguments.output}) {
        const QString existing = QFileInfo(output).canonicalFilePath();
        for (const QString& input : {arguments.table, arguments.project, arguments.settings.holdout.file})
            if (!existing.isEmpty() && existing == QFileInfo(input).canonicalFilePath())
                throw Error(
                    tr("%1 is an input, and would be overwritten. Choose another name for the output.").arg(output),
                    Error::Kind::Usage);
    }
}

const ModelResult& requireTree(const Analysis& analysis, const QString& name) {
    const ModelResult& result = name.isEmpty() && analysis.tree() ? *analysis.tree() : analysis.model(name);
    if (!result.asTree())
        throw Error(
            tr("This needs a decision tree, and %1 is not one. Train with --model tree.").arg(quoted(result.name)));
    return result;
}

ChartOptions chartOptionsOf(const Arguments& arguments, const Analysis& analysis, ChartKind kind) {
    const ModelResult& result = analysis.model(arguments.model);
    ChartOptions options;
    options.kind = kind;
    options.counts = arguments.counts;
    options.model = static_cast<int>(&result - analysis.models.data());
    // With several curves on the same rows, the training curves would crowd the picture.
    options.showTraining = analysis.models.size() <= 3 && !analysis.samples[Role::NewData];
    if (!arguments.band)
        return options;
    if (kind != ChartKind::Cap || analysis.experiment->target->isRegression())
        throw Error(tr("--band applies to the CAP of a target with classes. Leave it out."), Error::Kind::Usage);
    if (const AssessmentPtr& judged = result.on[analysis.judgedRole()]; judged && judged->ranking)
        options.band = std::make_shared<Band>(bootstrapBand(*judged->ranking, analysis.experiment->settings.seed));
    return options;
}

void savePicture(Picture picture, const Arguments& arguments, const QString& path) {
    picture.title = arguments.title.value_or(picture.title);
    if (arguments.noFooter)
        picture.footer.clear();
    RenderedImage(picture, arguments.imageSize, imageFormatOf(path)).save(path);
}

void saveTreeImage(const Analysis& analysis, const Arguments& arguments, const QString& path) {
    const ModelResult& result = requireTree(analysis, arguments.model);
    if (const int size = result.asTree()->tree()->size(); arguments.node >= size)
        throw Error(tr("The tree has no node %1. Its nodes are 0 to %2.").arg(arguments.node).arg(size - 1));
    savePicture(treePicture(analysis, result, arguments.node, arguments.depth), arguments, path);
}

void saveCapImage(const AnalysisPtr& analysis, const Arguments& arguments) {
    if (!arguments.capImage.isEmpty())
        savePicture(chartPicture(analysis, chartOptionsOf(arguments, *analysis, ChartKind::Cap)), arguments,
                    arguments.capImage);
}

QString resultsText(const Analysis& analysis, Role role) {
    QString text = tr("Results (%1, %2)").arg(roleText(analysis, role), rowsText(analysis.samples[role]->rows.size())) +
                   '\n' + plainText(modelGrid(analysis, role)) + '\n';
    for (const ModelResult& result : analysis.models)
        if (result.on[role] && result.on[role]->ranking)
            text += result.title() + ": " + readingSentence(result.on[role]->figures) + '\n';
    for (const Comparison& comparison : analysis.comparisons[role])
        text += comparisonSentence(analysis, comparison) + '\n';
    return text;
}

} // namespace coppice
