#include "ui/window/main_window.h"

#include "ui/export/export_dialog.h"
#include "ui/segments/cutoff_dialog.h"
#include "ui/widgets/controls.h"
#include "ui/window/appearance.h"
#include "ui/window/database/judge_in_place.h"
#include "ui/window/help.h"
#include "ui/window/manual.h"
#include "ui/window/model_strip.h"

#include <QActionGroup>
#include <QDir>
#include <QMenuBar>
#include <QToolBar>

namespace coppice {

QAction* MainWindow::addCommand(QMenu* menu, const QString& text, const char* id, const QKeySequence& shortcut,
                                Needs needs, const std::function<void()>& act) {
    QAction* action = menu->addAction(text);
    action->setObjectName(id);
    action->setShortcut(shortcut);
    connect(action, &QAction::triggered, this, act);
    commands_.emplace_back(action, needs);
    return action;
}

ExportDialog* MainWindow::openExport(const QString& subject) {
    auto* dialog = new ExportDialog(document_, focus_, subject, this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
    return dialog;
}

QString MainWindow::pictureInView() const {
    const QString inView = workspace_->subjectInView();
    return exportOf(inView).picture ? inView : document_.tree() ? "tree" : "cap";
}

void MainWindow::buildFileMenu(QMenu* menu) {
    const auto exportOne = [this](const QString& subject) { models_.withResults([=, this] { openExport(subject); }); };
    connect(&focus_, &Focus::exportRequested, this, exportOne);
    addCommand(menu, tr("&Open…"), "open", QKeySequence::Open, Needs::Nothing, [this] { files_.chooseAndOpen(); });
    QMenu* recent = menu->addMenu(tr("Open &recent"));
    connect(menu, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const QString& path : FileActions::recentFiles())
            recent->addAction(withLiteralAmpersands(QDir::toNativeSeparators(path)), this,
                              [this, path] { files_.open(path); });
        recent->setEnabled(!recent->isEmpty());
    });
    addCommand(menu, tr("Open from a &database…"), "openDatabase", {}, Needs::Nothing,
               [this] { files_.chooseDatabase(); });
    QMenu* samples = menu->addMenu(tr("Open a sa&mple"));
    for (const SampleTable& sample : sampleTables())
        samples->addAction(sample.title, this, [this, sample] { files_.openSample(sample); });
    addCommand(menu, tr("Paste a ta&ble"), "pasteTable", QKeySequence::Paste, Needs::Nothing, [this] {
        files_.paste();
    })->setStatusTip(tr("Open cells that were copied from a spreadsheet, with their header row"));
    addCommand(menu, tr("Re&fresh the table…"), "refreshTable", {}, Needs::Table, [this] {
        files_.chooseAndRefresh();
    })->setStatusTip(tr("Read a newer file or run the query again, and keep the recipe and the settings"));
    addCommand(menu, tr("&Import options…"), "importOptions", Qt::CTRL | Qt::Key_I, Needs::Table,
               [this] { files_.changeImportOptions(); });
    menu->addSeparator();
    addCommand(menu, tr("&Save project"), "save", QKeySequence::Save, Needs::Table, [this] {
        files_.save(false);
    })->setIconText(tr("Save"));
    addCommand(menu, tr("Save project &as…"), "saveAs", Qt::CTRL | Qt::SHIFT | Qt::Key_S, Needs::Table,
               [this] { files_.save(true); });
    addCommand(menu, tr("&Export…"), "export", Qt::CTRL | Qt::Key_E, Needs::Analysis, [this, exportOne] {
        exportOne(workspace_->subjectInView());
    })->setIconText(tr("Export…"));
    addCommand(menu, tr("Save rows as a &list…"), "saveRows", Qt::CTRL | Qt::Key_L, Needs::Analysis, [this] {
        models_.saveRows(RowScope::Top);
    })->setStatusTip(tr("Save the rows above the cut-off, of a node or of a decision, ranked and with their reasons"));
    menu->addSeparator();
    addCommand(menu, tr("&Quit"), "quit", Qt::CTRL | Qt::Key_Q, Needs::Nothing, [this] { close(); });
}

void MainWindow::buildEditMenu(QMenu* menu) {
    QAction* undo = menu->addAction(QString(), &document_, &Document::undo);
    undo->setObjectName("undo");
    undo->setIconText(tr("Undo"));
    undo->setShortcut(QKeySequence::Undo);
    QAction* redo = menu->addAction(QString(), &document_, &Document::redo);
    redo->setObjectName("redo");
    redo->setIconText(tr("Redo"));
    redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    menu->addAction(findChild<QAction*>("pasteTable"));
    const auto follow = [=, this] {
        const History& history = document_.history();
        const int index = history.index();
        const bool idle = document_.actions().isIdle();
        // While actions wait, what there will be to undo is not yet known.
        undo->setEnabled(history.has(index - 1) || (!idle && history.has(index)));
        redo->setEnabled(history.has(index + 1));
        undo->setText(idle && undo->isEnabled() ? tr("&Undo %1").arg(history.step(index).name) : tr("&Undo"));
        redo->setText(idle && redo->isEnabled() ? tr("&Redo %1").arg(history.step(index + 1).name) : tr("&Redo"));
    };
    connect(&document_, &Document::savedStateChanged, this, follow);
    follow();
    menu->addSeparator();
    addCommand(menu, tr("&Copy picture"), "copyPicture", Qt::CTRL | Qt::SHIFT | Qt::Key_C, Needs::Analysis, [this] {
        models_.withResults([this] {
            copyRequest(document_.output(), requestFor(document_, focus_, pictureInView()),
                        [this] { Q_EMIT document_.announced(tr("Copied the picture.")); });
        });
    });
    addCommand(menu, tr("&Find"), "find", QKeySequence::Find, Needs::Table, [this] {
        workspace_->startFinding();
    })->setStatusTip(tr("Find a row in the Data tab, and elsewhere a feature in the tree"));
    menu->addSeparator();
    menu->addActions(nodes_.all());
}

void MainWindow::addTabCommands(QMenu* menu) {
    QAction* const after = menu->actions().front();
    int key = Qt::Key_1;
    for (const Workspace::Page& page : workspace_->pages())
        menu->insertAction(after, addCommand(menu, Workspace::tr(page.menuText), "showTab",
                                             Qt::CTRL | static_cast<Qt::Key>(key++), page.needs,
                                             [this, tab = page.tab] { workspace_->showTab(tab); }));
    menu->insertSeparator(after);
    menu->insertActions(after, workspace_->panelSwitches());
    for (QAction* action : workspace_->panelSwitches())
        commands_.emplace_back(action, Needs::Table);
}

void MainWindow::buildViewMenu(QMenu* menu) {
    menu->setObjectName("viewMenu");
    menu->addSeparator();
    addCommand(menu, tr("&Review"), "showReview", {}, Needs::Table, [this] { workspace_->showReview(true); });
    addCommand(menu, tr("St&yle…"), "style", {}, Needs::Analysis,
               [this] { models_.withResults([this] { openExport(pictureInView())->showStyle(); }); });
    QMenu* appearances = menu->addMenu(tr("&Appearance"));
    auto* group = new QActionGroup(this);
    for (const auto& [appearance, key, title, meaning] : coppice::appearances()) {
        QAction* action = group->addAction(
            appearances->addAction(coppice::tr(title), this, [chosen = appearance] { applyAppearance(chosen); }));
        action->setCheckable(true);
        action->setChecked(appearance == savedAppearance());
    }
}

void MainWindow::buildModelMenu(QMenu* menu) {
    addCommand(menu, tr("&Train"), "train", {}, Needs::Table, [this] {
        models_.train();
    })->setShortcuts({Qt::CTRL | Qt::Key_R, Qt::Key_F5});
    menu->addSeparator();
    menu->addActions(strip_->commands());
    menu->addSeparator();
    menu->addActions({recipe_.holdoutByDate(), recipe_.holdoutByCondition()});
    addCommand(menu, tr("&Holdout from another table…"), "holdoutFile", {}, Needs::Table,
               [this] { holdoutFile_.choose(); });
    addCommand(menu, tr("Holdout’s import &options…"), "holdoutOptions", {}, Needs::HoldoutFile,
               [this] { holdoutFile_.changeOptions(); });
    menu->addSeparator();
    addCommand(menu, tr("Decide by &cut-off…"), "decideByCutoff", {}, Needs::Segments, [this] {
        document_.tree() ? decideByCutoff(document_, focus_, this) : workspace_->showTab(Workspace::Tab::Segments);
    })->setStatusTip(tr("Give every segment a decision, such as approve, refer or decline, by its score"));
    addCommand(menu, tr("&Score new data…"), "scoreTable", Qt::CTRL | Qt::Key_N, Needs::Analysis, [this] {
        models_.scoreTable();
    })->setStatusTip(tr("Score another table, and judge the models on it if it has the target"));
    addCommand(menu, tr("V&alidate on newer tables…"), "addTables", Qt::CTRL | Qt::SHIFT | Qt::Key_N, Needs::Analysis,
               [this] { newTables_.choose(); })
        ->setStatusTip(tr("Follow the models on newer tables, with or without outcomes"));
    addCommand(menu, tr("&Judge in a database…"), "judgeInPlace", {}, Needs::Tree, [this] {
        judgeInPlace(document_, this);
    })->setStatusTip(tr("Let a database count the rows in each leaf, however many it has"));
}

void MainWindow::buildMenus() {
    strip_ = new ModelStrip(document_);
    buildFileMenu(menuBar()->addMenu(tr("&File")));
    buildEditMenu(menuBar()->addMenu(tr("&Edit")));
    buildViewMenu(menuBar()->addMenu(tr("&View")));
    QMenu* dataMenu = menuBar()->addMenu(tr("&Data"));
    dataMenu->addActions(recipe_.combining().actions());
    dataMenu->addSeparator();
    dataMenu->addActions(recipe_.columnMenu()->actions());
    dataMenu->addSeparator();
    dataMenu->addAction(recipe_.groupTarget());
    buildModelMenu(menuBar()->addMenu(tr("&Model")));
    QMenu* help = menuBar()->addMenu(tr("&Help"));
    addCommand(help, tr("&Manual"), "showManual", Qt::Key_F1, Needs::Nothing, [this] { Manual::showFor(this); });
    addCommand(help, tr("&About Coppice"), "about", {}, Needs::Nothing, [this] { showAbout(this); });

    toolBar_ = addToolBar(tr("Commands"));
    toolBar_->setMovable(false);
    toolBar_->setToolButtonStyle(Qt::ToolButtonTextOnly);
    toolBar_->addActions({command("open"), command("save"), command("undo"), command("redo"), command("export")});
    toolBar_->addWidget(strip_);
}

} // namespace coppice
