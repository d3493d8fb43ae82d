#include "ui/window/holdout_file.h"

#include "core/sources/open_table.h"
#include "ui/data/import_dialog.h"
#include "ui/widgets/prompts.h"

namespace coppice {

void HoldoutFile::choose() {
    chooseFileToOpen(window_, tr("Choose the table to judge on"), tableFilter(),
                     [this](const QString& path) { tryOptions(path); });
}

void HoldoutFile::changeOptions() {
    askForOptions(document_.settings().holdout.file, document_.settings().holdout.options, {});
}

/// It is taken to be written like the training table, until it fails to open that way.
void HoldoutFile::tryOptions(const QString& path) {
    const TablePtr table = document_.table();
    const ImportOptions options = withoutTypes(table->options);
    jobs_.replace(
        [=](Progress& progress) {
            return openTable(path, options, progress, {.like = table.get(), .startOnly = true});
        },
        [=, this](const TablePtr&) { use(path, options); },
        [=, this](const Error& error) { askForOptions(path, options, error.message()); });
}

void HoldoutFile::askForOptions(const QString& path, const ImportOptions& options, const QString& problem) {
    auto* dialog = new ImportDialog(path, options, problem, window_);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::accepted, this, [=, this] { use(path, dialog->options()); });
    dialog->open();
}

void HoldoutFile::use(const QString& path, const ImportOptions& options) {
    Settings settings = document_.settings();
    settings.holdout = {{}, settings.holdout.sampling, path, options};
    document_.setSettings(settings);
}

} // namespace coppice
