#include "ui/data/import_dialog.h"

#include "core/sources/open_table.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/type_mark.h"

#include <QFileInfo>
#include <QFormLayout>

namespace coppice {
namespace {

constexpr std::string_view separators = ",;\t| ";
constexpr std::string_view decimalMarks = ".,";

/// A combo's first item is "Automatic", and the rest stand for `marks`.
std::optional<char> markAt(const QComboBox* combo, std::string_view marks) {
    return combo->currentIndex() > 0 ? std::optional(marks[combo->currentIndex() - 1]) : std::nullopt;
}

int indexOfMark(std::optional<char> mark, std::string_view marks) {
    return mark ? static_cast<int>(marks.find(*mark) + 1) : 0;
}

} // namespace

ImportDialog::ImportDialog(QString path, const ImportOptions& options, const QString& problem, QWidget* parent)
    : QDialog(parent), path_(std::move(path)), types_(options.types), added_(options.added),
      view_(new TableView(tr("Preview"), "importPreview")), columns_(makeCombo(tr("Column"), "importColumn")),
      type_(makeCombo(tr("Column type"), "importType", QStringList(tr("Automatic")) + readableTypes().titles())),
      reason_(makeLabel(problem, TextStyle::Warning)), problem_(makeLabel({}, TextStyle::Warning, "importProblem")),
      notes_(makeLabel({}, TextStyle::Muted)), open_(makeButton(tr("Open"), "importOpen")) {
    setWindowTitle(tr("Import options for %1").arg(QFileInfo(path_).fileName()));
    resize(960, 600);
    QPushButton* cancel = makeButton(tr("Cancel"), "importCancel");
    open_->setDefault(true);
    columns_->setMinimumWidth(220);
    QVBoxLayout* layout = makeColumn(this, 16, 10, {reason_, buildForm(options), sample_, view_, problem_, notes_});
    layout->setStretchFactor(view_, 1);
    layout->addLayout(
        makeRow({makeCaption(tr("Read column")), columns_, makeCaption(tr("as")), type_, nullptr, cancel, open_}, 8));
    reason_->setVisible(!problem.isEmpty());
    problem_->hide();
    showField(sheet_, sheet_->hasChoice());

    for (const QComboBox* combo : QList<QComboBox*>{sheet_, separator_, header_})
        connect(combo, &QComboBox::activated, this, [this] { types_.clear(); }); // the columns will have other names
    connect(skipRows_, &QSpinBox::valueChanged, this, [this] { types_.clear(); });
    const auto changed = [this] {
        reason_->hide();
        preview();
    };
    for (const QComboBox* combo : QList<QComboBox*>{sheet_, separator_, quote_, decimal_, header_, dateOrder_})
        connect(combo, &QComboBox::activated, this, changed);
    connect(encoding_, &QComboBox::currentTextChanged, this, changed);
    for (const QSpinBox* spin : {skipRows_, firstYear_})
        connect(spin, &QSpinBox::valueChanged, this, changed);
    connect(missing_, &QLineEdit::textEdited, this, changed);
    connect(keepAll_, &QCheckBox::toggled, this, changed);
    connect(view_, &TableView::columnChosen, this, &ImportDialog::chooseColumn);
    connect(columns_, &QComboBox::activated, this, &ImportDialog::chooseColumn);
    connect(type_, &QComboBox::activated, this, &ImportDialog::setTypeOfColumn);
    connect(&jobs_, &Jobs::failed, this, &ImportDialog::showProblem);
    connect(open_, &QPushButton::clicked, this, &QDialog::accept);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    preview();
}

QWidget* ImportDialog::buildForm(const ImportOptions& options) {
    const QString automatic = tr("Automatic");
    const Dialect& dialect = options.dialect;
    sheet_ = new SheetChoice(options.sheet);
    encoding_ = makeEncodingChoice(dialect.encoding);
    separator_ = makeCombo(tr("Separator"), "importSeparator",
                           {automatic, tr("Comma"), tr("Semicolon"), tr("Tab"), tr("Pipe"), tr("Space")});
    separator_->setCurrentIndex(indexOfMark(dialect.separator, separators));
    decimal_ =
        makeCombo(tr("Decimal mark"), "importDecimal", {automatic, tr("Point (1,234.5)"), tr("Comma (1.234,5)")});
    decimal_->setCurrentIndex(indexOfMark(dialect.decimal, decimalMarks));
    header_ = makeCombo(tr("Header"), "importHeader", {automatic, tr("First row names the columns"), tr("None")});
    header_->setCurrentIndex(!dialect.header ? 0 : *dialect.header ? 1 : 2);
    dateOrder_ = makeCombo(tr("Date order"), "importDateOrder", QStringList(automatic) + dateOrders().titles());
    dateOrder_->setCurrentIndex(dialect.dateOrder ? dateOrders().indexOf(*dialect.dateOrder) + 1 : 0);
    quote_ = makeCombo(tr("Quotation marks"), "importQuote", QStringList(automatic) + quoteStyles().titles());
    quote_->setCurrentIndex(dialect.quote ? quoteStyles().indexOf(*dialect.quote) + 1 : 0);
    firstYear_ = makeSpin(tr("Two-digit years from"), "importFirstYear", leastFirstYear, greatestFirstYear);
    firstYear_->setGroupSeparatorShown(false);
    firstYear_->setValue(dialect.firstYear.value_or(usualFirstYear));
    skipRows_ = makeSpin(tr("Lines to skip"), "importSkipRows", -1, 1'000'000, automatic);
    skipRows_->setValue(dialect.skipRows.value_or(-1));
    missing_ = new QLineEdit(options.missing.join("; "));
    missing_->setObjectName("importMissing");
    missing_->setAccessibleName(tr("Missing markers"));
    missing_->setPlaceholderText(tr("For example  NA; ?; -999"));
    keepAll_ = new QCheckBox(tr("Keep rows of units, totals and footnotes"));
    keepAll_->setChecked(options.keepAllRows);

    auto* form = new QWidget;
    auto* halves = new QHBoxLayout(form);
    halves->setContentsMargins({});
    halves->setSpacing(28);
    for (const auto& fields : {QList<QWidget*>{sheet_, encoding_, separator_, quote_, header_, skipRows_},
                               QList<QWidget*>{decimal_, dateOrder_, firstYear_, missing_, keepAll_}}) {
        auto* half = new QFormLayout;
        half->setSpacing(8);
        for (QWidget* field : fields)
            half->addRow(field->accessibleName(), field);
        halves->addLayout(half, 1);
    }
    return form;
}

ImportOptions ImportDialog::options() const {
    ImportOptions options;
    Dialect& dialect = options.dialect;
    dialect.encoding = chosenEncoding(*encoding_);
    dialect.separator = markAt(separator_, separators);
    dialect.decimal = markAt(decimal_, decimalMarks);
    if (header_->currentIndex() > 0)
        dialect.header = header_->currentIndex() == 1;
    if (dateOrder_->currentIndex() > 0)
        dialect.dateOrder = dateOrders().at(dateOrder_->currentIndex() - 1);
    if (quote_->currentIndex() > 0)
        dialect.quote = quoteStyles().at(quote_->currentIndex() - 1);
    if (firstYear_->value() != usualFirstYear)
        dialect.firstYear = firstYear_->value();
    if (skipRows_->value() >= 0)
        dialect.skipRows = skipRows_->value();
    for (const QString& marker : missing_->text().split(';'))
        if (!marker.trimmed().isEmpty())
            options.missing << marker.trimmed();
    options.sheet = sheet_->chosen();
    options.types = types_;
    options.added = added_;
    options.keepAllRows = keepAll_->isChecked();
    return options;
}

void ImportDialog::preview() {
    struct Preview {
        TablePtr table;
        std::optional<TellingLine> line;
        QString problem;
    };
    const auto read = [path = path_, chosen = options()](Progress& progress) {
        Preview seen;
        const auto seeText = [&](std::string_view bytes) { seen.line = tellingLine(bytes, chosen.dialect.encoding); };
        try {
            seen.table = openTable(path, chosen, progress, {.startOnly = true, .seeText = seeText});
        } catch (const Error& error) {
            seen.problem = error.message();
        }
        return seen;
    };
    jobs_.replace(read, [this](const Preview& seen) {
        sample_->present(seen.line);
        // The line says more than the message that it does not decode.
        const bool undecodable = seen.line && !seen.line->decodes;
        reason_->setVisible(!reason_->isHidden() && !undecodable);
        seen.table ? showPreview(seen.table) : showProblem(undecodable ? QString() : seen.problem);
    });
}

void ImportDialog::showPreview(const TablePtr& table) {
    constexpr int mostNotes = 3;
    view_->tableModel().show(table);
    view_->fitColumns();
    showFieldsFor(*table);
    problem_->hide();
    setTextOrHide(notes_, table->notes.mid(0, mostNotes).join('\n'));
    for (QWidget* control : QList<QWidget*>{open_, columns_, type_})
        control->setEnabled(true);
    columns_->clear();
    for (const ColumnPtr& column : table->columns)
        columns_->addItem(typeMark(column->type), column->name);
    chooseColumn(std::min(column_, table->columnCount() - 1));
}

/// A reader leaves unset whatever its format has no use for.
void ImportDialog::showFieldsFor(const Table& table) {
    sheet_->listSheetsOf(table);
    showField(sheet_, sheet_->hasChoice());
    showField(encoding_, !table.dialect.encoding.isEmpty());
    for (QWidget* field : {separator_, quote_})
        showField(field, table.dialect.separator.has_value());
    for (QWidget* field : QList<QWidget*>{header_, skipRows_, keepAll_})
        showField(field, table.dialect.header.has_value());
}

void ImportDialog::showField(QWidget* field, bool shown) {
    for (QFormLayout* half : findChildren<QFormLayout*>())
        if (half->indexOf(field) >= 0)
            half->setRowVisible(field, shown);
}

void ImportDialog::showProblem(const QString& problem) {
    view_->tableModel().show(nullptr);
    notes_->hide();
    setTextOrHide(problem_, reason_->isHidden() || problem != reason_->text() ? problem : QString());
    for (QWidget* control : QList<QWidget*>{open_, columns_, type_})
        control->setEnabled(false);
}

void ImportDialog::chooseColumn(int column) {
    column_ = column;
    columns_->setCurrentIndex(column);
    const QString name = columns_->currentText();
    type_->setCurrentIndex(types_.contains(name) ? readableTypes().indexOf(types_.value(name)) + 1 : 0);
}

void ImportDialog::setTypeOfColumn(int choice) {
    if (choice == 0)
        types_.remove(columns_->currentText());
    else
        types_.insert(columns_->currentText(), readableTypes().at(choice - 1));
    preview();
}

} // namespace coppice
