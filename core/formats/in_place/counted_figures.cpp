#include "core/formats/in_place/counted_figures.h"
#include "core/tree/conditions.h"

#include <QJsonArray>

namespace coppice {
namespace {

using CountedCells = std::vector<Grid::Cell>;

Grid::Cell countedShare(double share) {
    return {percentText(share), share};
}

/// Starts with a heading of its own, and goes on with those that all these grids have.
std::vector<Grid::Heading> countedHeadings(const QString& first, const LeafCounts& counts) {
    std::vector<Grid::Heading> headings = {{first, {}, true},
                                           {tr("Rows")},
                                           {tr("Share"), tr("Of all counted rows")},
                                           {tr("Positives")},
                                           {tr("Rate"), tr("The share of positives among the rows with an outcome")}};
    if (counts.hasAmounts)
        headings.push_back({tr("Amount")});
    return headings;
}

CountedCells countedCells(const Grid::Cell& first, const RowCounts& own, const LeafCounts& counts) {
    CountedCells cells = {first,
                          {countText(own.rows), own.rows},
                          countedShare(own.rows / counts.whole.total.rows),
                          {countText(own.positives), own.positives},
                          countedShare(own.positives / own.outcomes)};
    if (counts.hasAmounts)
        cells.push_back({countText(own.amount), own.amount});
    return cells;
}

std::vector<int> leavesByScore(const LeafCounts& counts) {
    const Tree& tree = *counts.analysis->tree();
    std::vector<int> leaves;
    for (int id = 0; id < tree.size(); ++id)
        if (tree.nodes[id].isLeaf())
            leaves.push_back(id);
    std::ranges::stable_sort(leaves, std::greater(),
                             [&](int id) { return tree.score(id, counts.analysis->experiment->positive); });
    return leaves;
}

Grid countedLeafGrid(const LeafCounts& counts) {
    const Tree& tree = *counts.analysis->tree();
    std::vector<Grid::Heading> headings = countedHeadings(tr("Leaf"), counts);
    headings.insert(headings.begin() + 1, {tr("Segment"), {}, true});
    headings.push_back({tr("Score"), tr("The rate that the tree expects")});
    headings.push_back({tr("In training"), tr("Its share of the training rows")});
    const TreeWords words(tree);
    std::vector<CountedCells> rows;
    for (const int id : leavesByScore(counts)) {
        const QString title = QString::number(tree.number(id));
        CountedCells& cells = rows.emplace_back(
            countedCells({title, static_cast<double>(tree.number(id))}, counts.whole.leaves[id], counts));
        cells.insert(cells.begin() + 1,
                     {tree.nodes[id].name.isEmpty() ? words.rule(id, {.ownLast = true}) : tree.nodes[id].name});
        cells.push_back(countedShare(tree.score(id, counts.analysis->experiment->positive)));
        cells.push_back(countedShare(tree.share(id)));
    }
    return Grid::of(headings, rows);
}

Grid countedPeriodGrid(const LeafCounts& counts) {
    std::vector<Grid::Heading> headings = countedHeadings(tr("Period"), counts);
    headings.push_back({tr("Expected"), tr("The rate that the tree expects")});
    headings.push_back({tr("Accuracy ratio")});
    headings.push_back({tr("PSI"), tr("How far the rows' spread over the leaves has moved from that in training")});
    std::vector<CountedCells> rows;
    for (const auto& [name, part] : counts.periods) {
        CountedCells& cells =
            rows.emplace_back(countedCells({name.isEmpty() ? tr("No date") : name}, part.total, counts));
        cells.push_back(countedShare(part.expectedShare));
        for (const double figure : {part.figures.accuracyRatio, part.stability})
            cells.push_back({fixedText(figure), figure});
    }
    return Grid::of(headings, rows);
}

Grid countedDecisionGrid(const LeafCounts& counts) {
    std::vector<CountedCells> rows;
    rows.reserve(counts.decisions.size());
    for (const auto& [name, own] : counts.decisions)
        rows.push_back(countedCells({name.isEmpty() ? tr("No decision") : name}, own, counts));
    return Grid::of(countedHeadings(tr("Decision"), counts), rows);
}

QJsonValue figureJson(double figure) {
    return std::isfinite(figure) ? QJsonValue(figure) : QJsonValue();
}

QJsonObject countsJson(const RowCounts& own, const LeafCounts& counts, const QString& key, const QJsonValue& name) {
    return {{key, name},
            {"all_rows", own.rows},
            {"rows", own.outcomes},
            {"positives", own.positives},
            {"amount", counts.hasAmounts ? QJsonValue(own.amount) : QJsonValue()}};
}

QJsonObject partJson(const CountedPart& part, const LeafCounts& counts, const QString& name) {
    const Figures& figures = part.figures;
    QJsonObject json = countsJson(part.total, counts, "name", name);
    for (const auto& [key, figure] : {std::pair("positive_share", figures.positiveShare),
                                      {"expected_share", part.expectedShare},
                                      {"accuracy_ratio", figures.accuracyRatio},
                                      {"auc", figures.auc},
                                      {"captured_at_half", figures.capturedAtHalf},
                                      {"ks", figures.ks},
                                      {"leaf_psi", part.stability}})
        json.insert(key, figureJson(figure));
    json.insert("accuracy_ratio_interval",
                std::isnan(figures.intervalLow) ? QJsonValue() : QJsonArray{figures.intervalLow, figures.intervalHigh});
    return json;
}

} // namespace

QString countedSummary(const LeafCounts& counts) {
    const CountedPart& whole = counts.whole;
    QStringList sentences = {
        tr("%1 was judged on %2 of %3.")
            .arg(counts.analysis->current().title(), rowsText(whole.total.rows), counts.tableName)};
    if (counts.holdsTrainingRows)
        sentences << tr("Those include the rows that it learned from, which flatter it.");
    if (const double unknown = whole.total.rows - whole.total.outcomes; unknown > 0)
        sentences << plural("%n rows have no outcome that training knew.", "%n row has no outcome that training knew.",
                            unknown);
    if (!std::isnan(whole.figures.accuracyRatio))
        sentences << tr("The accuracy ratio is %1, with a 95% interval from %2 to %3.")
                         .arg(fixedText(whole.figures.accuracyRatio), fixedText(whole.figures.intervalLow),
                              fixedText(whole.figures.intervalHigh));
    if (const AssessmentPtr holdout = counts.analysis->current().on(Role::Holdout);
        holdout && holdout->ranking && !std::isnan(whole.figures.accuracyRatio))
        sentences << tr("On the holdout it was %1.").arg(fixedText(holdout->figures.accuracyRatio));
    if (whole.total.outcomes > 0)
        sentences << tr("The rate of positives is %1, where the tree expects %2.")
                         .arg(percentText(whole.figures.positiveShare), percentText(whole.expectedShare));
    sentences << tr("The leaves' stability index (PSI) against training is %1.").arg(fixedText(whole.stability));
    return sentences.join(' ');
}

std::vector<std::pair<QString, Grid>> countedGrids(const LeafCounts& counts) {
    std::vector<std::pair<QString, Grid>> grids = {{tr("Leaves"), countedLeafGrid(counts)}};
    if (!counts.periods.empty())
        grids.emplace_back(tr("Periods"), countedPeriodGrid(counts));
    if (!counts.decisions.empty())
        grids.emplace_back(tr("Decisions"), countedDecisionGrid(counts));
    return grids;
}

QJsonObject countedJson(const LeafCounts& counts) {
    const Tree& tree = *counts.analysis->tree();
    QJsonArray cap, leaves, periods, decisions;
    const bool hasCap = !std::isnan(counts.whole.figures.accuracyRatio);
    for (int corner = 0; hasCap && corner <= counts.whole.ranking.segmentCount(); ++corner)
        cap.append(QJsonArray{counts.whole.ranking.point(corner).x, counts.whole.ranking.point(corner).y});
    for (const int id : leavesByScore(counts)) {
        QJsonObject leaf = countsJson(counts.whole.leaves[id], counts, "leaf", tree.number(id));
        leaf.insert("score", tree.score(id, counts.analysis->experiment->positive));
        leaves.append(leaf);
    }
    for (const auto& [name, part] : counts.periods)
        periods.append(partJson(part, counts, name));
    for (const auto& [name, own] : counts.decisions)
        decisions.append(countsJson(own, counts, "decision", name));
    QJsonObject test = partJson(counts.whole, counts, counts.tableName);
    test.insert("cap", hasCap ? QJsonValue(cap) : QJsonValue());
    test.insert("leaves", leaves);
    test.insert("periods", periods);
    test.insert("decisions", decisions);
    return {{"models", QJsonArray{QJsonObject{{"name", counts.analysis->current().name}, {"test", test}}}}};
}

} // namespace coppice
