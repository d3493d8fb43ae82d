#pragma once

#include "ui/document/recovery.h"
#include "ui/document/ticket_lock.h"
#include "ui/window/banner.h"
#include "ui/window/samples.h"

#include <QTemporaryDir>

#include <list>

namespace coppice {

/// Opening and saving. Whatever fails leaves what was open as it was, and nothing unsaved is replaced without asking.
class FileActions : public QObject {
    Q_OBJECT
public:
    FileActions(Document& document, Banner& banner, QWidget* window);

    static QStringList recentFiles();

    void chooseAndOpen();
    void chooseDatabase();
    void open(const QString& path);
    /// Opens the cells or the file on the clipboard.
    void paste();
    /// Opens what has no file of its own, under that name.
    void openBytes(const QString& name, const QByteArray& bytes);
    void openSample(const SampleTable& sample);
    void changeImportOptions();
    /// Reads the table's file again, with all that `change` sets.
    void readAgainWith(const ImportOptions& change);
    void chooseAndRefresh();
    /// `then` runs once the file is written.
    void save(bool underNewName, const std::function<void()>& then = {});
    /// Runs `then` at once, or when the analyst has saved or given up the unsaved work.
    void afterSecuringWork(const std::function<void()>& then);
    /// Offers what a crash left behind, if anything.
    void offerRecovery();

private:
    void openTable(const QString& path, const ImportOptions& options, const Recipe& recipe, const SetUp& setUp,
                   const std::function<void()>& then = {});
    void openAfresh(const QString& path, const ImportOptions& options);
    void refreshFrom(const QString& path, const QString& name);
    void trainUnasked();
    void askForImportOptions(const QString& path, const ImportOptions& options, const Recipe& recipe,
                             const SetUp& setUp, const QString& problem);
    void recover(const QString& copy);
    void remember(const QString& path) const;

    Document& document_;
    Banner& banner_;
    QWidget* window_;
    Recovery recovery_;
    TicketLock saves_;
    /// Files for what had none, so that other import options can read it again.
    std::list<QTemporaryDir> scratch_;
};

} // namespace coppice
