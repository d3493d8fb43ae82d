#include "ui/window/model_actions.h"

#include "core/analysis/alignment.h"
#include "core/formats/scored_csv.h"
#include "ui/data/import_dialog.h"
#include "ui/widgets/prompts.h"

#include <QDir>

namespace coppice {

ModelActions::ModelActions(Document& document, const Focus& focus, Banner& banner, QWidget* window)
    : document_(document), focus_(focus), banner_(banner), window_(window) {}

void ModelActions::train() {
    // With nothing changed, Train means "start the tree afresh"; otherwise an unaffected tree keeps its edits.
    const bool regrow = !document_.isStale();
    const auto start = [this, regrow] { document_.train(regrow, [this] { Q_EMIT trained(); }); };
    if (const QString risk = document_.workAtRisk(regrow); risk.isEmpty())
        start();
    else
        ask(window_, tr("Train again?"), tr("That drops %1. Undo brings them back.").arg(risk), {{tr("Train"), start}});
}

void ModelActions::keepReference() {
    const AnalysisPtr analysis = document_.analysis();
    const QString suggestion = tr("Tree of %1").arg(leavesText(document_.tree()->leafCount()));
    askForText(window_, tr("Keep the tree as a reference"),
               tr("It stays on the charts, to compare with the next tree. Its name:"), suggestion,
               [=, this](const QString& name) {
                   if (document_.analysis() == analysis)
                       document_.revise(tr("Keep reference"), [name](const Analysis& current, Progress&) {
                           return withReference(current, name);
                       });
               });
}

void ModelActions::scoreTable() {
    chooseFileToOpen(window_, tr("Choose the table to score"), tableFilter(),
                     [this](const QString& path) { readNewData(path, {}); });
}

void ModelActions::readNewData(const QString& path, const ImportOptions& options) {
    const AnalysisPtr analysis = document_.analysis();
    if (!analysis)
        return;
    const auto judge = [=](Progress& progress) -> AnalysisPtr {
        const Experiment& experiment = *analysis->experiment;
        const TablePtr table = readLike(
            *experiment.table, SourceText::fromFile(path, options.dialect.encoding, progress), options, progress);
        const int target = matchName(table->names(), experiment.target->column->name);
        if (target >= 0 && summarise(*table->columns[target], 0).distinct > 0)
            return withNewData(*analysis, *table, progress);
        Notes later;
        alignTable(*table, *experiment.table, analysis->models.front().model->requiredFeatures(),
                   later); // names missing columns now
        return nullptr;
    };
    const auto done = [=, this](const AnalysisPtr& judged) {
        if (!judged) {
            saveScores(path, options);
            return;
        }
        document_.commit(tr("Judge on new data"), judged, Document::Change::Edited);
        banner_.showAlert(
            {tr("%1 has the target, so the models were judged on it. Its curves are dotted on the CAP chart.")
                 .arg(QFileInfo(path).fileName()),
             {{tr("Save its scores…"), [=, this] { saveScores(path, options); }}}},
            false);
        Q_EMIT compared();
    };
    document_.work().replace(judge, done, [=, this](const Error& error) {
        if (error.kind() != Error::Kind::Import) {
            banner_.showAlert({error.message()});
            return;
        }
        auto* dialog = new ImportDialog(path, options, error.message(), window_);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        connect(dialog, &QDialog::accepted, this, [=, this] { readNewData(path, dialog->options()); });
        dialog->open();
    });
}

void ModelActions::saveScores(const QString& path, const ImportOptions& options) {
    const AnalysisPtr analysis = document_.analysis();
    const int model = focus_.chart().model;
    const auto write = [=, this](const QString& output) {
        document_.output().start(
            [=](Progress& progress) {
                const SourceText source = SourceText::fromFile(path, options.dialect.encoding, progress);
                const TablePtr table = readLike(*analysis->experiment->table, source, options, progress);
                const ModelResult& result = analysis->models[model];
                QStringList lines = {
                    tr("Scored %1 with %2 into %3.")
                        .arg(rowsText(table->rowCount()), quoted(result.title()), QDir::toNativeSeparators(output))};
                for (const Note& note : writeScoredCsv(output, *analysis, result, source, *table, progress))
                    lines << note.text;
                return (lines + table->notes).join('\n');
            },
            [this](const QString& text) { banner_.showAlert({text}, false); });
    };
    chooseFileToSave(window_, tr("Save the scores of %1").arg(analysis->models[model].title()), tr("CSV files (*.csv)"),
                     QFileInfo(path).completeBaseName() + "-scored.csv", write);
}

} // namespace coppice
