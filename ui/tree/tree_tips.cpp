#include "ui/tree/tree_tips.h"

#include "core/base/text.h"
#include "core/tree/chaid/test_text.h"

namespace coppice {
namespace {

QStringList figureTips(const TreeContent& content, int node) {
    const QString outcome = readableName(content.style().outcomeText(content.experiment()));
    const QString figure = content.figureText(node);
    QStringList lines;
    if (content.hasManyClasses())
        lines << tr("Predicts %1, the class of %2 of its training rows.").arg(content.predictedName(node), figure);
    else if (content.isRegression())
        lines << tr("%1 is the mean of %2 among its training rows.").arg(figure, outcome);
    else
        lines << tr("%1 of its training rows have %2.").arg(figure, outcome);
    if (content.hasHoldout())
        lines << tr("Holdout %1: the same among rows that the tree did not learn from.").arg(content.holdoutText(node));
    lines << tr("Node %1 holds %2, which is %3 of training.")
                 .arg(QString::number(content.tree().number(node)), content.rowsText(node), content.shareText(node));
    return lines;
}

QString columnTip(const LeafTable::Column& column) {
    return column.heading.isEmpty() ? column.explanation : tr("%1: %2").arg(column.heading, column.explanation);
}

} // namespace

QString treeTip(const TreeDiagram& diagram, QPointF point, bool onHeadings) {
    const LeafTable::Column* column = diagram.table().at(point.x());
    if (column && onHeadings)
        return columnTip(*column);
    const Card* card = diagram.cardAt(point);
    if (!card)
        return {};
    if (card->handle.contains(point))
        return card->hidden > 0 ? plural("Unfold the %n nodes below", "Unfold the %n node below", card->hidden)
                                : tr("Fold this branch");
    const TreeContent& content = diagram.content();
    QStringList lines = content.words().ruleLines(card->node, content.wording(30));
    lines << QString() << (column ? QStringList(columnTip(*column)) : figureTips(content, card->node));
    if (const auto& test = diagram.tree().nodes[card->node].split.test)
        lines << splitTestText(*test);
    if (content.isUnstable(card->node))
        lines << content.doubtText(card->node);
    if (diagram.tree().nodes[card->node].edited)
        lines << tr("Edited by hand.");
    return lines.join('\n');
}

} // namespace coppice
