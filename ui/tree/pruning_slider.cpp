#include "ui/tree/pruning_slider.h"

#include "ui/drawing/text_drawing.h"
#include "ui/widgets/controls.h"

#include <QMouseEvent>

namespace coppice {

/// Loss against the slider's position, with a ring at the least and a dot at the current subtree.
class PruningSlider::LossPlot : public QWidget {
public:
    explicit LossPlot(QSlider* slider) : slider_(slider) {
        setObjectName("lossPlot");
        setAccessibleName(PruningSlider::tr("Cross-validated loss"));
        setFixedSize(84, 30);
        connect(slider, &QSlider::valueChanged, this, qOverload<>(&QWidget::update));
    }

    /// One loss per position.
    void setLosses(std::vector<double> losses) {
        losses_ = std::move(losses);
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        if (losses_.size() < 2)
            return;
        const Theme& theme = currentTheme();
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        fillRounded(painter, rect(), 5, theme.panel);
        drawLabel(painter, QRectF(0, 2, width() - 6, 12), PruningSlider::tr("error by size"), drawingFont(10),
                  theme.muted, Qt::AlignRight);
        const auto [least, most] = std::ranges::minmax(losses_);
        const auto pointAt = [&, low = least, range = most - least](std::size_t position) {
            const double share = range > 0 ? (losses_[position] - low) / range : 0;
            return QPointF(inset + (width() - 2 * inset) * static_cast<double>(position) /
                                       static_cast<double>(losses_.size() - 1),
                           height() - inset - (height() - 2 * inset) * share);
        };
        QPolygonF line;
        for (std::size_t position = 0; position < losses_.size(); position += losses_.size() / 400 + 1)
            line << pointAt(position);
        painter.setPen(QPen(theme.muted, 1.3));
        painter.drawPolyline(line);
        painter.setBrush(theme.background);
        painter.drawEllipse(pointAt(std::ranges::min_element(losses_) - losses_.begin()), 4, 4);
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme.accent);
        painter.drawEllipse(pointAt(std::min<std::size_t>(slider_->value(), losses_.size() - 1)), 3, 3);
    }
    void mousePressEvent(QMouseEvent* event) override {
        slider_->setValue(qRound((event->position().x() - inset) / (width() - 2 * inset) * slider_->maximum()));
    }

private:
    static constexpr double inset = 6;
    QSlider* slider_;
    std::vector<double> losses_;
};

PruningSlider::PruningSlider(Document& document)
    : document_(document), slider_(new QSlider(Qt::Horizontal)),
      leaves_(makeCaption({}, TextStyle::Section, "leafCount")), plot_(new LossPlot(slider_)) {
    slider_->setObjectName("leaves");
    slider_->setAccessibleName(tr("Number of leaves"));
    slider_->setToolTip(plainTip(tr("Prune the tree to the best one of each size. Edits, names and decisions that it "
                                    "hides come back with their nodes.")));
    slider_->setMinimumWidth(70);
    slider_->setMaximumWidth(220);
    leaves_->setMinimumWidth(26);
    setLayout(makeRow({makeCaption(tr("Leaves")), slider_, leaves_, plot_}, 8));
    connect(&document, &Document::analysisChanged, this, &PruningSlider::refresh);
    connect(&document.actions(), &ActionQueue::changed, this, &PruningSlider::refresh);
    connect(slider_, &QSlider::valueChanged, this, &PruningSlider::choose);
}

void PruningSlider::refresh() {
    if (!document_.tree())
        return;
    const TreeModel& model = *document_.analysis()->current().asTree();
    const std::vector<PruningStep>& steps = model.sliderPath().steps;
    const QSignalBlocker quiet(slider_);
    slider_->setRange(0, static_cast<int>(steps.size()) - 1);
    slider_->setEnabled(steps.size() > 1);
    if (!document_.actions().holds(Change::Pruned)) // else the analyst has already moved on
        slider_->setValue(stepAt(model.sliderStep()));
    leaves_->setText(countText(model.tree()->leafCount()));

    std::vector<double> losses;
    for (auto step = steps.rbegin(); step != steps.rend() && !std::isnan(step->cvLoss); ++step)
        losses.push_back(step->cvLoss);
    plot_->setVisible(losses.size() > 1);
    const PruningStep& current = steps[model.sliderStep()];
    const PruningStep& best = steps[model.sliderPath().bestStep(std::numeric_limits<int>::max())];
    plot_->setToolTip(plainTip(tr("The error on unseen rows, by cross-validation, as the tree grows. Lower is "
                                  "better.\nWith %1: %2\nLeast, with %3: %4")
                                   .arg(leavesText(current.leaves), numberText(current.cvLoss), leavesText(best.leaves),
                                        numberText(best.cvLoss))));
    plot_->setLosses(std::move(losses));
}

void PruningSlider::choose() {
    if (document_.tree())
        document_.setPruningStep(stepAt(slider_->value()));
}

} // namespace coppice
