#pragma once

#include "ui/window/file_actions.h"
#include "ui/window/holdout_file.h"
#include "ui/window/model_actions.h"
#include "ui/window/new_tables.h"
#include "ui/window/workspace.h"

#include <QMainWindow>

namespace coppice {

class ExportDialog;
class ModelStrip;

class MainWindow : public QMainWindow {
    Q_OBJECT
public:
    MainWindow();
    ~MainWindow() override;

    Document& document() { return document_; }
    Focus& focus() { return focus_; }
    FileActions& files() { return files_; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QAction* addCommand(QMenu* menu, const QString& text, const char* id, const QKeySequence& shortcut, Needs needs,
                        const std::function<void()>& act);
    ExportDialog* openExport(const QString& subject);
    /// The key of the export that the tab in view shows, or else of the main picture.
    QString pictureInView() const;
    void buildFileMenu(QMenu* menu);
    void buildEditMenu(QMenu* menu);
    void buildViewMenu(QMenu* menu);
    void addTabCommands(QMenu* menu);
    void buildModelMenu(QMenu* menu);
    void buildMenus();
    QAction* command(const char* id) const { return findChild<QAction*>(id); }
    /// Whether dropping these adds them to the history, instead of opening the first.
    bool areNewTables(const QStringList& paths) const;
    void refresh();

    Document document_;
    Focus focus_{document_};
    Banner* banner_;
    FileActions files_;
    ModelActions models_;
    NodeActions nodes_;
    HoldoutFile holdoutFile_{document_, this};
    NewTableActions newTables_{document_, *banner_, this};
    RecipeActions recipe_{document_, focus_, this};
    QStackedWidget* pages_;
    Workspace* workspace_ = nullptr;
    ModelStrip* strip_ = nullptr;
    QToolBar* toolBar_ = nullptr;
    std::vector<std::pair<QAction*, Needs>> commands_;
    bool mayClose_ = false;
};

} // namespace coppice
