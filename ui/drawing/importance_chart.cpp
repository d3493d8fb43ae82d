#include "ui/drawing/importance_chart.h"

#include "core/analysis/narrative.h"
#include "ui/drawing/text_drawing.h"

namespace coppice {
namespace {

constexpr double barPitch = 14;
constexpr double keyHeight = 28;

ImportanceChart requireImportance(const Analysis& analysis) {
    ImportanceChart chart(analysis);
    if (chart.isEmpty())
        throw Error(tr("There is no importance to chart. Train a tree with at least one split, or a forest."));
    return chart;
}

Picture importancePicture(const ChartInput& input, const Theme& theme) {
    const Analysis& analysis = *input.analysis;
    const ImportanceChart chart = requireImportance(analysis);
    return {{680, chart.height()},
            [chart, theme](QPainter& painter, const QRectF& box) { chart.paint(painter, box, theme); },
            tr("Feature importance for %1").arg(outcomeText(*analysis.experiment)),
            tr("Each feature's share of the impurity that the model's splits remove."),
            provenanceText(analysis)};
}

} // namespace

ImportanceChart::ImportanceChart(const Analysis& analysis) {
    constexpr int mostFeatures = 15;
    QMap<QString, double> totals;
    for (int model = 0; model < std::ssize(analysis.models); ++model) {
        const ModelResult& result = analysis.models[model];
        const std::vector<double> shares = result.model->importance();
        if (shares.empty())
            continue;
        series_.push_back({model, result.title(), result.fileTitle(), {}});
        for (std::size_t feature = 0; feature < shares.size(); ++feature) {
            const QString& name = result.model->features()[feature]->name;
            series_.back().shares.insert(name, shares[feature]);
            highest_ = std::max(highest_, shares[feature]);
            if (shares[feature] > 0)
                totals[name] += shares[feature];
        }
    }
    features_ = totals.keys();
    std::stable_sort(features_.begin(), features_.end(),
                     [&](const QString& a, const QString& b) { return totals[a] > totals[b]; });
    features_ = features_.mid(0, mostFeatures);
}

double ImportanceChart::rowHeight() const {
    return barPitch * static_cast<double>(series_.size()) + 10;
}

double ImportanceChart::height() const {
    return keyHeight + rowHeight() * static_cast<double>(features_.size());
}

void ImportanceChart::paint(QPainter& painter, const QRectF& box, const Theme& theme) const {
    painter.setRenderHint(QPainter::Antialiasing);
    const QFont font = drawingFont(12);
    double nameWidth = 0;
    for (const QString& name : features_)
        nameWidth = std::min(0.4 * box.width(), std::max(nameWidth, QFontMetricsF(font).horizontalAdvance(name)));
    const double left = box.left() + nameWidth + 12;
    double x = left;
    for (const Series& each : series_) {
        fillRounded(painter, QRectF(x, box.top() + 4, 10, 10), 2, theme.series(each.model));
        x += 34 + drawLabel(painter, QRectF(x + 16, box.top(), std::max(0.0, box.right() - x - 16), 18), each.title,
                            font, theme.text);
    }
    double y = box.top() + keyHeight;
    for (const QString& name : features_) {
        drawLabel(painter, QRectF(box.left(), y, nameWidth, rowHeight() - 10), name, font, theme.text, Qt::AlignRight);
        for (const Series& each : series_) {
            const double share = each.shares.value(name);
            const double width = (box.right() - left - 50) * share / highest_;
            fillRounded(painter, QRectF(left, y + 1, width, barPitch - 2), 2, theme.series(each.model));
            drawLabel(painter, QRectF(left + width + 6, y, 44, barPitch), percentText(share), drawingFont(11),
                      theme.muted);
            y += barPitch;
        }
        y += 10;
    }
}

Grid ImportanceChart::points() const {
    std::vector<std::vector<Grid::Cell>> rows;
    for (const Series& each : series_)
        for (const auto& [name, share] : each.shares.asKeyValueRange())
            rows.push_back({{each.fileTitle}, {name}, {exactText(share)}});
    return Grid::of({{"model"}, {"feature"}, {"share"}}, std::move(rows));
}

Chart importanceChart() {
    return {.key = "importance",
            .exportTitle = QT_TR_NOOP("Feature importance"),
            .applies = [](const Analysis& analysis) { return !ImportanceChart(analysis).isEmpty(); },
            .draw = importancePicture,
            .points = [](const ChartInput& input) { return requireImportance(*input.analysis).points(); }};
}

} // namespace coppice
