#include "app/command_support.h"
#include "app/commands.h"
#include "app/style_flags.h"
#include "app/terminal.h"
#include "app/validation_flags.h"
#include "app/validation_text.h"
#include "core/analysis/analyse.h"
#include "core/analysis/wording/file_labels.h"
#include "core/analysis/wording/narrative.h"
#include "core/formats/grids/description.h"
#include "core/formats/project/project.h"
#include "core/formats/reading/holdout_table.h"
#include "core/formats/text/command_line.h"
#include "core/formats/text/json.h"
#include "core/formats/text/tree_text.h"
#include "core/formats/text/validation_json.h"
#include "core/recipe/preparation.h"

#include <QElapsedTimer>
#include <QFileInfo>

namespace coppice {
namespace {

/// The settings with every column named as the table names it.
Settings resolved(Settings settings, const Table& table) {
    const QStringList known = table.names();
    const auto columnsIn = [&](const QStringList& lists) {
        QStringList names;
        for (const QString& list : lists)
            names << splitNames(list, known);
        std::ranges::transform(table.columnsNamed(names), names.begin(), &Column::name);
        return names;
    };
    settings.target = table.column(settings.target)->name;
    if (const Step* group = findStep(recipeOf(table), Step::Kind::Group, settings.target);
        group && settings.positive.isEmpty())
        settings.positive = groupName(group->values);
    if (settings.features)
        settings.features = columnsIn(*settings.features);
    settings.ignored = columnsIn(settings.ignored);
    for (const ScoreChoice& given : std::exchange(settings.scores, {}))
        for (const QString& name : columnsIn({given.column}))
            settings.scores.push_back({name, given.ascending, given.isProbability,
                                       given.grade.isEmpty() ? QString() : table.column(given.grade)->name});
    return settings;
}

QString summaryOf(const Analysis& analysis) {
    constexpr int mostTreeLines = 70;
    const Grid settings = settingsGrid(analysis);
    QString text = plainText(settings).section('\n', 1) + '\n';
    if (const ModelResult* tree = analysis.treeResult())
        text += tr("Tree of %1").arg(leavesText(tree->tree()->leafCount())) + '\n' +
                outlineText(analysis, *tree, mostTreeLines) + '\n';
    return text + resultsText(analysis, analysis.judgedSample());
}

struct Run {
    AnalysisPtr analysis;
    double readSeconds = 0;
    ValidationChoices choices;
    QJsonArray findings;
};

/// Reads, analyses, and writes all but the JSON.
Run analyseAndSave(const Arguments& arguments, Settings settings, Progress& progress) {
    if (HoldoutSettings& holdout = settings.holdout; !holdout.file.isEmpty()) {
        if (holdout.file == "-" && arguments.table == "-")
            throw Error(tr("Only one table can come from standard input. Name a file for the other."),
                        Error::Kind::Usage);
        holdout.file = holdout.file == "-" ? holdout.file : QFileInfo(holdout.file).absoluteFilePath();
        if (holdout.options == ImportOptions()) // without flags of its own, it is written like the training table
            holdout.options = withoutTypes(arguments.import);
    } else if (holdout.options != ImportOptions()) {
        throw Error(tr("The flags for reading --test-file need that file. Name it, or leave them out."),
                    Error::Kind::Usage);
    }
    if (!settings.holdout.condition.isEmpty() && (!settings.holdout.file.isEmpty() || settings.holdout.fraction))
        throw Error(tr("--test-where chooses the holdout, so leave out --test-file and --test-fraction."),
                    Error::Kind::Usage);
    if (settings.weights.kind == WeightKind::Count && settings.weights.column.isEmpty())
        throw Error(tr("--weight-kind needs --weight, which names the column."), Error::Kind::Usage);
    Recipe steps = arguments.recipe;
    if (arguments.positives.size() > 1) {
        steps.push_back({Step::Kind::Group, settings.target, {}, arguments.positives});
        settings.positive.clear();
    }
    QElapsedTimer timer;
    timer.start();
    const TablePtr table = withSteps(openTable(arguments, progress), steps, progress);
    const TablePtr holdout = openHoldout(*table, settings, nullptr, progress);
    const double readSeconds = static_cast<double>(timer.nsecsElapsed()) / 1e9;
    printNotes(withRemedyFlags(table->notes, table->remedies));
    addGrade(arguments, settings);
    settings = resolved(settings, *table);
    const ValidationChoices choices = choicesOf(arguments, {}, *table);
    const AnalysisPtr analysis = analyse(table, settings, progress, {nullptr, false, holdout});
    printNotes(withRemedyFlags(notesOf(*analysis), *table));
    for (const SamplePtr& sample : analysis->samples)
        requireGroups(arguments, choices, *sample);

    Project project{table, settings, analysis};
    project.presentation.validation = choices;
    project.presentation.style =
        styleOf(arguments, withFileLabels({}, *table), *table, analysis->experiment->target.get());
    if (!arguments.save.isEmpty())
        saveProject(arguments.save, project, progress);
    saveExport(project, "tree", arguments, arguments.treeImage, progress);
    saveExport(project, "cap", arguments, arguments.capImage, progress);
    const std::vector<ValidationPtr> validations = validateAll(analysis, choices, progress);
    const bool withGrades =
        !arguments.grade.isEmpty() || std::ranges::any_of(settings.scores, &ScoreChoice::isProbability);
    if (!arguments.json)
        printSummary(arguments, summaryOf(*analysis) + validationText(validations, choices.limits, withGrades));
    return {analysis, readSeconds, choices, findingsJson(validations, choices.limits)};
}

} // namespace

void runTrain(const Arguments& arguments, Progress& progress) {
    Settings settings = arguments.settings;
    if (settings.models.isEmpty())
        settings.models = Settings().models;
    if (!arguments.treeImage.isEmpty() && !settings.trains("tree"))
        throw Error(tr("--tree-image needs a tree. Add --model tree."), Error::Kind::Usage);
    const auto [analysis, readSeconds, choices, findings] = analyseAndSave(arguments, settings, progress);
    if (!arguments.json)
        return;
    QJsonObject json = trainingJson(*analysis, progress, choices);
    json.insert("findings", findings);
    json.insert("seconds", QJsonObject{{"read", readSeconds}, {"fit", analysis->fitSeconds}});
    printJson(json);
}

void runCap(const Arguments& arguments, Progress& progress) {
    if (arguments.settings.scores.empty() && arguments.grade.isEmpty())
        throw Error(tr("cap needs a score to chart. Name its column with --score, --probability or --grade."),
                    Error::Kind::Usage);
    const Run run = analyseAndSave(arguments, arguments.settings, progress);
    if (!arguments.json)
        return;
    QJsonObject json =
        evaluationJson(*run.analysis, run.analysis->judgedSample(), allNotes(*run.analysis), run.choices);
    json.insert("findings", run.findings);
    printJson(json);
}

} // namespace coppice
