#include "ui/drawing/tree_picture.h"

#include "core/analysis/narrative.h"
#include "core/base/text.h"
#include "core/tree/conditions.h"
#include "ui/drawing/tree_legend.h"
#include "ui/drawing/tree_painter.h"

namespace coppice {

Picture treePicture(const Analysis& analysis, const ModelResult& result, int top, int depth) {
    const Tree& tree = *result.tree();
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
    if (result.on(role) && result.on(role)->ranking)
        facts << tr("accuracy ratio %1 (%2)")
                     .arg(fixedText(result.on(role)->figures.accuracyRatio),
                          sampleName(analysis, analysis.judgedSample()));
    if (top > 0)
        facts = {tr("The branch where %1").arg(ruleText(tree, top, {.mostCategories = 8}))};
    if (std::ranges::any_of(diagram->cards(), &Card::hidden))
        facts << tr("shown to depth %1").arg(depth);
    picture.subtitle = facts.join(QStringLiteral(" · "));
    picture.footer = provenanceText(analysis);
    return picture;
}

} // namespace coppice
