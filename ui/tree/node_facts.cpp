#include "ui/tree/node_facts.h"

#include "core/tree/chaid/test_text.h"
#include "core/tree/labels.h"
#include "ui/drawing/text_drawing.h"
#include "ui/widgets/controls.h"

namespace coppice {
namespace {

struct Fact {
    QString text;
    QString explanation;
};

QString classCountsText(const TreeContent& content, int id) {
    const Tree& tree = content.tree();
    QStringList counts;
    for (int label = 0; label < tree.classCount; ++label)
        if (tree.countsOf(id)[label] > 0 || tree.classCount == 2)
            counts << tr("%1 of %2").arg(countText(tree.countsOf(id)[label]), quoted(content.className(label)));
    return listText(counts, 6);
}

std::vector<Fact> factsOf(const TreeContent& content, const ModelResult& result, int id) {
    const Tree& tree = content.tree();
    const QString outcome = readableName(content.style().outcomeText(content.experiment()));
    const auto line = [&](Role role) {
        const NodeTallies& nodes = result.on(role)->nodes;
        return (content.isRegression() ? tr("mean %1 in %2") : tr("%1 of %2"))
            .arg(content.rateText(nodes.rate(id)), content.style().rowsText(nodes.count(id)));
    };
    std::vector<Fact> facts;
    if (const QString decision = sharedDecision(tree, id).value_or(QString()); !decision.isEmpty())
        facts.push_back({tr("Decision: %1").arg(readableName(decision)), {}});
    if (content.hasManyClasses()) {
        facts.push_back({tr("Predicts %1 (%2)").arg(content.predictedName(id), content.figureText(id)),
                         tr("Predicts: its commonest class in training, and that class's share.")});
        facts.push_back({tr("Rate of %1:").arg(outcome), {}});
    }
    facts.push_back(
        {tr("Training: %1").arg(line(Role::Training)),
         (content.isRegression() ? tr("Training: the mean of %1 among the rows that the tree learned from.")
                                 : tr("Training: the share with %1 among the rows that the tree learned from."))
             .arg(outcome)});
    if (const QString score = content.rateText(tree.score(id, content.experiment().positive));
        score != content.rateText(content.rate(id))) {
        facts.back().text = tr("%1 · score %2").arg(facts.back().text, score);
        facts.back().explanation += '\n' + tr("Score: that figure drawn towards those of the nodes above, since few "
                                              "rows prove little. Rows are ranked by it.");
    }
    if (result.on(Role::Holdout))
        facts.push_back({tr("Holdout: %1").arg(line(Role::Holdout)),
                         tr("Holdout: the same among the rows that it did not learn from.")});
    if (content.experiment().target->isWeighted())
        facts.push_back(
            {tr("Rates are weighted; rows are not."),
             tr("Weighted: each row enters the rate by its weight, so the rate need not match the counts.")});
    const double impurity = tree.nodes[id].impurity;
    const QString criterion = criteria().title(tree.criterion);
    const QString measure = (tree.criterion == Criterion::Gini ? tr("impurity") : criterion) + QChar(QChar::Nbsp) +
                            (content.isRegression() ? numberText(impurity) : fixedText(impurity));
    facts.push_back({content.isRegression() ? measure : classCountsText(content, id) + QStringLiteral(" · ") + measure,
                     tr("%1: how mixed its training rows are. It is 0 if they are all alike.").arg(criterion)});
    if (const auto& test = tree.nodes[id].split.test)
        facts.push_back({splitTestText(*test),
                         tr("Adjusted p: the chance of so large a difference between its branches if there were none, "
                            "allowing for the ways in which the categories could be grouped.")});
    return facts;
}

} // namespace

NodeFacts::NodeFacts()
    : title_(makeLabel({}, TextStyle::Title, "nodeTitle")), rule_(makeLabel({}, TextStyle::Body, "nodeRule")),
      facts_(makeLabel({}, TextStyle::Muted, "nodeFacts")),
      caution_(makeLabel(tr("Unstable: the holdout differs beyond chance."), TextStyle::Warning)) {
    caution_->setToolTip(
        plainTip(tr("Chance alone would make so large a difference less than once in a hundred times.")));
    makeColumn(this, 0, 3, {title_, facts_, caution_, rule_});
}

void NodeFacts::showNode(const TreeContent& content, const ModelResult& result, int id) {
    const Node& node = content.tree().nodes[id];
    title_->setText((node.isLeaf() ? tr("Leaf %1") : tr("Node %1")).arg(content.tree().number(id)) +
                    (node.name.isEmpty() ? node.name : ": " + readableName(node.name)));
    rule_->setText(id == 0 ? content.rootText()
                           : content.words().ruleLines(id, content.wording(8)).join('\n' + tr("and") + ' '));
    QStringList texts;
    QStringList explanations;
    for (const Fact& fact : factsOf(content, result, id)) {
        texts << fact.text;
        if (!fact.explanation.isEmpty())
            explanations << fact.explanation;
    }
    facts_->setText(texts.join('\n'));
    facts_->setToolTip(plainTip(explanations.join('\n')));
    caution_->setVisible(result.on(Role::Holdout) && isUnstable(content.tree(), id, content.experiment().positive,
                                                                result.on(Role::Holdout)->nodes));
}

} // namespace coppice
