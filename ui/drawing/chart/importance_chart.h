#pragma once

#include "ui/drawing/chart/charts.h"

#include <QMap>

namespace coppice {

/// The most important features as bars, one per model.
class ImportanceChart {
public:
    /// Each feature's share in the models that have such a measure.
    explicit ImportanceChart(const Analysis& analysis);
    /// Permutation importance, for every model that was trained. It takes up to a second for each.
    ImportanceChart(const Analysis& analysis, Progress& progress);

    bool isEmpty() const { return features_.isEmpty(); }
    /// What the bars measure, in a sentence.
    const QString& meaning() const { return meaning_; }
    double height() const;
    /// Each is no taller than the room, and all have the same scale.
    std::vector<ImportanceChart> inParts(double room) const;
    void paint(QPainter& painter, const QRectF& box, const Theme& theme) const;
    /// Every feature, not only those drawn.
    Grid points() const;

private:
    struct Series {
        int model;
        QString title;
        QString fileTitle;
        QMap<QString, double> values;
    };

    /// `measure` gives a value for each of a model's features, or none.
    void collect(const Analysis& analysis, const std::function<std::vector<double>(const ModelResult&)>& measure);
    double rowHeight() const;

    std::vector<Series> series_;
    QStringList features_;
    double highest_ = 0;
    bool isShare_ = true;
    QString meaning_;
};

/// Whether any model has features to shuffle, and a figure that could fall.
bool hasPermutationImportance(const Analysis& analysis);

Chart importanceChart();
Chart permutationChart();

} // namespace coppice
