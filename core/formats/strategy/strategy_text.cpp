#include "core/formats/strategy/strategy_text.h"

#include "core/analysis/wording/narrative.h"
#include "core/formats/scorecard/card_words.h"
#include "core/strategy/value_schemes.h"
#include "core/tree/conditions.h"
#include "core/validation/calibration.h"

#include <QJsonArray>

namespace coppice {
namespace {

using Cells = std::vector<Grid::Cell>;

Grid::Cell moneyCell(double amount) {
    return {moneyText(amount), amount};
}

Grid::Cell partCell(double share) {
    return {percentText(share), share};
}

QString decisionTitle(const Appraisal& appraisal, int decision) {
    return appraisal.decisions[decision].isEmpty() ? tr("No decision") : appraisal.decisions[decision];
}

/// The columns that the tables have in common: rows, share, rate and amount.
class TallyColumns {
public:
    TallyColumns(const Appraisal& appraisal, const Style& style)
        : experiment_(*appraisal.analysis->experiment), on_(appraisal.judged()), style_(style),
          hasLoss_(on_.losses && givesProbabilities(experiment_, appraisal.analysis->current())) {}

    void addHeadings(std::vector<Grid::Heading>& headings, bool withLoss) const {
        headings.push_back({style_.rowsHeading()});
        headings.push_back({tr("Share")});
        headings.push_back(rateHeading());
        if (on_.amounts)
            headings.push_back({tr("Amount")});
        if (hasLoss_ && withLoss)
            headings.push_back({tr("Loss the model expects"),
                                tr("The score times what is lost on a positive row, if all these were approved.")});
    }
    void addCells(Cells& cells, const DecisionTally& tally, bool withLoss) const {
        cells.push_back({countText(tally.rows), tally.rows});
        cells.push_back(partCell(tally.weight / on_.all.weight));
        cells.push_back(rateCell(tally.rate()));
        if (on_.amounts)
            cells.push_back(moneyCell(tally.amount));
        if (hasLoss_ && withLoss)
            cells.push_back(moneyCell(tally.expectedLoss));
    }
    Grid::Heading rateHeading() const {
        return experiment_.target->isRegression()
                   ? Grid::Heading{tr("Mean"), tr("The mean of %1.").arg(style_.outcomeText(experiment_))}
                   : Grid::Heading{tr("Rate"), tr("The share with %1.").arg(style_.outcomeText(experiment_))};
    }
    Grid::Cell rateCell(double rate) const {
        return experiment_.target->isRegression() ? Grid::Cell{numberText(rate), rate} : partCell(rate);
    }

private:
    const Experiment& experiment_;
    const SampleAppraisal& on_;
    const Style& style_;
    bool hasLoss_;
};

/// Those that have a value or any row.
std::vector<int> decisionsInUse(const Appraisal& appraisal) {
    std::vector<int> used;
    for (int decision = 0; decision < appraisal.decisions.size(); ++decision)
        if (decision < appraisal.valuedCount ||
            std::ranges::any_of(
                appraisal.samples,
                [&](const SampleAppraisal& on) {
                    return on.byDecision[decision].rows + on.byChampion[decision].rows > 0;
                }))
            used.push_back(decision);
    return used;
}

QString bandTitle(const ModelResult& result, int band) {
    const std::vector<double>& cuts = decisionsOf(result).cuts;
    if (cuts.empty())
        return tr("All scores");
    if (const Scorecard* card = scorecardOf(result)) {
        const PointDecisions points = pointDecisionsOf(result);
        const bool scoreFalls = card->parts().badClass == result.experiment->positive;
        if (points.cutoffs.size() == cuts.size())
            return tr("Points: %1")
                .arg(bandText(points.band(scoreFalls ? static_cast<int>(cuts.size()) - band : band)));
    }
    const auto text = [&](int cut) { return numberText(result.shownScore(cuts[cut]), 6); };
    if (band > 0 && band < std::ssize(cuts))
        return tr("Scores between %1 and %2").arg(text(band - 1), text(band));
    return ((band == 0) != result.model->ranksAscending() ? tr("Scores under %1") : tr("Scores over %1"))
        .arg(text(band == 0 ? 0 : band - 1));
}

QJsonObject tallyJson(const DecisionTally& tally, const SampleAppraisal& on) {
    return {{"rows", tally.rows},
            {"positives", tally.positives},
            {"amount", on.amounts ? QJsonValue(tally.amount) : QJsonValue()}};
}

} // namespace

QString moneyText(double amount) {
    return std::abs(amount) >= 100 ? countText(std::round(amount)) : numberText(std::round(amount * 1e6) / 1e6, 3);
}

QString championText(const Appraisal& appraisal) {
    const DecisionFormula rule = championRule(appraisal.strategy().champion);
    return rule.decision.isEmpty() ? rule.formula : tr("%1 where %2").arg(rule.decision, rule.formula);
}

QString strategyFinding(const Appraisal& appraisal) {
    const Analysis& analysis = *appraisal.analysis;
    const SampleAppraisal& on = appraisal.judged();
    const QString model = analysis.current().title();
    const QString place = on.sample().role == Role::Training ? tr("On the training rows, which flatter it")
                          : analysis.experiment->training    ? tr("On the holdout")
                                                             : tr("On all rows");
    if (appraisal.valuedCount == 0)
        return tr("The decisions have no values yet.");
    if (!makesDecisions(analysis.current()))
        return tr("%1 makes no decisions yet.").arg(model);
    if (!appraisal.hasChampion)
        return tr("%1, the decisions of %2 are worth %3.").arg(place, model, moneyText(on.all.value));
    if (on.gainLow == 0 && on.gainHigh == 0)
        return tr("%1, %2 is worth the same as the champion.").arg(place, model);
    if (on.gainHigh < 0)
        return tr("%1, %2 is worse than the champion by %3 (95% interval %4 to %5).")
            .arg(place, model, moneyText(-on.gain()), moneyText(-on.gainHigh), moneyText(-on.gainLow));
    return (on.gainLow > 0 ? tr("%1, %2 gains %3 over the champion (95% interval %4 to %5).")
                           : tr("%1, %2 is not clearly better or worse than the champion: the difference of %3 could "
                                "be chance (95% "
                                "interval %4 to %5)."))
        .arg(place, model, moneyText(on.gain()), moneyText(on.gainLow), moneyText(on.gainHigh));
}

QString rivalsText(const Appraisal& appraisal) {
    if (appraisal.rivals.empty() || !makesDecisions(appraisal.analysis->current()))
        return {};
    const auto worth = [&](const QString& title, double value, double share) {
        return tr("%1 is worth %2 (%3: %4 of the rows)")
            .arg(title, moneyText(value), appraisal.decisions[0], percentText(share));
    };
    const SampleAppraisal& on = appraisal.judged();
    QStringList parts = {
        worth(appraisal.analysis->current().title(), on.all.value, on.byDecision[0].weight / on.all.weight)};
    for (const Appraisal::Rival& rival : appraisal.rivals)
        parts << worth(rival.title, rival.value, rival.share);
    if (appraisal.hasChampion)
        parts << worth(tr("the champion"), on.championValue, on.byChampion[0].weight / on.all.weight);
    return tr("In money, %1.").arg(parts.join("; "));
}

QStringList strategyRemarks(const Appraisal& appraisal) {
    QStringList remarks;
    if (appraisal.hasChampion)
        remarks << tr("The champion is: %1.").arg(championText(appraisal));
    const SampleAppraisal& on = appraisal.judged();
    if (appraisal.hasChampion && appraisal.valuedCount > 0 && makesDecisions(appraisal.analysis->current()) &&
        std::abs(on.byDecision[0].weight - on.byChampion[0].weight) > 0.015 * on.all.weight)
        remarks << tr("Part of the difference comes from giving %1 to %2 of the rows, against the champion’s %3.")
                       .arg(appraisal.decisions[0], percentText(on.byDecision[0].weight / on.all.weight),
                            percentText(on.byChampion[0].weight / on.all.weight));
    if (const QString overruling = overrulingText(appraisal.strategy()); !overruling.isEmpty())
        remarks << overruling;
    if (makesDecisions(appraisal.analysis->current()))
        remarks << appraisal.notes;
    if (appraisal.hasChampion || !appraisal.strategy().loss.isEmpty())
        remarks << tr(
            "Outcomes are known only for those who were accepted, so this says nothing of those who were turned away.");
    return remarks;
}

QString valueTermsText(const Appraisal& appraisal) {
    const Strategy& strategy = appraisal.strategy();
    QStringList terms;
    for (const ValueScheme& scheme : valueSchemes())
        for (int index = 0; strategy.scheme == scheme.key && index < std::ssize(scheme.terms); ++index)
            terms << tr(scheme.terms[index].title).replace("%1", outcomeText(*appraisal.analysis->experiment)) + ": " +
                         strategy.terms.value(index) + '.';
    return strategy.values.empty() ? QString() : terms.join(' ');
}

QString decisionTotalsText(const Appraisal& appraisal) {
    const SampleAppraisal& on = appraisal.judged();
    QStringList parts;
    for (const int decision : decisionsInUse(appraisal)) {
        const DecisionTally& tally = on.byDecision[decision];
        const QString part = decisionTitle(appraisal, decision) + ' ' + percentText(tally.weight / on.all.weight);
        parts << (tally.value == 0 ? part : tr("%1, worth %2").arg(part, moneyText(tally.value)));
    }
    return tr("Decisions (%1): %2.").arg(sampleName(*appraisal.analysis, on.sample()), parts.join("; "));
}

Grid decisionValueGrid(const Appraisal& appraisal, const Style& style) {
    const SampleAppraisal& on = appraisal.judged();
    const TallyColumns common(appraisal, style);
    std::vector<Grid::Heading> headings = {{tr("Decision"), {}, true}};
    if (appraisal.hasChampion)
        headings.push_back({tr("By"), {}, true});
    common.addHeadings(headings, true);
    if (appraisal.valuedCount > 0)
        headings.push_back({tr("Value"), tr("The sum of the decision’s formula over its rows.")});
    std::vector<Cells> rows;
    const auto add = [&](int decision, const QString& side, const DecisionTally& tally) {
        if (tally.rows == 0)
            return;
        Cells& cells = rows.emplace_back(Cells{{decisionTitle(appraisal, decision)}});
        if (appraisal.hasChampion)
            cells.push_back({side});
        common.addCells(cells, tally, true);
        if (appraisal.valuedCount > 0)
            cells.push_back(moneyCell(decision < appraisal.valuedCount ? tally.value : undefined));
    };
    for (const int decision : decisionsInUse(appraisal)) {
        add(decision, tr("Challenger"), on.byDecision[decision]);
        add(decision, tr("Champion"), on.byChampion[decision]);
    }
    return Grid::of(std::move(headings), std::move(rows));
}

std::vector<std::pair<int, int>> swapPairs(const Appraisal& appraisal) {
    std::vector<std::pair<int, int>> pairs;
    for (int champion = 0; champion < appraisal.decisions.size(); ++champion)
        for (int challenger = 0; challenger < appraisal.decisions.size(); ++challenger)
            if (appraisal.judged().swaps[champion][challenger].rows > 0)
                pairs.emplace_back(champion, challenger);
    std::ranges::stable_partition(pairs, [](const std::pair<int, int>& pair) { return pair.first != pair.second; });
    return pairs;
}

Grid swapGrid(const Appraisal& appraisal, const Style& style) {
    const TallyColumns common(appraisal, style);
    std::vector<Grid::Heading> headings = {{tr("Champion"), {}, true}, {tr("Challenger"), {}, true}};
    common.addHeadings(headings, false);
    if (appraisal.valuedCount > 0)
        headings.push_back({tr("Gain"), tr("The challenger’s value less the champion’s.")});
    std::vector<Cells> rows;
    for (const auto& [champion, challenger] : swapPairs(appraisal)) {
        const DecisionTally& tally = appraisal.judged().swaps[champion][challenger];
        Cells& cells =
            rows.emplace_back(Cells{{decisionTitle(appraisal, champion)}, {decisionTitle(appraisal, challenger)}});
        common.addCells(cells, tally, false);
        if (appraisal.valuedCount > 0)
            cells.push_back(moneyCell(tally.value));
    }
    return Grid::of(std::move(headings), std::move(rows));
}

std::vector<int> valuedLeaves(const Appraisal& appraisal) {
    return appraisal.analysis->tree() ? appraisal.rankedUnits(appraisal.samples.front()) : std::vector<int>();
}

Grid segmentValueGrid(const Appraisal& appraisal, const Style& style) {
    const ModelResult& result = appraisal.analysis->current();
    const SampleAppraisal& on = appraisal.judged();
    const TallyColumns common(appraisal, style);
    std::vector<Grid::Heading> headings = {{tr("Segment"), {}, true}, {tr("Decision"), {}, true}};
    common.addHeadings(headings, true);
    std::vector<int> valued;
    for (int decision = 0; decision < appraisal.valuedCount; ++decision) {
        if (appraisal.strategy().values[decision].formula == "0")
            continue;
        valued.push_back(decision);
        headings.push_back({tr("If %1").arg(appraisal.decisions[decision]),
                            tr("The value of the segment if all its rows got that decision.")});
    }
    std::vector<Cells> rows;
    const auto add = [&](const QString& title, const QString& decision, const SampleAppraisal::Unit& unit) {
        Cells& cells = rows.emplace_back(Cells{{title}, {decision}});
        common.addCells(cells, unit.tally, true);
        for (const int each : valued)
            cells.push_back(moneyCell(unit.values[each]));
    };
    const ModelDecisions& own = decisionsOf(result);
    if (const TreePtr tree = result.tree()) {
        const TreeWords words(*tree);
        for (const int id : valuedLeaves(appraisal)) {
            const Node& leaf = tree->nodes[id];
            add(leaf.name.isEmpty() ? words.rule(id, {.names = style.columnNames, .ownLast = true}) : leaf.name,
                own.pinned.contains(tree->number(id)) ? tr("%1 (pinned)").arg(leaf.decision) : leaf.decision,
                on.units[id]);
        }
        return Grid::of(std::move(headings), std::move(rows));
    }
    const std::vector<double>& thinCuts = appraisal.placement->cuts;
    std::vector<SampleAppraisal::Unit> bands(own.cuts.size() + 1, {{}, std::vector<double>(appraisal.valuedCount)});
    for (std::size_t index = 0; index < on.units.size(); ++index) {
        SampleAppraisal::Unit& band = bands[own.bandOf(index < thinCuts.size() ? thinCuts[index] : HUGE_VAL)];
        band.tally += on.units[index].tally;
        std::ranges::transform(band.values, on.units[index].values, band.values.begin(), std::plus());
    }
    for (int band = 0; band < std::ssize(bands); ++band)
        add(bandTitle(result, band), own.bands.value(band), bands[band]);
    return Grid::of(std::move(headings), std::move(rows));
}

Grid decisionGroupGrid(const Appraisal& appraisal, const DecisionGroups& groups, const Style& style) {
    const Analysis& analysis = *appraisal.analysis;
    const TallyColumns common(appraisal, style);
    const bool predicts = givesProbabilities(*analysis.experiment, analysis.current());
    const std::vector<int> decisions = decisionsInUse(appraisal);
    std::vector<Grid::Heading> headings = {
        {groups.column.isEmpty() ? tr("Table") : style.columnName(groups.column), {}, true}, {style.rowsHeading()}};
    for (const int decision : decisions)
        headings.push_back({decisionTitle(appraisal, decision), tr("The share of the rows that get this decision.")});
    headings.push_back(common.rateHeading());
    if (predicts)
        headings.push_back({tr("Predicted"), tr("The mean score.")});
    if (appraisal.valuedCount > 0)
        headings.push_back({tr("Value")});
    std::vector<Cells> rows;
    for (const DecisionGroups::Group& group : groups.groups) {
        const QString title = group.title.isEmpty() ? tr("missing") : group.title;
        Cells& cells = rows.emplace_back(Cells{{group.isImmature ? tr("%1 (immature)").arg(title) : title},
                                               {countText(group.all.rows), group.all.rows}});
        for (const int decision : decisions)
            cells.push_back(partCell(group.weights[decision] / group.all.weight));
        cells.push_back(common.rateCell(group.all.rate()));
        if (predicts)
            cells.push_back(partCell(group.all.predicted / group.all.weight));
        if (appraisal.valuedCount > 0)
            cells.push_back(moneyCell(group.all.value));
    }
    return Grid::of(std::move(headings), std::move(rows));
}

QString groupsFinding(const Appraisal& appraisal, const DecisionGroups& groups) {
    if (groups.isInTime) {
        const auto first = std::ranges::find_if(groups.groups, &DecisionGroups::Group::isImmature);
        return first == groups.groups.end() ? tr("No recent period has markedly fewer positives than the earlier ones.")
                                            : tr("From %1 on there are far fewer positives than before. Those outcomes "
                                                 "are probably not all in yet, "
                                                 "so neither the rate nor the value there shows an improvement.")
                                                  .arg(first->title);
    }
    QStringList ratios;
    for (const int decision : decisionsInUse(appraisal))
        if (const double ratio = groups.lowestToHighest(decision); !std::isnan(ratio))
            ratios << tr("%1 for %2").arg(fixedText(ratio, 2), decisionTitle(appraisal, decision));
    return ratios.isEmpty() ? tr("Fewer than two groups have enough rows to be compared.")
                            : tr("Among the groups of at least 30 rows, the lowest share over the highest is %1.")
                                  .arg(listText(ratios));
}

Grid withExactFigures(const Grid& grid) {
    return {grid.headings, grid.rowCount, [grid](int row, int column) {
                const Grid::Cell cell = grid.cell(row, column);
                return grid.headings[column].isText
                           ? cell
                           : Grid::Cell{std::isnan(cell.value) ? QString() : exactText(cell.value), cell.value};
            }};
}

QJsonObject strategyJson(const Appraisal& appraisal) {
    const SampleAppraisal& judged = appraisal.judged();
    const auto bySample = [&](const std::function<double(const SampleAppraisal&)>& figure) {
        QJsonObject figures{{"train", QJsonValue()}, {"test", QJsonValue()}};
        for (const SampleAppraisal& on : appraisal.samples)
            if (on.sample().role != Role::NewData && appraisal.valuedCount > 0)
                figures[on.sample().role == Role::Training ? "train" : "test"] = figure(on);
        return figures;
    };
    QJsonArray decisions, swaps;
    for (const int decision : decisionsInUse(appraisal)) {
        const DecisionTally& tally = judged.byDecision[decision];
        QJsonObject item = tallyJson(tally, judged);
        item["decision"] = appraisal.decisions[decision];
        item["share"] = tally.weight / judged.all.weight;
        item["value"] = decision < appraisal.valuedCount ? QJsonValue(tally.value) : QJsonValue();
        decisions << item;
    }
    for (const auto& [champion, challenger] : swapPairs(appraisal)) {
        QJsonObject item = tallyJson(judged.swaps[champion][challenger], judged);
        item["champion"] = appraisal.decisions[champion];
        item["challenger"] = appraisal.decisions[challenger];
        item["gain"] = judged.swaps[champion][challenger].value;
        swaps << item;
    }
    QJsonObject json{{"model", appraisal.analysis->current().name},
                     {"value", bySample([](const SampleAppraisal& on) { return on.all.value; })},
                     {"decisions", decisions},
                     {"notes", QJsonArray::fromStringList(appraisal.notes)}};
    if (appraisal.hasChampion) {
        json["champion_value"] = bySample([](const SampleAppraisal& on) { return on.championValue; });
        json["gain_interval"] = QJsonArray{judged.gainLow, judged.gainHigh};
        json["swaps"] = swaps;
    }
    return json;
}

} // namespace coppice
