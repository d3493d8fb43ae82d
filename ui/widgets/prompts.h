#pragma once

#include <QMessageBox>

#include <functional>

/// Questions to the analyst. Each returns at once and calls back later, so nothing runs inside a nested event loop.
namespace coppice {

struct Answer {
    QString text;
    std::function<void()> then;
    QMessageBox::ButtonRole role = QMessageBox::AcceptRole;
};

/// Offers the answers and Cancel. `declined` runs if none is chosen.
void ask(QWidget* parent, const QString& question, const QString& detail, const std::vector<Answer>& answers,
         const std::function<void()>& declined = {});
void askForText(QWidget* parent, const QString& title, const QString& label, const QString& text,
                const std::function<void(const QString&)>& then);

/// The dialogs for files start in the folder last used.
void chooseFileToOpen(QWidget* parent, const QString& title, const QString& filter,
                      const std::function<void(const QString&)>& then, const std::function<void()>& declined = {});
void chooseFilesToOpen(QWidget* parent, const QString& title, const QString& filter,
                       const std::function<void(const QStringList&)>& then);
void chooseFileToSave(QWidget* parent, const QString& title, const QString& filter, const QString& suggestion,
                      const std::function<void(const QString&)>& then);
/// Any text as part of the name that a dialog suggests for a file.
QString asFileStem(QString text);
QString lastFolder();
/// The same, unless it cannot be written to.
QString outputFolder();
void rememberFolderOf(const QString& path);
QString tableFilter(bool withProjects = false);

} // namespace coppice
