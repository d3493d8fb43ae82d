#include "ui/data/recipe/group_dialog.h"

#include "ui/drawing/text_drawing.h"
#include "ui/widgets/controls.h"

#include <QGridLayout>

namespace coppice {

GroupDialog::GroupDialog(const QString& column, const ValueCounts& counts, const QStringList& positive, QWidget* parent)
    : StepDialog(tr("Group the values of %1").arg(column), parent), counts_(counts) {
    counts_.values.removeAll(QString());
    resize(620, std::min(520, 170 + 34 * static_cast<int>(counts_.values.size())));
    auto* content = new QWidget;
    auto* grid = new QGridLayout(content);
    grid->setContentsMargins(0, 4, 4, 4);
    grid->setSpacing(5);
    grid->setColumnStretch(0, 1);
    const std::array<std::tuple<Part, QString, const char*>, 3> parts = {
        {{Positive, tr("Positive"), "positive"}, {Other, tr("Other"), "other"}, {LeftOut, tr("Left out"), "leftOut"}}};
    for (int index = 0; index < counts_.values.size(); ++index) {
        const QString& value = counts_.values[index];
        QLabel* name = makeCaption(fontMetrics().elidedText(value.simplified(), Qt::ElideMiddle, 230), TextStyle::Body);
        name->setToolTip(plainTip(value));
        grid->addWidget(name, index, 0);
        QLabel* rows = makeCaption(rowsText(counts.rows[index]));
        rows->setContentsMargins(0, 0, 8, 0);
        grid->addWidget(rows, index, 1, Qt::AlignRight);
        QButtonGroup* choice = choices_.emplace_back(new QButtonGroup(this));
        for (int place = 2; const auto& [part, title, id] : parts) {
            QPushButton* button = makeButton(title, qPrintable(id + QString::number(index)));
            button->setAccessibleName(tr("%1: %2").arg(value, title));
            button->setCheckable(true);
            button->setProperty("part", id);
            choice->addButton(button, part);
            grid->addWidget(button, index, place++);
        }
        choice->button(!counts.marked[index] ? LeftOut : positive.contains(value) ? Positive : Other)->setChecked(true);
        connect(choice, &QButtonGroup::idToggled, this, &GroupDialog::describe);
    }
    grid->setRowStretch(grid->rowCount(), 1);
    body().addWidget(
        makeLabel(tr("The positive values become one class, and the others another. Rows that are left out "
                     "are filtered from the table.")));
    body().addWidget(makeScrollArea(content), 1);
    describe();
}

QStringList GroupDialog::values(Part part) const {
    QStringList found;
    for (int index = 0; index < counts_.values.size(); ++index)
        if (choices_[index]->checkedId() == part)
            found << counts_.values[index];
    return found;
}

void GroupDialog::describe() {
    QMap<int, double> rows;
    for (int index = 0; index < counts_.values.size(); ++index)
        rows[choices_[index]->checkedId()] += static_cast<double>(counts_.rows[index]);
    const double kept = rows[Positive] + rows[Other];
    if (rows[Positive] == 0 || rows[Other] == 0)
        refuse(tr("At least one value must be positive, and one other."));
    else
        allow(tr("%1 of %2 are positive (%3).")
                  .arg(countText(rows[Positive]), rowsText(kept), percentText(rows[Positive] / kept)));
}

} // namespace coppice
