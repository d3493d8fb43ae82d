#include "ui/widgets/cutoff_fields.h"

#include "core/metrics/edges.h"
#include "ui/drawing/text_drawing.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/typed_numbers.h"

#include <QGridLayout>
#include <QKeyEvent>

namespace coppice {

CutoffFields::CutoffFields(Document& document, const QString& id, bool titlesAbove)
    : document_(document), scoreTitle_(makeCaption(tr("Score"))),
      share_(addField(id + "Share", tr("Cut-off as a share"), tr("Type a share from 0% to 100%, such as 15%."),
                      [](double number, bool) { return number <= 100 ? number / 100 : undefined; })),
      rows_(addField(
          id + "Rows", tr("Cut-off as a number of rows"), tr("Type a number of rows, such as 500."),
          [this](double number, bool percent) { return std::min(1.0, number / (percent ? 100 : ranking_->rows())); })),
      score_(addField(
          id + "Score", tr("Cut-off as a score"),
          tr("A row's score is what the model predicts for it. Type the last one to take, such as 0.3 or 30%."),
          [this](double number, bool percent) {
              return shareScoring(*ranking_,
                                  percent && words_.arePoints()
                                      ? number / 100
                                      : words_.scoreOfNumber(percent ? roundToDigits(number / 100, 15) : number));
          })) {
    if (!titlesAbove) {
        setLayout(makeRow({makeCaption(tr("Top")), share_, makeCaption(tr("Rows")), rows_, scoreTitle_, score_}));
        return;
    }
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(6);
    grid->setVerticalSpacing(2);
    int column = 0;
    for (const auto& [title, field] :
         {std::pair(makeCaption(tr("Share")), share_), {makeCaption(tr("Rows")), rows_}, {scoreTitle_, score_}}) {
        grid->addWidget(title, 0, column);
        grid->addWidget(field, 1, column);
        grid->setColumnStretch(column++, 1);
    }
}

QLineEdit* CutoffFields::addField(const QString& id, const QString& name, const QString& advice,
                                  const std::function<double(double, bool)>& read) {
    auto* field = new QLineEdit;
    field->setObjectName(id);
    field->setAccessibleName(name);
    field->setToolTip(plainTip(advice + ' ' + tr("The up and down arrows move the cut-off to the next score.")));
    field->setAlignment(Qt::AlignRight);
    field->setMinimumWidth(72);
    field->setMaximumWidth(110);
    connect(field, &QLineEdit::editingFinished, this, [=, this] {
        if (!field->isModified() || !ranking_)
            return;
        field->setModified(false);
        const std::optional<double> number = typedNumber(field->text().remove('%'), document_.table()->dialect);
        if (field == score_ && words_.areGrades()) {
            if (const std::optional<double> score = words_.scoreOfGrade(field->text()))
                Q_EMIT typed(shareScoring(*ranking_, *score));
            else
                Q_EMIT document_.announced(tr("Type the last grade to take."));
        } else if (const double share = number ? read(*number, field->text().contains('%')) : undefined; share >= 0) {
            Q_EMIT typed(share);
        } else {
            Q_EMIT document_.announced(advice);
        }
        refresh();
    });
    return field;
}

void CutoffFields::showCutoff(std::shared_ptr<const Ranking> ranking, double share, ScoreWords words) {
    ranking_ = std::move(ranking);
    shown_ = share;
    words_ = std::move(words);
    scoreTitle_->setText(words_.title());
    refresh();
}

void CutoffFields::refresh() {
    const Dialect& dialect = document_.table()->dialect;
    const double threshold =
        words_.isPlain() ? shortThreshold(*ranking_, shown_) : cutoffAt(*ranking_, shown_).threshold;
    share_->setText(textToType(std::round(1000 * shown_) / 10, dialect) + '%');
    rows_->setText(QString::number(std::llround(shown_ * ranking_->rows())));
    score_->setText(shown_ <= 0 || !std::isfinite(threshold) ? QString()
                    : words_.areGrades()                     ? words_.text(threshold)
                                                             : textToType(words_.number(threshold) + 0.0, dialect));
    score_->setCursorPosition(0);
}

void CutoffFields::keyPressEvent(QKeyEvent* event) {
    if (ranking_ && (event->key() == Qt::Key_Up || event->key() == Qt::Key_Down))
        Q_EMIT typed(nextEdge(*ranking_, shown_, event->key() == Qt::Key_Up));
    else if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter) // which would close a dialog
        QWidget::keyPressEvent(event);
}

} // namespace coppice
