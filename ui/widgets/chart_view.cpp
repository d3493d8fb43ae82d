#include "ui/widgets/chart_view.h"

#include "core/metrics/edges.h"
#include "ui/drawing/text_drawing.h"
#include "ui/widgets/controls.h"

#include <QMouseEvent>

namespace coppice {
namespace {

constexpr double reach = 8;

QString readoutAt(const ChartContent& content, double x) {
    const CurveKind* kind = content.options().kind;
    const bool counts = content.options().counts;
    QStringList parts;
    for (const Curve& curve : content.curves()) {
        if (curve.model < 0 || curve.hidden || curve.sample != &content.sample())
            continue;
        const double y = content.pointAt(*curve.ranking, content.shareAt(*curve.ranking, x)).y();
        const QString value = kind->isRatio ? fixedText(y, 2) + u'×'
                              : counts      ? countText(y * content.units().y())
                                            : percentText(y);
        parts << curve.name + ' ' + value;
    }
    const QString across = counts ? countText(x * content.units().x()) : percentText(x);
    const QString pattern = kind->runsAcrossOthers ? tr("At %1 of other %2: %3")
                            : counts               ? tr("Top %1 %2: %3")
                                                   : tr("Top %1 of %2: %3");
    return pattern.arg(across, content.theme().style.rows(), parts.join(QStringLiteral("  ·  ")));
}

} // namespace

ChartView::ChartView(Document& document, Focus& focus, bool compact)
    : document_(document), focus_(focus), compact_(compact) {
    setObjectName(compact ? "smallChart" : "chart");
    setAccessibleName(tr("Chart"));
    setAccessibleDescription(
        tr("The left and right arrows move the cut-off, plus and minus zoom, and the digits hide curves."));
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setMinimumHeight(compact ? 96 : 240);
    connect(&document, &Document::analysisChanged, this, &ChartView::invalidate);
    connect(&focus, &Focus::styleChanged, this, &ChartView::invalidate);
    if (!compact)
        connect(&focus, &Focus::chartChanged, this, &ChartView::invalidate);
    for (const auto signal : {&Focus::cutoffChanged, &Focus::pointedChanged, &Focus::nodeChanged})
        connect(&focus, signal, this, qOverload<>(&QWidget::update));
}

void ChartView::invalidate() {
    theme_ = nullptr;
    update();
}

const CurveChart* ChartView::chart() {
    if (theme_ == &currentTheme() && curves_.devicePixelRatio() == devicePixelRatio())
        return chart_.get();
    theme_ = &currentTheme();
    chart_.reset();
    problem_.clear();
    curves_ = QPixmap(size() * devicePixelRatio());
    curves_.setDevicePixelRatio(devicePixelRatio());
    curves_.fill(theme_->background);
    const AnalysisPtr& analysis = document_.analysis();
    if (!analysis)
        return nullptr;
    ChartOptions options = compact_ ? ChartOptions() : focus_.chart();
    options.compact = compact_;
    try {
        chart_ = std::make_unique<CurveChart>(ChartContent(analysis, options, theme_->styled(focus_.style())), size());
        QPainter painter(&curves_);
        chart_->paint(painter);
    } catch (const Error& error) {
        problem_ = error.message();
    }
    return chart_.get();
}

bool ChartView::showsTree() const {
    return chart_->content().analysis().tree() != nullptr;
}

void ChartView::paintEvent(QPaintEvent* /*event*/) {
    chart();
    QPainter painter(this);
    painter.drawPixmap(0, 0, curves_);
    painter.setRenderHint(QPainter::Antialiasing);
    if (!chart_) {
        painter.setPen(theme_->muted);
        painter.drawText(rect().adjusted(16, 0, -16, 0), Qt::AlignCenter | Qt::TextWordWrap, problem_);
        return;
    }
    if (showsTree())
        paintLinkedLeaves(painter);
    if (!compact_ || focus_.chosenCutoff())
        chart_->paintCutoff(painter, focus_.cutoff());
    if (!compact_)
        chart_->paintGrip(painter, focus_.cutoff());
    if (hoveredX_ && gesture_ == Gesture::None)
        chart_->paintCrosshair(painter, *hoveredX_);
    if (gesture_ == Gesture::Zoom) {
        painter.setPen(theme_->accent);
        painter.setBrush(withAlpha(theme_->accent, 0.12));
        painter.drawRect(QRectF(pressed_, pointer_).normalized() & chart_->plot().area());
    }
}

void ChartView::paintLinkedLeaves(QPainter& painter) const {
    const Tree& tree = *document_.tree();
    const Ranking& ranking = *chart_->content().selected().ranking;
    const NodeTallies& tallies = document_.analysis()->current().on(chart_->content().sample())->nodes;
    std::vector<int> nodes = focus_.pointedNodes();
    if (nodes.empty() && focus_.node() > 0)
        nodes = {focus_.node()};
    std::vector<int> segments;
    for (const int node : nodes)
        for (int id = node; id < tree.nodes[node].end; ++id)
            if (tree.nodes[id].isLeaf() && tallies.rows[id] > 0)
                segments.push_back(ranking.segmentOfScore(tree.score(id, document_.analysis()->experiment->positive)));
    std::ranges::sort(segments);
    segments.erase(std::unique(segments.begin(), segments.end()), segments.end());
    chart_->paintHighlight(painter, segments);
}

void ChartView::resizeEvent(QResizeEvent* /*event*/) {
    invalidate();
}

double ChartView::shareAt(QPointF position) const {
    return chart_->content().shareAt(*chart_->content().selected().ranking, chart_->plot().valueAt(position).x());
}

int ChartView::legendEntryAt(QPointF position) const {
    const std::vector<QRectF>& boxes = chart_->legendBoxes();
    const auto found = std::ranges::find_if(boxes, [&](const QRectF& box) { return box.contains(position); });
    return found == boxes.end() ? -1 : static_cast<int>(found - boxes.begin());
}

void ChartView::mousePressEvent(QMouseEvent* event) {
    pressed_ = pointer_ = event->position();
    if (!chart() || event->button() != Qt::LeftButton)
        return;
    if (const int entry = legendEntryAt(pressed_); entry >= 0) {
        toggleCurve(entry);
    } else if (chart_->plot().area().adjusted(-reach, 0, reach, 0).contains(pressed_)) {
        const bool onCutoff = compact_ || std::abs(chart_->positionAt(focus_.cutoff()).x() - pressed_.x()) <= reach;
        gesture_ = onCutoff ? Gesture::Cutoff : Gesture::Zoom;
    }
}

void ChartView::mouseMoveEvent(QMouseEvent* event) {
    pointer_ = event->position();
    if (!chart())
        return;
    if (gesture_ == Gesture::Cutoff)
        moveCutoff(pointer_);
    hover(pointer_);
    update();
}

void ChartView::hover(QPointF position) {
    const bool inside = chart_->plot().area().contains(position);
    const bool onCutoff =
        inside && !compact_ && std::abs(chart_->positionAt(focus_.cutoff()).x() - position.x()) <= reach;
    setCursor(onCutoff                       ? Qt::SplitHCursor
              : inside                       ? Qt::CrossCursor
              : legendEntryAt(position) >= 0 ? Qt::PointingHandCursor
                                             : Qt::ArrowCursor);
    hoveredX_ = inside ? std::optional(chart_->plot().valueAt(position).x()) : std::nullopt;
    focus_.pointAt(inside && showsTree() && gesture_ == Gesture::None ? focus_.leavesAt(shareAt(position))
                                                                      : std::vector<int>());
    Q_EMIT readoutChanged(hoveredX_ ? readoutAt(chart_->content(), *hoveredX_) : QString());
}

void ChartView::moveCutoff(QPointF position) {
    // It snaps to a corner nearby, where no tie is split, and otherwise to a round share.
    constexpr double snap = 5;
    const Ranking& ranking = *chart_->content().selected().ranking;
    const double share = shareAt(position);
    const double step = roundStep(chart_->content().view().width(), 200);
    const int end = ranking.segmentAt(share);
    const double corner =
        ranking.point(share - ranking.point(end - 1).x < ranking.point(end).x - share ? end - 1 : end).x;
    const bool fewCorners = ranking.point(end).x - ranking.point(end - 1).x > step;
    const bool near = fewCorners && std::abs(chart_->positionAt(corner).x() - position.x()) <= snap;
    focus_.setCutoff(near ? corner : std::clamp(std::round(share / step) * step, 0.0, 1.0));
}

void ChartView::mouseReleaseEvent(QMouseEvent* event) {
    const Gesture gesture = std::exchange(gesture_, Gesture::None);
    if (gesture == Gesture::None || !chart())
        return;
    const QRectF box = QRectF(pressed_, event->position()).normalized();
    if (gesture == Gesture::Zoom && box.width() > reach && box.height() > reach)
        zoomTo(QRectF(chart_->plot().valueAt(box.bottomLeft()), chart_->plot().valueAt(box.topRight())));
    else
        moveCutoff(event->position());
    update();
}

void ChartView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (chart() && !compact_ && chart_->plot().area().contains(event->position()))
        resetZoom();
    else
        mousePressEvent(event);
}

void ChartView::leaveEvent(QEvent* /*event*/) {
    hoveredX_.reset();
    focus_.pointAt({});
    Q_EMIT readoutChanged({});
    update();
}

void ChartView::keyPressEvent(QKeyEvent* event) {
    const int key = chart() ? event->key() : 0;
    if (key == Qt::Key_Left || key == Qt::Key_Right) {
        stepCutoff(key == Qt::Key_Right, event->modifiers().testFlag(Qt::ShiftModifier));
    } else if (key == Qt::Key_Home || key == Qt::Key_End) {
        focus_.setCutoff(key == Qt::Key_Home ? 0.0 : 1.0);
    } else if (key == Qt::Key_Escape && focus_.chosenCutoff()) {
        focus_.setCutoff({});
    } else if (!compact_ && (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus)) {
        const ChartContent& content = chart_->content();
        QRectF view(QPointF(), content.view().size() * (key == Qt::Key_Minus ? 2 : 0.5));
        view.moveCenter(content.pointAt(*content.selected().ranking, focus_.cutoff()));
        view.moveTopLeft({std::max(0.0, view.left()), std::max(0.0, view.top())});
        view.width() >= 1 ? resetZoom() : zoomTo(view & content.whole());
    } else if (key >= Qt::Key_1 && key <= Qt::Key_9 && key - Qt::Key_1 < std::ssize(chart_->legendBoxes())) {
        toggleCurve(key - Qt::Key_1);
    } else {
        QWidget::keyPressEvent(event);
    }
}

void ChartView::stepCutoff(bool up, bool byCorner) {
    const Ranking& ranking = *chart_->content().selected().ranking;
    const double share = focus_.cutoff();
    constexpr double nudge = 1e-9;
    if (byCorner)
        focus_.setCutoff(nextEdge(ranking, share, up));
    else
        focus_.setCutoff(
            std::clamp(up ? std::floor(100 * share + nudge) + 1 : std::ceil(100 * share - nudge) - 1, 0.0, 100.0) /
            100);
}

void ChartView::zoomTo(const QRectF& view) {
    constexpr double narrowest = 1e-4;
    if (view.width() < narrowest || view.height() < narrowest)
        return;
    ChartOptions options = focus_.chart();
    options.zoom = view;
    focus_.setChart(options);
}

void ChartView::resetZoom() {
    ChartOptions options = focus_.chart();
    options.zoom = {};
    focus_.setChart(options);
}

void ChartView::toggleCurve(int index) {
    ChartOptions options = focus_.chart();
    if (const QString& key = chart_->content().curves()[index].key; !options.hidden.remove(key))
        options.hidden.insert(key);
    focus_.setChart(options);
}

} // namespace coppice
