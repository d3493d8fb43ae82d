#include "ui/tree/tree_tab.h"

#include "ui/drawing/text_drawing.h"
#include "ui/drawing/tree/tree_legend.h"
#include "ui/tree/look_button.h"
#include "ui/tree/pruning_slider.h"
#include "ui/widgets/controls.h"

#include <QResizeEvent>

namespace coppice {
namespace {

/// Lights come and go with the pointer, so they are explained only where there is room, and never add a line.
class LegendStrip : public QWidget {
public:
    explicit LegendStrip(const TreeView& view) : view_(view) {
        setObjectName("treeLegend");
        setFixedHeight(static_cast<int>(TreeLegend::lineHeight));
        setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        connect(&view, &TreeView::diagramChanged, this, &LegendStrip::refresh);
        connect(&view, &TreeView::marksChanged, this, qOverload<>(&QWidget::update));
    }

protected:
    void resizeEvent(QResizeEvent* event) override {
        if (event->size().width() != event->oldSize().width())
            refresh();
    }
    void paintEvent(QPaintEvent* /*event*/) override {
        if (!view_.diagram())
            return;
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        const TreeLegend lit(*view_.diagram(), view_.theme(), view_.marks());
        const TreeLegend shown = lit.heightFor(width()) <= height() ? lit : unlit();
        shown.paint(painter, QRectF(rect()).translated(0, std::max(0.0, height() - shown.heightFor(width())) / 2));
    }

private:
    TreeLegend unlit() const {
        TreeMarks marks;
        marks.handles = true;
        return {*view_.diagram(), view_.theme(), marks};
    }
    void refresh() {
        constexpr double mostLines = 5;
        if (!view_.diagram())
            return;
        const TreeLegend legend = unlit();
        const double needed = legend.heightFor(width());
        setFixedHeight(
            static_cast<int>(std::clamp(needed, 2 * TreeLegend::lineHeight, mostLines * TreeLegend::lineHeight)));
        setToolTip(plainTip(legend.texts().join(QStringLiteral(" · "))));
        update();
    }

    const TreeView& view_;
};

} // namespace

TreeTab::TreeTab(Document& document, Focus& focus, const NodeActions& actions)
    : view_(new TreeView(document, focus)), depth_(makeSpin(tr("Levels shown"), "depth", 1, 1)), find_(new QLineEdit),
      found_(makeCaption({}, TextStyle::Muted, "found")) {
    depth_->setToolTip(
        plainTip(tr("How many levels are shown. This folds the picture, and leaves the tree as it is.")));
    find_->setObjectName("findFeature");
    find_->setAccessibleName(tr("Find nodes by feature"));
    find_->setPlaceholderText(tr("Find a feature"));
    find_->setToolTip(plainTip(tr("Lights the nodes that split on a feature. Enter goes to the next.")));
    find_->setClearButtonEnabled(true);
    find_->setMinimumWidth(90);
    find_->setMaximumWidth(150);
    QPushButton* out = makeFlatButton(QStringLiteral("−"), "zoomOut", tr("Zoom out"));
    QPushButton* in = makeFlatButton(QStringLiteral("+"), "zoomIn", tr("Zoom in"));
    QPushButton* fit = makeFlatButton(tr("Fit"), "fit", tr("Fit the tree to the view"));

    QHBoxLayout* top = makeRow({new PruningSlider(document), nullptr, found_, find_, makeCaption(tr("Levels shown")),
                                depth_, makeLookButton(document, focus)},
                               8);
    top->setStretch(0, 4);
    top->setContentsMargins(14, 6, 8, 2);
    QHBoxLayout* bottom = makeRow({new LegendStrip(*view_), out, in, fit}, 0);
    bottom->setContentsMargins(14, 2, 8, 4);
    QVBoxLayout* layout = makeColumn(this, 0, 0);
    layout->addLayout(top);
    layout->addWidget(view_, 1);
    layout->addLayout(bottom);
    view_->addActions(actions.all());
    view_->setContextMenuPolicy(Qt::ActionsContextMenu);
    setFocusProxy(view_);

    connect(view_, &TreeView::diagramChanged, this, &TreeTab::refreshControls);
    connect(depth_, &QSpinBox::valueChanged, view_, &TreeView::showToDepth);
    connect(find_, &QLineEdit::textChanged, this, &TreeTab::refreshControls);
    connect(find_, &QLineEdit::returnPressed, view_, &TreeView::selectNextFound);
    connect(&document, &Document::tableChanged, this, [this] {
        const QSignalBlocker quiet(find_);
        find_->clear();
    });
    connect(out, &QPushButton::clicked, this, [this] { view_->zoomBy(0.8); });
    connect(in, &QPushButton::clicked, this, [this] { view_->zoomBy(1.25); });
    connect(fit, &QPushButton::clicked, view_, &TreeView::refit);
}

void TreeTab::startFinding() {
    find_->setFocus();
    find_->selectAll();
}

void TreeTab::refreshControls() {
    const std::size_t count = view_->find(find_->text()).size();
    setTextOrHide(found_, find_->text().trimmed().isEmpty() ? QString() : plural("%n nodes", "%n node", count));
    if (!view_->diagram())
        return;
    const Tree& tree = view_->diagram()->tree();
    const QSignalBlocker quiet(depth_);
    depth_->setMaximum(depthWithin(tree, 0, TreeFolding::mostCards));
    depth_->setSuffix(tr(" of %1").arg(std::max(1, tree.depth())));
    depth_->setValue(view_->shownDepth());
}

} // namespace coppice
