#include "ui/drawing/chart/fit_chart.h"

#include "ui/drawing/chart/plot.h"
#include "ui/drawing/text_drawing.h"

#include <QPainterPath>

namespace coppice {
namespace {

/// Rows as dots, or where they are many, counted in the cells of a fine grid.
class FitCloud {
public:
    FitCloud(std::span<const double> predicted, const Sample& sample) {
        const std::span<const double> actual = sample.gains;
        constexpr std::size_t mostDots = 2000;
        const auto padded = [](std::span<const double> values) {
            const auto [low, high] = std::ranges::minmax(values);
            const double pad = std::max({0.04 * (high - low), 1e-6 * std::abs(high), high > low ? 0.0 : 1.0});
            return std::pair(low - pad, high + pad);
        };
        const auto [left, right] = padded(predicted);
        const auto [bottom, top] = padded(actual);
        view_ = {QPointF(left, std::min(left, bottom)), QPointF(right, std::max(right, top))};
        if (predicted.size() <= mostDots) {
            weights_.assign(sample.weights.begin(), sample.weights.end());
            for (std::size_t row = 0; row < predicted.size(); ++row)
                dots_ << QPointF(predicted[row], actual[row]);
            return;
        }
        cells_.resize(std::size_t{across} * up);
        const auto placeOf = [](double share, int parts) {
            return std::clamp(static_cast<int>(share * parts), 0, parts - 1);
        };
        for (std::size_t row = 0; row < predicted.size(); ++row)
            cells_[placeOf((actual[row] - view_.top()) / view_.height(), up) * across +
                   placeOf((predicted[row] - view_.left()) / view_.width(), across)] += sample.weightAt(row);
    }

    const QRectF& view() const { return view_; }

    void paint(QPainter& painter, const Plot& plot, const Theme& theme) const {
        const auto native = ShapeScope::chartPart(painter, [&](ChartShape& shape) { describe(shape, theme); });
        painter.setPen(Qt::NoPen);
        painter.setBrush(dotColour(theme));
        for (qsizetype row = 0; row < dots_.size(); ++row) {
            const double radius = weights_.empty() ? 3 : std::clamp(3 * std::sqrt(weights_[row]), 1.0, 12.0);
            painter.drawEllipse(plot.positionOf(dots_[row]), radius, radius);
        }
        if (cells_.empty())
            return;
        // One path for each of a few shades keeps a vector file small.
        std::array<QPainterPath, shadeCount> shades;
        const double fullest = std::log(std::ranges::max(cells_) + 1.0);
        const QSizeF size(plot.area().width() / across, plot.area().height() / up);
        for (int row = 0; row < up; ++row)
            for (int column = 0; column < across; ++column)
                if (const double rows = cells_[row * across + column]; rows > 0)
                    shades[shadeOf(rows, fullest)].addRect(
                        {plot.area().bottomLeft() + QPointF(column * size.width(), -(row + 1) * size.height()), size});
        for (std::size_t shade = 0; shade < shades.size(); ++shade)
            painter.fillPath(shades[shade], shadeColour(shade, theme));
    }

    bool isShaded() const { return !cells_.empty(); }

private:
    static constexpr int across = 72;
    static constexpr int up = 44;
    static constexpr std::size_t shadeCount = 7;

    static std::size_t shadeOf(double rows, double fullest) {
        return static_cast<std::size_t>(std::log(std::max(rows, 1.0)) / fullest * shadeCount);
    }
    static QColor shadeColour(std::size_t shade, const Theme& theme) {
        return withAlpha(theme.series(0), 0.18 + 0.13 * static_cast<double>(shade));
    }
    QColor dotColour(const Theme& theme) const { return withAlpha(theme.series(0), dots_.size() > 400 ? 0.28 : 0.5); }

    void describe(ChartShape& shape, const Theme& theme) const {
        if (cells_.empty()) {
            shape.series.push_back(SeriesShape::through(
                dots_, {.kind = SeriesShape::Kind::Dots, .fill = dotColour(theme), .markSize = 6}));
            return;
        }
        const double fullest = std::log(std::ranges::max(cells_) + 1.0);
        std::map<std::size_t, QPolygonF> middles;
        for (int row = 0; row < up; ++row)
            for (int column = 0; column < across; ++column)
                if (const double rows = cells_[row * across + column]; rows > 0)
                    middles[shadeOf(rows, fullest)]
                        << view_.topLeft() +
                               QPointF((column + 0.5) * view_.width() / across, (row + 0.5) * view_.height() / up);
        for (const auto& [shade, points] : middles)
            shape.series.push_back(SeriesShape::through(points, {.kind = SeriesShape::Kind::Squares,
                                                                 .fill = shadeColour(shade, theme),
                                                                 .markSize = shape.area.height() / up}));
    }

    QRectF view_;
    QPolygonF dots_;
    /// Of the dots, which they size; empty if the rows weigh alike.
    std::vector<double> weights_;
    std::vector<double> cells_;
};

Buffer<double> predictedValues(const Analysis& analysis, const ModelResult& result) {
    Progress progress;
    return rowScoresOf(*result.model, *result.on(analysis.judgedSample()), progress);
}

Picture fitPicture(const ChartInput& input, const Theme& theme) {
    const Analysis& analysis = *input.analysis;
    const ModelResult& result = modelOfNumbers(input);
    const FitCloud cloud(predictedValues(analysis, result), analysis.judgedSample());
    const QString target = theme.style.outcomeText(*analysis.experiment);
    const auto paint = [=](QPainter& painter, const QRectF& box) {
        const QRectF& view = cloud.view();
        const double left = 42 + axisLabelWidth(view.top(), view.bottom(), theme);
        const double label = axisLabelWidth(view.left(), view.right(), theme);
        const QRectF area(left, 10, box.width() - left - 10 - label / 2, box.height() - 62);
        painter.translate(box.topLeft());
        const Plot plot(box.size(), area, view, {1, {}, std::max(66.0, label + 20)}, {}, theme, 12);
        plot.paint(painter);
        cloud.paint(painter, plot, theme);
        painter.setPen(QPen(theme.text, 1.2, Qt::DashLine));
        painter.drawLine(plot.positionOf({view.left(), view.left()}), plot.positionOf({view.right(), view.right()}));
        paintAxisTitles(painter, area, "fit", tr("Predicted %1").arg(target), tr("Actual %1").arg(target), theme);
    };
    const Figures& figures = result.on(analysis.judgedSample())->figures;
    return stretching(
        {.size = {820, 560},
         .paint = paint,
         .title = tr("Actual against predicted %1").arg(target),
         .subtitle =
             judgedOnText(analysis, result, theme.style) + ' ' +
             (cloud.isShaded()
                  ? tr("R² %1, typical error %2. Darker cells hold more. On the dashed line, a prediction is exact.")
                  : tr("R² %1, typical error %2. On the dashed line, a prediction is exact."))
                 .arg(fixedText(figures.rSquared, 2), numberText(figures.rmse, 3)),
         .needsGuiThread = true,
         .smallestText = 12});
}

Grid fitPoints(const ChartInput& input) {
    const AnalysisPtr analysis = input.analysis;
    const auto predicted = std::make_shared<Buffer<double>>(predictedValues(*analysis, modelOfNumbers(input)));
    Grid grid{{{"predicted"}, {"actual"}}, static_cast<int>(predicted->size()), [=](int row, int column) -> Grid::Cell {
                  const Sample& sample = analysis->judgedSample();
                  return {exactText(std::array{(*predicted)[row], sample.gains[row], sample.weightAt(row)}[column])};
              }};
    if (analysis->judgedSample().target->isWeighted())
        grid.headings.push_back({"weight"});
    return grid;
}

} // namespace

bool predictsNumbers(const Analysis& analysis) {
    return analysis.experiment->target->isRegression() && anyModel(analysis, &Model::predictsOutcome);
}

const ModelResult& modelOfNumbers(const ChartInput& input) {
    return chartedModel(input, predictsNumbers, &Model::predictsOutcome,
                        tr("This chart needs a target that is a number, and a model that predicts it."));
}

Chart fitChart() {
    return {.key = "fit",
            .viewTitle = QT_TR_NOOP("Actual against predicted"),
            .exportTitle = QT_TR_NOOP("Actual against predicted"),
            .applies = predictsNumbers,
            .draw = fitPicture,
            .points = fitPoints,
            .hasAxes = true,
            .isLong = true,
            .explanation =
                QT_TR_NOOP("Each dot is a row. Above the dashed line the model predicts too little, and below it too "
                           "much. A tree gives all rows of a leaf one value, so they stand in a column. R² is the "
                           "share of the variation that is explained, and the typical error is the RMSE.")};
}

} // namespace coppice
