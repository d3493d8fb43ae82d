#include "ui/drawing/picture.h"

#include "core/analysis/narrative.h"
#include "core/tree/conditions.h"
#include "ui/drawing/curve_chart.h"
#include "ui/drawing/importance_chart.h"
#include "ui/drawing/pruning_chart.h"
#include "ui/drawing/text_drawing.h"
#include "ui/drawing/tree_legend.h"
#include "ui/drawing/tree_painter.h"

namespace coppice {
namespace {

constexpr double margin = 28;

/// Wrapped text above or below a picture.
struct Caption {
    Caption(const QString& text, int pixels, QFont::Weight weight, double width)
        : font(drawingFont(pixels, weight)), lines(TextRuler(font).wrap(text.simplified(), width, 6)) {}

    double lineHeight() const { return 1.45 * font.pixelSize(); }
    double height() const { return lineHeight() * static_cast<double>(lines.size()); }
    void paint(QPainter& painter, double top, double width, const QColor& colour) const {
        for (const QString& line : lines) {
            drawLabel(painter, QRectF(margin, top, width + margin / 2, lineHeight()), line, font, colour);
            top += lineHeight();
        }
    }

    QFont font;
    QStringList lines;
};

struct Frame {
    explicit Frame(const Picture& picture)
        : title(picture.title, 20, QFont::DemiBold, picture.size.width()),
          subtitle(picture.subtitle, 13, QFont::Normal, picture.size.width()),
          footer(picture.footer, 11, QFont::Normal, picture.size.width()) {}

    double above() const {
        return margin + title.height() + subtitle.height() + (title.height() + subtitle.height() > 0 ? 12 : 0);
    }
    double below() const { return margin + footer.height() + (footer.height() > 0 ? 6 : 0); }

    Caption title, subtitle, footer;
};

} // namespace

Picture treePicture(const Analysis& analysis, const ModelResult& result, int top, int depth) {
    const Tree& tree = *result.asTree()->tree();
    const auto isOpen = [&](int id) { return depth == 0 || tree.nodes[id].depth - tree.nodes[top].depth < depth; };
    const auto diagram = std::make_shared<const TreeDiagram>(analysis.experiment, result, top, isOpen);
    constexpr double legendRoom = treeLegendHeight + 16;
    Picture picture;
    picture.size = {std::max(640.0, diagram->size().width()), diagram->size().height() + legendRoom + 8};
    picture.paint = [diagram](QPainter& painter, const QRectF& box) {
        paintTreeLegend(painter, *diagram, Theme::light(),
                        QRectF(box.left(), box.bottom() - treeLegendHeight, box.width(), treeLegendHeight));
        painter.translate(box.center() -
                          QPointF(diagram->size().width(), diagram->size().height() + legendRoom - 8) / 2);
        paintTree(painter, *diagram, Theme::light(), QRectF(QPointF(), diagram->size()));
    };
    picture.title = tr("Decision tree for %1").arg(outcomeText(*analysis.experiment));
    const Role role = analysis.judgedRole();
    QStringList facts = {leavesText(tree.leafCount())};
    if (result.on[role] && result.on[role]->ranking)
        facts << tr("accuracy ratio %1 (%2)")
                     .arg(fixedText(result.on[role]->figures.accuracyRatio), roleText(analysis, role));
    if (top > 0)
        facts = {tr("The branch where %1").arg(ruleText(tree, top, {.mostCategories = 8}))};
    if (std::ranges::any_of(diagram->cards(), &Card::hidden))
        facts << tr("shown to depth %1").arg(depth);
    picture.subtitle = facts.join(QStringLiteral(" · "));
    picture.footer = provenanceText(analysis);
    return picture;
}

Picture chartPicture(const AnalysisPtr& analysis, const ChartOptions& options, std::optional<double> cutoff) {
    const ChartContent content(analysis, options, Theme::light());
    Picture picture;
    picture.size = {820, 560};
    picture.needsGuiThread = true;
    picture.paint = [content = content.withoutHiddenCurves(), cutoff](QPainter& painter, const QRectF& box) {
        painter.translate(box.topLeft());
        const CurveChart chart(content, Theme::light(), box.size());
        chart.paint(painter);
        if (cutoff)
            chart.paintCutoff(painter, *cutoff);
    };
    picture.title = content.title();
    const Sample& sample = content.sample();
    const QString role = roleText(*analysis, content.role());
    picture.subtitle = role.left(1).toUpper() + role.mid(1) + ": " + rowsText(sample.rows.size());
    if (!sample.target->isRegression())
        picture.subtitle += tr(", %1 of them positive").arg(countText(sample.totalGain));
    picture.subtitle +=
        ". " + (cutoff ? cutoffSentence(*analysis->experiment, cutoffAt(*content.selected().ranking, *cutoff))
                : options.kind == ChartKind::Roc ? tr("AUC is the area under the curve.")
                                                 : tr("AR is the accuracy ratio: 0 is random and 1 is perfect."));
    picture.footer = provenanceText(*analysis);
    return picture;
}

Picture importancePicture(const Analysis& analysis) {
    const ImportanceChart chart(analysis);
    if (chart.isEmpty())
        throw Error(tr("There is no importance to chart. Train a tree with at least one split, or a forest."));
    return {{680, chart.height()},
            [chart](QPainter& painter, const QRectF& box) { chart.paint(painter, box, Theme::light()); },
            tr("Feature importance for %1").arg(outcomeText(*analysis.experiment)),
            tr("Each feature's share of the impurity that the model's splits remove."),
            provenanceText(analysis),
            false,
            chart.csv()};
}

Picture pruningPicture(const Analysis& analysis, const ModelResult& result) {
    const PruningChart chart(result);
    if (chart.isEmpty())
        throw Error(tr("There is no cross-validated error to chart. Train a tree that has a split, with pruning on."));
    Picture picture;
    picture.size = {820, 440};
    picture.needsGuiThread = true;
    picture.paint = [chart](QPainter& painter, const QRectF& box) {
        painter.translate(box.topLeft());
        chart.paint(painter, box.size(), Theme::light());
    };
    picture.title = tr("Error by tree size for %1").arg(outcomeText(*analysis.experiment));
    picture.subtitle =
        tr("%1 of the best subtree of each size, by cross-validation on the training rows. Lower is better.")
            .arg(analysis.experiment->target->isRegression() ? tr("Mean squared error") : tr("Brier score"));
    picture.footer = provenanceText(analysis);
    picture.points = chart.csv();
    return picture;
}

QSizeF framedSize(const Picture& picture) {
    const Frame frame(picture);
    return picture.size + QSizeF(2 * margin, frame.above() + frame.below());
}

void paintFramed(QPainter& painter, const Picture& picture, const QRectF& box) {
    const Theme& theme = Theme::light();
    const Frame frame(picture);
    const QSizeF natural = framedSize(picture);
    const double scale = std::min(box.width() / natural.width(), box.height() / natural.height());
    const QSizeF canvas = box.size() / scale;
    const double width = canvas.width() - 2 * margin;
    painter.save();
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
    painter.fillRect(box, theme.background);
    painter.translate(box.topLeft());
    painter.scale(scale, scale);
    frame.title.paint(painter, margin - 6, width, theme.text);
    frame.subtitle.paint(painter, margin - 6 + frame.title.height(), width, theme.muted);
    frame.footer.paint(painter, canvas.height() - margin + 8 - frame.footer.height(), width, theme.muted);
    picture.paint(painter, QRectF(margin, frame.above(), width, canvas.height() - frame.above() - frame.below()));
    painter.restore();
}

} // namespace coppice
