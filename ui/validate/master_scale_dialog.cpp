#include "ui/validate/master_scale_dialog.h"

#include "core/analysis/wording/narrative.h"
#include "core/workflow/grading.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/typed_numbers.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QShortcut>

namespace coppice {
namespace {

enum ScaleColumn : std::uint8_t { GradeName, GradeProbability, GradeLimit, GradeRows, GradeRate };

} // namespace

MasterScaleDialog::MasterScaleDialog(Document& document, QWidget* parent)
    : QDialog(parent), document_(document), analysis_(document.analysis()), words_(analysis_->current()),
      areBands_(gradeColumnOf(analysis_->current()).isEmpty()), scale_(analysis_->experiment->settings.masterScale),
      table_(new QTableWidget(0, GradeRate + 1)), problem_(makeLabel({}, TextStyle::Warning, "scaleProblem")),
      fromTraining_(makeButton(tr("Take the training rates"), "scaleFromTraining",
                               tr("Give each grade the rate that it has in training"))) {
    setWindowTitle(tr("Master scale of %1").arg(analysis_->current().title()));
    resize(600, 520);
    const bool hasScale = !scale_.isEmpty();
    if (!hasScale)
        scale_ = startingScale(*analysis_);
    const bool limitsFall = words_.number(0.6) < words_.number(0.4);
    table_->setObjectName("masterScale");
    table_->setAccessibleName(tr("Grades and their probabilities"));
    table_->setHorizontalHeaderLabels({tr("Grade"), tr("PD, %"),
                                       (limitsFall ? tr("%1 up to") : tr("%1 from")).arg(words_.title()), tr("Rows"),
                                       analysis_->experiment->training ? tr("Training rate") : tr("Rate")});
    for (int column = 0; column <= GradeRate; ++column)
        table_->horizontalHeaderItem(column)->setTextAlignment(Qt::AlignVCenter |
                                                               (column == GradeName ? Qt::AlignLeft : Qt::AlignRight));
    table_->setColumnHidden(GradeLimit, !areBands_);
    table_->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    table_->verticalHeader()->hide();
    table_->verticalHeader()->setDefaultSectionSize(26);
    table_->setSelectionMode(QAbstractItemView::SingleSelection);
    table_->setTabKeyNavigation(false);
    if (!analysis_->experiment->training)
        fromTraining_->setText(tr("Take these rates"));
    QPushButton* pasting = makeButton(tr("Paste"), "pasteScale", tr("Paste grades and their PDs, or the PDs alone"));
    QPushButton* remove = makeButton(tr("Remove"), "removeScale", tr("Validate the model without a master scale"));
    QPushButton* cancel = makeButton(tr("Cancel"), "cancelScale");
    QPushButton* apply = makeButton(tr("Apply"), "applyScale");
    apply->setDefault(true);
    apply->setFocusPolicy(Qt::StrongFocus); // a click on it then also ends the typing in a cell
    makeColumn(
        this, 16, 10,
        {makeLabel(tr("Give each grade a PD: its probability of %1. Type them, paste them from a spreadsheet, or "
                      "take the rates. Calibration is then tested against them.")
                       .arg(outcomeText(*analysis_->experiment))),
         table_, problem_})
        ->addLayout(makeRow({pasting, fromTraining_, nullptr, remove, cancel, apply}, 8));
    remove->setVisible(hasScale);
    showScale();
    table_->setCurrentCell(0, GradeProbability);

    connect(table_, &QTableWidget::cellChanged, this, &MasterScaleDialog::readCell);
    connect(pasting, &QPushButton::clicked, this, &MasterScaleDialog::paste);
    new QShortcut(QKeySequence::Paste, this, this, [this] { paste(); });
    connect(fromTraining_, &QPushButton::clicked, this, &MasterScaleDialog::takeTrainingRates);
    connect(remove, &QPushButton::clicked, this, [this] { store({}); });
    connect(apply, &QPushButton::clicked, this, &MasterScaleDialog::accept);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
}

void MasterScaleDialog::showScale() {
    const QSignalBlocker quiet(table_);
    const Dialect& dialect = analysis_->experiment->table->dialect;
    table_->setRowCount(static_cast<int>(scale_.grades.size()));
    for (int row = 0; const auto& [name, probability, from] : scale_.grades) {
        const QStringList texts = {name,
                                   std::isnan(probability) ? QString()
                                                           : textToType(roundToDigits(100 * probability, 12), dialect),
                                   from ? textToType(roundToDigits(words_.number(*from), 12), dialect) : QString(),
                                   {},
                                   {}};
        for (int column = 0; column <= GradeRate; ++column) {
            if (!table_->item(row, column))
                table_->setItem(row, column, new QTableWidgetItem);
            QTableWidgetItem& item = *table_->item(row, column);
            item.setText(texts[column]);
            item.setTextAlignment(Qt::AlignVCenter | (column == GradeName ? Qt::AlignLeft : Qt::AlignRight));
            const bool isTyped =
                column == GradeProbability || (column == GradeName && areBands_) || (column == GradeLimit && row > 0);
            item.setFlags(item.flags().setFlag(Qt::ItemIsEditable, isTyped));
        }
        ++row;
    }
    problem_->hide();
    countRows();
}

void MasterScaleDialog::countRows() {
    MasterScale counted = scale_;
    for (MasterScale::Grade& grade : counted.grades)
        grade.probability = std::isnan(grade.probability) ? 0.5 : grade.probability;
    fromTraining_->setEnabled(false);
    jobs_.replace(
        [analysis = analysis_, counted](Progress& progress) { return gradesInTraining(*analysis, counted, progress); },
        [this](std::vector<Grade> grades) {
            counted_ = std::move(grades);
            const QSignalBlocker quiet(table_);
            for (const Grade& grade : counted_) {
                if (const MasterScale::Grade* own = scale_.find(grade.key)) {
                    const auto row = static_cast<int>(own - scale_.grades.data());
                    table_->item(row, GradeRows)->setText(countText(grade.rows));
                    table_->item(row, GradeRate)->setText(percentText(grade.observed, 2));
                }
            }
            fromTraining_->setEnabled(!counted_.empty());
        },
        [this](const Error& error) { setTextOrHide(problem_, error.message()); });
}

void MasterScaleDialog::readCell(int row, int column) {
    const QString text = table_->item(row, column)->text().simplified();
    const std::optional<double> number = typedNumber(QString(text).remove('%'), analysis_->experiment->table->dialect);
    MasterScale::Grade& grade = scale_.grades[row];
    if (column == GradeName)
        grade.name = text;
    else if (column == GradeProbability)
        grade.probability = number ? roundToDigits(*number / 100, 15) : undefined;
    else if (number)
        grade.from = words_.scoreOfNumber(text.contains('%') ? roundToDigits(*number / 100, 15) : *number);
    showScale();
    if (column == GradeProbability && row + 1 < table_->rowCount() && table_->currentRow() == row)
        table_->setCurrentCell(row + 1, column);
}

void MasterScaleDialog::paste() {
    std::vector<MasterScale::Grade> pasted;
    try {
        pasted = readMasterGrades(QApplication::clipboard()->text().split('\n'));
        if (pasted.empty() || std::ssize(pasted) > MasterScale::mostGrades)
            throw Error(tr("Copy from 1 to %1 lines, each with a grade and its PD.").arg(MasterScale::mostGrades));
    } catch (const Error& error) {
        setTextOrHide(problem_, error.message());
        return;
    }
    const bool areNamed = !pasted.front().name.isEmpty();
    const bool isWhole = pasted.size() == scale_.grades.size();
    const bool isProbability = givesProbabilities(*analysis_->experiment, analysis_->current());
    if (areNamed && areBands_ && isProbability) {
        std::ranges::stable_sort(pasted, {}, &MasterScale::Grade::probability);
        scale_ = {pasted};
    } else if (areNamed && !areBands_) {
        for (const MasterScale::Grade& grade : pasted)
            if (const MasterScale::Grade* own = scale_.find(grade.name))
                scale_.grades[own - scale_.grades.data()].probability = grade.probability;
            else
                scale_.grades.push_back(grade);
    } else {
        const std::size_t first = isWhole || areNamed ? 0 : std::max(0, table_->currentRow());
        scale_.grades.resize(areNamed ? pasted.size() : scale_.grades.size());
        for (std::size_t place = 0; place < pasted.size() && first + place < scale_.grades.size(); ++place) {
            MasterScale::Grade& grade = scale_.grades[first + place];
            grade = {areNamed ? pasted[place].name : grade.name, pasted[place].probability, grade.from};
        }
    }
    scale_.isFromTraining = scale_.isFromTraining && !isWhole;
    showScale();
}

void MasterScaleDialog::takeTrainingRates() {
    // The bands stay where they are, though the probabilities that placed them change.
    const std::vector<double> limits = areBands_ ? gradeLimits(scale_, true) : std::vector<double>();
    for (std::size_t place = 0; place < limits.size(); ++place)
        scale_.grades[place + 1].from = limits[place];
    for (const Grade& grade : counted_) {
        // No grade is certain, so one of a single class gets half a row of the other.
        const double half = 0.5 / (grade.rows + 1);
        if (const MasterScale::Grade* own = scale_.find(grade.key))
            scale_.grades[own - scale_.grades.data()].probability =
                std::min(0.9999, roundToDigits(std::clamp(grade.observed, half, 1 - half), 4));
    }
    scale_.isFromTraining = true;
    showScale();
}

void MasterScaleDialog::accept() {
    QString fault = scale_.fault();
    try {
        if (fault.isEmpty() && areBands_)
            gradeLimits(scale_, givesProbabilities(*analysis_->experiment, analysis_->current()));
    } catch (const Error& error) {
        fault = error.message();
    }
    fault.isEmpty() ? store(scale_) : setTextOrHide(problem_, fault);
}

void MasterScaleDialog::store(const MasterScale& scale) {
    QDialog::accept();
    document_.changeModels(tr("Change the master scale"),
                           [scale, model = analysis_->current().name](Project project, const QString&, Progress&) {
                               return withMasterScale(std::move(project), model, scale);
                           });
}

} // namespace coppice
