#include "ui/export/page_form.h"

#include "ui/export/form_fields.h"
#include "ui/export/house_style.h"

namespace coppice {
namespace {

constexpr int millimetresPerCentimetre = 10;

QSpinBox* makeSide(const QString& name, const char* id, double centimetres) {
    QSpinBox* spin = makeSpin(name, id, qRound(leastPageSide * millimetresPerCentimetre),
                              qRound(mostPageSide * millimetresPerCentimetre));
    spin->setSuffix(tr(" mm"));
    spin->setValue(qRound(centimetres * millimetresPerCentimetre));
    return spin;
}

} // namespace

PageForm::PageForm(const Document& document, Focus& focus)
    : document_(document), focus_(focus), form_(new QFormLayout), format_(makeCombo(tr("Format"), "exportFormat")),
      page_(makeCombo(tr("Page"), "exportPage")),
      layout_(makeCombo(tr("Layout"), "exportLayout", treeLayouts().titles())),
      dialect_(makeCombo(tr("Dialect"), "exportDialect", sqlDialects().titles())),
      width_(makeSide(tr("Width"), "exportWidth", focus.exportChoices().ownCentimetres.width())),
      height_(makeSide(tr("Height"), "exportHeight", focus.exportChoices().ownCentimetres.height())),
      dpi_(makeSpin(tr("Detail"), "exportDpi", 48, 1200)),
      depth_(makeSpin(tr("Depth"), "exportDepth", 0, 100'000, tr("All levels"))),
      leaves_(makeSpin(tr("Leaves"), "exportLeaves", 1, 100'000, tr("All leaves"))),
      ownSize_(makeFieldRow(tr("Size"), {width_, height_})), limits_(makeFieldRow(tr("At most"), {leaves_, depth_})),
      morePages_(new QCheckBox(tr("More pages if needed"))), title_(makeField(tr("Title"), "exportTitle")),
      subtitle_(makeField(tr("Subtitle"), "exportSubtitle")), sqlTable_(makeField(tr("Table"), "exportTable")),
      measures_(makeLabel({}, TextStyle::Muted, "exportMeasures")),
      problem_(makeLabel({}, TextStyle::Warning, "exportProblem")),
      fewer_(makeButton(tr("Fewer leaves"), "exportFewerLeaves", tr("Fold the tree until it fits"))),
      cut_(makeButton(tr("More pages"), "exportCut", tr("Make a PDF with the large branches on pages of their own"))),
      vector_(makeButton(tr("Use SVG"), "exportVector")) {
    buildForm();
    makeColumn(this, 0, 12, {measures_, buildOffer(), nullptr})->insertLayout(0, form_);

    for (const QComboBox* combo : {format_, page_, layout_, dialect_})
        connect(combo, &QComboBox::currentIndexChanged, this, &PageForm::store);
    for (const QSpinBox* spin : {width_, height_, dpi_, depth_, leaves_})
        connect(spin, &QSpinBox::valueChanged, this, &PageForm::store);
    connect(morePages_, &QCheckBox::toggled, this, &PageForm::store);
    connect(sqlTable_, &QLineEdit::textEdited, this, &PageForm::store);
    for (const QLineEdit* field : {title_, subtitle_})
        connect(field, &QLineEdit::textEdited, this, [this] {
            Style style = focus_.style();
            style.captions[subject_->key].title = title_->text();
            style.captions[subject_->key].subtitle = subtitle_->text();
            focus_.setStyle(style);
        });
    connect(&focus, &Focus::styleChanged, this, &PageForm::showCaptions);
}

void PageForm::buildForm() {
    const ExportChoices& choices = focus_.exportChoices();
    for (const PageKind& kind : pageKinds())
        page_->addItem(coppice::tr(kind.title), kind.key);
    page_->setCurrentIndex(page_->findData(choices.page));
    layout_->setCurrentIndex(treeLayouts().indexOf(focus_.treeLayout()));
    dpi_->setValue(choices.dpi);
    dpi_->setSuffix(tr(" dots per inch"));
    depth_->setValue(choices.depth);
    depth_->setPrefix(tr("depth "));
    leaves_->setValue(choices.mostLeaves);
    leaves_->setSuffix(tr(" leaves"));
    morePages_->setObjectName("exportMorePages");
    morePages_->setChecked(choices.morePages);
    sqlTable_->setText(choices.sqlTable);
    sqlTable_->setPlaceholderText(ExportChoices().sqlTable);
    dialect_->setCurrentIndex(sqlDialects().indexOf(choices.dialect));
    template_ = HouseStyleButton::forTemplate(focus_, "exportTemplate");
    form_->setSpacing(8);
    for (QWidget* field : QList<QWidget*>{format_, template_, page_, ownSize_, dpi_, layout_, limits_, morePages_,
                                          title_, subtitle_, sqlTable_, dialect_})
        form_->addRow(field->accessibleName(), field);
    report_ = new ReportForm(*form_, focus_);
    connect(report_, &ReportForm::changed, this, &PageForm::changed);
}

QWidget* PageForm::buildOffer() {
    offer_ = new QWidget;
    makeColumn(offer_, 0, 8, {problem_})->addLayout(makeRow({fewer_, cut_, vector_}));
    offer_->hide();
    connect(vector_, &QPushButton::clicked, this, [this] { format_->setCurrentIndex(format_->findData("svg")); });
    connect(cut_, &QPushButton::clicked, this, [this] {
        format_->setCurrentIndex(format_->findData("pdf"));
        morePages_->setChecked(true);
    });
    connect(fewer_, &QPushButton::clicked, this, [this] {
        jobs_.replace([chosen = request()](Progress& progress) { return leavesThatFit(chosen, progress); },
                      [this](int leaves) { leaves_->setValue(leaves); });
    });
    return offer_;
}

void PageForm::setSubject(const Export& subject) {
    subject_ = &subject;
    const QSignalBlocker quiet(format_);
    format_->clear();
    for (const QString& format : subject.formats)
        format_->addItem(format == "csv" && subject.picture  ? tr("CSV (the figures)")
                         : format == "xlsx" && subject.cover ? tr("XLSX (the tables)")
                         : format == slideFormat             ? tr("PowerPoint")
                         : format == "txt"                   ? tr("Text")
                                                             : format.toUpper(),
                         format);
    format_->setCurrentIndex(std::max(0, format_->findData(focus_.exportChoices().format)));
    for (QLineEdit* field : {title_, subtitle_})
        field->setPlaceholderText({});
    showCaptions();
    showRows();
}

void PageForm::showCaptions() {
    const Captions own = focus_.style().captions.value(subject_->key);
    setFieldText(title_, own.title);
    setFieldText(subtitle_, own.subtitle);
}

ExportRequest PageForm::request() const {
    ExportRequest request = requestFor(document_, focus_, subject_->key);
    request.format = format_->currentData().toString();
    return request;
}

void PageForm::store() {
    const QString format = format_->currentData().toString();
    focus_.setExportChoices(
        {.format = imageFormats().find(format) || format == slideFormat ? format : focus_.exportChoices().format,
         .page = page_->currentData().toString(),
         .ownCentimetres = QSizeF(width_->value(), height_->value()) / millimetresPerCentimetre,
         .dpi = dpi_->value(),
         .depth = depth_->value(),
         .mostLeaves = leaves_->value() > 1 ? leaves_->value() : 0,
         .morePages = morePages_->isChecked(),
         .sqlTable = sqlTable_->text().isEmpty() ? ExportChoices().sqlTable : sqlTable_->text(),
         .listTable = focus_.exportChoices().listTable,
         .dialect = sqlDialects().at(dialect_->currentIndex()),
         .report = focus_.exportChoices().report});
    focus_.setTreeLayout(treeLayouts().at(layout_->currentIndex()));
    showRows();
}

void PageForm::showRows() {
    const ExportRequest chosen = request();
    const bool image = chosen.isImage();
    const bool tree = subject_->takesDepth;
    const QList<std::pair<QWidget*, bool>> rows = {
        {template_, chosen.isSlides()},
        {page_, image},
        {ownSize_, image && page_->currentData() == "own"},
        {dpi_, image && chosen.format == "png"},
        {layout_, tree},
        {limits_, tree},
        {morePages_, tree && chosen.format == "pdf" && !chosen.page.isEmpty()},
        {title_, image || chosen.isSlides() || subject_->takesTitle},
        {subtitle_, image || chosen.isSlides() || subject_->takesTitle},
        {sqlTable_, subject_->takesSqlOptions},
        {dialect_, subject_->takesSqlOptions}};
    for (const auto& [field, visible] : rows)
        form_->setRowVisible(field, visible);
    subject_->takesReportChoices ? report_->showFor(chosen, chosen.isSlides()) : report_->hide();
    measures_->setVisible(image || chosen.isSlides());
    if (!image)
        offer_->hide();
    Q_EMIT changed();
}

void PageForm::showSlideMeasures(const std::vector<Picture>& slides, const ExportRequest& chosen) {
    QStringList facts = {plural("%n slides that can be edited in PowerPoint.",
                                "%n slide that can be edited in PowerPoint.", std::ssize(slides))};
    if (!chosen.style.slideTemplate.isEmpty())
        facts << tr("The preview leaves out the template's background and artwork.");
    measures_->setText(facts.join(' '));
    const bool isCut = subject_->takesDepth && slides.size() > 1;
    problem_->setText(isCut ? tr("The tree is too large for one slide.")
                            : tr("A slide will be crowded, since its text is kept at 9 points."));
    fewer_->setVisible(isCut);
    cut_->hide();
    vector_->hide();
    offer_->setVisible(isCut || smallestPoints(slides) < 8.9);
}

bool PageForm::showMeasures(const std::vector<Picture>& pages, const ImageSize& size) {
    const ExportRequest chosen = request();
    if (chosen.isSlides())
        showSlideMeasures(pages, chosen);
    if (!chosen.isImage())
        return true;
    title_->setPlaceholderText(pages.front().title);
    subtitle_->setPlaceholderText(pages.front().subtitle);
    const bool png = chosen.format == "png";
    const double points = smallestPoints(pages);
    const auto centimetres = [&](int pixels) { return fixedText(2.54 * pixels / size.dpi, 1); };
    QStringList facts = {tr("%1 × %2 cm").arg(centimetres(size.width), centimetres(size.height))};
    if (png)
        facts << tr("%1 × %2 pixels").arg(countText(size.width), countText(size.height));
    if (pages.size() > 1)
        facts << plural("%n pages", "%n page", static_cast<double>(pages.size()));
    measures_->setText(facts.join(", ") + '\n' + tr("Smallest text: %1 points").arg(fixedText(points, 1)));

    const bool tooLarge = png && !fitsInPng(size);
    const bool tooSmall = !chosen.page.isEmpty() && !chosen.isReadable(points);
    problem_->setText(tooLarge ? tr("That is too large for a PNG. SVG and PDF have no such limit.")
                               : tr("That is hard to read on this page."));
    fewer_->setVisible(subject_->takesDepth && (tooSmall || chosen.page.isEmpty()) && leaves_->value() != 2);
    cut_->setVisible(subject_->takesDepth && tooSmall && !(chosen.morePages && chosen.format == "pdf"));
    vector_->setVisible(tooLarge);
    offer_->setVisible(tooLarge || tooSmall);
    return !tooLarge;
}

} // namespace coppice
