#include "ui/window/main_window.h"

#include "ui/review/review_panel.h"
#include "ui/widgets/prompts.h"
#include "ui/window/alerts.h"
#include "ui/window/model_strip.h"
#include "ui/window/status_bar.h"
#include "ui/window/welcome_page.h"

#include <QCloseEvent>
#include <QFileInfo>
#include <QMenu>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QToolBar>

namespace coppice {
namespace {

QStringList droppedFiles(const QDropEvent& event) {
    QStringList paths;
    for (const QUrl& url : event.mimeData()->urls())
        if (url.isLocalFile())
            paths << url.toLocalFile();
    return paths;
}

} // namespace

MainWindow::MainWindow()
    : banner_(new Banner(this)), files_(document_, *banner_, this), models_(document_, focus_, *banner_, this),
      nodes_(document_, focus_, this), pages_(new QStackedWidget) {
    buildMenus();
    workspace_ =
        new Workspace(document_, focus_,
                      {command("train"), command("holdoutFile"), strip_->changeRule(), command("copyModel"),
                       command("scoreTable"), command("decideByCutoff"), command("addTables"), &nodes_, &recipe_});
    addTabCommands(findChild<QMenu*>("viewMenu"));
    pages_->addWidget(new WelcomePage(files_));

    setCentralWidget(pages_);
    auto* status = new StatusBar(document_);
    setStatusBar(status);
    setAcceptDrops(true);
    setContextMenuPolicy(Qt::NoContextMenu);
    showAlertsIn(*banner_, document_);
    ReviewPanel& review = workspace_->review();
    connect(&review, &ReviewPanel::changed, status, [status, &review] { status->setReview(review.summary()); });
    connect(&review, &ReviewPanel::readingRequested, &files_, &FileActions::readAgainWith);
    connect(&review, &ReviewPanel::importOptionsRequested, command("importOptions"), &QAction::trigger);
    connect(status, &StatusBar::reviewRequested, workspace_, &Workspace::toggleReview);

    // Styling the workspace takes a good part of the start-up, so it joins the window only when it is needed.
    connect(&document_, &Document::tableChanged, this, [this] {
        if (!workspace_->parent())
            pages_->addWidget(workspace_);
        pages_->setCurrentWidget(workspace_);
    });
    connect(&document_, &Document::savedStateChanged, this, &MainWindow::refresh);
    connect(&models_, &ModelActions::trained, workspace_, &Workspace::showResults);
    connect(&models_, &ModelActions::compared, this, [this] { workspace_->showTab(Workspace::Tab::Compare); });
    connect(&newTables_, &NewTableActions::added, this, [this] { workspace_->showTab(Workspace::Tab::Validate); });
    refresh();
    const QSize decorations(16, 56); // the title bar and borders, which are not yet known
    if (!restoreGeometry(QSettings().value("geometry").toByteArray()))
        resize(QSize(1440, 880).boundedTo(screen()->availableSize() - decorations));
}

MainWindow::~MainWindow() {
    // The panels refer to the document, which as a member would otherwise go before them.
    qDeleteAll(findChildren<QDialog*>(Qt::FindDirectChildrenOnly));
    delete workspace_;
    delete toolBar_;
    delete takeCentralWidget();
    delete statusBar();
}

void MainWindow::refresh() {
    const TablePtr& table = document_.table();
    for (const auto& [action, needs] : commands_)
        action->setEnabled(isMet(needs, document_));
    toolBar_->setVisible(table != nullptr);
    const QString name =
        table && document_.projectPath().isEmpty() ? table->fileName() : QFileInfo(document_.projectPath()).fileName();
    setWindowTitle(table ? name + QStringLiteral("[*] — Coppice") : QStringLiteral("Coppice[*]"));
    setWindowModified(document_.isModified());
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (mayClose_ || (!document_.isModified() && !document_.output().busy())) {
        QSettings().setValue("geometry", saveGeometry());
        while (document_.foremost().busy())
            document_.cancel();
        return;
    }
    event->ignore();
    const auto closeForGood = [this] {
        mayClose_ = true;
        QTimer::singleShot(0, this, &QWidget::close);
    };
    if (document_.output().busy())
        ask(this, tr("Coppice is still working."),
            tr("If you close now, any file being written stays as it was before."),
            {{tr("Close anyway"), [=, this] { files_.afterSecuringWork(closeForGood); },
              QMessageBox::DestructiveRole}});
    else
        files_.afterSecuringWork(closeForGood);
}

bool MainWindow::areNewTables(const QStringList& paths) const {
    return document_.analysis() && (paths.size() > 1 || workspace_->tab() == Workspace::Tab::Validate) &&
           std::ranges::none_of(paths, isProjectFile);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!droppedFiles(*event).isEmpty())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    event->acceptProposedAction();
    QTimer::singleShot(0, this, [this, paths = droppedFiles(*event)] {
        areNewTables(paths) ? newTables_.add(paths) : files_.open(paths.value(0));
    });
}

} // namespace coppice
