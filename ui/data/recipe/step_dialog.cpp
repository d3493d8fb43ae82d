#include "ui/data/recipe/step_dialog.h"

#include "ui/widgets/controls.h"

#include <QStyle>

namespace coppice {

StepDialog::StepDialog(const QString& title, QWidget* parent)
    : QDialog(parent), outcome_(makeLabel({}, TextStyle::Muted, "stepOutcome")),
      apply_(makeButton(tr("Apply"), "applyStep")) {
    setWindowTitle(title);
    setAttribute(Qt::WA_DeleteOnClose);
    outcome_->setFixedHeight(3 * fontMetrics().lineSpacing());
    outcome_->setAlignment(Qt::AlignVCenter);
    apply_->setDefault(true);
    apply_->setEnabled(false);
    QPushButton* cancel = makeButton(tr("Cancel"), "cancelStep");
    QHBoxLayout* foot = makeRow({outcome_, cancel, apply_}, 8);
    foot->setStretch(0, 1);
    body_->setSpacing(8);
    QVBoxLayout* layout = makeColumn(this, 16, 6);
    layout->setContentsMargins(16, 16, 16, 8);
    layout->addLayout(body_, 1);
    layout->addLayout(foot);
    connect(apply_, &QPushButton::clicked, this, &QDialog::accept);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
}

void StepDialog::say(const QString& text, bool canApply, bool warns) {
    outcome_->setText(text);
    outcome_->setProperty("textStyle", warns ? "warning" : "muted");
    style()->unpolish(outcome_);
    style()->polish(outcome_);
    apply_->setEnabled(canApply);
}

} // namespace coppice
