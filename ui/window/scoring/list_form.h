#pragma once

#include "core/analysis/wording/style.h"
#include "core/formats/scoring/list_order.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QSpinBox>

namespace coppice {

/// The controls for a list's filter, tie-break, control group and columns. They keep a choice that the table in view
/// cannot honour, so that nothing is changed unseen.
class ListForm : public QObject {
    Q_OBJECT
public:
    ListForm(ListChoices choices, Style style, QWidget* dialog);

    const ListChoices& choices() const { return choices_; }
    /// For the next list, which may not be of all rows.
    ListChoices choicesToKeep() const;
    /// Those of the chosen columns that the table has.
    std::optional<QStringList> columns() const;
    /// Those that it lacks.
    QStringList absentColumns() const;

    /// `ties` is the dialog's own control for the end of the list.
    void addRowsTo(QFormLayout& form, QWidget* ties) const;
    QWidget* columnPicker() const { return picker_; }
    /// Offers what this table and the analysis's other models allow.
    void offer(const Analysis& analysis, const ScoredRows& scored);
    /// "All" means all, so those with the outcome stay in unless the analyst ticks again. Any other group gets back the
    /// tick that it had.
    void setForAllRows(bool isAll);
    /// So many rows of the table have the outcome. Without any, there is nothing to leave out.
    void showPositives(const Experiment& experiment, std::int64_t count);

Q_SIGNALS:
    void orderChanged();
    void layoutChanged();

private:
    void buildPicker();
    void offerTieBreaks(const Analysis& analysis, const ScoredRows& scored);
    void offerColumns();
    void chooseCondition();
    void tickAll(bool ticked);
    void storeColumns();

    ListChoices choices_;
    Style style_;
    QWidget* dialog_;
    /// As the model sees it, for conditions; null until a table is offered.
    TablePtr prepared_;
    QStringList names_;
    /// Set only while all rows are chosen.
    std::optional<bool> ticksForPart_;
    std::vector<TieBreak> tieBreaks_;
    QCheckBox* withoutPositives_ = new QCheckBox;
    QLineEdit* condition_ = new QLineEdit;
    QPushButton* chooseCondition_;
    QComboBox* tieBreak_;
    QSpinBox* control_;
    QWidget* picker_ = new QWidget;
    QListWidget* columns_ = new QListWidget;
};

} // namespace coppice
