#include "ui/drawing/chart/confusion_chart.h"

#include "ui/drawing/shapes.h"
#include "ui/drawing/text_drawing.h"

#include <numeric>

namespace coppice {
namespace {

bool hasConfusion(const Analysis& analysis) {
    return !analysis.experiment->target->isRegression() && anyModel(analysis, &Model::predictsOutcome);
}

const ModelResult& modelOfConfusion(const ChartInput& input) {
    return chartedModel(input, hasConfusion, &Model::predictsOutcome,
                        tr("A confusion table needs a target with classes, and a model that predicts them."));
}

/// The commonest classes, with the rest as one.
class ConfusionTable {
public:
    ConfusionTable(const Confusion& confusion, const QStringList& classes, const Theme& theme) : theme_(theme) {
        constexpr int mostClasses = 14;
        const int count = confusion.classCount();
        std::vector<int> shown(count);
        std::iota(shown.begin(), shown.end(), 0);
        std::ranges::stable_sort(shown, std::greater(), [&](int label) { return confusion.rowsOf(label); });
        shown.resize(count > mostClasses ? mostClasses - 1 : count);
        std::ranges::sort(shown);
        for (const int label : shown)
            names_ << theme.style.className(classes[label]);
        if (count > mostClasses)
            names_ << plural("%n others", "%n other", count - std::ssize(shown));
        else if (confusion.rowsOf(count) > 0)
            names_ << tr("New classes");
        rows_.assign(names_.size(), std::vector<double>(names_.size()));
        right_.resize(names_.size());
        const auto placeOf = [&](int label) { return std::ranges::find(shown, label) - shown.begin(); };
        for (int actual = 0; actual <= count; ++actual)
            for (int predicted = 0; predicted < count; ++predicted)
                if (const auto rows = confusion.rows(actual, predicted); rows > 0) {
                    rows_[placeOf(actual)][placeOf(predicted)] += rows;
                    right_[placeOf(actual)] += actual == predicted ? rows : 0;
                }
        for (const QString& name : std::as_const(names_))
            nameWidth_ = std::clamp(QFontMetricsF(theme.font(13, QFont::Medium)).horizontalAdvance(name.left(100)) + 2,
                                    nameWidth_, 200.0);
    }

    QSizeF size() const {
        return {nameWidth_ + 12 + cell().width() * sides() + 2 * totalWidth, headHeight + cell().height() * sides()};
    }

    void paint(QPainter& painter, const QRectF& box) const {
        const double zoom = std::min({1.0, box.width() / size().width(), box.height() / size().height()});
        painter.translate(box.center().x() - zoom * size().width() / 2, box.top());
        painter.scale(zoom, zoom);
        drawLabel(painter, QRectF(cellAt(0, 0).left(), 0, cell().width() * sides(), 22), tr("Predicted"),
                  theme_.font(12, QFont::Medium), theme_.muted, Qt::AlignHCenter);
        const auto cells = ShapeScope::table(painter);
        paintHeadings(painter);
        for (int actual = 0; actual < sides(); ++actual)
            paintRow(painter, actual);
    }

private:
    static constexpr double headHeight = 64;
    static constexpr double totalWidth = 84;

    int sides() const { return static_cast<int>(names_.size()); }
    QSizeF cell() const {
        return {std::clamp(std::min(nameWidth_ + 20, 800.0 / sides()), std::max(62.0, 320.0 / sides()), 160.0),
                std::clamp(330.0 / sides(), 28.0, 64.0)};
    }
    QRectF cellAt(int actual, int predicted) const {
        return {QPointF(nameWidth_ + 12 + cell().width() * predicted, headHeight + cell().height() * actual), cell()};
    }

    void paintHeadings(QPainter& painter) const {
        const QFont font = theme_.font(12, QFont::Medium);
        const auto head = [&](const QString& text, double left, double width, const QColor& colour,
                              Qt::Alignment side) {
            const QStringList lines = TextRuler(font).wrap(text, width, 2);
            QRectF line(left, headHeight - 5 - 16.0 * static_cast<double>(lines.size()), width, 16);
            for (const QString& each : lines) {
                drawLabel(painter, line, each, font, colour, side);
                line.translate(0, 16);
            }
        };
        head(tr("Actual"), 0, nameWidth_, theme_.muted, Qt::AlignRight);
        for (int predicted = 0; predicted < sides(); ++predicted)
            head(names_[predicted], cellAt(0, predicted).left() + 2, cell().width() - 4, theme_.text, Qt::AlignHCenter);
        const double right = cellAt(0, sides()).left();
        head(theme_.style.rowsHeading(), right, totalWidth, theme_.muted, Qt::AlignRight);
        head(tr("Right"), right + totalWidth, totalWidth, theme_.muted, Qt::AlignRight);
    }

    void paintRow(QPainter& painter, int actual) const {
        const double total = std::accumulate(rows_[actual].begin(), rows_[actual].end(), 0.0);
        const QRectF first = cellAt(actual, 0);
        drawLabel(painter, QRectF(0, first.top(), nameWidth_, first.height()), names_[actual],
                  theme_.font(13, QFont::Medium), theme_.text, Qt::AlignRight);
        for (int predicted = 0; predicted < sides(); ++predicted) {
            const double rows = rows_[actual][predicted];
            const bool diagonal = actual == predicted;
            const QColor full = diagonal ? theme_.series(0) : theme_.positive;
            const QRectF box = cellAt(actual, predicted);
            const double share = rows > 0 ? rows / total : 0;
            fillRounded(painter, box.adjusted(1.5, 1.5, -1.5, -1.5), 4,
                        rows > 0 ? mixed(theme_.background, full, 0.08 + 0.34 * share) : theme_.panel);
            drawLabel(painter, box, countText(rows), theme_.font(13, diagonal ? QFont::Bold : QFont::Normal),
                      rows > 0 ? theme_.text : theme_.muted, Qt::AlignHCenter);
        }
        const QRectF end(cellAt(actual, sides()).topLeft(), QSizeF(totalWidth, first.height()));
        drawLabel(painter, end, countText(total), theme_.font(13), theme_.text, Qt::AlignRight);
        drawLabel(painter, end.translated(totalWidth, 0), percentText(total > 0 ? right_[actual] / total : undefined),
                  theme_.font(13, QFont::DemiBold), theme_.text, Qt::AlignRight);
    }

    Theme theme_;
    QStringList names_;
    std::vector<std::vector<double>> rows_;
    std::vector<double> right_;
    double nameWidth_ = 50;
};

Picture confusionPicture(const ChartInput& input, const Theme& theme) {
    const Analysis& analysis = *input.analysis;
    const ModelResult& result = modelOfConfusion(input);
    const Assessment& judged = *result.on(analysis.judgedSample());
    const Target& target = *analysis.experiment->target;
    const ConfusionTable table(judged.confusion, target.classes, theme);
    return {.size = table.size().expandedTo({560, 0}),
            .paint = [table](QPainter& painter, const QRectF& box) { table.paint(painter, box); },
            .title = tr("Actual and predicted %1").arg(theme.style.columnName(target.column->name)),
            .subtitle =
                judgedOnText(analysis, result, theme.style) + ' ' +
                tr("%1 are predicted right, and lie on the diagonal.").arg(percentText(judged.figures.accuracy)),
            .smallestText = 12,
            .mostZoom = 1.8};
}

Grid confusionPoints(const ChartInput& input) {
    const AssessmentPtr judged = modelOfConfusion(input).on(input.analysis->judgedSample());
    const QStringList classes = input.analysis->experiment->target->classes;
    Grid grid{{{"actual"}}, static_cast<int>(classes.size()), [=](int row, int column) -> Grid::Cell {
                  return {column == 0 ? classes[row] : exactText(judged->confusion.rows(row, column - 1))};
              }};
    for (const QString& name : classes)
        grid.headings.push_back({name});
    return grid;
}

} // namespace

Chart confusionChart() {
    return {.key = "confusion",
            .viewTitle = QT_TR_NOOP("Confusion table"),
            .exportTitle = QT_TR_NOOP("Confusion table"),
            .applies = hasConfusion,
            .draw = confusionPicture,
            .points = confusionPoints,
            .explanation = QT_TR_NOOP("Each line holds the rows of one actual class, divided by the class that the "
                                      "model predicts. Right is the share of the line that is predicted correctly.")};
}

} // namespace coppice
