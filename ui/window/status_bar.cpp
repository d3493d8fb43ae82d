#include "ui/window/status_bar.h"

#include "core/analysis/study/weighting.h"
#include "ui/widgets/controls.h"

namespace coppice {
namespace {

constexpr int barSteps = 1000;
constexpr int announcementMilliseconds = 8000;

} // namespace

StatusBar::StatusBar(Document& document)
    : document_(document), rows_(makeCaption({}, TextStyle::Muted, "rowCounts")), stage_(makeCaption()),
      bar_(new QProgressBar), cancel_(makeFlatButton(tr("Cancel"), "cancel", tr("Stop this work"))),
      review_(makeFlatButton({}, "openReview", tr("What Coppice corrected, asks and noted"))) {
    setSizeGripEnabled(false);
    setContentsMargins(10, 0, 6, 0);
    setMinimumHeight(30);
    bar_->setObjectName("progress");
    bar_->setAccessibleName(tr("Progress"));
    bar_->setTextVisible(false);
    bar_->setFixedSize(180, 6);
    cancel_->setShortcut(Qt::Key_Escape);
    addWidget(rows_);
    for (QWidget* widget : QList<QWidget*>{stage_, bar_, cancel_, review_})
        addPermanentWidget(widget);
    review_->setProperty("link", true);
    review_->hide();
    connect(review_, &QPushButton::clicked, this, &StatusBar::reviewRequested);
    // Work that ends before the first tick never shows, so quick edits cause no flicker.
    timer_.setInterval(80);
    connect(&timer_, &QTimer::timeout, this, &StatusBar::showProgress);
    for (const Jobs* jobs :
         QList<const Jobs*>{&document.opening(), &document.work(), &document.output(), &document.reviewing()})
        connect(jobs, &Jobs::busyChanged, this, &StatusBar::watch);
    connect(cancel_, &QPushButton::clicked, &document, &Document::cancel);
    connect(&document.actions(), &ActionQueue::changed, this, &StatusBar::watch);
    connect(&document, &Document::tableChanged, this, &StatusBar::showRows);
    connect(&document, &Document::analysisChanged, this, &StatusBar::showRows);
    connect(&document, &Document::announced, this,
            [this](const QString& message) { showMessage(message, announcementMilliseconds); });
    showProgress();
}

void StatusBar::setReview(const QString& summary) {
    review_->setText(summary);
    review_->show();
}

void StatusBar::watch() {
    if (!document_.foremost().busy())
        showProgress();
    else if (!timer_.isActive())
        timer_.start();
}

void StatusBar::showRows() {
    const Table& table = *document_.table();
    QStringList parts = {rowsText(table.rowCount()), columnsText(table.columnCount())};
    if (const AnalysisPtr& analysis = document_.analysis();
        analysis && analysis->experiment->table.get() == &table && analysis->experiment->training) {
        const Experiment& experiment = *analysis->experiment;
        const bool cases = experiment.settings.weights.countsCases();
        parts << (cases ? tr("%1 training cases") : tr("%1 training")).arg(countText(experiment.training->rows.size()));
        if (experiment.holdout)
            parts
                << (cases ? tr("%1 holdout cases") : tr("%1 holdout")).arg(countText(experiment.holdout->rows.size()));
        if (experiment.dropped > 0)
            parts << tr("%1 dropped").arg(countText(experiment.dropped));
    }
    if (document_.analysis())
        parts << weightingFacts(*document_.analysis()->experiment);
    rows_->setText(parts.join(QStringLiteral(" · ")));
    clearMessage();
}

void StatusBar::showProgress() {
    const Progress* progress = document_.foremost().progress();
    for (QWidget* widget : QList<QWidget*>{stage_, bar_, cancel_})
        widget->setVisible(progress != nullptr);
    if (!progress) {
        timer_.stop();
        return;
    }
    stage_->setText(progress->stage());
    bar_->setMaximum(progress->fraction() > 0 ? barSteps : 0);
    bar_->setValue(static_cast<int>(progress->fraction() * barSteps));
}

} // namespace coppice
