#include "app/command_support.h"
#include "app/commands.h"
#include "app/terminal.h"
#include "core/analysis/alignment.h"
#include "core/analysis/analyse.h"
#include "core/analysis/narrative.h"
#include "core/formats/description.h"
#include "core/formats/json.h"
#include "core/formats/project.h"
#include "core/formats/tree_text.h"

#include <QElapsedTimer>

namespace coppice {
namespace {

/// The settings with every column named as the table names it.
Settings resolved(Settings settings, const Table& table) {
    const auto columnsIn = [&](const QStringList& lists) {
        QStringList names;
        for (const QString& list : lists)
            for (const QString& name : splitNames(list, table.names()))
                names << table.column(name)->name;
        return names;
    };
    settings.target = table.column(settings.target)->name;
    if (settings.features)
        settings.features = columnsIn(*settings.features);
    settings.ignored = columnsIn(settings.ignored);
    for (const ScoreChoice& given : std::exchange(settings.scores, {}))
        for (const QString& name : columnsIn({given.column}))
            settings.scores.push_back({name, given.ascending});
    return settings;
}

TablePtr readHoldout(const Arguments& arguments, const Table& table, Progress& progress) {
    const QString& path = arguments.settings.holdout.file;
    if (path.isEmpty())
        return nullptr;
    // The flags describe both files; the types come from the training table.
    ImportOptions options = arguments.import;
    options.types.clear();
    return readLike(table, SourceText::fromFile(path, options.dialect.encoding, progress), options, progress);
}

QString summaryOf(const Analysis& analysis) {
    constexpr int mostTreeLines = 70;
    const Grid settings = settingsGrid(analysis);
    QString text = plainText(settings).section('\n', 1) + '\n';
    if (const ModelResult* tree = analysis.tree())
        text += tr("Tree of %1").arg(leavesText(tree->asTree()->tree()->leafCount())) + '\n' +
                outlineText(analysis, *tree, mostTreeLines) + '\n';
    return text + resultsText(analysis, analysis.judgedRole());
}

} // namespace

void runTrain(const Arguments& arguments, Progress& progress) {
    if (arguments.command == Command::Cap && arguments.settings.scores.empty())
        throw Error(tr("cap needs a score to chart. Name its column with --score."), Error::Kind::Usage);
    if (!arguments.treeImage.isEmpty() && !arguments.settings.trains(ModelKind::Tree))
        throw Error(tr("--tree-image needs a tree. Add --model tree."), Error::Kind::Usage);
    QElapsedTimer timer;
    timer.start();
    const TablePtr table = openTable(arguments, progress);
    const TablePtr holdout = readHoldout(arguments, *table, progress);
    const double readSeconds = static_cast<double>(timer.nsecsElapsed()) / 1e9;
    printNotes(table->notes);

    const Settings settings = resolved(arguments.settings, *table);
    const AnalysisPtr analysis = analyse(table, settings, progress, {nullptr, false, holdout});
    const QStringList notes = allNotes(*analysis);
    printNotes(notes.mid(table->notes.size()));
    if (!arguments.save.isEmpty())
        saveProject(arguments.save, {table, settings, analysis}, progress);
    if (!arguments.treeImage.isEmpty())
        saveTreeImage(*analysis, arguments, arguments.treeImage);
    saveCapImage(analysis, arguments);

    if (!arguments.json) {
        printResult(summaryOf(*analysis));
    } else if (arguments.command == Command::Cap) {
        printJson(evaluationJson(*analysis, Role::Holdout, notes));
    } else {
        QJsonObject json = trainingJson(*analysis, progress);
        json.insert("seconds", QJsonObject{{"read", readSeconds}, {"fit", analysis->fitSeconds}});
        printJson(json);
    }
}

} // namespace coppice
