#include "ui/chart/importance_view.h"

#include "ui/widgets/controls.h"

#include <QPointer>

namespace coppice {

ImportanceView::ImportanceView(Document& document, const Focus& focus)
    : document_(document), focus_(focus), measure_(makeCombo(tr("Measure of importance"), "importanceMeasure")),
      meaning_(makeLabel({}, TextStyle::Muted, "importanceMeaning")), bars_(new PictureView) {
    setObjectName("importance");
    measure_->addItem(tr("Share in training"), "importance");
    measure_->addItem(tr("Permutation"), "permutation");
    measure_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    bars_->setAccessibleName(tr("Feature importance"));
    bars_->setMaximumWidth(820);
    makeColumn(this, 0, 6, {meaning_, bars_})
        ->insertLayout(0, makeRow({makeCaption(tr("Feature importance"), TextStyle::Title), measure_, nullptr}, 12));

    connect(&document, &Document::analysisChanged, this, &ImportanceView::refresh);
    connect(&focus, &Focus::styleChanged, this, [this] { showChart(chart_); });
    connect(measure_, &QComboBox::activated, this, [this] {
        asked_.reset();
        refresh();
    });
}

void ImportanceView::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void ImportanceView::refresh() {
    const AnalysisPtr analysis = document_.analysis();
    if (!analysis || !isVisible() || asked_.lock() == analysis)
        return;
    asked_ = analysis;
    if (subjectInView() == "importance") {
        showChart(ImportanceChart(*analysis));
        return;
    }
    showChart({});
    meaning_->setText(tr("The features are being shuffled. If that was cancelled, choose Permutation again."));
    document_.output().start([analysis](Progress& progress) { return ImportanceChart(*analysis, progress); },
                             [view = QPointer(this), analysis](const ImportanceChart& chart) {
                                 if (view && view->asked_.lock() == analysis && view->subjectInView() == "permutation")
                                     view->showChart(chart);
                             });
}

void ImportanceView::showChart(std::optional<ImportanceChart> chart) {
    chart_ = std::move(chart);
    bars_->setVisible(chart_ && !chart_->isEmpty());
    if (!chart_)
        return;
    meaning_->setText(chart_->isEmpty() ? tr("No feature matters to these models by this measure.")
                                        : chart_->meaning());
    bars_->setFixedHeight(static_cast<int>(chart_->height()));
    bars_->setPicture(
        [shown = *chart_](const Theme& theme) {
            return Picture{{},
                           [shown, theme](QPainter& painter, const QRectF& box) { shown.paint(painter, box, theme); }};
        },
        focus_.style());
}

} // namespace coppice
