#include "core/formats/scoring/scored_columns.h"

#include "core/analysis/scorecard/logistic_learner.h"
#include "core/formats/scoring/list_order.h"
#include "core/recipe/preparation.h"
#include "core/tree/conditions.h"

#include <algorithm>

namespace coppice {

ScoredColumns::ScoredColumns(const ScoredRows& scored, const Rows* listed, const ScoredLayout& layout)
    : scored_(scored), hasPrediction_(!layout.isWorkList) {
    trailing_ = hasPrediction_ ? QStringList{"prediction", "score"} : QStringList{"score"};
    const Table& table = scored.table();
    const QStringList names = table.names();
    for (int column = 0; column < table.columnCount() && !layout.columns; ++column)
        inputs_.push_back(column);
    for (const QString& name : layout.columns.value_or(QStringList()))
        if (const int column = requireName(names, name, table.fileName()); std::ranges::count(inputs_, column) == 0)
            inputs_.push_back(column);
    if (listed && layout.isRanked) {
        leading_ = layout.isWorkList ? QStringList{"rank", "row"} : QStringList{"rank"};
        ranks_.resize(scored.table().rowCount());
        for (std::uint32_t index = 0; index < listed->size(); ++index)
            ranks_[(*listed)[index]] = index + 1;
    }
    if (layout.controlShare > 0) {
        leading_ << "group";
        control_ = controlGroup(listed ? *listed : allRows(table.rowCount()), layout.controlShare,
                                scored.experiment().settings.seed);
    }
    if (scored.tree())
        describeLeaves(listed, layout);
    else if (const Scorecard* card = scorecardOf(scored.result()); card && !layout.withRules)
        trailing_ << points_.emplace(*card, scored.codedFeatures(), layout.withReasons, layout.names).names();
    else if (layout.withRules || layout.withReasons)
        throw Error(
            tr("%1 is not a tree, so it has no rules to explain its scores with. Choose a tree as the model, or "
               "do without the explanation.")
                .arg(quoted(scored.result().title())),
            Error::Kind::Usage);
    hasBandDecisions_ = !scored.tree() && scored.hasDecisions();
    if (hasBandDecisions_)
        trailing_ << "decision";
    hasChecks_ = std::ranges::any_of(listed ? *listed : allRows(scored.table().rowCount()),
                                     [&](Row row) { return scored.needsCheck(row); });
    if (hasChecks_)
        trailing_ << "check";
}

void ScoredColumns::describeLeaves(const Rows* listed, const ScoredLayout& layout) {
    const Tree& tree = *scored_.tree();
    const bool named =
        std::ranges::any_of(tree.nodes, [](const Node& node) { return node.isLeaf() && !node.name.isEmpty(); });
    const bool decided = scored_.hasDecisions();
    trailing_ << "leaf";
    if (decided)
        decisionPlace_ = named ? 1 : 0;
    for (const auto& [isWanted, name] : {std::pair(named, "segment"), std::pair(decided, "decision"),
                                         std::pair(layout.withRules, "rule"), std::pair(layout.withReasons, "reason")})
        if (isWanted)
            trailing_ << name;
    std::optional<TreeWords> words;
    if (layout.withRules)
        words.emplace(tree);
    if (layout.withReasons)
        reasons_.emplace(tree, scored_.codedFeatures(), scored_.spelledFeatures(), layout.names);

    leaves_.resize(tree.nodes.size());
    const std::int64_t count = listed ? std::ssize(*listed) : scored_.table().rowCount();
    for (std::int64_t index = 0; index < count; ++index) {
        const Row row = listed ? (*listed)[index] : static_cast<Row>(index);
        const int id = scored_.leaf(row);
        if (leaves_[id])
            continue;
        Leaf& leaf = leaves_[id].emplace(Leaf{row, tree.number(id), {}, {}});
        if (named)
            leaf.texts.push_back(tree.nodes[id].name.toStdString());
        if (decided)
            leaf.texts.push_back(tree.nodes[id].decision.toStdString());
        if (words)
            leaf.texts.push_back(words->rule(id, {.exact = true}).toStdString());
        if (reasons_)
            leaf.points = reasons_->strongestFirst(id, scored_.experiment().positive, layout.isWorkList);
    }
}

std::vector<std::string> ScoredColumns::textsOf(Row row) const {
    std::vector<std::string> texts = leaves_[scored_.leaf(row)]->texts;
    if (decisionPlace_ >= 0)
        texts[decisionPlace_] = scored_.decision(row).toStdString();
    return texts;
}

QStringList ScoredColumns::inputNames() const {
    QStringList names;
    for (const int column : inputs_)
        names << scored_.table().columns[column]->name;
    return names;
}

std::int64_t ScoredColumns::leadingCell(Row row, int column) const {
    return column == 0 ? ranks_[row] : std::int64_t{sourceRow(scored_.table(), row)} + 1;
}

std::string ScoredColumns::reason(Row row) const {
    return reasons_->text(leaves_[scored_.leaf(row)]->points, row).toStdString();
}

} // namespace coppice
