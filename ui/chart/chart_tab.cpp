#include "ui/chart/chart_tab.h"

#include "core/analysis/wording/narrative.h"
#include "core/tree/conditions.h"
#include "ui/drawing/text_drawing.h"
#include "ui/widgets/controls.h"

#include <QListView>
#include <QStandardItemModel>

namespace coppice {

ChartTab::ChartTab(Document& document, Focus& focus)
    : document_(document), focus_(focus), kind_(makeCombo(tr("View"), "chartKind")),
      units_(makeCombo(tr("Units"), "chartUnits", {tr("Percentages"), tr("Counts")})),
      training_(new QCheckBox(tr("Training curves"))), band_(new QCheckBox(tr("Margin of error"))),
      resetZoom_(makeFlatButton(tr("Reset zoom"), "resetZoom", tr("Show the whole chart"))),
      copy_(makeFlatButton(tr("Copy"), "copyDeciles", tr("Copy the table, to paste into a spreadsheet"))),
      readout_(makeLabel({}, TextStyle::Muted, "readout")), chart_(new ChartView(document, focus, false)),
      picture_(new PictureView), deciles_(new GridView(document, tr("Deciles"), "deciles")) {
    for (const Chart& chart : charts())
        if (chart.viewTitle)
            kind_->addItem(coppice::tr(chart.viewTitle), chart.key);
    kind_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    training_->setObjectName("showTraining");
    training_->setToolTip(
        plainTip(tr("Dashed: how a model does on the rows that it learned from. Far above its solid curve, it has "
                    "learned noise. A forest has none, because it always fits those rows almost perfectly.")));
    band_->setObjectName("showBand");
    band_->setToolTip(
        plainTip(tr("Shades where this model's curve would lie 95 times in 100, if it were tested on other rows of the "
                    "same kind. That holds for each point, and not for the whole curve at once.")));
    picture_->setObjectName("chartPicture");
    kind_->setMaxVisibleItems(kind_->count());
    readout_->setFixedHeight(36);
    readout_->setAlignment(Qt::AlignLeft | Qt::AlignTop);
    deciles_->fitHeightToRows();
    QVBoxLayout* layout = makeColumn(this, 0, 8, {readout_, chart_, picture_, deciles_});
    layout->insertLayout(0, makeRow({kind_, units_, training_, band_, nullptr, resetZoom_, copy_}, 10));
    layout->setStretchFactor(chart_, 1000);
    layout->setStretchFactor(picture_, 1000);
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
    connect(&focus, &Focus::styleChanged, this, &ChartTab::refresh);
    connect(&focus, &Focus::nodeChanged, this, [this] { showReadout({}); });
    connect(picture_, &PictureView::drawn, this, [this] {
        if (!view().curve && !view().table)
            readout_->setText(picture_->picture().subtitle);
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

QString ChartTab::subjectInView() const {
    return view().exportTitle ? view().key : focus_.chart().kind->key;
}

void ChartTab::listViews() {
    const auto& items = dynamic_cast<QStandardItemModel&>(*kind_->model());
    int shown = -1;
    for (int index = 0; index < kind_->count(); ++index) {
        const Chart& chart = chartOf(kind_->itemData(index).toString());
        const bool applies = chart.applies(*document_.analysis());
        items.item(index)->setEnabled(applies);
        dynamic_cast<QListView&>(*kind_->view()).setRowHidden(index, !applies);
        if (applies && (shown < 0 || chart.key == focus_.chartView()))
            shown = index;
    }
    // Where there is nothing to show, the CAP says why.
    kind_->setCurrentIndex(shown >= 0 ? shown : kind_->findData(capCurve().key));
}

void ChartTab::refresh() {
    const AnalysisPtr& analysis = document_.analysis();
    if (!analysis)
        return;
    listViews();
    const Chart& shown = view();
    const ChartOptions& options = focus_.chart();
    const Experiment& experiment = *analysis->experiment;
    const bool curve = shown.curve != nullptr;
    const bool table = shown.table != nullptr;
    units_->setCurrentIndex(options.counts ? 1 : 0);
    training_->setChecked(options.showTraining);
    band_->setChecked(focus_.wantsBand());
    units_->setVisible(curve);
    training_->setVisible(curve && experiment.training && experiment.holdout);
    band_->setVisible(curve && !experiment.target->isRegression() && options.kind->hasReading);
    resetZoom_->setVisible(curve && !options.zoom.isNull());
    chart_->setVisible(curve);
    picture_->setVisible(!curve && !table);
    copy_->setVisible(table);
    deciles_->setVisible(table);
    const ChartInput input{analysis, options, focus_.chosenCutoff()};
    if (curve) {
        showReadout({});
    } else if (table) {
        auto [caption, grid] = shown.table(input);
        readout_->setText(caption);
        readout_->setToolTip({});
        deciles_->setGrid(std::move(grid));
    } else {
        picture_->setPicture([&shown, input](const Theme& theme) { return shown.draw(input, theme); }, focus_.style());
        picture_->setToolTip(shown.explanation ? plainTip(coppice::tr(shown.explanation)) : QString());
        readout_->clear();
        readout_->setToolTip({});
    }
}

void ChartTab::store() {
    ChartOptions options = focus_.chart();
    if (view().curve && std::exchange(options.kind, view().curve) != view().curve)
        options.zoom = {};
    options.counts = units_->currentIndex() == 1;
    options.showTraining = training_->isChecked();
    if (!band_->isChecked())
        options.band.reset();
    focus_.setChart(options, view().key, band_->isChecked());
}

void ChartTab::requestBand() {
    const std::shared_ptr<const Ranking> ranking = focus_.ranking();
    if (!focus_.wantsBand() || !ranking || focus_.chart().band ||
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
    if (!view().curve)
        return;
    if (text.isEmpty()) {
        const CurveKind& kind = *view().curve;
        const TreePtr tree = document_.tree();
        const bool marksNode = tree && focus_.node() > 0 && focus_.node() < tree->size();
        readout_->setText(coppice::tr(kind.meaning) + '\n' + figureMeaning(kind) + ' ' +
                          (marksNode ? tr("Yellow marks node %1, which is selected.").arg(tree->number(focus_.node()))
                                     : tr("Drag the upright line to move the cut-off, or a box to zoom.")));
        readout_->setToolTip(plainTip(readout_->text())); // a narrow window has no room for all of it
        return;
    }
    const std::vector<int>& leaves = focus_.pointedNodes();
    QString leaf;
    if (!leaves.empty())
        leaf = leaves.size() > 1 ? plural("%n leaves with the same score", "%n leaf with the same score", leaves.size())
                                 : tr("Leaf %1: %2")
                                       .arg(QString::number(document_.tree()->number(leaves.front())),
                                            ruleText(*document_.tree(), leaves.front(),
                                                     {.mostCategories = 3, .names = focus_.style().columnNames}));
    const auto fitted = [this](const QString& line) {
        return fontMetrics().elidedText(line, Qt::ElideRight, readout_->width() - 4);
    };
    readout_->setText(leaf.isEmpty() ? text : fitted(text) + '\n' + fitted(leaf));
}

} // namespace coppice
