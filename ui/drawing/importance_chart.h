#pragma once

#include "ui/drawing/charts.h"

#include <QMap>
#include <QPainter>

namespace coppice {

/// The most important features as bars, one per model that measures importance.
class ImportanceChart {
public:
    explicit ImportanceChart(const Analysis& analysis);

    bool isEmpty() const { return features_.isEmpty(); }
    double height() const;
    void paint(QPainter& painter, const QRectF& box, const Theme& theme) const;
    /// Every feature, not only those drawn.
    Grid points() const;

private:
    struct Series {
        int model;
        QString title;
        QString fileTitle;
        QMap<QString, double> shares;
    };
    double rowHeight() const;

    std::vector<Series> series_;
    QStringList features_;
    double highest_ = 0;
};

Chart importanceChart();

} // namespace coppice
