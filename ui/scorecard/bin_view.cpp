#include "ui/scorecard/bin_view.h"

#include "core/formats/scorecard/card_grids.h"
#include "ui/drawing/scorecard/bin_chart.h"
#include "ui/drawing/text_drawing.h"
#include "ui/widgets/controls.h"

#include <QHeaderView>
#include <QMouseEvent>
#include <QToolTip>

namespace coppice {

SketchView::SketchView(const QString& name, const char* id, Painting painting) : painting_(std::move(painting)) {
    setObjectName(id);
    setAccessibleName(name);
}

const Spot* SketchView::spotAt(QPointF position) const {
    const auto found = std::ranges::find_if(spots_, [&](const Spot& spot) { return spot.box.contains(position); });
    return found == spots_.end() ? nullptr : &*found;
}

bool SketchView::event(QEvent* event) {
    const auto* help = event->type() == QEvent::ToolTip ? dynamic_cast<QHelpEvent*>(event) : nullptr;
    const Spot* spot = help ? spotAt(help->pos()) : nullptr;
    if (!spot || spot->tip.isEmpty())
        return QWidget::event(event);
    QToolTip::showText(help->globalPos(), plainTip(spot->tip), this, spot->box.toAlignedRect());
    return true;
}

void SketchView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    spots_ = painting_(painter, size());
}

void SketchView::mousePressEvent(QMouseEvent* event) {
    if (const Spot* spot = spotAt(event->position()); spot && spot->row >= 0 && event->button() == Qt::LeftButton)
        Q_EMIT rowClicked(spot->row, event->modifiers());
}

BinView::BinView(CardFocus& card)
    : card_(card), grid_(new GridView(card.document(), tr("Bins"), "bins")),
      merge_(makeButton(tr("Merge"), "mergeBins", tr("Make one bin of those that are selected"))),
      split_(makeButton(tr("Split"), "splitBin", tr("Divide the selected bin where that tells most"))) {
    chart_ = new SketchView(tr("Rate and rows by bin"), "binChart", [this](QPainter& painter, QSizeF room) {
        if (!card_.selected())
            return std::vector<Spot>();
        return binSketch(*card_.words(), *card_.selected(), holdout_, currentTheme().styled(card_.focus().style()),
                         grid_->selectedGridRows())(painter, room);
    });
    chart_->setMinimumHeight(200);
    grid_->makeCompact();
    grid_->setWordWrap(false);
    grid_->horizontalHeader()->setSectionsClickable(false);
    QLabel* hint = makeLabel(tr("Select bins with Shift or Ctrl to merge them."), TextStyle::Muted);
    QHBoxLayout* buttons = makeRow({merge_, split_, hint});
    buttons->setStretch(2, 1);
    QVBoxLayout* layout = makeColumn(this, 0, 6, {chart_, grid_});
    layout->setStretch(0, 1);
    layout->addLayout(buttons);

    for (const auto signal : {&CardFocus::cardChanged, &CardFocus::selectionChanged})
        connect(&card, signal, this, &BinView::refresh);
    connect(&card, &CardFocus::leftOutChanged, this, [this] {
        if (card_.selected() && card_.leftOut(card_.selected()->feature))
            refresh();
    });
    connect(grid_->selectionModel(), &QItemSelectionModel::selectionChanged, this, &BinView::followSelection);
    connect(chart_, &SketchView::rowClicked, this, &BinView::selectFromChart);
    connect(merge_, &QPushButton::clicked, this, [this] {
        card_.editCharacteristic(
            tr("Merge bins"), card_.selected()->feature,
            [bins = selectedBins()](CharacteristicEditor& editor, const Experiment&) { editor.merge(bins); });
    });
    connect(split_, &QPushButton::clicked, this, [this] {
        card_.editCharacteristic(tr("Split a bin"), card_.selected()->feature,
                                 [bin = selectedBins().front(), bad = card_.words()->card().parts().badClass](
                                     CharacteristicEditor& editor, const Experiment& experiment) {
                                     editor.split(bin, Outcomes(*experiment.target, bad, experiment.training->rows));
                                 });
    });
}

void BinView::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void BinView::refresh() {
    constexpr int mostLines = 10;
    if (!isVisible())
        return;
    const Characteristic* each = card_.selected();
    holdout_ = each ? binsIn(card_.words()->experiment().holdout.get(), card_.words()->card(), *each) : SampleBins();
    const Grid grid = each ? binGrid(*card_.words(), *each, holdout_) : Grid();
    grid_->setGrid(grid, 0);
    grid_->setFixedHeight(grid_->horizontalHeader()->sizeHint().height() + 2 * grid_->frameWidth() +
                          std::clamp(grid.rowCount, 3, mostLines) * grid_->verticalHeader()->defaultSectionSize());
    followSelection();
}

std::vector<int> BinView::selectedBins() const {
    const std::vector<int> shown = card_.selected() ? shownBins(card_.selected()->binning) : std::vector<int>();
    std::vector<int> bins;
    for (const int row : grid_->selectedGridRows())
        if (row < std::ssize(shown))
            bins.push_back(shown[row]);
    std::ranges::sort(bins);
    return bins;
}

void BinView::selectFromChart(int row, Qt::KeyboardModifiers modifiers) {
    const QAbstractItemModel& model = *grid_->model();
    const auto shownAt = [&](int wanted) {
        int position = 0;
        while (position + 1 < model.rowCount() && grid_->gridRowOf(model.index(position, 0)) != wanted)
            ++position;
        return model.index(position, 0);
    };
    QItemSelectionModel& selection = *grid_->selectionModel();
    if (modifiers.testFlag(Qt::ShiftModifier) && grid_->currentIndex().isValid())
        selection.select(QItemSelection(grid_->currentIndex(), shownAt(row)),
                         QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    else
        selection.setCurrentIndex(shownAt(row),
                                  QItemSelectionModel::Rows |
                                      (modifiers.testFlag(Qt::ControlModifier) ? QItemSelectionModel::Toggle
                                                                               : QItemSelectionModel::ClearAndSelect));
    grid_->setFocus();
}

void BinView::followSelection() {
    const Characteristic* each = card_.selected();
    const std::vector<int> bins = selectedBins();
    merge_->setEnabled(each && CharacteristicEditor::canMerge(each->binning, bins));
    split_->setEnabled(bins.size() == 1 && CharacteristicEditor::canSplit(
                                               each->binning, card_.words()->card().columnOf(*each), bins.front()));
    chart_->update();
}

} // namespace coppice
