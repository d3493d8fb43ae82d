#include "ui/widgets/node_facts.h"

#include "core/tree/chaid/test_text.h"
#include "core/tree/labels.h"
#include "ui/drawing/text_drawing.h"
#include "ui/widgets/controls.h"
#include <numeric>

namespace coppice {
namespace {

struct Fact {
    QString text;
    QString explanation;
};

/// Every class, the commonest first.
QString classesText(const TreeContent& content, int id) {
    const Tree& tree = content.tree();
    std::vector<int> labels(tree.classCount);
    std::iota(labels.begin(), labels.end(), 0);
    std::erase_if(labels, [&](int label) { return tree.countsOf(id)[label] == 0; });
    std::ranges::stable_sort(labels, std::greater(), [&](int label) { return tree.rate(id, label); });
    QStringList lines;
    for (const int label : labels)
        lines << tr("%1: %2").arg(content.className(label), content.classText(id, label));
    if (const auto absent = tree.classCount - std::ssize(labels); absent > 0)
        lines << plural("No rows of %n other classes", "No rows of %n other class", absent);
    return lines.join('\n');
}

/// The node's figure in training and in the holdout.
std::vector<Fact> sampleFacts(const TreeContent& content, const ModelResult& result, int id) {
    const QString outcome = readableName(content.style().outcomeText(content.experiment()));
    const auto line = [&](const QString& rate, double rows, double positives) {
        const QString all = content.style().rowsText(rows);
        return content.isRegression()              ? tr("mean %1 in %2").arg(rate, all)
               : content.hasManyClasses()          ? tr("right for %1 of %2").arg(rate, all)
               : content.isWeighted() || rows == 0 ? tr("rate %1 in %2").arg(rate, all)
                                                   : tr("rate %1, or %2 of %3").arg(rate, countText(positives), all);
    };
    const Tree& tree = content.tree();
    const double positives = content.isRegression() ? 0 : tree.countsOf(id)[content.experiment().positive];
    const QString figure = content.isRegression()     ? tr("the mean of %1").arg(outcome)
                           : content.hasManyClasses() ? tr("the share of the predicted class")
                                                      : tr("the share with %1").arg(outcome);
    std::vector<Fact> facts = {
        {tr("Training: %1").arg(line(content.figureText(id), static_cast<double>(tree.nodes[id].rows), positives)),
         tr("Training: %1 among the rows that the tree learned from.").arg(figure)}};
    if (const AssessmentPtr held = result.on(Role::Holdout))
        facts.push_back(
            {tr("Holdout: %1").arg(line(content.holdoutText(id), held->nodes.count(id), held->nodes.gains[id])),
             tr("Holdout: the same among the rows that it did not learn from.")});
    if (content.isWeighted())
        facts.push_back(
            {content.isRegression() ? tr("Means are weighted; rows are not.") : tr("Rates are weighted; rows are not."),
             tr("Weighted: each row counts by its weight, so the figure need not match the counts.")});
    return facts;
}

std::vector<Fact> factsOf(const TreeContent& content, const ModelResult& result, int id) {
    const Tree& tree = content.tree();
    std::vector<Fact> facts;
    if (const QString decision = sharedDecision(tree, id).value_or(QString()); !decision.isEmpty())
        facts.push_back({tr("Decision: %1").arg(readableName(decision)), {}});
    if (content.hasManyClasses())
        facts.push_back(
            {tr("Predicts %1").arg(content.predictedName(id)), tr("Predicts: its commonest class in training.")});
    std::ranges::move(sampleFacts(content, result, id), std::back_inserter(facts));
    if (const QString score = content.rateText(tree.score(id, content.experiment().positive));
        tree.nodes[id].isLeaf() && !content.hasManyClasses() && score != content.figureText(id))
        facts.push_back(
            {(content.isRegression()
                  ? tr("It scores %1: a leaf's mean is drawn a little toward its parent's, to allow for chance.")
                  : tr("It scores %1: a leaf's rate is drawn a little toward its parent's, to allow for chance."))
                 .arg(score),
             tr("Score: what its rows are ranked by.")});
    if (content.hasManyClasses())
        facts.push_back({classesText(content, id), {}});
    facts.push_back({tr("%1 %2: 0 would mean all alike").arg(content.impurityName(), content.impurityText(id)),
                     tr("%1: how mixed its training rows are.").arg(content.impurityName())});
    if (const auto& test = tree.nodes[id].split.test)
        facts.push_back({splitTestText(*test),
                         tr("Adjusted p: the chance of so large a difference between its branches if there were none, "
                            "allowing for the ways in which the categories could be grouped.")});
    return facts;
}

} // namespace

NodeFacts::NodeFacts()
    : title_(makeLabel({}, TextStyle::Title, "nodeTitle")), rule_(makeLabel({}, TextStyle::Body, "nodeRule")),
      facts_(makeLabel({}, TextStyle::Muted, "nodeFacts")), caution_(makeLabel({}, TextStyle::Warning, "nodeCaution")) {
    caution_->setToolTip(
        plainTip(tr("Chance alone would make so large a difference less than once in a hundred times.")));
    makeColumn(this, 0, 3, {title_, rule_, caution_, facts_});
}

void NodeFacts::showNode(const TreeContent& content, const ModelResult& result, int id, int mostCategories) {
    const Node& node = content.tree().nodes[id];
    title_->setText((node.isLeaf() ? tr("Leaf %1") : tr("Node %1")).arg(content.tree().number(id)) +
                    (!node.name.isEmpty() ? ": " + readableName(node.name)
                     : id == 0            ? ": " + content.rootText()
                                          : QString()));
    setTextOrHide(
        rule_, id == 0 ? QString()
                       : content.words().ruleLines(id, content.wording(mostCategories)).join('\n' + tr("and") + ' '));
    QStringList texts;
    QStringList explanations;
    for (const Fact& fact : factsOf(content, result, id)) {
        texts << fact.text;
        if (!fact.explanation.isEmpty())
            explanations << fact.explanation;
    }
    facts_->setText(texts.join('\n'));
    facts_->setToolTip(plainTip(explanations.join('\n')));
    setTextOrHide(caution_, content.doubtText(id));
}

} // namespace coppice
