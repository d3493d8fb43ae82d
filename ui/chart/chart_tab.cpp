#include "ui/chart/chart_tab.h"

#include "core/analysis/narrative.h"
#include "core/formats/figure_grids.h"
#include "core/tree/conditions.h"
#include "ui/drawing/text_drawing.h"
#include "ui/widgets/controls.h"

#include <QStandardItemModel>

namespace coppice {
namespace {

constexpr int decileView = 3;

} // namespace

ChartTab::ChartTab(Document& document, Focus& focus)
    : document_(document), focus_(focus),
      kind_(makeCombo(tr("View"), "chartKind", {tr("CAP"), tr("Lift"), tr("ROC"), tr("Deciles")})),
      units_(makeCombo(tr("Units"), "chartUnits", {tr("Percentages"), tr("Counts")})),
      training_(new QCheckBox(tr("Training curves"))), band_(new QCheckBox(tr("95% band"))),
      resetZoom_(makeFlatButton(tr("Reset zoom"), "resetZoom", tr("Show the whole chart"))),
      copy_(makeFlatButton(tr("Copy"), "copyDeciles", tr("Copy the table, to paste into a spreadsheet"))),
      readout_(makeLabel({}, TextStyle::Muted, "readout")), chart_(new ChartView(document, focus, false)),
      deciles_(new GridView(document, tr("Deciles"), "deciles")) {
    training_->setObjectName("showTraining");
    training_->setToolTip(plainTip(tr(
        "Dashed: how each model does on the rows that it learned from. Far above the solid curve means overfitting.")));
    band_->setObjectName("showBand");
    band_->setToolTip(
        plainTip(tr("Where the CAP would lie in 19 of 20 samples like this one, from 500 bootstrap resamples.")));
    readout_->setFixedHeight(36);
    readout_->setAlignment(Qt::AlignLeft | Qt::AlignTop);
    deciles_->fitHeightToRows();
    QVBoxLayout* layout = makeColumn(this, 0, 8, {readout_, chart_, deciles_});
    layout->insertLayout(0, makeRow({kind_, units_, training_, band_, nullptr, resetZoom_, copy_}, 10));
    layout->setStretchFactor(chart_, 1000);
    layout->addStretch(1);
    layout->setContentsMargins(14, 10, 14, 10);
    setFocusProxy(chart_);

    connect(&document, &Document::analysisChanged, this, [this] {
        refresh();
        requestBand();
    });
    connect(&focus, &Focus::chartChanged, this, [this] {
        refresh();
        requestBand();
    });
    for (const QComboBox* combo : {kind_, units_})
        connect(combo, &QComboBox::activated, this, &ChartTab::store);
    for (const QCheckBox* box : {training_, band_})
        connect(box, &QCheckBox::clicked, this, &ChartTab::store);
    connect(resetZoom_, &QPushButton::clicked, chart_, &ChartView::resetZoom);
    connect(chart_, &ChartView::readoutChanged, this, &ChartTab::showReadout);
    connect(copy_, &QPushButton::clicked, this, [this] { deciles_->copy(false); });
    connect(&jobs_, &Jobs::failed, &document, &Document::failed);
}

void ChartTab::refresh() {
    const AnalysisPtr& analysis = document_.analysis();
    if (!analysis)
        return;
    const ChartOptions& options = focus_.chart();
    const bool regression = analysis->experiment->target->isRegression();
    const std::shared_ptr<const Ranking> ranking = focus_.ranking();
    if (kind_->currentIndex() != decileView || !ranking)
        kind_->setCurrentIndex(static_cast<int>(options.kind));
    dynamic_cast<QStandardItemModel&>(*kind_->model()).item(static_cast<int>(ChartKind::Roc))->setEnabled(!regression);
    const bool table = kind_->currentIndex() == decileView;
    units_->setCurrentIndex(options.counts ? 1 : 0);
    training_->setChecked(options.showTraining);
    units_->setVisible(!table);
    training_->setVisible(!table && analysis->samples[Role::Training] && analysis->samples[Role::Holdout]);
    band_->setVisible(!table && !regression && options.kind == ChartKind::Cap);
    resetZoom_->setVisible(!table && !options.zoom.isNull());
    chart_->setVisible(!table);
    copy_->setVisible(table);
    deciles_->setVisible(table);
    if (table)
        deciles_->setGrid(decileGrid(*analysis->experiment, analysis->models[options.model], *ranking));
    showReadout({});
}

void ChartTab::store() {
    ChartOptions options = focus_.chart();
    if (const auto kind = static_cast<ChartKind>(kind_->currentIndex());
        kind_->currentIndex() != decileView && kind != options.kind) {
        options.kind = kind;
        options.zoom = {};
    }
    options.counts = units_->currentIndex() == 1;
    options.showTraining = training_->isChecked();
    if (!band_->isChecked())
        options.band.reset();
    focus_.setChart(options);
}

void ChartTab::requestBand() {
    const std::shared_ptr<const Ranking> ranking = focus_.ranking();
    if (!band_->isChecked() || !ranking || focus_.chart().band ||
        document_.analysis()->experiment->target->isRegression()) {
        jobs_.cancel();
        return;
    }
    jobs_.replace([ranking, seed = document_.analysis()->experiment->settings.seed](
                      Progress&) { return std::make_shared<const Band>(bootstrapBand(*ranking, seed)); },
                  [this](const std::shared_ptr<const Band>& band) {
                      ChartOptions options = focus_.chart();
                      options.band = band;
                      focus_.setChart(options);
                  });
}

void ChartTab::showReadout(const QString& text) {
    const AnalysisPtr& analysis = document_.analysis();
    if (analysis && kind_->currentIndex() == decileView) {
        readout_->setText(
            tr("%1 (%2), in tenths of the rows from the best scores down.")
                .arg(analysis->models[focus_.chart().model].title(), roleText(*analysis, analysis->judgedRole())));
        return;
    }
    if (text.isEmpty()) {
        readout_->setText(tr("Point at the chart to read it. Click or drag the upright line to set a cut-off, drag a "
                             "box to zoom, and click the legend to hide a curve."));
        return;
    }
    const std::vector<int>& leaves = focus_.pointedNodes();
    QString leaf;
    if (!leaves.empty())
        leaf = leaves.size() > 1 ? tr("%1 with the same score").arg(leavesText(leaves.size()))
                                 : tr("Leaf %1: %2")
                                       .arg(QString::number(leaves.front()),
                                            ruleText(*document_.tree(), leaves.front(), {.mostCategories = 3}));
    const auto fitted = [this](const QString& line) {
        return fontMetrics().elidedText(line, Qt::ElideRight, readout_->width() - 4);
    };
    readout_->setText(leaf.isEmpty() ? text : fitted(text) + '\n' + fitted(leaf));
}

} // namespace coppice
