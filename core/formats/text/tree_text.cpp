#include "core/formats/text/tree_text.h"

#include "core/analysis/assessment/amounts.h"
#include "core/analysis/study/weighting.h"
#include "core/analysis/wording/narrative.h"
#include "core/formats/grids/segment_grids.h"
#include "core/tree/chaid/test_text.h"
#include "core/tree/conditions.h"

namespace coppice {
namespace {

/// "52.0% of 630 rows; holdout 50.7% of 270 rows"
QStringList figureLines(const Experiment& experiment, const ModelResult& result, int id) {
    const QString pattern = experiment.target->isRegression() ? tr("mean %1 in %2") : tr("%1 of %2");
    const auto line = [&](Role role) {
        const NodeTallies& nodes = result.on(role)->nodes;
        return nodes.rows[id] == 0 ? rowsText(0)
                                   : pattern.arg(rateText(experiment, nodes.rate(id)), rowsText(nodes.count(id)));
    };
    QStringList lines = {line(Role::Training)};
    if (result.on(Role::Holdout))
        lines << tr("holdout %1").arg(line(Role::Holdout));
    return lines;
}

/// "LOAN: 84,200, of which 12,000 with BAD = 1"; nothing without an amount.
QStringList amountLines(const Experiment& experiment, const ModelResult& result, int id) {
    const NodeAmounts* amounts = amountsOn(result, Role::Training);
    if (!amounts)
        return {};
    const auto text = [&](double amount) { return amountText(amount, std::abs(amounts->totals[0]), HUGE_VAL); };
    const QString& column = amounts->column->name;
    const QString name = experiment.holdout ? tr("%1 in training").arg(column) : column;
    return {experiment.target->isRegression()
                ? tr("%1: %2").arg(name, text(amounts->totals[id]))
                : tr("%1: %2, of which %3 with %4")
                      .arg(name, text(amounts->totals[id]), text(amounts->positiveParts[id]), outcomeText(experiment))};
}

QStringList decisionLines(const Node& node) {
    return node.isLeaf() && !node.decision.isEmpty() ? QStringList(tr("decision: %1").arg(node.decision))
                                                     : QStringList();
}

QStringList testLines(const Node& node) {
    return node.split.test ? QStringList(splitTestText(*node.split.test)) : QStringList();
}

/// Broken after the spaces that keep its lines short. Only a word longer than several lines is cut.
QStringList dotLines(QStringView text) {
    constexpr qsizetype usual = 40;
    constexpr qsizetype longest = 200;
    QStringList lines;
    while (text.size() > usual) {
        qsizetype end = text.first(usual + 1).lastIndexOf(' ');
        if (end <= 0)
            end = text.left(longest).indexOf(' ', 1);
        if (end < 0 && text.size() <= longest)
            break;
        if (end < 0)
            end = text[longest].isLowSurrogate() ? longest - 1 : longest;
        lines << text.first(end).toString();
        text = text.sliced(text[end] == ' ' ? end + 1 : end);
    }
    return lines << text.toString();
}

/// Graphviz refuses a quoted string of 16,384 bytes, so a long label is several, joined by its + operator.
QString dotLabel(const QStringList& paragraphs) {
    constexpr qsizetype longestString = 2000;
    QStringList strings = {QString()};
    for (const QString& paragraph : paragraphs) {
        for (QString line : dotLines(paragraph)) {
            line.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;").replace('\n', "\\n").remove('\r');
            if (strings.back().size() > longestString)
                strings << QString();
            strings.back() += line + "\\n";
        }
    }
    strings.back().chop(2);
    return '"' + strings.join("\" +\n    \"") + '"';
}

} // namespace

QString rulesText(const Analysis& analysis, const ModelResult& result) {
    const Experiment& experiment = *analysis.experiment;
    const Tree& tree = *result.tree();
    QString text =
        tr("Rules for %1").arg(outcomeText(experiment)) + '\n' + provenanceText(analysis) + '\n' +
        (experiment.target->isWeighted() ? tr("Rates and means are weighted; rows are not. A missing value or category "
                                              "that a split never saw follows its heaviest branch.")
                                         : tr("A missing value or category that a split never saw follows its branch "
                                              "with the most training rows.")) +
        '\n';
    const TreeWords words(tree);
    for (const int id : leavesByScore(tree, experiment.positive)) {
        const QString& name = tree.nodes[id].name;
        text += '\n' + tr("Leaf %1").arg(tree.number(id)) + (name.isEmpty() ? name : ": " + name) + '\n';
        text += "  IF   " + words.ruleLines(id, {.exact = true}).join("\n  AND  ") + '\n';
        text += "  THEN " + outcomeText(experiment) + ": " + figureLines(experiment, result, id).join("; ") + '\n';
        if (tree.isGuided())
            text += "       " + tr("score %1").arg(rateText(experiment, tree.score(id, experiment.positive))) + '\n';
        if (tree.classCount > 0)
            text += "       " + tr("predicted class %1").arg(experiment.target->classes[tree.majority(id)]) + '\n';
        for (const QString& line : amountLines(experiment, result, id) + decisionLines(tree.nodes[id]))
            text += "       " + line + '\n';
    }
    if (!rankedDecisions(tree, experiment.positive).isEmpty())
        text += '\n' + plainText(decisionGrid(segmentationOf(analysis.experiment, result), {}));
    return text;
}

QString dotText(const Analysis& analysis, const ModelResult& result) {
    const Experiment& experiment = *analysis.experiment;
    const Tree& tree = *result.tree();
    QString text = "digraph tree {\n  graph [ordering=out, labelloc=t, fontname=\"Helvetica\", label=" +
                   dotLabel(QStringList(outcomeText(experiment)) + weightingFacts(experiment)) +
                   "];\n  node [shape=box, style=\"rounded,filled\", color=\"#b6bfca\", fontname=\"Helvetica\"];\n"
                   "  edge [color=\"#8c97a4\"];\n";
    for (int id = 0; id < tree.size(); ++id) {
        const Node& node = tree.nodes[id];
        QStringList lines = {branchText(tree, id, {.exact = true})};
        lines << figureLines(experiment, result, id) << amountLines(experiment, result, id)
              << tr("node %1").arg(tree.number(id)) + (node.name.isEmpty() ? node.name : ": " + node.name)
              << decisionLines(node) << testLines(node);
        const double excess = tree.rate(id, experiment.positive) - tree.rate(0, experiment.positive);
        const char* fill = excess > 0 ? "#fbe3cc" : excess < 0 ? "#dbeaf7" : "#f6f6f4";
        text += QStringLiteral("  n%1 [label=%2, fillcolor=\"%3\"];\n")
                    .arg(QString::number(tree.number(id)), dotLabel(lines), fill);
        if (id > 0)
            text += QStringLiteral("  n%1 -> n%2;\n").arg(tree.number(node.parent)).arg(tree.number(id));
    }
    return text + "}\n";
}

QString outlineText(const Analysis& analysis, const ModelResult& result, int mostLines) {
    const Tree& tree = *result.tree();
    const TreeWords words(tree);
    QString text;
    for (int id = 0; id < std::min(tree.size(), mostLines); ++id)
        text += QString(qsizetype{2} * tree.nodes[id].depth, ' ') + words.branch(id, {.mostCategories = 6}) +
                QStringLiteral("  →  ") +
                (figureLines(*analysis.experiment, result, id) + testLines(tree.nodes[id])).join("; ") + '\n';
    if (tree.size() > mostLines)
        text += plural("… and %n more nodes. --json lists them all.", "… and %n more node. --json lists them all.",
                       tree.size() - mostLines) +
                '\n';
    return text;
}

} // namespace coppice
