#include "ui/drawing/tree/tree_picture.h"

#include "core/analysis/wording/narrative.h"
#include "ui/drawing/text_drawing.h"
#include "ui/drawing/tree/tree_legend.h"
#include "ui/drawing/tree/tree_painter.h"
#include "ui/drawing/tree/tree_parts.h"

#include <QPainter>

namespace coppice {
namespace {

/// What all the fittings and parts of one picture share.
struct TreeSubject {
    TreeContentPtr content;
    TreeLayout layout;
    int top;
    OpenNodes open;
    TreeMarks marks;
};

/// The legend, at its own size whatever the tree's, unless it has so many classes that it would crowd the tree out.
struct PlacedLegend {
    static constexpr double gap = 9;

    PlacedLegend(const TreeDiagram& diagram, const TreeMarks& marks, QSizeF room)
        : legend(diagram, diagram.content().ink(), marks) {
        if (!diagram.content().style().shows(PicturePart::Legend))
            return;
        while (scale * legend.heightFor(room.width() / scale) > std::max(TreeLegend::lineHeight, 0.3 * room.height()))
            scale *= 0.9;
        height = gap + scale * legend.heightFor(room.width() / scale);
    }

    /// Along the foot of `box`.
    void paint(QPainter& painter, const QRectF& box) const {
        if (height == 0)
            return;
        painter.save();
        painter.translate(box.left(), box.bottom() - height + gap);
        painter.scale(scale, scale);
        legend.paint(painter, QRectF(0, 0, box.width() / scale, (height - gap) / scale));
        painter.restore();
    }

    TreeLegend legend;
    double scale = 1;
    double height = 0;
};

/// An empty room gives the tree its natural size.
Picture fittedTree(const TreeSubject& subject, QSizeF room) {
    constexpr double narrowest = 640;
    constexpr double edge = 2; // for the rings round lit cards
    const auto arrangeAbove = [&](double legendHeight) {
        const QSizeF left = room.isEmpty() ? room : (room - QSizeF(0, legendHeight + edge)).expandedTo({1, 1});
        return std::make_shared<const TreeDiagram>(
            subject.content, subject.top, [&](int id) { return subject.open[id]; }, subject.layout, TreeRoom{left});
    };
    const double usual =
        subject.content->style().shows(PicturePart::Legend) ? PlacedLegend::gap + TreeLegend::lineHeight : 0;
    std::shared_ptr<const TreeDiagram> diagram = arrangeAbove(usual);
    const double width = room.isEmpty() ? std::max(narrowest, diagram->size().width()) : room.width();
    const QSizeF legendRoom(width, room.isEmpty() ? HUGE_VAL : room.height());
    PlacedLegend legend(*diagram, subject.marks, legendRoom);
    if (!room.isEmpty() && legend.height > usual) {
        diagram = arrangeAbove(legend.height);
        legend = PlacedLegend(*diagram, subject.marks, legendRoom);
    }

    Picture picture;
    const QSizeF drawn = diagram->size() * diagram->scale();
    picture.size = {width, drawn.height() + edge + legend.height};
    if (!room.isEmpty()) {
        // A rounding error must not make the page shrink it.
        if (picture.size.height() < room.height() + 0.01)
            picture.size = picture.size.boundedTo(room);
        picture.mostZoom = 1;
    }
    picture.smallestText = treeTextPixels * std::min(diagram->scale(), legend.height > 0 ? legend.scale : HUGE_VAL);
    picture.paint = [diagram, legend, drawn, marks = subject.marks](QPainter& painter, const QRectF& box) {
        legend.paint(painter, box);
        painter.save();
        painter.translate(box.center() - QPointF(drawn.width(), drawn.height() + legend.height) / 2);
        painter.scale(diagram->scale(), diagram->scale());
        paintTree(painter, *diagram, diagram->content().ink(), QRectF(QPointF(), diagram->size()), marks);
        painter.restore();
    };
    return picture;
}

QString branchSubtitle(const TreeContent& content, int top) {
    return tr("The branch where %1").arg(content.words().rule(top, content.wording(4)));
}

std::vector<Picture> partsOf(const TreeSubject& whole, const std::vector<int>& tops, QSizeF room) {
    const Tree& tree = whole.content->tree();
    std::vector<Picture> parts;
    for (const int top : tops) {
        TreeSubject part = whole;
        part.top = top;
        int skipped = 0;
        for (std::size_t index = parts.size() + 1; index < tops.size() && tree.contains(top, tops[index]); ++index) {
            if (tops[index] < skipped)
                continue;
            part.open[tops[index]] = false;
            part.marks.continuedIn[tops[index]] = static_cast<int>(index) + 1;
            skipped = tree.nodes[tops[index]].end;
        }
        const QString number = tr("Part %1 of %2").arg(parts.size() + 1).arg(tops.size());
        // The rule that heads a later part may take one more line than the tree's subtitle.
        constexpr double subtitleLine = 26;
        parts.push_back(fittedTree(part, top == whole.top ? room : room - QSizeF(0, subtitleLine)));
        if (tops.size() > 1)
            parts.back().subtitle =
                top == 0 ? number : number + QStringLiteral(" · ") + branchSubtitle(*whole.content, top);
    }
    return parts;
}

/// A tree too large even for so many parts is folded.
std::vector<Picture> treeInParts(TreeSubject subject, QSizeF room) {
    constexpr int mostParts = 40;
    constexpr int fewestEnds = 4;
    constexpr double slideWidth = 1100;
    constexpr double leastLine = 19;
    // A slide is read from afar, and paper at arm's length.
    const double leastPoints = room.width() >= slideWidth ? 9 : 7;
    const auto isReadable = [&](const Picture& part) { return part.pointsIn(room) >= leastPoints - 1e-6; };
    const Tree& tree = subject.content->tree();
    const OpenNodes open = subject.open;
    const int allEnds = shownEnds(tree, subject.top, open);
    for (int ends = std::min(allEnds, static_cast<int>(room.height() / leastLine * 9 / leastPoints));;
         ends = ends * 4 / 5) {
        ends = std::max(ends, fewestEnds);
        subject.open = foldedTo(tree, subject.top, open, mostParts * ends / 2);
        std::vector<Picture> parts = partsOf(subject, partTops(tree, subject.top, subject.open, ends), room);
        if (ends == fewestEnds || std::ranges::all_of(parts, isReadable))
            return parts;
    }
}

OpenNodes openNodes(const Tree& tree, const TreeLook& look) {
    OpenNodes open(tree.nodes.size());
    for (int id = look.top; id < tree.nodes[look.top].end; ++id)
        open[id] = look.depth == 0 || tree.nodes[id].depth - tree.nodes[look.top].depth < look.depth;
    for (const int id : look.folded)
        if (id > look.top && id < tree.size())
            open[id] = false;
    return look.mostLeaves > 0 ? foldedTo(tree, look.top, open, look.mostLeaves) : open;
}

TreeMarks marksOf(const Analysis& analysis, const ModelResult& result, const TreeLook& look, const Style& style) {
    const Tree& tree = *result.tree();
    const AssessmentPtr judged = analysis.experiment->holdsRows() ? result.on(analysis.judgedRole()) : nullptr;
    TreeMarks marks;
    if (!look.highlight.nodes.empty()) {
        marks.lit.resize(tree.nodes.size());
        marks.litLabel = look.highlight.label;
        for (const int id : look.highlight.nodes)
            if (id >= 0 && id < tree.size())
                marks.lit[id] = true;
    } else if (look.cutoff > 0 && judged && judged->ranking) {
        const double threshold = cutoffAt(*judged->ranking, *look.cutoff).threshold;
        marks.litLabel = cutoffLabel(*look.cutoff, style);
        marks.litInPart = leavesCutThrough(analysis, result, *look.cutoff);
        for (int id = 0; id < tree.size(); ++id)
            marks.lit.push_back(tree.nodes[id].isLeaf() && tree.score(id, analysis.experiment->positive) >= threshold);
    }
    return marks;
}

QString treeSubtitle(const Analysis& analysis, const ModelResult& result, const TreeSubject& subject) {
    const Tree& tree = *result.tree();
    const AssessmentPtr judged = result.on(analysis.judgedRole());
    const int leaves = shownEnds(tree, subject.top, OpenNodes(tree.nodes.size(), true));
    const int shown = shownEnds(tree, subject.top, subject.open);
    QStringList facts = {shown < leaves ? tr("%1, folded to %2").arg(leavesText(leaves), countText(shown))
                                        : leavesText(leaves)};
    if (subject.top == 0 && analysis.experiment->holdout)
        facts << tr("grown on %1").arg(subject.content->style().rowsText(static_cast<double>(tree.nodes[0].rows)));
    const QString sample = sampleName(analysis, analysis.judgedSample());
    if (subject.top > 0)
        facts.prepend(branchSubtitle(*subject.content, subject.top));
    else if (judged && subject.content->hasManyClasses())
        facts << tr("%1 classed correctly (%2)").arg(percentText(judged->figures.accuracy), sample);
    else if (judged && subject.content->isRegression() && std::isfinite(judged->figures.rSquared))
        facts << tr("R² %1 (%2)").arg(fixedText(judged->figures.rSquared), sample);
    else if (judged && judged->ranking)
        facts << tr("accuracy ratio %1 (%2), where 0 is random and 1 is perfect")
                     .arg(fixedText(judged->figures.accuracyRatio), sample);
    if (subject.top == 0 && !tree.isGuided() && !tree.isChaid() && !tree.hasEdits())
        facts << tr("CART (%1), depth %2")
                     .arg(criteria().title(tree.criterion),
                          countText(std::ranges::max_element(tree.nodes, {}, &Node::depth)->depth));
    if (subject.top == 0 && tree.isChaid() && !tree.isReshaped())
        facts << tr("CHAID at α = %1").arg(numberText(tree.alpha));
    return facts.join(QStringLiteral(" · "));
}

} // namespace

Picture treePicture(const Analysis& analysis, const ModelResult& result, const TreeLook& look, const Style& style) {
    const auto content = std::make_shared<const TreeContent>(analysis.experiment, result, style);
    const auto subject = std::make_shared<const TreeSubject>(TreeSubject{
        content, look.layout, look.top, openNodes(content->tree(), look), marksOf(analysis, result, look, style)});
    Picture picture = fittedTree(*subject, {});
    picture.fittedTo = [subject](QSizeF room) { return fittedTree(*subject, room); };
    picture.inPages = [subject](QSizeF room) { return treeInParts(*subject, room); };
    const Experiment& experiment = *analysis.experiment;
    picture.title = tr("%1 for %2")
                        .arg(result.title(),
                             readableName(content->hasManyClasses() ? style.columnName(experiment.target->column->name)
                                                                    : style.outcomeText(experiment)));
    picture.subtitle = treeSubtitle(analysis, result, *subject);
    picture.footer = provenanceText(analysis);
    picture.theme = content->ink();
    return picture;
}

constexpr int mostLeavesOnScreen = 40;

int heightOnScreen(const Tree& tree) {
    constexpr int lineHeight = 19;
    return 70 + lineHeight * std::min(tree.size(), 2 * mostLeavesOnScreen);
}

Picture treeOnScreen(const Analysis& analysis, const Theme& theme) {
    Picture picture = treePicture(analysis, analysis.current(),
                                  {.mostLeaves = mostLeavesOnScreen, .layout = TreeLayout::Auto}, theme.style);
    picture.paint = [fittedTo = picture.fittedTo, paper = picture.theme.background](QPainter& painter,
                                                                                    const QRectF& box) {
        fillRounded(painter, box, 6, paper);
        const QRectF room = box.adjusted(6, 6, -6, -6);
        const Picture fitted = fittedTo(room.size());
        const double zoom = std::min(1.15, fitted.zoomIn(room.size()));
        painter.translate(room.center().x() - zoom * fitted.size.width() / 2, room.top());
        painter.scale(zoom, zoom);
        fitted.paint(painter, QRectF({}, fitted.size));
    };
    return picture;
}

std::vector<int> leavesCutThrough(const Analysis& analysis, const ModelResult& result, double share) {
    const Tree& tree = *result.tree();
    const AssessmentPtr judged = result.on(analysis.judgedRole());
    const Cutoff cutoff = judged && judged->ranking ? cutoffAt(*judged->ranking, share) : Cutoff();
    std::vector<int> leaves;
    for (int id = 0; cutoff.splitsTie && id < tree.size(); ++id)
        if (tree.nodes[id].isLeaf() && tree.score(id, analysis.experiment->positive) == cutoff.threshold)
            leaves.push_back(id);
    return leaves;
}

QString cutoffLabel(double share, const Style& style) {
    return tr("reached by the top %1 of %2").arg(percentText(share, share < 0.1 ? 1 : 0), style.rows());
}

} // namespace coppice
