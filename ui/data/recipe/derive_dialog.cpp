#include "ui/data/recipe/derive_dialog.h"

#include "core/data/shown_values.h"
#include "core/data/summary.h"
#include "core/recipe/evaluation.h"
#include "core/recipe/tokens.h"
#include "ui/widgets/controls.h"

namespace coppice {
namespace {

QString factsOfResult(const Column& column) {
    const ColumnSummary summary = summarise(column, 1);
    const auto text = [&](double value) {
        return column.isDateOrTime() ? shownValue(column, value) : numberText(value);
    };
    QStringList facts = {columnTypes().title(column.type)};
    if (column.isCategory())
        facts << plural("%n values", "%n value", summary.distinct);
    else if (summary.distinct > 0)
        facts << tr("from %1 to %2").arg(text(summary.min), text(summary.max));
    if (summary.missing > 0)
        facts << tr("missing in %1").arg(rowsText(summary.missing));
    return facts.join(QStringLiteral(" · "));
}

QString languageHint() {
    QStringList functions;
    for (const FormulaFunction& function : formulaFunctions())
        functions << function.name;
    return tr("Use columns, + - * /, 'text', CASE WHEN … THEN … ELSE … END, and the functions %1.")
        .arg(functions.join(", "));
}

} // namespace

DeriveDialog::DeriveDialog(const TablePtr& table, QStringList taken, const Step& step, QWidget* parent)
    : StepDialog(step.column.isEmpty() ? tr("Add a column") : tr("Change the formula"), parent), table_(table),
      taken_(std::move(taken)), nameCaption_(makeCaption(tr("Name"), TextStyle::Section)),
      formula_(new FormulaEdit(table, tr("Start typing a column's name"))),
      preview_(new TableView(tr("Preview"), "derivePreview")) {
    resize(620, 470);
    name_->setObjectName("derivedName");
    name_->setAccessibleName(tr("Name"));
    name_->setText(step.column);
    formula_->setPlainText(step.text);
    formula_->moveCursor(QTextCursor::End);
    preview_->setFocusPolicy(Qt::NoFocus);
    body().addWidget(makeCaption(tr("Formula"), TextStyle::Section));
    body().addWidget(formula_);
    body().addWidget(makeLabel(languageHint(), TextStyle::Muted));
    body().addLayout(makeRow({nameCaption_, name_}, 10));
    body().addWidget(preview_, 1);
    formula_->setFocus();
    check();
    connect(formula_, &QPlainTextEdit::textChanged, this, &DeriveDialog::check);
    connect(name_, &QLineEdit::textChanged, this, &DeriveDialog::check);
}

Step DeriveDialog::step() const {
    const QString typed = name_->text().trimmed();
    return {Step::Kind::Derive, typed.isEmpty() ? name_->placeholderText() : typed, formula_->toPlainText().trimmed()};
}

void DeriveDialog::hideName() {
    nameCaption_->hide();
    name_->hide();
}

void DeriveDialog::check() {
    constexpr int longestName = 32;
    jobs_.cancel();
    formula_->pointAt(nullptr);
    // A short formula is its own best name. It is data, and so not translated.
    QString usual = formula_->toPlainText().remove('"').simplified();
    for (int number = 1; usual.isEmpty() || usual.size() > longestName || matchName(taken_, usual) >= 0; ++number)
        usual = QStringLiteral("Derived %1").arg(number);
    name_->setPlaceholderText(usual);
    preview_->setEnabled(false);
    if (step().text.isEmpty()) {
        say({}, false, false);
        return;
    }
    try {
        const Formula formula = parseValue(formula_->toPlainText(), *table_);
        if (matchName(taken_, step().column) >= 0) {
            refuse(tr("There already is a column named %1. Choose another name.").arg(quoted(step().column)));
            return;
        }
        const auto work = [formula, table = table_, wanted = step()](Progress& progress) {
            auto shown = std::make_shared<Table>();
            shown->columns = table->columnsNamed(namesIn(wanted.text));
            shown->columns.insert(shown->columns.begin(), computeColumn(formula, wanted.column, progress));
            return std::pair(shown, factsOfResult(*shown->columns.front()));
        };
        jobs_.replace(work, [this, warning = formula.warnings.value(0)](const auto& result) {
            preview_->setEnabled(true);
            preview_->tableModel().show(result.first);
            preview_->fitColumns();
            say(warning.isEmpty() ? result.second : warning, true, !warning.isEmpty());
        });
        allow({});
    } catch (const FormulaError& error) {
        formula_->pointAt(&error);
        refuse(error.problem());
    }
}

} // namespace coppice
