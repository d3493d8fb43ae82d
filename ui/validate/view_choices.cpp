#include "ui/validate/view_choices.h"

#include "core/analysis/assessment/cross_validation.h"
#include "ui/drawing/text_drawing.h"
#include "ui/drawing/validation/listed_groups.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/type_mark.h"

#include <ranges>
#include <set>

namespace coppice {
namespace {

constexpr int featureRole = Qt::UserRole + 1;

ReviewNeed needOf(ValidateView view) {
    return view == ValidateView::Stability ? hasAnyShift : view == ValidateView::Groups ? hasGroups : hasGrades;
}

} // namespace

const Keys<ValidateView>& validateViews() {
    static const Keys<ValidateView> all = {{ValidateView::Findings, "", QT_TR_NOOP("Findings")},
                                           {ValidateView::Calibration, "calibration", QT_TR_NOOP("Calibration")},
                                           {ValidateView::Groups, "groups", QT_TR_NOOP("Groups")},
                                           {ValidateView::Stability, "stability", QT_TR_NOOP("Stability")},
                                           {ValidateView::History, "history", QT_TR_NOOP("History")},
                                           {ValidateView::Folds, "folds", QT_TR_NOOP("Folds")}};
    return all;
}

ViewChoices::ViewChoices(const Document& document, Focus& focus)
    : document_(document), focus_(focus), sample_(makeCombo(tr("Sample"), "validatedSample")),
      by_(makeCombo(tr("Group by"), "groupBy")), period_(makeCombo(tr("Period"), "groupPeriod", periods().titles())),
      kind_(makeCombo(tr("Chart"), "groupChart")), shift_(makeCombo(tr("What to compare"), "shifted")),
      folds_(makeCombo(tr("Cross-validation"), "foldCount")) {
    kind_->addItem(tr("CAP curves"), "groups");
    kind_->addItem(tr("Accuracy ratios"), "periods");
    period_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    kind_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    sample_->setToolTip(plainTip(tr("The rows that the chart is of.")));
    by_->setToolTip(plainTip(tr("A category, or a date. The model is judged within each of its values or periods.")));
    shift_->setToolTip(plainTip(tr("The index of everything, or the two distributions of one thing.")));
    QHBoxLayout* row = makeRow({by_, period_, kind_, shift_, sample_, folds_, nullptr}, 8);
    for (QComboBox* combo : {sample_, by_, shift_, folds_}) {
        combo->setMaximumWidth(210);
        row->setStretchFactor(combo, 100);
    }
    setLayout(row);

    connect(&document, &Document::opened, this, [this] {
        groupChart_.clear();
        shiftChart_ = QStringLiteral("stability");
    });
    connect(sample_, &QComboBox::activated, this,
            [this] { focus_.review(sample_->currentData().toString(), focus_.validating().feature); });
    connect(shift_, &QComboBox::activated, this, [this] {
        shiftChart_ = shift_->currentData().toString();
        focus_.review(focus_.validating().sample, shift_->currentData(featureRole).toString());
    });
    connect(kind_, &QComboBox::activated, this, [this] {
        groupChart_ = kind_->currentData().toString();
        Q_EMIT chartChosen();
    });
    connect(by_, &QComboBox::activated, this, [this] {
        groupChart_.clear();
        storeGroups();
        if (groupsByDate()) // time runs through all samples
            focus_.review({}, focus_.validating().feature);
    });
    connect(period_, &QComboBox::activated, this, &ViewChoices::storeGroups);
    connect(folds_, &QComboBox::activated, this, [this] { Q_EMIT foldsChosen(folds_->currentData().toInt()); });
}

void ViewChoices::storeGroups() {
    ValidationChoices choices = focus_.validating().choices;
    choices.by = by_->currentData().toString();
    choices.period = periods().at(period_->currentIndex());
    focus_.setValidationChoices(choices);
}

bool ViewChoices::groupsByDate() const {
    if (!document_.analysis())
        return false;
    const Table& table = *document_.analysis()->experiment->table;
    const QString by = focus_.validating().choices.by;
    const int column = by.isEmpty() ? -1 : matchName(table.names(), by);
    return column >= 0 && table.columns[column]->type == ColumnType::Date;
}

QString ViewChoices::chart() const {
    if (view_ == ValidateView::Groups)
        return !groupChart_.isEmpty() ? groupChart_ : groupsByDate() ? "periods" : "groups";
    return view_ == ValidateView::Stability ? shiftChart_ : validateViews().key(view_);
}

void ViewChoices::refresh(ValidateView view) {
    view_ = view;
    const ValidationInput shown = focus_.validating();
    const bool grouped = view == ValidateView::Groups && !shown.choices.by.isEmpty();
    const bool shifted = view == ValidateView::Stability && hasShifts(*document_.analysis());
    if (shown.made) {
        listSamples(*shown.made);
        if (shifted)
            listShifts(*shown.made);
    }
    listGroups();
    listFolds();
    by_->setVisible(view == ValidateView::Groups);
    period_->setVisible(grouped && groupsByDate());
    kind_->setVisible(grouped);
    shift_->setVisible(shifted);
    sample_->setVisible((view == ValidateView::Calibration || grouped || shifted) && sample_->count() > 0);
    folds_->setVisible(view == ValidateView::Folds && document_.analysis()->experiment->training);
}

void ViewChoices::listSamples(const Validation& validation) {
    const Review* shown = reviewFor(validation, focus_.validating(), needOf(view_));
    const bool offersAll = chart() == "periods" && hasTimeline(validation);
    sample_->clear();
    if (offersAll)
        sample_->addItem(tr("All samples"), QString());
    for (const Review& review : std::views::reverse(validation.reviews))
        if (needOf(view_)(review))
            sample_->addItem(review.name, review.key);
    sample_->setCurrentIndex(offersAll && focus_.validating().sample.isEmpty() ? 0
                             : shown                                           ? sample_->findData(shown->key)
                                                                               : -1);
}

void ViewChoices::listShifts(const Validation& validation) {
    const Review* review = reviewFor(validation, focus_.validating(), hasAnyShift);
    shift_->clear();
    shift_->addItem(tr("Score and features"), "stability");
    if (review && hasScoreShift(*review))
        shift_->addItem(tr("The score"), "score-shift");
    if (review && hasLeafShift(*review))
        shift_->addItem(tr("The leaves"), "leaf-shift");
    const Table& table = *validation.analysis->experiment->table;
    for (const Shift& shift : review ? std::span(review->features) : std::span<const Shift>()) {
        const int column = matchName(table.names(), shift.column);
        shift_->addItem(column < 0 ? QIcon() : typeMark(table.columns[column]->type),
                        focus_.style().columnName(shift.column), "distribution");
        shift_->setItemData(shift_->count() - 1, shift.column, featureRole);
    }
    const int feature = shiftChart_ == "distribution" ? shift_->findData(focus_.validating().feature, featureRole) : -1;
    shift_->setCurrentIndex(feature >= 0 ? feature : std::max(0, shift_->findData(shiftChart_)));
    shiftChart_ = shift_->currentData().toString();
}

void ViewChoices::listGroups() {
    const ValidationChoices choices = focus_.validating().choices;
    const Table& table = *document_.analysis()->experiment->table;
    by_->clear();
    by_->addItem(choices.by.isEmpty() ? tr("Group by…") : tr("No groups"), QString());
    for (const ColumnPtr& column : table.columns)
        if (groupingColumns_.contains(column->name) || column->name == choices.by) {
            by_->addItem(typeMark(column->type), column->name, column->name);
            by_->setItemData(by_->count() - 1, plainTip(focus_.style().columnName(column->name)), Qt::ToolTipRole);
        }
    by_->setCurrentIndex(std::max(0, by_->findData(choices.by)));
    period_->setCurrentIndex(periods().indexOf(choices.period));
    kind_->setCurrentIndex(std::max(0, kind_->findData(chart())));
}

void ViewChoices::listFolds() {
    folds_->clear();
    for (const int count : std::set{0, usualFolds, 10, document_.settings().folds})
        folds_->addItem(count == 0 ? tr("No cross-validation") : plural("%n folds", "%n fold", count), count);
    folds_->setCurrentIndex(folds_->findData(document_.settings().folds));
}

} // namespace coppice
