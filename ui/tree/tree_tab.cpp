#include "ui/tree/tree_tab.h"

#include "ui/drawing/text_drawing.h"
#include "ui/drawing/tree_legend.h"
#include "ui/tree/pruning_slider.h"
#include "ui/widgets/controls.h"

namespace coppice {
namespace {

class TreeLegend : public QWidget {
public:
    explicit TreeLegend(const TreeCanvas& canvas) : canvas_(canvas) {
        setFixedHeight(static_cast<int>(treeLegendHeight));
        setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        if (canvas_.diagram())
            paintTreeLegend(painter, *canvas_.diagram(), currentTheme(), rect());
    }

private:
    const TreeCanvas& canvas_;
};

} // namespace

TreeTab::TreeTab(Document& document, Focus& focus, const NodeActions& actions)
    : view_(new TreeView(document, focus)), depth_(makeSpin(tr("Depth shown"), "depth", 1, 1)), find_(new QLineEdit),
      found_(makeCaption({}, TextStyle::Muted, "found")), legend_(new TreeLegend(*view_)) {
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
    QPushButton* fit = makeFlatButton(tr("Fit"), "fit", tr("Show the whole tree"));
    QLabel* zoom = makeCaption(percentText(1, 0), TextStyle::Muted, "zoom");
    zoom->setMinimumWidth(38);
    zoom->setAlignment(Qt::AlignCenter);

    QHBoxLayout* top =
        makeRow({new PruningSlider(document), nullptr, found_, find_, makeCaption(tr("Depth")), depth_}, 8);
    top->setStretch(0, 4);
    top->setContentsMargins(14, 6, 14, 2);
    QHBoxLayout* bottom = makeRow({legend_, out, zoom, in, fit}, 0);
    bottom->setContentsMargins(14, 2, 8, 4);
    QVBoxLayout* layout = makeColumn(this, 0, 0);
    layout->addLayout(top);
    layout->addWidget(view_, 1);
    layout->addLayout(bottom);
    view_->addActions(actions.all());
    view_->setContextMenuPolicy(Qt::ActionsContextMenu);
    setFocusProxy(view_);

    connect(view_, &TreeView::diagramChanged, this, &TreeTab::refreshControls);
    connect(view_, &TreeView::zoomChanged, this, [this, zoom] { zoom->setText(percentText(view_->zoom(), 0)); });
    connect(depth_, &QSpinBox::valueChanged, view_, &TreeView::showToDepth);
    connect(find_, &QLineEdit::textChanged, this, &TreeTab::refreshControls);
    connect(find_, &QLineEdit::returnPressed, view_, &TreeView::selectNextFound);
    connect(&document, &Document::tableChanged, this, [this] {
        const QSignalBlocker quiet(find_);
        find_->clear();
    });
    connect(out, &QPushButton::clicked, this, [this] { view_->zoomBy(0.8); });
    connect(in, &QPushButton::clicked, this, [this] { view_->zoomBy(1.25); });
    connect(fit, &QPushButton::clicked, view_, &TreeView::fit);
}

void TreeTab::startFinding() {
    find_->setFocus();
    find_->selectAll();
}

void TreeTab::refreshControls() {
    legend_->update();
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
