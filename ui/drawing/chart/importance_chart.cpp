#include "ui/drawing/chart/importance_chart.h"

#include "core/analysis/assessment/permutation_importance.h"
#include "core/analysis/wording/narrative.h"
#include "core/base/names.h"
#include "core/base/text.h"
#include "ui/drawing/shapes.h"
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

ImportanceChart requirePermutation(const Analysis& analysis) {
    if (!hasPermutationImportance(analysis))
        throw Error(tr("There is no importance to chart. Train a model that uses at least one feature."));
    Progress brief;
    return {analysis, brief};
}

Picture pictureOfBars(const ImportanceChart& chart, const QString& title, const Analysis& analysis,
                      const Theme& theme) {
    const auto bare = [theme](const ImportanceChart& bars) {
        return Picture{{680, bars.height()},
                       [bars, theme](QPainter& painter, const QRectF& box) { bars.paint(painter, box, theme); }};
    };
    Picture picture = bare(chart);
    picture.title = title.arg(theme.style.outcomeText(*analysis.experiment));
    picture.subtitle = chart.isEmpty() ? tr("No feature matters to these models by this measure.") : chart.meaning();
    picture.footer = provenanceText(analysis, theme.style);
    picture.inPages = [chart, bare](QSizeF room) {
        std::vector<Picture> pages;
        std::ranges::transform(chart.inParts(room.height()), std::back_inserter(pages), bare);
        return pages;
    };
    return picture;
}

} // namespace

ImportanceChart::ImportanceChart(const Analysis& analysis)
    : meaning_(tr("Each feature's share of the improvement that the model makes on its training rows.")) {
    collect(analysis, [](const ModelResult& result) { return result.model->importance(); });
}

ImportanceChart::ImportanceChart(const Analysis& analysis, Progress& progress) : isShare_(false) {
    const Sample& sample = analysis.judgedSample();
    meaning_ =
        (sample.target->isRegression()
             ? tr("How far R² (%1) falls when the feature's values are shuffled among the rows.")
             : tr("How far the accuracy ratio (%1) falls when the feature's values are shuffled among the rows."))
            .arg(sampleName(analysis, sample));
    collect(analysis, [&](const ModelResult& result) {
        return result.model->predictsOutcome() && result.on(sample)
                   ? permutationImportance(*result.model, sample, analysis.experiment->settings.seed, progress)
                   : std::vector<double>();
    });
}

void ImportanceChart::collect(const Analysis& analysis,
                              const std::function<std::vector<double>(const ModelResult&)>& measure) {
    constexpr int mostFeatures = 15;
    QHash<QString, double> totals;
    for (const ModelResult& result : analysis.models) {
        const std::vector<double> values = measure(result);
        if (values.empty())
            continue;
        series_.push_back({analysis.indexOf(result), result.title(), result.fileTitle(), {}});
        for (std::size_t feature = 0; feature < values.size(); ++feature) {
            const QString& name = result.model->features()[feature]->name;
            series_.back().values.insert(name, values[feature]);
            highest_ = std::fmax(highest_, values[feature]);
            if (values[feature] > 0)
                totals[name] += values[feature];
        }
    }
    features_ = totals.keys();
    std::ranges::sort(features_, {}, [&](const QString& name) { return std::pair(-totals.value(name), name); });
    features_ = features_.mid(0, mostFeatures);
}

double ImportanceChart::rowHeight() const {
    return barPitch * static_cast<double>(series_.size()) + 10;
}

double ImportanceChart::height() const {
    return keyHeight + rowHeight() * static_cast<double>(features_.size());
}

std::vector<ImportanceChart> ImportanceChart::inParts(double room) const {
    const int each = std::max(1, static_cast<int>((room - keyHeight) / rowHeight()));
    std::vector<ImportanceChart> parts;
    for (qsizetype first = 0; first == 0 || first < features_.size(); first += each)
        parts.emplace_back(*this).features_ = features_.mid(first, each);
    return parts;
}

void ImportanceChart::paint(QPainter& painter, const QRectF& box, const Theme& theme) const {
    constexpr qsizetype longestName = 200;
    constexpr double letterWidth = 7;
    painter.setRenderHint(QPainter::Antialiasing);
    const QFont font = theme.font(12);
    QStringList names;
    for (const QString& name : features_)
        names << theme.style.columnName(name);
    names = toldApart(names, static_cast<qsizetype>(0.4 * box.width() / letterWidth));
    const auto shownName = [&](const QString& name) { return names[features_.indexOf(name)].left(longestName); };
    double nameWidth = 0;
    for (const QString& name : features_)
        nameWidth =
            std::min(0.4 * box.width(), std::max(nameWidth, QFontMetricsF(font).horizontalAdvance(shownName(name))));
    const double left = box.left() + nameWidth + 12;
    const auto native = ShapeScope::chart(painter, [&](ChartShape& shape) {
        const QRectF area(left, box.top() + keyHeight - 5, box.right() - left - 2, height() - keyHeight);
        shape = {
            .box = {box.topLeft(), QSizeF(box.width(), height())},
            .area = area,
            .up = {.high = highest_ * area.width() / (area.width() - 48), .isShare = isShare_, .isLabelled = false},
            .isSideways = true,
            .barShare = 1 - 11 / rowHeight(),
            .legend = {left, box.top(), std::min(area.width(), 170.0 * static_cast<double>(series_.size())), 18}};
        std::ranges::transform(features_, std::back_inserter(shape.categories), shownName);
        for (const Series& each : features_.isEmpty() ? std::vector<Series>() : series_) {
            shape.legendNames << each.title;
            shape.series.push_back({.kind = SeriesShape::Kind::Bars,
                                    .name = each.title,
                                    .fill = theme.series(each.model),
                                    .figures = numberFormat(isShare_ ? 1 : 3, isShare_)});
            for (const QString& name : features_)
                shape.series.back().ys.push_back(each.values.value(name));
        }
    });
    double x = left;
    for (const Series& each : series_) {
        fillRounded(painter, QRectF(x, box.top() + 4, 10, 10), 2, theme.series(each.model));
        x += 30 + drawLabel(painter, QRectF(x + 16, box.top(), std::max(0.0, box.right() - x - 16), 18), each.title,
                            font, theme.text);
    }
    double y = box.top() + keyHeight;
    for (const QString& name : features_) {
        drawLabel(painter, QRectF(box.left(), y, nameWidth, rowHeight() - 10), shownName(name), font, theme.text,
                  Qt::AlignRight);
        for (const Series& each : series_) {
            const double value = each.values.value(name);
            const double width = (box.right() - left - 50) * std::fmax(value, 0) / highest_;
            fillRounded(painter, QRectF(left, y + 1, width, barPitch - 2), 2, theme.series(each.model));
            drawLabel(painter, QRectF(left + width + 6, y, 44, barPitch),
                      isShare_ ? percentText(value) : fixedText(value), theme.font(11), theme.muted);
            y += barPitch;
        }
        y += 10;
    }
}

Grid ImportanceChart::points() const {
    std::vector<std::vector<Grid::Cell>> rows;
    for (const Series& each : series_)
        for (const auto& [name, value] : each.values.asKeyValueRange())
            rows.push_back({{each.fileTitle}, {name}, {std::isnan(value) ? QString() : exactText(value), value}});
    return Grid::of({{"model"}, {"feature"}, {isShare_ ? "share" : "fall"}}, std::move(rows));
}

bool hasPermutationImportance(const Analysis& analysis) {
    const Sample& sample = analysis.judgedSample();
    return (sample.perfect || sample.target->isRegression()) &&
           std::ranges::any_of(analysis.models, [](const ModelResult& result) {
               return result.model->predictsOutcome() && !result.model->requiredFeatures().empty();
           });
}

Chart importanceChart() {
    return {.key = "importance",
            .exportTitle = QT_TR_NOOP("Feature importance"),
            .applies = [](const Analysis& analysis) { return !ImportanceChart(analysis).isEmpty(); },
            .draw =
                [](const ChartInput& input, const Theme& theme) {
                    return pictureOfBars(requireImportance(*input.analysis), tr("Feature importance for %1"),
                                         *input.analysis, theme);
                },
            .points = [](const ChartInput& input) { return requireImportance(*input.analysis).points(); }};
}

Chart permutationChart() {
    return {.key = "permutation",
            .exportTitle = QT_TR_NOOP("Permutation importance"),
            .applies = hasPermutationImportance,
            .draw =
                [](const ChartInput& input, const Theme& theme) {
                    return pictureOfBars(requirePermutation(*input.analysis), tr("Permutation importance for %1"),
                                         *input.analysis, theme);
                },
            .points = [](const ChartInput& input) { return requirePermutation(*input.analysis).points(); }};
}

} // namespace coppice
