#include "ui/window/file_actions.h"

#include "core/analysis/study/targets.h"
#include "core/analysis/wording/file_labels.h"
#include "core/base/files.h"
#include "core/base/language.h"
#include "core/data/summary.h"
#include "core/recipe/preparation.h"
#include "core/sources/open_table.h"
#include "core/workflow/reviewing.h"
#include "core/workflow/setting_up.h"
#include "ui/data/import_dialog.h"
#include "ui/export/house_style.h"
#include "ui/widgets/prompts.h"
#include "ui/window/database/database_dialog.h"
#include "ui/window/model_file_dialog.h"

#include <QClipboard>
#include <QDateTime>
#include <QDir>
#include <QGuiApplication>
#include <QMimeData>
#include <QSettings>

namespace coppice {

FileActions::FileActions(Document& document, Banner& banner, QWidget* window)
    : document_(document), banner_(banner), window_(window), recovery_(document) {}

QStringList FileActions::recentFiles() {
    return QSettings().value("recentFiles").toStringList();
}

void FileActions::remember(const QString& path) const {
    constexpr int mostRecent = 8;
    const auto holdsIt = [&](const QTemporaryDir& folder) { return QFileInfo(path).path() == folder.path(); };
    if (path.startsWith(':') || isServerAddress(path) || std::ranges::any_of(scratch_, holdsIt))
        return;
    QStringList recent = QStringList(QFileInfo(path).absoluteFilePath()) + recentFiles();
    recent.removeDuplicates();
    QSettings().setValue("recentFiles", recent.mid(0, mostRecent));
    rememberFolderOf(path);
}

void FileActions::chooseAndOpen() {
    chooseFileToOpen(window_, tr("Open a table or project"), tableFilter(true),
                     [this](const QString& path) { open(path); });
}

void FileActions::chooseDatabase() {
    auto* dialog = new DatabaseDialog(DatabaseDialog::Purpose::Open, {}, {}, window_);
    connect(dialog, &QDialog::accepted, this, [=, this] { openAfresh(dialog->address(), dialog->options()); });
    dialog->open();
}

void FileActions::openAfresh(const QString& path, const ImportOptions& options) {
    afterSecuringWork([=, this] {
        openTable(path, options, {}, {}, [this] {
            if (invitesTraining(*document_.table(), document_.settings()))
                trainUnasked();
        });
    });
}

void FileActions::open(const QString& path) {
    if (!isProjectFile(path)) {
        openAfresh(path, {});
        return;
    }
    // It is read before any question is asked, since a model without its rows opens beside the work in hand.
    const auto show = [this, path](const Document::Opened& opened) {
        if (const AnalysisPtr& analysis = opened.project.analysis; analysis && !analysis->experiment->holdsRows()) {
            (new ModelFileDialog(opened.project, path, window_))->open();
            return;
        }
        afterSecuringWork([=, this, wasModified = document_.isModified()] {
            const bool wasSavedOverIt =
                wasModified && !document_.isModified() && opened.projectPath == document_.projectPath();
            if (!wasSavedOverIt)
                document_.open(opened);
            remember(path);
        });
    };
    document_.opening().replace(
        [path](Progress& progress) {
            return Document::Opened(loadProject(path, progress), QFileInfo(path).absoluteFilePath());
        },
        show);
}

void FileActions::paste() {
    const QMimeData* const held = QGuiApplication::clipboard()->mimeData();
    const QString text = held ? held->text() : QString();
    if (const QString file = held ? held->urls().value(0).toLocalFile() : QString(); !file.isEmpty())
        open(file);
    else if (text.trimmed().contains('\n') || text.trimmed().contains('\r'))
        openBytes(QStringLiteral("Pasted table"), text.toUtf8());
    else
        banner_.showAlert(
            {tr("The clipboard holds no table. Copy the cells, with their header row, and paste again.")});
}

void FileActions::openBytes(const QString& name, const QByteArray& bytes) {
    const QTemporaryDir& folder = scratch_.emplace_back();
    try {
        if (!folder.isValid())
            throw Error(tr("No temporary folder can be made for the table: %1.").arg(folder.errorString()));
        writeAtomically(folder.filePath(name), bytes);
        open(folder.filePath(name));
    } catch (const Error& error) {
        banner_.showAlert({error.message()});
    }
}

void FileActions::openTable(const QString& path, const ImportOptions& options, const Recipe& recipe, const SetUp& setUp,
                            const std::function<void()>& then) {
    const auto read = [=, earlier = document_.table()](Progress& progress) {
        const TablePtr table = coppice::openTable(path, options, progress);
        // Another sheet is another table, to which the recipe and the settings do not belong.
        Project project =
            earlier && earlier->path == table->path && earlier->sheet != table->sheet
                ? Project{correctedAndPrepared(*table, {}, {}, Fit::Columns, progress), {}, nullptr}
                : Project{correctedAndPrepared(*table, recipe, setUp, Fit::Columns, progress), setUp, nullptr};
        if (project.setUp.study.target.isEmpty())
            project.setUp = withDeclaredWeight(project.setUp, *project.table);
        project.presentation.style = withFileLabels(withHouseStyle({}), *project.table);
        return Document::Opened(std::move(project));
    };
    const auto show = [=, this](Document::Opened opened) {
        document_.open(std::move(opened));
        remember(path);
        if (then)
            then();
    };
    document_.opening().replace(read, show, [=, this](const Error& error) {
        const auto reimport = [=, this] { askForImportOptions(path, options, recipe, setUp, error.message()); };
        if (error.kind() == Error::Kind::Import)
            reimport();
        else if (QFileInfo(path).size() > 0 && QFileInfo(path).isFile())
            banner_.showAlert(
                {error.message(), {{tr("Import options…"), [this, reimport] { afterSecuringWork(reimport); }}}});
        else
            banner_.showAlert({error.message()});
    });
}

void FileActions::openSample(const SampleTable& sample) {
    afterSecuringWork([=, this] { openTable(sample.path, {}, {}, sample.setUp, [this] { trainUnasked(); }); });
}

void FileActions::trainUnasked() {
    // Opening the table again brings these results back, so they count as saved.
    document_.train(Training::Afresh, [this, opened = document_.project()] {
        Project untouched = opened;
        untouched.analysis = document_.project().analysis;
        document_.markSaved(untouched, {});
    });
}

void FileActions::askForImportOptions(const QString& path, const ImportOptions& options, const Recipe& recipe,
                                      const SetUp& setUp, const QString& problem) {
    const auto adopt = [=, this](const QString& from, ImportOptions chosen) {
        if (const TablePtr& open = document_.table();
            from != path || (open && !chosen.sheet.isEmpty() && chosen.sheet != open->sheet))
            chosen.added.clear(); // they belong to the other table
        // Options chosen by hand are work too, and so are the settings that carry over.
        const auto unsaved = [this] { document_.markSaved({document_.table(), {}, nullptr}, {}); };
        const auto reopen = [=, this] { openTable(from, chosen, recipe, setUp, unsaved); };
        // After a failure, the question was already asked.
        problem.isEmpty() && document_.hasUnsavedResults() ? afterSecuringWork(reopen) : reopen();
    };
    if (isDatabase(path)) {
        auto* dialog = new DatabaseDialog(DatabaseDialog::Purpose::Open, path, options, window_);
        connect(dialog, &QDialog::accepted, this, [=] { adopt(dialog->address(), dialog->options()); });
        dialog->open();
        return;
    }
    auto* dialog = new ImportDialog(path, options, problem, window_);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::accepted, this, [=] { adopt(path, dialog->options()); });
    dialog->open();
}

void FileActions::changeImportOptions() {
    SetUp setUp = document_.setUp();
    setUp.study.positive.clear(); // other options may spell the classes differently
    askForImportOptions(document_.table()->path, document_.table()->options, recipeOf(*document_.table()), setUp, {});
}

void FileActions::readAgainWith(const ImportOptions& change) {
    const Table& table = *document_.table();
    const Dialect& dialect = change.dialect;
    const bool sameColumns = !dialect.skipRows && !dialect.header && !dialect.separator && change.sheet.isEmpty();
    const auto resume = [this, trained = document_.analysis() != nullptr] {
        // The options are work that is not saved. Results that come back by themselves are not.
        document_.markSaved({document_.table(), {}, nullptr}, {});
        if (trained && invitesTraining(*document_.table(), document_.settings()))
            document_.train(Training::Afresh,
                            [this] { document_.markSaved({document_.table(), {}, document_.project().analysis}, {}); });
    };
    const auto reopen = [this, resume, path = table.path, options = withChange(table.options, change),
                         recipe = sameColumns ? recipeOf(table) : Recipe(),
                         setUp = sameColumns ? followingOptions(document_.setUp(), change, document_.advisedTable())
                                             : SetUp()] { openTable(path, options, recipe, setUp, resume); };
    const bool losesWork = document_.hasUnsavedResults() || (!sameColumns && !recipeOf(table).empty());
    losesWork ? afterSecuringWork(reopen) : reopen();
}

void FileActions::chooseAndRefresh() {
    const TablePtr table = document_.table();
    if (!isDatabase(table->path)) {
        chooseFileToOpen(window_, tr("Choose the file that replaces %1").arg(table->fileName()), tableFilter(),
                         [this](const QString& path) { refreshFrom(path, QFileInfo(path).fileName()); });
        return;
    }
    auto* dialog = new DatabaseDialog(DatabaseDialog::Purpose::Refresh, table->path, table->options, window_);
    connect(dialog, &QDialog::accepted, this, [=, this] { refreshFrom(dialog->address(), table->fileName()); });
    dialog->open();
}

void FileActions::refreshFrom(const QString& path, const QString& name) {
    const auto refresh = [this, path](bool keepTree) { return [=, this] { document_.refreshFrom(path, keepTree); }; };
    const AnalysisPtr& all = document_.project().analysis;
    if (!all || std::ranges::none_of(all->models, &ModelResult::asTree))
        refresh(false)();
    else
        ask(window_, tr("Keep the tree for %1, or train again?").arg(name),
            tr("Your filters, formulas and settings stay. A tree that is kept has the same conditions, with the "
               "figures of "
               "the new rows. Undo brings back the old table."),
            {{tr("Keep the tree"), refresh(true)}, {tr("Train again"), refresh(false)}});
}

void FileActions::save(bool underNewName, const std::function<void()>& then) {
    const auto writeNow = [this, then](const QString& path) {
        const Project project = document_.project();
        document_.output().start(
            [path, project, ticket = saves_.take()](Progress& progress) {
                ticket.await(progress);
                saveProject(path, project, progress);
                return path;
            },
            [=, this](const QString& saved) {
                document_.markSaved(project, saved);
                remember(saved);
                Q_EMIT document_.announced(tr("Saved %1").arg(QDir::toNativeSeparators(saved)));
                if (then)
                    then();
            });
    };
    const auto write = [this, writeNow, then](const QString& path) {
        const auto isOutput = [&](const QString& input) { return isSameFile(input, path); };
        if (std::ranges::any_of(inputFiles(*document_.table(), document_.analysis().get()), isOutput))
            ask(window_, tr("%1 would be overwritten.").arg(QFileInfo(path).fileName()),
                tr("The project was made from that table, so it needs a file of its own."),
                {{tr("Choose another name…"), [this, then] { save(true, then); }}});
        else
            document_.afterChanges(tr("Save"), [=] { writeNow(path); });
    };
    const QString current = document_.projectPath();
    if (underNewName || current.isEmpty())
        chooseFileToSave(window_, tr("Save the project. It holds every row; to hand on only a model, use Export"),
                         tr("Coppice projects") + " (*.coppice)",
                         current.isEmpty()
                             ? asFileStem(QFileInfo(document_.table()->fileName()).completeBaseName()) + ".coppice"
                             : current,
                         write);
    else
        write(current);
}

void FileActions::afterSecuringWork(const std::function<void()>& then) {
    if (!document_.isModified()) {
        then();
        return;
    }
    ask(window_,
        tr("Save your work on %1?")
            .arg(document_.projectPath().isEmpty() ? document_.table()->fileName()
                                                   : QFileInfo(document_.projectPath()).fileName()),
        tr("A project keeps the table, the settings, the models and your edits."),
        {{tr("Save"), [this, then] { save(false, then); }}, {tr("Don't save"), then, QMessageBox::DestructiveRole}});
}

void FileActions::offerRecovery() {
    const QStringList copies = Recovery::abandonedCopies();
    if (copies.isEmpty())
        return;
    const QString& copy = copies.front();
    const auto discard = [this, copy] {
        QFile::remove(copy);
        offerRecovery();
    };
    banner_.showAlert({tr("Coppice did not close properly, but your unsaved work of %1 was kept.")
                           .arg(localDate(QFileInfo(copy).lastModified().toString("yyyy-MM-dd hh:mm"))),
                       {{tr("Recover"), [this, copy] { afterSecuringWork([this, copy] { recover(copy); }); }},
                        {tr("Discard"), discard}}},
                      false);
}

void FileActions::recover(const QString& copy) {
    document_.opening().replace([copy](Progress& progress) { return Document::Opened(loadProject(copy, progress)); },
                                [this, copy](Document::Opened opened) {
                                    document_.open(std::move(opened));
                                    document_.markSaved({document_.table(), {}, nullptr}, {});
                                    recovery_.adopt(copy);
                                },
                                [this, copy](const Error& error) {
                                    banner_.showAlert(
                                        {error.message(), {{tr("Discard"), [copy] { QFile::remove(copy); }}}});
                                });
}

} // namespace coppice
