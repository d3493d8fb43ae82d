#include "ui/window/model_actions.h"

#include "core/analysis/scorecard/logistic_learner.h"
#include "core/formats/project/project.h"
#include "core/formats/scoring/score_file.h"
#include "core/workflow/new_data.h"
#include "ui/data/combining/joined_files.h"
#include "ui/data/import_dialog.h"
#include "ui/widgets/prompts.h"
#include "ui/window/scoring/save_rows_dialog.h"
#include "ui/window/scoring/scored_file_prompt.h"

#include <QDir>
#include <QFileInfo>

namespace coppice {

struct ModelActions::ScoringJob {
    AnalysisPtr analysis;
    QString input;
    ImportOptions options;
    QString output;
    ScoringChoices choices;
};

ModelActions::ModelActions(Document& document, Focus& focus, Banner& banner, QWidget* window)
    : document_(document), focus_(focus), banner_(banner), window_(window) {
    connect(&focus, &Focus::saveRowsRequested, this, &ModelActions::saveRows);
}

void ModelActions::train(const std::function<void()>& then) {
    // With nothing changed, Train means "start the tree afresh"; otherwise an unaffected tree keeps its edits.
    const Training training = document_.isStale() ? Training::CatchUp : Training::Afresh;
    const auto done = [this, then] {
        Q_EMIT trained();
        if (then)
            then();
    };
    const auto start = [this, training, done] { document_.train(training, done); };
    const QString risk = document_.workAtRisk(training);
    if (risk.isEmpty()) {
        start();
        return;
    }
    std::vector<Answer> answers = {{tr("Train"), start}};
    if (document_.couldKeepTree())
        answers.push_back({tr("Keep my tree"), [this, done] { document_.train(Training::KeepsTrees, done); }});
    ask(window_, tr("Train again?"), risk, answers);
}

void ModelActions::withResults(const std::function<void()>& act) {
    if (!document_.isStale())
        act();
    else if (document_.isAboutToTrain())
        document_.train(Training::CatchUp, act);
    else
        ask(window_, tr("The results are out of date."),
            tr("They are from before the last change to the table or the set-up."),
            {{tr("Train first"), [this, act] { train(act); }},
             {tr("Use them as they are"), act, QMessageBox::ActionRole}});
}

void ModelActions::scoreTable() {
    withResults([this] {
        chooseFileToOpen(window_, tr("Choose the table to score"), tableFilter(), [this](const QString& path) {
            chooseJoinedFiles(window_, *document_.table(), path,
                              [this, path](const ImportOptions& options) { readNewData(path, options); });
        });
    });
}

void ModelActions::saveRows(RowScope scope, const QString& decision) {
    withResults([=, this] { openList(scope, decision); });
}

void ModelActions::openList(RowScope scope, const QString& decision) {
    const auto announce = [this](const QString& text) { banner_.showAlert({text}, false); };
    document_.afterChanges(tr("Save rows"), [=, this] {
        if (!document_.analysis())
            return;
        auto* dialog = new SaveRowsDialog(document_, focus_, scope, decision, announce, window_);
        connect(dialog, &SaveRowsDialog::tableChosen, this, [this](const QString& path) {
            ExportChoices choices = focus_.exportChoices();
            choices.listTable = path;
            focus_.setExportChoices(choices);
        });
        connect(dialog, &SaveRowsDialog::choicesUsed, this, [this](const ListChoices& used) {
            ExportChoices choices = focus_.exportChoices();
            choices.list = used;
            focus_.setExportChoices(choices);
        });
        // It would be easy to send out last time's customers by mistake.
        if (const QString last = focus_.exportChoices().listTable; scope != RowScope::Node && QFileInfo(last).isFile())
            dialog->readTable(last);
        dialog->open();
    });
}

void ModelActions::readNewData(const QString& path, const ImportOptions& options) {
    const AnalysisPtr analysis = document_.analysis();
    if (!analysis)
        return;
    const auto read = [=](Progress& progress) {
        const NewData data = openNewData(path, options, *analysis, {}, progress);
        return std::pair(data, canBeJudged(data, *analysis));
    };
    const auto done = [=, this](const std::pair<NewData, bool>& outcome) {
        const auto& [found, hasOutcomes] = outcome;
        const QString name = QFileInfo(path).fileName();
        const auto save = [=, this, rows = found.table->rowCount()] { saveScores(path, options, rows); };
        const auto tell = [=, this](const QString& text) {
            banner_.showAlert({text.trimmed(), {{tr("Save its scores…"), save}}}, false);
        };
        const auto misfits = std::make_shared<QStringList>();
        const auto judge = [table = found.table, misfits](const AnalysisPtr& current, Progress& progress) {
            AnalysisPtr judged = withNewData(*current, *table, progress);
            *misfits = misfitsOfNewest(*judged);
            return judged;
        };
        const auto announce = [=, this, overlap = found.overlap] {
            if (!misfits->isEmpty())
                banner_.showAlert({tr("Don’t rely on the figures for %1.").arg(name) + ' ' + misfits->join('\n'),
                                   {{tr("Save its scores…"), save}}});
            else
                tell(tr("%1 has the target, so the models were judged on it. Its curves are dotted on the CAP chart.")
                         .arg(name) +
                     ' ' + overlap.note(name));
            Q_EMIT compared();
        };
        const auto judgeOnIt = [=, this] {
            document_.revise(tr("Judge on new data"), judge, Change::Edited, announce);
        };
        if (!document_.analysis() || document_.analysis()->experiment->table != analysis->experiment->table)
            banner_.showAlert(
                {tr("%1 was not scored, because the table that the models learned from is no longer open.").arg(name)});
        else if (found.overlap.holdsTrainingRows() && hasOutcomes && !found.overlap.isWhole)
            banner_.showAlert(
                {found.overlap.note(name), {{tr("Save its scores…"), save}, {tr("Judge on it anyway"), judgeOnIt}}},
                false);
        else if (found.overlap.holdsTrainingRows())
            tell(found.overlap.note(name));
        else if (hasOutcomes)
            judgeOnIt();
        else
            save();
    };
    document_.output().start(read, done, [=, this](const Error& error) {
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

void ModelActions::saveScores(const QString& path, const ImportOptions& options, std::int64_t rows) {
    const AnalysisPtr analysis = document_.analysis();
    const auto write = [=, this](const QString& output, ScoredFormat format) {
        const ScoredLayout layout{.format = format,
                                  .withReasons = scorecardOf(analysis->current()) != nullptr,
                                  .names = focus_.style().columnNames};
        writeScores({analysis, path, options, output, {.layout = layout}});
    };
    chooseScoredFile(window_, tr("Save the scores of %1").arg(analysis->current().title()),
                     QFileInfo(path).completeBaseName() + "-scored", rows,
                     inputFiles(*analysis->experiment->table, analysis.get()) << path << document_.projectPath(),
                     write);
}

void ModelActions::writeScores(const ScoringJob& job) {
    const auto work = [job](Progress& progress) {
        const ModelResult& result = job.analysis->current();
        const Scoring scoring =
            scoreFile(job.input, job.options, *job.analysis, result, job.output, progress, job.choices);
        const QString summary =
            plural("Scored %n rows with %1 into %2.", "Scored %n row with %1 into %2.", scoring.rows)
                .arg(quoted(result.title()), QDir::toNativeSeparators(job.output));
        return (QStringList(summary) + scoring.notes).join('\n');
    };
    const auto failed = [this, job](const Error& error) {
        ScoringJob insistent = job;
        insistent.choices.anyway = true;
        if (error.kind() == Error::Kind::Misfit)
            banner_.showAlert({tr("No file was written.") + ' ' + error.message(),
                               {{tr("Score it anyway"), [this, insistent] { writeScores(insistent); }}}});
        else
            banner_.showAlert({error.message()});
    };
    document_.output().start(work, [this](const QString& text) { banner_.showAlert({text}, false); }, failed);
}

} // namespace coppice
