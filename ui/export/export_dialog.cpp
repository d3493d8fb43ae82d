#include "ui/export/export_dialog.h"

#include "ui/drawing/tree_diagram.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/prompts.h"

#include <QDir>
#include <QFileInfo>

namespace coppice {
namespace {

enum class Preset : std::uint8_t { Fitted, Slide, Page, Custom };

const Keys<Preset>& presets() {
    static const Keys<Preset> all = {{Preset::Fitted, "fitted", QT_TR_NOOP("Fit the content")},
                                     {Preset::Slide, "slide", QT_TR_NOOP("Slide (16:9)")},
                                     {Preset::Page, "page", QT_TR_NOOP("Page (A4, landscape)")},
                                     {Preset::Custom, "custom", QT_TR_NOOP("Custom")}};
    return all;
}

QLineEdit* makeField(const QString& name, const char* id, const QString& text = {}) {
    auto* field = new QLineEdit(text);
    field->setObjectName(id);
    field->setAccessibleName(name);
    return field;
}

} // namespace

ExportDialog::ExportDialog(Document& document, const Focus& focus, const QString& subject, QWidget* parent)
    : QDialog(parent), document_(document), shown_(requestFor(document, focus, subject)),
      subject_(makeCombo(tr("What"), "exportSubject")), format_(makeCombo(tr("Format"), "exportFormat")),
      preset_(makeCombo(tr("Size"), "exportSize", presets().titles())),
      dialect_(makeCombo(tr("Dialect"), "exportDialect", sqlDialects().titles())),
      title_(makeField(tr("Title"), "exportTitle")), sqlTable_(makeField(tr("Table"), "exportTable", "data")),
      path_(makeField(tr("File"), "exportPath")), width_(makeSpin(tr("Width"), "exportWidth", 100, 100'000)),
      height_(makeSpin(tr("Height"), "exportHeight", 100, 100'000)), dpi_(makeSpin(tr("DPI"), "exportDpi", 48, 1200)),
      depth_(makeSpin(tr("Depth"), "exportDepth", 0, 100'000, tr("All levels"))),
      footer_(new QCheckBox(tr("Name the data and seed"))),
      measures_(makeLabel({}, TextStyle::Muted, "exportMeasures")),
      copy_(makeButton(tr("Copy"), "exportCopy", tr("Copy to the clipboard"))),
      save_(makeButton(tr("Save"), "exportSave")), preview_(new ExportPreview) {
    setWindowTitle(tr("Export"));
    resize(1060, 620);

    for (const Export& each : exports())
        if (each.applies(shown_))
            subject_->addItem(coppice::tr(each.title), each.key);
    subject_->setCurrentIndex(std::max(0, subject_->findData(subject)));
    QPushButton* browse = makeButton(tr("Browse…"), "exportBrowse");
    QPushButton* cancel = makeButton(tr("Cancel"), "exportCancel");
    save_->setDefault(true);
    QHBoxLayout* body = makeRow({buildForm(), preview_}, 18);
    body->setStretch(1, 1);
    QVBoxLayout* layout = makeColumn(this, 16, 14);
    layout->addLayout(body, 1);
    layout->addLayout(makeRow({makeCaption(tr("File"), TextStyle::Body), path_, browse, copy_, cancel, save_}, 8));

    connect(subject_, &QComboBox::activated, this, &ExportDialog::changeSubject);
    connect(format_, &QComboBox::currentIndexChanged, this, &ExportDialog::changeFormat);
    for (const QComboBox* combo : {preset_, dialect_})
        connect(combo, &QComboBox::activated, this, &ExportDialog::refresh);
    for (const QSpinBox* spin : {width_, height_, dpi_, depth_})
        connect(spin, &QSpinBox::valueChanged, this, &ExportDialog::refresh);
    for (const QLineEdit* field : {title_, sqlTable_})
        connect(field, &QLineEdit::textEdited, this, &ExportDialog::refresh);
    connect(footer_, &QCheckBox::toggled, this, &ExportDialog::refresh);
    connect(path_, &QLineEdit::textEdited, this, [this] { named_ = true; });
    connect(preview_, &ExportPreview::measured, this, &ExportDialog::showMeasures);
    connect(browse, &QPushButton::clicked, this, [this] {
        chooseFileToSave(this, tr("Export to"),
                         QStringLiteral("%1 (*.%2)").arg(format_->currentText(), request().format), path_->text(),
                         [this](const QString& path) {
                             path_->setText(confirmedPath_ = QDir::toNativeSeparators(path));
                             named_ = true;
                         });
    });
    connect(copy_, &QPushButton::clicked, this, [this] {
        copyRequest(document_.output(), request(),
                    [&document = document_] { Q_EMIT document.announced(tr("Copied to the clipboard.")); });
        accept();
    });
    connect(save_, &QPushButton::clicked, this, &ExportDialog::save);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    changeSubject();
}

QWidget* ExportDialog::buildForm() {
    width_->setValue(1600);
    height_->setValue(1200);
    for (QSpinBox* side : {width_, height_})
        side->setSuffix(tr(" px"));
    dpi_->setValue(200);
    footer_->setObjectName("exportFooter");
    footer_->setAccessibleName(tr("Footer"));
    footer_->setChecked(true);
    form_ = new QFormLayout;
    form_->setSpacing(8);
    for (QWidget* field : QList<QWidget*>{subject_, format_, title_, depth_, preset_, width_, height_, dpi_, footer_,
                                          sqlTable_, dialect_})
        form_->addRow(field->accessibleName(), field);
    auto* side = new QWidget;
    side->setFixedWidth(280);
    makeColumn(side, 0, 12, {measures_, buildOffer(), nullptr})->insertLayout(0, form_);
    return side;
}

QWidget* ExportDialog::buildOffer() {
    QPushButton* fewer = makeButton(tr("Fewer levels"), "exportFewerLevels");
    QPushButton* vector = makeButton(tr("Use SVG"), "exportVector");
    offer_ = new QWidget;
    makeColumn(offer_, 0, 8,
               {makeLabel(tr("That is too large for a PNG. SVG and PDF have no such limit."), TextStyle::Warning)})
        ->addLayout(makeRow({fewer, vector}));
    connect(vector, &QPushButton::clicked, this, [this] { format_->setCurrentIndex(format_->findData("svg")); });
    connect(depth_, &QSpinBox::valueChanged, fewer, [fewer](int depth) { fewer->setEnabled(depth != 1); });
    connect(fewer, &QPushButton::clicked, this, [this] {
        constexpr int mostCards = 200;
        ExportRequest smaller = request();
        smaller.depth = depthWithin(*shown_.analysis->tree(), smaller.subject->takesNode ? smaller.node : 0, mostCards);
        while (smaller.depth > 1 && !fitsInPng(resolvedSize(smaller.pages().front(), smaller.size, ImageFormat::Png)))
            --smaller.depth;
        depth_->setValue(smaller.depth);
    });
    connect(preview_, &ExportPreview::measured, fewer, [this, fewer] {
        fewer->setVisible(request().subject->takesDepth && presets().at(preset_->currentIndex()) == Preset::Fitted);
    });
    return offer_;
}

ImageSize ExportDialog::chosenSize() const {
    const int dpi = dpi_->value();
    if (presets().at(preset_->currentIndex()) == Preset::Fitted)
        return {0, 0, dpi};
    if (presets().at(preset_->currentIndex()) == Preset::Custom)
        return {width_->value(), height_->value(), dpi};
    const QSizeF inches =
        presets().at(preset_->currentIndex()) == Preset::Slide ? QSizeF(40.0 / 3, 7.5) : QSizeF(297, 210) / 25.4;
    return {qRound(inches.width() * dpi), qRound(inches.height() * dpi), dpi};
}

ExportRequest ExportDialog::request() const {
    ExportRequest request = shown_;
    request.subject = &exportOf(subject_->currentData().toString());
    request.format = format_->currentData().toString();
    request.depth = depth_->value();
    if (title_->isModified())
        request.title = title_->text();
    if (!footer_->isChecked())
        request.style.hiddenParts.insert(PicturePart::Footer);
    request.size = chosenSize();
    request.sqlTable = sqlTable_->text();
    request.dialect = sqlDialects().at(dialect_->currentIndex());
    return request;
}

void ExportDialog::changeSubject() {
    {
        const QSignalBlocker quiet(format_);
        const QVariant before = format_->currentData();
        format_->clear();
        for (const QString& format : request().subject->formats)
            format_->addItem(format == "csv"   ? tr("CSV (the points)")
                             : format == "txt" ? tr("Text")
                                               : format.toUpper(),
                             format);
        format_->setCurrentIndex(std::max(0, format_->findData(before)));
    }
    title_->setText({});
    changeFormat();
}

void ExportDialog::changeFormat() {
    const ExportRequest chosen = request();
    const QFileInfo current(path_->text());
    const QString stem = QFileInfo(shown_.analysis->experiment->table->path).completeBaseName() + '-' +
                         (chosen.subject->fileStem.isEmpty() ? chosen.subject->key : chosen.subject->fileStem);
    const QString base =
        named_ ? current.dir().filePath(current.completeBaseName()) : QDir(outputFolder()).filePath(stem);
    path_->setText(QDir::toNativeSeparators(base + '.' + chosen.format));
    refresh();
}

void ExportDialog::refresh() {
    const ExportRequest chosen = request();
    const bool image = chosen.isImage();
    const bool custom = image && presets().at(preset_->currentIndex()) == Preset::Custom;
    const bool sql = chosen.subject->takesSqlOptions;
    const QList<std::pair<QWidget*, bool>> rows = {{title_, image || chosen.subject->takesTitle},
                                                   {depth_, chosen.subject->takesDepth},
                                                   {preset_, image},
                                                   {width_, custom},
                                                   {height_, custom},
                                                   {dpi_, image && (custom || chosen.format == "png")},
                                                   {footer_, image},
                                                   {sqlTable_, sql},
                                                   {dialect_, sql}};
    for (const auto& [field, visible] : rows)
        form_->setRowVisible(field, visible);
    measures_->hide();
    offer_->hide();
    save_->setEnabled(true);
    copy_->setEnabled(image || chosen.isText());
    preview_->show(chosen);
}

void ExportDialog::showMeasures(const QString& title, const ImageSize& size) {
    if (!title_->isModified()) {
        title_->setText(title);
        title_->setCursorPosition(0);
    }
    if (!request().isImage())
        return;
    const bool png = request().format == "png";
    const auto centimetres = [&](int pixels) { return fixedText(2.54 * pixels / size.dpi, 1); };
    const QString physical = tr("%1 × %2 cm").arg(centimetres(size.width), centimetres(size.height));
    setTextOrHide(measures_, png ? tr("%1 × %2 pixels, %3").arg(countText(size.width), countText(size.height), physical)
                                 : physical);
    offer_->setVisible(png && !fitsInPng(size));
    save_->setEnabled(!png || fitsInPng(size));
    copy_->setEnabled(fitsInPng(size));
}

void ExportDialog::save() {
    ExportRequest chosen = request();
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
    if (QFileInfo::exists(path) && QDir::toNativeSeparators(path) != confirmedPath_)
        ask(this, tr("Replace %1?").arg(QFileInfo(path).fileName()),
            tr("A file of that name is already in the folder."), {{tr("Replace"), write}});
    else
        write();
}

} // namespace coppice
