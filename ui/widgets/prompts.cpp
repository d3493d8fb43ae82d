#include "ui/widgets/prompts.h"

#include "core/base/text.h"
#include "core/sources/open_table.h"

#include <QDir>
#include <QFileDialog>
#include <QInputDialog>
#include <QPushButton>
#include <QRegularExpression>
#include <QSettings>

namespace coppice {
namespace {

QFileDialog* fileDialog(QWidget* parent, const QString& title, const QString& filter,
                        const std::function<void(const QString&)>& then) {
    auto* dialog = new QFileDialog(parent, title, lastFolder(), filter);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(
        dialog, &QFileDialog::fileSelected, parent,
        [then](const QString& path) {
            rememberFolderOf(path);
            then(path);
        },
        Qt::QueuedConnection);
    return dialog;
}

} // namespace

void ask(QWidget* parent, const QString& question, const QString& detail, const std::vector<Answer>& answers,
         const std::function<void()>& declined) {
    auto* box = new QMessageBox(QMessageBox::NoIcon, QStringLiteral("Coppice"), {}, QMessageBox::Cancel, parent);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setTextFormat(Qt::PlainText);
    box->setText(question + "\n\n" + detail);
    box->setDefaultButton(QMessageBox::Cancel); // so that Enter destroys nothing
    QHash<QAbstractButton*, std::function<void()>> outcomes;
    for (const Answer& answer : answers) {
        QPushButton* button = box->addButton(answer.text, answer.role);
        outcomes.insert(button, answer.then);
        if (outcomes.size() == 1 && answer.role != QMessageBox::DestructiveRole)
            box->setDefaultButton(button);
    }
    QObject::connect(box, &QDialog::finished, parent, [box, parent, outcomes, declined] {
        if (const std::function<void()> outcome = outcomes.value(box->clickedButton(), declined))
            QMetaObject::invokeMethod(parent, outcome, Qt::QueuedConnection);
    });
    box->open();
}

void askForText(QWidget* parent, const QString& title, const QString& label, const QString& text,
                const std::function<void(const QString&)>& then) {
    auto* dialog = new QInputDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    dialog->setLabelText(label);
    dialog->setTextValue(text);
    QObject::connect(dialog, &QInputDialog::textValueSelected, parent, then);
    dialog->open();
}

void chooseFileToOpen(QWidget* parent, const QString& title, const QString& filter,
                      const std::function<void(const QString&)>& then, const std::function<void()>& declined) {
    QFileDialog* dialog = fileDialog(parent, title, filter, then);
    dialog->setFileMode(QFileDialog::ExistingFile);
    if (declined)
        QObject::connect(dialog, &QDialog::rejected, parent, declined);
    dialog->open();
}

void chooseFilesToOpen(QWidget* parent, const QString& title, const QString& filter,
                       const std::function<void(const QStringList&)>& then) {
    QFileDialog* dialog = fileDialog(parent, title, filter, [](const QString&) {});
    dialog->setFileMode(QFileDialog::ExistingFiles);
    QObject::connect(
        dialog, &QFileDialog::filesSelected, parent,
        [then](const QStringList& paths) {
            rememberFolderOf(paths.value(0));
            then(paths);
        },
        Qt::QueuedConnection);
    dialog->open();
}

void chooseFileToSave(QWidget* parent, const QString& title, const QString& filter, const QString& suggestion,
                      const std::function<void(const QString&)>& then) {
    QFileDialog* dialog = fileDialog(parent, title, filter, then);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDirectory(outputFolder());
    dialog->setDefaultSuffix(QFileInfo(suggestion).suffix());
    dialog->selectFile(suggestion);
    dialog->open();
}

QString asFileStem(QString text) {
    static const QRegularExpression others(R"([^\p{L}\p{N}]+)");
    return text.replace(others, " ").trimmed().left(40).replace(' ', '-').toLower();
}

QString lastFolder() {
    const QString folder = QSettings().value("folder").toString();
    return !folder.isEmpty() && QDir(folder).exists() ? folder : QDir::currentPath();
}

QString outputFolder() {
    return QFileInfo(lastFolder()).isWritable() ? lastFolder() : QDir::homePath();
}

void rememberFolderOf(const QString& path) {
    QSettings().setValue("folder", QFileInfo(path).absolutePath());
}

QString tableFilter(bool withProjects) {
    const QString patterns = "*." + tableExtensions().join(" *.");
    return (withProjects ? tr("Tables and projects") + " (" + patterns + " *.coppice)"
                         : tr("Tables") + " (" + patterns + ')') +
           ";;" + tr("All files") + " (*)";
}

} // namespace coppice
