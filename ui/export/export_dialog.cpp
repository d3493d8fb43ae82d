#include "ui/export/export_dialog.h"

#include "core/base/files.h"
#include "core/formats/project/project.h"
#include "ui/export/form_fields.h"
#include "ui/widgets/prompts.h"

#include <QDir>
#include <QFileInfo>
#include <QScreen>

namespace coppice {

ExportDialog::ExportDialog(Document& document, Focus& focus, const QString& subject, QWidget* parent)
    : QDialog(parent), document_(document), subject_(makeCombo(tr("What to export"), "exportSubject")),
      tabs_(new QTabBar), form_(new PageForm(document, focus)), style_(new StyleEditor(*document.analysis(), focus)),
      preview_(new ExportPreview), shownPage_(makeSpin(tr("Page in the preview"), "exportShownPage", 1, 1)),
      path_(makeField(tr("File"), "exportPath")),
      copy_(makeButton(tr("Copy"), "exportCopy", tr("Copy to the clipboard"))),
      save_(makeButton(tr("Save"), "exportSave")) {
    setWindowTitle(tr("Export from %1").arg(document.analysis()->current().title()));
    resize(QSize(1180, 640).boundedTo(screen()->availableSize() - QSize(40, 60)));

    const ExportRequest shown = requestFor(document, focus, subject);
    const auto addGap = [this] {
        subject_->insertSeparator(subject_->count());
        subject_->setItemData(subject_->count() - 1, QSize(1, 8), Qt::SizeHintRole);
    };
    for (int group = 0; const Export& each : exports()) {
        if (!each.applies(shown))
            continue;
        if (std::exchange(group, each.group) != each.group && subject_->count() > 0)
            addGap();
        subject_->addItem(coppice::tr(each.title), each.key);
    }
    // Last, because it leaves this dialog, and the arrow keys would otherwise stop at it.
    if (document.analysis()->experiment->holdsRows()) {
        addGap();
        subject_->addItem(tr("Call list, or other rows with scores…"));
    }
    subject_->setCurrentIndex(std::max(0, subject_->findData(subject)));
    subject_->setMaxVisibleItems(subject_->count());
    QPushButton* browse = makeButton(tr("Browse…"), "exportBrowse");
    QPushButton* close = makeButton(tr("Close"), "exportCancel");
    save_->setDefault(true);
    QHBoxLayout* body = makeRow({buildSide(), preview_}, 18);
    body->setStretch(1, 1);
    QVBoxLayout* layout = makeColumn(this, 16, 14);
    layout->addLayout(body, 1);
    layout->addLayout(
        makeRow({makeCaption(tr("File"), TextStyle::Body), path_, browse, shownPage_, copy_, close, save_}, 8));

    connect(subject_, &QComboBox::activated, this, [this, &focus] {
        if (subject_->currentData().isValid()) {
            changeSubject();
            return;
        }
        reject();
        Q_EMIT focus.saveRowsRequested(RowScope::Top, {});
    });
    connect(form_, &PageForm::changed, this, &ExportDialog::refresh);
    connect(&focus, &Focus::styleChanged, this, &ExportDialog::refresh);
    connect(&document, &Document::analysisChanged, this, [this] { document_.analysis() ? refresh() : reject(); });
    connect(shownPage_, &QSpinBox::valueChanged, this, &ExportDialog::refresh);
    connect(style_, &StyleEditor::failed, this,
            [this](const QString& message) { ask(this, tr("The style file could not be used."), message, {}); });
    connect(path_, &QLineEdit::textEdited, this, [this] { named_ = true; });
    connect(preview_, &ExportPreview::measured, this, [this](const std::vector<Picture>& pages, const ImageSize& size) {
        save_->setEnabled(form_->showMeasures(pages, size));
        if (form_->request().isPicture())
            copy_->setEnabled(pages.size() == 1 && fitsInPng(size));
        shownPage_->setMaximum(static_cast<int>(pages.size()));
        shownPage_->setVisible(pages.size() > 1);
    });
    connect(browse, &QPushButton::clicked, this, &ExportDialog::browse);
    connect(copy_, &QPushButton::clicked, this, [this] {
        copyRequest(document_.output(), form_->request(),
                    [&document = document_] { Q_EMIT document.announced(tr("Copied to the clipboard.")); });
        accept();
    });
    connect(save_, &QPushButton::clicked, this, &ExportDialog::save);
    connect(close, &QPushButton::clicked, this, &QDialog::reject);
    shownPage_->hide();
    changeSubject();
}

QWidget* ExportDialog::buildSide() {
    tabs_->setObjectName("exportTabs");
    tabs_->setAccessibleName(tr("Choices"));
    tabs_->setDrawBase(false);
    tabs_->setExpanding(false);
    tabs_->addTab(tr("Output"));
    tabs_->addTab(tr("Style"));
    auto* stack = new QStackedWidget;
    stack->addWidget(form_);
    stack->addWidget(style_);
    connect(tabs_, &QTabBar::currentChanged, stack, &QStackedWidget::setCurrentIndex);
    auto* side = new QWidget;
    side->setFixedWidth(std::max(310, style_->minimumSizeHint().width()));
    makeColumn(side, 0, 10, {subject_, tabs_, stack});
    return side;
}

void ExportDialog::changeSubject() {
    const Export& subject = exportOf(subject_->currentData().toString());
    tabs_->setTabEnabled(1, subject.picture || subject.slides);
    style_->setSubject(subject);
    form_->setSubject(subject);
}

void ExportDialog::suggestPath() {
    const ExportRequest chosen = form_->request();
    if (const std::pair now(chosen.subject, chosen.format); std::exchange(suggestedFor_, now) == now)
        return;
    const ModelResult& result = chosen.analysis->current();
    const QFileInfo current(path_->text());
    const QString stem = asFileStem(QFileInfo(document_.table()->fileName()).completeBaseName()) + '-' +
                         (result.hasOwnName() ? asFileStem(result.name) + '-' : QString()) +
                         (chosen.subject->fileStem.isEmpty() ? chosen.subject->key : chosen.subject->fileStem);
    const QString base =
        named_ ? current.dir().filePath(current.completeBaseName()) : QDir(outputFolder()).filePath(stem);
    path_->setText(QDir::toNativeSeparators(base + '.' + chosen.format));
}

void ExportDialog::refresh() {
    const ExportRequest chosen = form_->request();
    suggestPath();
    save_->setEnabled(true);
    copy_->setEnabled(chosen.isPicture() || chosen.isText() || chosen.subject->cells);
    shownPage_->setPrefix(chosen.isSlides() ? tr("Slide ") : tr("Page "));
    if (!chosen.isImage() && !chosen.isSlides())
        shownPage_->hide();
    preview_->show(chosen, shownPage_->value() - 1);
}

void ExportDialog::browse() {
    const QString format = form_->request().format;
    chooseFileToSave(this, tr("Export to"), QStringLiteral("%1 (*.%2)").arg(format.toUpper(), format), path_->text(),
                     [this](const QString& path) {
                         path_->setText(confirmedPath_ = QDir::toNativeSeparators(path));
                         named_ = true;
                     });
}

void ExportDialog::save() {
    ExportRequest chosen = form_->request();
    QString path = QDir(outputFolder()).absoluteFilePath(QDir::fromNativeSeparators(path_->text().trimmed()));
    // A typed extension that the subject can have wins over the list.
    if (const QString typed = QFileInfo(path).suffix().toLower(); chosen.subject->formats.contains(typed))
        chosen.format = typed;
    else
        path += '.' + chosen.format;
    const auto write = [this, chosen, path] {
        saveRequest(document_.output(), chosen, path, [&document = document_, path] {
            rememberFolderOf(path);
            Q_EMIT document.announced(tr("Exported %1").arg(QDir::toNativeSeparators(path)));
        });
        accept();
    };
    const auto isOutput = [&](const QString& input) { return isSameFile(input, path); };
    if (std::ranges::any_of(inputFiles(*document_.table(), document_.analysis().get()), isOutput))
        ask(this, tr("%1 would be overwritten.").arg(QFileInfo(path).fileName()),
            tr("The project was made from that table, so the export needs a file of its own."),
            {{tr("Choose another name…"), [this] { browse(); }}});
    else if (QFileInfo::exists(path) && QDir::toNativeSeparators(path) != confirmedPath_)
        ask(this, tr("Replace %1?").arg(QFileInfo(path).fileName()),
            tr("A file of that name is already in the folder."),
            {{tr("Replace"), write, QMessageBox::DestructiveRole}});
    else
        write();
}

} // namespace coppice
