#include "app/command_support.h"

#include "app/style_flags.h"
#include "app/terminal.h"
#include "core/analysis/wording/narrative.h"
#include "core/base/files.h"
#include "core/corrections/corrected_table.h"
#include "core/formats/grids/figure_grids.h"
#include "core/formats/project/style_file.h"
#include "core/recipe/preparation.h"
#include "core/recipe/tokens.h"
#include "core/sources/open_table.h"
#include "core/workflow/model_file.h"
#include "ui/drawing/logo.h"
#include "ui/slides/slide_template.h"

#include <QFileInfo>

namespace coppice {
namespace {

QString formatOf(const Arguments& arguments, const QStringList& formats, const QString& path) {
    const QString named = arguments.exporting.format.toLower();
    if (!named.isEmpty() && !formats.contains(named))
        throw unknownKey(named, formats);
    return named.isEmpty() ? formatFor(formats, path) : named;
}

std::shared_ptr<const Band> bandOf(const Analysis& analysis, const ModelResult& result, const Chart& chart) {
    if (!chart.curve->hasReading || analysis.experiment->target->isRegression())
        throw Error(tr("--band applies to the CAP of a target with classes. Leave it out."), Error::Kind::Usage);
    const AssessmentPtr judged = result.on(analysis.judgedSample());
    return judged && judged->ranking
               ? std::make_shared<Band>(bootstrapBand(*judged->ranking, analysis.experiment->settings.seed))
               : nullptr;
}

} // namespace

Project loadAsInput(const QString& path, const Arguments& arguments, Progress& progress) {
    Project project = loadProject(path, progress);
    for (const QString& input : inputFiles(*project.table, project.analysis.get()))
        for (const QString& output : arguments.outputs())
            if (!isStream(output) && isSameFile(input, output))
                throw Error(
                    tr("%1 is a table of the project, and would be overwritten. Choose another name for the output.")
                        .arg(output),
                    Error::Kind::Usage);
    return project;
}

TablePtr openTable(const Arguments& arguments, Progress& progress) {
    if (!isProjectFile(arguments.table))
        return openTable(arguments.table, arguments.import, progress);
    const Project project = loadAsInput(arguments.table, arguments, progress);
    requireRows(project, arguments.table);
    const TablePtr table = project.table;
    if (arguments.import != ImportOptions())
        printNotes({tr("The reading flags do not apply to %1: a project holds its table as it was read. To read it "
                       "another way, name the table's own file.")
                        .arg(QFileInfo(arguments.table).fileName())});
    return table;
}

TablePtr readied(const TablePtr& table, const Arguments& arguments, const Recipe& steps, Progress& progress) {
    Recipe recipe = recipeOf(*table);
    recipe.insert(recipe.end(), steps.begin(), steps.end());
    const Settings& settings = arguments.settings;
    QStringList quantities = quantitiesOf(settings) << arguments.grade;
    for (const ScoreChoice& score : arguments.scores)
        quantities << splitNames(score.column, table->names());
    for (const QString& rule : arguments.rules)
        quantities << namesIn(rule);
    TablePtr source = sourceOf(table);
    if (!isProjectFile(arguments.table) && !arguments.asIs)
        source = corrected(*source, {recipe, quantities, settings.takenBack}, progress);
    else if (source->isCorrected && (arguments.asIs || !settings.takenBack.isEmpty()))
        source =
            arguments.asIs ? uncorrected(*source) : withTakenBack(*source, settings.takenBack + takenBackIn(*source));
    else if (steps.empty())
        return table;
    return prepared(source, recipe, Fit::Exact, progress);
}

Project openTrained(const Arguments& arguments, Progress& progress) {
    Project project = loadAsInput(arguments.project, arguments, progress);
    if (!project.analysis)
        throw Error(tr("%1 holds a table but no model. Open it in the window, train, and save it again.")
                        .arg(arguments.project));
    return project;
}

void checkOutputs(const Arguments& arguments) {
    for (const QString& image : {arguments.treeImage, arguments.capImage})
        if (!image.isEmpty())
            formatOf(arguments, imageFormats().keys() << slideFormat, image);
    if (const Export* subject = arguments.exporting.subject)
        formatOf(arguments, subject->formats, arguments.output);
    if (const ExportRequest& request = arguments.exporting;
        !request.page.isEmpty() && request.size.width > 0 && request.size.height > 0)
        throw Error(tr("--page sets the shape, so give only one of --width and --height."), Error::Kind::Usage);
    if (!arguments.styleFile.isEmpty())
        loadStyle(arguments.styleFile);
    if (!arguments.slideTemplate.isEmpty())
        loadTemplate(arguments.slideTemplate);
    if (!arguments.logo.isEmpty())
        loadLogo(arguments.logo);
    QStringList written(arguments.json ? 1 : 0, "-");
    for (const QString& output : arguments.outputs()) {
        const auto isOutput = [&](const QString& path) { return !path.isEmpty() && isSameFile(path, output); };
        // A project that is saved over itself only gains a table or a model.
        const QString project = output == arguments.save ? QString() : arguments.project;
        const QString table = output == arguments.save && arguments.addsToProject() ? QString() : arguments.table;
        if (!isStream(output) &&
            std::ranges::any_of(QStringList{table, project, arguments.settings.holdout.file, arguments.styleFile,
                                            arguments.slideTemplate, arguments.logo} +
                                    arguments.tables().mid(1),
                                isOutput))
            throw Error(tr("%1 is an input, and would be overwritten. Choose another name for the output.").arg(output),
                        Error::Kind::Usage);
        if (std::ranges::any_of(written, isOutput))
            throw Error(tr("Two outputs would be written to %1. Give each a name of its own.").arg(output),
                        Error::Kind::Usage);
        written << output;
    }
}

void saveExport(const Project& project, const QString& subject, const Arguments& arguments, const QString& path,
                Progress& progress) {
    if (path.isEmpty())
        return;
    ExportRequest request = withChoicesOf(project, arguments.exporting);
    request.subject = &exportOf(subject == "tree" && request.node > 0 ? "branch" : subject);
    if (needsRows(*request.subject))
        requireRows(project, arguments.project);
    const Analysis& all = *project.analysis;
    const AnalysisPtr& analysis = request.analysis =
        arguments.model.isEmpty() ? suitedTo(*request.subject, project.analysis, request)
                                  : focusedOn(project.analysis, all.indexOf(all.model(arguments.model)));
    request.style = styleOf(arguments, project.presentation.style, *project.table, analysis->experiment->target.get());
    request.format = formatOf(arguments, request.subject->formats, path);
    request.report = arguments.report.appliedTo(project.presentation.exporting.report);
    // With several curves on the same rows, the training curves would crowd the picture.
    request.options.showTraining = analysis->models.size() <= 3 && !analysis->sample(Role::NewData);
    for (const Chart& chart : charts())
        if (arguments.band && chart.curve && subject == chart.key)
            request.options.band = bandOf(*analysis, analysis->current(), chart);
    if (request.isSlides() && ((!request.page.isEmpty() && request.page != parsePage("slide")) ||
                               request.size.width > 0 || request.size.height > 0))
        throw Error(
            tr("Slides have the size of their --template, or else 16:9. Leave out --page, --width and --height."),
            Error::Kind::Usage);
    if (!request.style.slideTemplate.isEmpty() && isSameFile(request.style.slideTemplate, path))
        throw Error(tr("%1 is the template, and would be overwritten. Choose another name for the output.").arg(path),
                    Error::Kind::Usage);
    if (request.isSlides())
        request.layout = arguments.layout.value_or(TreeLayout::Auto);
    else if (request.morePages && request.subject->takesDepth && (request.page.isEmpty() || request.format != "pdf"))
        throw Error(tr("--more-pages needs --page, and a PDF as the output."), Error::Kind::Usage);
    const PreparedExport draft = saveExport(request, path, progress);
    printNotes(draft.notes);
    if (const double points = draft.smallestPoints; points < readablePoints - 0.05)
        printNotes({(request.subject->takesDepth
                         ? tr("The smallest text in %1 has %2 points. Use --leaves, --more-pages or a larger page.")
                         : tr("The smallest text in %1 has %2 points. Use a larger page."))
                        .arg(path, fixedText(points, 1))});
}

void printSummary(const Arguments& arguments, const QString& text) {
    if (std::ranges::none_of(arguments.outputs(), isStandardOutput))
        printResult(text);
}

QString resultsText(const Analysis& analysis, const Sample& sample) {
    QString text = tr("Results (%1, %2)").arg(sampleName(analysis, sample), rowsText(sample.rows.size())) + '\n' +
                   plainText(modelGrid(analysis, sample)) + '\n';
    for (const ModelResult& result : analysis.models)
        if (const AssessmentPtr assessment = result.on(sample); assessment && assessment->ranking)
            text += result.title() + ": " + readingSentence(analysis, *assessment) + '\n';
    for (const QString& sentence : comparisonSentences(analysis, sample))
        text += sentence + '\n';
    return text;
}

} // namespace coppice
