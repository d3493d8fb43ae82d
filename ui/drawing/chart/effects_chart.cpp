#include "ui/drawing/chart/effects_chart.h"

#include "core/analysis/assessment/effects.h"
#include "core/analysis/learners/learner.h"
#include "core/analysis/wording/narrative.h"
#include "core/base/text.h"
#include "core/data/shown_values.h"
#include "core/tree/conditions.h"
#include "ui/drawing/shapes.h"
#include "ui/drawing/text_drawing.h"

#include <QPainter>

namespace coppice {
namespace {

std::vector<Effect> shownEffects(const Analysis& analysis) {
    constexpr int mostEffects = 9;
    Progress brief;
    std::vector<Effect> effects = effectsOf(analysis, analysis.current(), mostEffects, brief);
    if (effects.empty())
        throw Error(tr("%1 uses no feature, so there is nothing to chart.").arg(quoted(analysis.current().title())));
    return effects;
}

QString pointText(const Column& column, double value) {
    return std::isnan(value)                   ? tr("missing")
           : column.isCategory()               ? readableName(column.categories.text(static_cast<int>(value)))
           : column.type == ColumnType::Number ? numberText(value, 3)
                                               : shownValue(column, value);
}

/// A card for each feature. All have one scale, so that their slopes can be compared.
class EffectCards {
public:
    EffectCards(std::vector<Effect> effects, bool isShare, Theme theme)
        : effects_(std::move(effects)), isShare_(isShare), theme_(std::move(theme)) {
        for (const Effect& effect : effects_)
            for (const Effect::Point& point : effect.points) {
                low_ = std::fmin(low_, point.height);
                high_ = std::fmax(high_, point.height);
            }
        step_ = roundStep(high_ > low_ ? high_ - low_ : std::fmax(std::abs(high_), 0.01), 4);
        low_ = step_ * std::floor(low_ / step_);
        high_ = std::max(low_ + step_, step_ * std::ceil(high_ / step_));
    }

    int columns() const { return effects_.size() > 4 ? 3 : effects_.size() > 1 ? 2 : 1; }
    int rows() const { return (static_cast<int>(effects_.size()) + columns() - 1) / columns(); }

    /// As many cards on each as the room holds, all on the same scale.
    std::vector<Picture> inPages(QSizeF room) const {
        std::vector<Picture> pages;
        const int across = std::clamp(static_cast<int>(room.width() / 300), 1, 2);
        const int each = across * std::clamp(static_cast<int>(room.height() / 160), 1, across);
        for (auto first = effects_.begin(); first != effects_.end();) {
            const auto last = first + std::min<std::ptrdiff_t>(each, effects_.end() - first);
            EffectCards part = *this;
            part.effects_.assign(std::exchange(first, last), last);
            pages.push_back({room, [part](QPainter& painter, const QRectF& box) { part.paint(painter, box); }});
        }
        return pages;
    }

    void paint(QPainter& painter, const QRectF& box) const {
        constexpr double gap = 12;
        painter.setRenderHint(QPainter::Antialiasing);
        const QSizeF pitch(std::min(720.0, (box.width() + gap) / columns()),
                           std::min(380.0, (box.height() + gap) / rows()));
        for (int index = 0; index < std::ssize(effects_); ++index) {
            const auto [row, column] = std::div(index, columns());
            const QRectF card(box.topLeft() + QPointF(column * pitch.width(), row * pitch.height()),
                              pitch - QSizeF(gap, gap));
            painter.setPen(QPen(theme_.border, 1));
            painter.setBrush(Qt::NoBrush);
            painter.drawRoundedRect(card.adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
            const Effect& effect = effects_[index];
            paintHeading(painter, QRectF(card.left() + 10, card.top() + 6, card.width() - 20, 20), effect);
            const QRectF body = card.adjusted(10, 34, -12, -6);
            effect.feature->isCategory() ? paintCategories(painter, body, effect) : paintLine(painter, body, effect);
        }
    }

private:
    double along(double height) const { return (height - low_) / (high_ - low_); }
    QString heightText(double height) const {
        return isShare_ ? percentText(height, step_ < 0.01 ? 2 : step_ < 0.05 ? 1 : 0) : numberText(height, 4);
    }
    void paintDot(QPainter& painter, QPointF at) const {
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme_.series(0));
        painter.drawEllipse(at, 3.2, 3.2);
    }

    void paintHeading(QPainter& painter, QRectF line, const Effect& effect) const {
        constexpr double longestBar = 56;
        if (const double most = mostImportance_; most > 0 && !std::isnan(effect.importance)) {
            drawLabel(painter, line, fixedText(effect.importance), theme_.font(11), theme_.muted, Qt::AlignRight);
            QRectF bar(line.right() - 42 - longestBar, line.center().y() - 3, longestBar, 6);
            fillRounded(painter, bar, 3, theme_.grid);
            line.setRight(bar.left() - 8);
            bar.setWidth(longestBar * std::fmax(0, effect.importance) / most);
            fillRounded(painter, bar, 3, theme_.muted);
        }
        drawLabel(painter, line, readableName(theme_.style.columnName(effect.feature->name)),
                  theme_.font(13, QFont::DemiBold), theme_.text);
    }

    void paintCategories(QPainter& painter, const QRectF& body, const Effect& effect) const {
        const auto cells = ShapeScope::table(painter);
        const double pitch = std::min(24.0, body.height() / static_cast<double>(effect.points.size()));
        QRectF name(body.left(), body.top() - 2, 0.4 * body.width(), pitch);
        const double left = name.right() + 10;
        const double right = body.right() - 52;
        for (const Effect::Point& point : effect.points) {
            drawLabel(painter, name, pointText(*effect.feature, point.value), theme_.font(11), theme_.text);
            painter.setPen(QPen(theme_.grid, 1));
            painter.drawLine(QPointF(left, name.center().y()), QPointF(right, name.center().y()));
            paintDot(painter, {left + along(point.height) * (right - left), name.center().y()});
            drawLabel(painter, QRectF(right + 4, name.top(), 48, pitch), heightText(point.height), theme_.font(11),
                      theme_.muted, Qt::AlignRight);
            name.translate(0, pitch);
        }
    }

    void paintLine(QPainter& painter, const QRectF& body, const Effect& effect) const {
        const QRectF plot = body.adjusted(50, 2, 0, -20);
        const auto native = ShapeScope::chart(painter, [&](ChartShape& shape) {
            shape = {.box = body.adjusted(0, -6, 6, 4), .area = plot, .up = {low_, high_, step_, isShare_}};
            SeriesShape series{.name = theme_.style.columnName(effect.feature->name),
                               .pen = QPen(theme_.series(0), 2),
                               .fill = theme_.series(0),
                               .markSize = 6};
            for (const Effect::Point& point : effect.points) {
                if (std::isnan(point.value))
                    series.unjoined.insert(static_cast<int>(series.ys.size()));
                shape.categories << pointText(*effect.feature, point.value);
                series.ys.push_back(point.height);
            }
            shape.series = {series};
            shape.labelEvery = static_cast<int>(std::ceil((effect.feature->isDateOrTime() ? 76 : 46) *
                                                          static_cast<double>(series.ys.size()) / plot.width()));
        });
        for (int tick = 0; tick <= std::lround((high_ - low_) / step_); ++tick) {
            const double y = plot.bottom() - along(low_ + tick * step_) * plot.height();
            painter.setPen(QPen(theme_.grid, 1));
            painter.drawLine(QPointF(plot.left(), y), QPointF(plot.right(), y));
            drawLabel(painter, QRectF(body.left(), y - 8, 45, 16), heightText(low_ + tick * step_), theme_.font(11),
                      theme_.muted, Qt::AlignRight);
        }
        const bool hasMissing = !effect.points.empty() && std::isnan(effect.points.back().value);
        const int count = static_cast<int>(effect.points.size()) - (hasMissing ? 1 : 0);
        const double span = plot.width() - (hasMissing ? 54 : 0);
        const double labelWidth = effect.feature->isDateOrTime() ? 76 : 46;
        const double pitch = count > 1 ? (span - labelWidth) / (count - 1) : span;
        const int labelEvery = static_cast<int>(std::ceil(labelWidth / std::max(1.0, pitch)));
        QPolygonF line;
        for (int index = 0; index < std::ssize(effect.points); ++index) {
            const Effect::Point& point = effect.points[index];
            const QPointF at(index == count ? plot.right() - 23 : plot.left() + labelWidth / 2 + index * pitch,
                             plot.bottom() - along(point.height) * plot.height());
            paintDot(painter, at);
            if (index < count)
                line << at;
            if (index == count || index % labelEvery == 0)
                drawLabel(painter, QRectF(at.x() - labelWidth / 2 - 2, plot.bottom() + 3, labelWidth + 4, 16),
                          pointText(*effect.feature, point.value), theme_.font(11), theme_.muted, Qt::AlignHCenter);
        }
        painter.setPen(QPen(theme_.series(0), 2));
        painter.drawPolyline(line);
    }

    std::vector<Effect> effects_;
    double mostImportance_ = effects_.front().importance;
    bool isShare_;
    Theme theme_;
    double low_ = undefined;
    double high_ = undefined;
    double step_ = 1;
};

Picture effectsPicture(const ChartInput& input, const Theme& theme) {
    const Analysis& analysis = *input.analysis;
    const ModelResult& result = analysis.current();
    const bool learns = result.learner->learns();
    const bool isRegression = analysis.experiment->target->isRegression();
    const EffectCards cards(shownEffects(analysis), !isRegression && (!learns || result.learner->givesProbabilities),
                            theme);
    const QString meaning =
        !learns ? tr("Each dot is the actual outcome of the %1 at or near that value.").arg(theme.style.rows())
                : tr("Each dot is the mean score if all %1 had that value and nothing else changed. The bar is the "
                     "feature's importance: how far %2 falls when its values are shuffled.")
                      .arg(theme.style.rows(), isRegression ? tr("R²") : tr("the accuracy ratio"));
    return {.size = {std::max(520.0, 300.0 * cards.columns()), std::max(280.0, 160.0 * cards.rows())},
            .paint = [cards](QPainter& painter, const QRectF& box) { cards.paint(painter, box); },
            .title = (learns ? tr("What moves the score for %1") : tr("%1 along the score"))
                         .arg(theme.style.outcomeText(*analysis.experiment)),
            .subtitle = judgedOnText(analysis, result, theme.style) + ' ' + meaning,
            .inPages = [cards](QSizeF room) { return cards.inPages(room); }};
}

Grid effectPoints(const ChartInput& input) {
    const auto exact = [](double value) { return Grid::Cell{std::isnan(value) ? QString() : exactText(value), value}; };
    std::vector<std::vector<Grid::Cell>> rows;
    for (const Effect& effect : shownEffects(*input.analysis)) {
        const Column& column = *effect.feature;
        for (const Effect::Point& point : effect.points)
            rows.push_back({{input.analysis->current().fileTitle()},
                            {column.name},
                            exact(effect.importance),
                            std::isnan(point.value) ? Grid::Cell()
                            : column.isCategory()   ? Grid::Cell{column.categories.text(static_cast<int>(point.value))}
                                                    : Grid::Cell{column.valueText(point.value), point.value},
                            exact(point.height)});
    }
    const char* height = input.analysis->experiment->learns() ? "mean_score" : "mean_outcome";
    return Grid::of({{"model"}, {"feature"}, {"importance"}, {"value"}, {height}}, std::move(rows));
}

} // namespace

Chart effectsChart() {
    return {.key = "effects",
            .exportTitle = QT_TR_NOOP("What moves the score"),
            .applies = [](const Analysis& analysis) { return !analysis.current().model->requiredFeatures().empty(); },
            .draw = effectsPicture,
            .points = effectPoints};
}

} // namespace coppice
