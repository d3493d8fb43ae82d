#include "app/command_support.h"
#include "app/commands.h"
#include "app/style_flags.h"
#include "app/terminal.h"
#include "app/validation_flags.h"
#include "app/validation_text.h"
#include "core/analysis/learners/learner.h"
#include "core/analysis/study/study_corrections.h"
#include "core/analysis/wording/file_labels.h"
#include "core/analysis/wording/narrative.h"
#include "core/formats/grids/description.h"
#include "core/formats/project/project.h"
#include "core/formats/text/command_line.h"
#include "core/formats/text/json.h"
#include "core/formats/text/tree_text.h"
#include "core/formats/text/validation_json.h"
#include "core/recipe/preparation.h"
#include "core/workflow/advice.h"
#include "core/workflow/model_file.h"
#include "core/workflow/named_models.h"
#include "core/workflow/setting_up.h"
#include "core/workflow/training.h"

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
    settings.confirmed = columnsIn(settings.confirmed);
    if (!settings.holdout.by.isEmpty())
        settings.holdout.by = table.column(settings.holdout.by)->name;
    return settings;
}

std::vector<ScoreChoice> scoresOf(const Arguments& arguments, const Table& table) {
    const QString grade = arguments.grade.isEmpty() ? QString() : table.column(arguments.grade)->name;
    if (arguments.scores.empty() && !grade.isEmpty())
        return {{grade, arguments.ascending, false, grade}};
    std::vector<ScoreChoice> scores;
    for (const ScoreChoice& given : arguments.scores)
        for (const ColumnPtr& column : table.columnsNamed(splitNames(given.column, table.names())))
            scores.push_back({column->name, given.ascending, given.isProbability, grade});
    return scores;
}

/// The flags of classic CART alone ask for it.
TreeMethod methodOf(const Arguments& arguments, const Table& table) {
    QStringList given;
    for (const auto& [setting, word] : arguments.givenSettings)
        given << setting->key;
    if (given.contains("method"))
        return arguments.settings.tree.method;
    return given.contains("criterion") || given.contains("multiway") || given.contains("prune") ? TreeMethod::Cart
                                                                                                : usualMethod(table);
}

/// The models that the flags ask for. --name is the first one's.
SetUp requestedModels(const Arguments& arguments, const Settings& settings, const QStringList& kinds,
                      const Table& table) {
    const std::vector<ScoreChoice> scores = scoresOf(arguments, table);
    Settings wanted = resolved(settings, table);
    wanted.tree.method = methodOf(arguments, table);
    SetUp setUp = setUpOf(wanted, kinds, scores);
    ModelSettings typed = newModel(setUp, ruleLearner().key);
    if (kinds.isEmpty() && scores.empty())
        setUp.models.clear();
    for (const QString& rule : arguments.rules) {
        typed.rule = rule;
        setUp.add(typed);
    }
    if (arguments.name.isEmpty())
        return setUp;
    if (kinds.size() > 1)
        throw Error(tr("--name names one model, so give one --model. Add the others to the saved project."),
                    Error::Kind::Usage);
    return withName({{}, setUp, {}}, setUp.currentName(), arguments.name).setUp;
}

QString summaryOf(const Analysis& analysis) {
    constexpr int mostTreeLines = 70;
    const Grid settings = settingsGrid(analysis);
    QString text = plainText(settings).section('\n', 1) + '\n';
    if (const ModelResult* tree = analysis.tree() ? &analysis.current() : nullptr)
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

/// A new study of the table. Its analysis is null.
Project newStudy(const Arguments& arguments, const QStringList& kinds, Progress& progress) {
    Settings settings = arguments.settings;
    if (settings.target.isEmpty())
        throw Error(tr("--target is required: it names the column to predict."), Error::Kind::Usage);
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
    if (!settings.holdout.by.isEmpty() && (!settings.holdout.file.isEmpty() || !settings.holdout.condition.isEmpty()))
        throw Error(tr("--hold-out-by chooses the holdout, so leave out --test-file and --test-where."),
                    Error::Kind::Usage);
    if (settings.weights.kind == WeightKind::Count && settings.weights.column.isEmpty())
        throw Error(tr("--weight-kind needs --weight, which names the column."), Error::Kind::Usage);
    Recipe steps = arguments.recipe;
    if (arguments.positives.size() > 1) {
        steps.push_back({Step::Kind::Group, settings.target, {}, arguments.positives});
        settings.positive.clear();
    }
    const TablePtr table = readied(openTable(arguments, progress), arguments, steps, progress);
    printNotes(withRemedyFlags(table->notes, table->remedies));
    Project project{table, requestedModels(arguments, settings, kinds, *table), nullptr};
    if (!arguments.noWeight)
        project.setUp = withDeclaredWeight(project.setUp, *table);
    project.presentation.style = withFileLabels({}, *table);
    return project;
}

bool givesModel(const Arguments& arguments) {
    return !arguments.scores.empty() || !arguments.grade.isEmpty() || !arguments.rules.isEmpty();
}

/// The project with the models that the flags ask for, trained on its own study.
Project withRequestedModels(Project project, const Arguments& arguments, const QStringList& kinds, Progress& progress) {
    const StudySettings study = project.setUp.study;
    const Settings settled = project.analysis ? project.analysis->experiment->settled() : project.settings();
    Settings settings{study, {}};
    for (const auto& [setting, word] : arguments.givenSettings) {
        Settings stated = settings;
        setting->value.parse(word, stated);
        stated = resolved(stated, *project.table);
        if (stated.study() == study)
            settings = stated;
        else if (setting->value.write(stated) != setting->value.write(settled))
            throw Error(tr("All models of a project share its target, weights and holdout, so leave out %1. To start "
                           "anew on its table, give --target and no --name.")
                            .arg(setting->flag.name),
                        Error::Kind::Usage);
    }
    if (!arguments.recipe.empty() || arguments.asIs || arguments.import != ImportOptions())
        throw Error(tr("All models of a project share its table, so leave out the flags that read or prepare one."),
                    Error::Kind::Usage);
    for (const NamedModel& model : requestedModels(arguments, settings, kinds, *project.table).models) {
        project = withModelInPlace(std::move(project), model);
        if (!treesAtRisk(project, Training::CatchUp).empty() && modelsToTrain(project).size() > 1)
            throw Error(tr("%1 was saved with stale results, and training them would drop edits to a tree. Train it "
                           "in the window first.")
                            .arg(arguments.table));
        project = trained(std::move(project), Training::Afresh, progress);
    }
    return project;
}

/// Scripts may share one set of flags among kinds of model, so only a named model refuses those of another kind.
void noteUnusedFlags(const Arguments& arguments, const QStringList& kinds) {
    QStringList unused;
    for (const auto& [setting, word] : arguments.givenSettings)
        if (!setting->learners.isEmpty() &&
            std::ranges::none_of(kinds, [of = setting](const QString& kind) { return of->appliesTo(kind); }))
            unused << setting->flag.name;
    unused.removeDuplicates();
    if (unused.isEmpty())
        return;
    const QString text = tr("No model that is trained here can use %1. Leave that out.").arg(listText(unused));
    if (!arguments.name.isEmpty())
        throw Error(text, Error::Kind::Usage);
    printNotes({text});
}

/// Of flags that some model could use, what the trained ones have passed over.
void notePassedOver(const Arguments& arguments, const Analysis& analysis) {
    QStringList notes;
    for (const ModelResult& result : analysis.models) {
        const Settings& own = result.experiment->settings;
        if (!result.learner->learns() || (!arguments.name.isEmpty() && result.name != arguments.name))
            continue;
        for (const auto& [setting, word] : arguments.givenSettings)
            if (setting->appliesTo(own.kind) && setting->control.suits && !setting->control.suits(own) &&
                setting->value.write(own) != setting->value.write(Settings()))
                notes << tr("%1 makes no difference to the splits of --method %2.")
                             .arg(setting->flag.name, treeMethods().key(own.tree.method));
        for (const QString& name : arguments.settings.monotone.keys())
            if (!settingOf("monotone").appliesTo(own.kind))
                notes << tr("%1 cannot keep to --monotone, so its scores may go either way.").arg(result.title());
            else if (matchName(result.experiment->featureNames(), name) < 0)
                notes << tr("%1 is not a feature, so --monotone makes no difference to it.").arg(quoted(name));
    }
    notes.removeDuplicates();
    printNotes(notes);
}

/// Reads, analyses, and writes all but the JSON.
Run analyseAndSave(const Arguments& arguments, const QStringList& kinds, Progress& progress) {
    QElapsedTimer timer;
    timer.start();
    const bool adds = arguments.addsToProject();
    Project project = adds ? loadAsInput(arguments.table, arguments, progress) : newStudy(arguments, kinds, progress);
    requireRows(project, arguments.table);
    const double readSeconds = static_cast<double>(timer.nsecsElapsed()) / 1e9;
    const TablePtr table = project.table;
    const ValidationChoices choices = choicesOf(arguments, project.presentation.validation, *table);
    project =
        adds ? withRequestedModels(project, arguments, kinds, progress) : trained(project, Training::Afresh, progress);
    const AnalysisPtr analysis = project.analysis;
    notePassedOver(arguments, *analysis);
    for (const Note& note : notesOf(*analysis))
        printNotes({note.text});
    printLines(correctionLines(correctionsOf(*analysis->experiment)));
    for (const SamplePtr& sample : analysis->samples)
        requireGroups(arguments, choices, *sample);

    project.presentation.validation = choices;
    project.presentation.style =
        styleOf(arguments, project.presentation.style, *table, analysis->experiment->target.get());
    if (!arguments.save.isEmpty())
        saveProject(arguments.save, project, progress);
    saveExport(project, "tree", arguments, arguments.treeImage, progress);
    saveExport(project, "cap", arguments, arguments.capImage, progress);
    const std::vector<ValidationPtr> validations = validateAll(analysis, choices, progress);
    const bool withGrades = !arguments.grade.isEmpty() || !arguments.settings.masterScale.isEmpty() ||
                            std::ranges::any_of(arguments.scores, &ScoreChoice::isProbability);
    if (!arguments.json)
        printSummary(arguments, summaryOf(*suitedTo(exportOf("tree"), analysis)) +
                                    validationText(validations, choices.limits, withGrades));
    return {analysis, readSeconds, choices, findingsJson(validations, choices.limits)};
}

} // namespace

void runTrain(const Arguments& arguments, Progress& progress) {
    const bool addsGivenModel = arguments.addsToProject() && givesModel(arguments);
    const QStringList kinds = arguments.kinds.isEmpty() && !addsGivenModel ? QStringList("tree") : arguments.kinds;
    if (const TreeSettings& tree = arguments.settings.tree;
        tree.alpha != TreeSettings().alpha && tree.method != TreeMethod::Chaid)
        throw Error(tr("--alpha applies to CHAID. Add --method chaid."), Error::Kind::Usage);
    noteUnusedFlags(arguments, kinds);
    if (!arguments.treeImage.isEmpty() && !kinds.contains("tree"))
        throw Error(tr("--tree-image needs a tree. Add --model tree."), Error::Kind::Usage);
    const auto [analysis, readSeconds, choices, findings] = analyseAndSave(arguments, kinds, progress);
    if (!arguments.json)
        return;
    QJsonObject json = trainingJson(*analysis, progress, choices);
    json.insert("findings", findings);
    json.insert("seconds", QJsonObject{{"read", readSeconds}, {"fit", analysis->fitSeconds}});
    printJson(json);
}

void runCap(const Arguments& arguments, Progress& progress) {
    if (!givesModel(arguments))
        throw Error(tr("cap needs a score to chart. Name its column with --score, --probability or --grade."),
                    Error::Kind::Usage);
    const Run run = analyseAndSave(arguments, {}, progress);
    if (!arguments.json)
        return;
    QJsonObject json =
        evaluationJson(*run.analysis, run.analysis->judgedSample(), allNotes(*run.analysis), run.choices);
    json.insert("findings", run.findings);
    printJson(json);
}

} // namespace coppice
