#pragma once

#include "core/analysis/editing/distribution.h"

#include <QWidget>

namespace coppice {

/// A column's distribution with the target's share in each bar. On numbers it can carry thresholds to drag.
class Histogram : public QWidget {
    Q_OBJECT
public:
    explicit Histogram(int mostCategories, bool isCompact = false);

    /// `regression` gains are sums, so bars are coloured by their mean.
    void setDistribution(Distribution distribution, bool regression);
    /// In place of rates, for a distribution without a target.
    void showShares(bool shown) { showsShares_ = shown; }
    /// Rising, each with its text. The keys move the one at `current`.
    void setThresholds(std::vector<double> values, const QStringList& labels, int current);
    /// Draws the rate, or the mean, as a line over the bars of a number.
    void showRates() { showsRates_ = true; }
    void setDraggable(bool draggable);
    double positionOf(double value) const;

Q_SIGNALS:
    void dragged(double value);
    void stepped(bool up);
    /// Space asks for the next threshold.
    void turned();
    /// The mouse or the key was let go.
    void released();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;

private:
    /// A bar as drawn, with its name.
    struct Item {
        QString label;
        Bar bar;
    };

    bool showsCategories() const { return distribution_.column && distribution_.column->isCategory(); }
    QRectF barsArea() const;
    QString valueText(double value) const;
    QString rateOf(const Bar& bar) const;
    QString tipAt(QPointF position) const;
    void paintBar(QPainter& painter, const QRectF& box, const Bar& bar, Qt::Orientation orientation) const;
    void paintNumbers(QPainter& painter) const;
    void paintThresholds(QPainter& painter) const;
    void paintRates(QPainter& painter) const;
    void paintCategories(QPainter& painter) const;

    int mostCategories_;
    int numbersHeight_;
    Distribution distribution_;
    std::vector<Item> items_;
    bool regression_ = false;
    double lowestMean_ = 0;
    double highestMean_ = 0;
    std::vector<double> thresholds_;
    QStringList thresholdLabels_;
    int current_ = 0;
    bool showsRates_ = false;
    bool showsShares_ = false;
    bool draggable_ = false;
    bool moving_ = false;
};

} // namespace coppice
