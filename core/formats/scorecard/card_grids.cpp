#include "core/formats/scorecard/card_grids.h"

#include "core/analysis/assessment/amounts.h"
#include "core/analysis/wording/narrative.h"
#include "core/data/shown_values.h"
#include "core/recipe/preparation.h"
#include "core/tree/conditions.h"

namespace coppice {
namespace {

using CardRows = std::vector<std::vector<Grid::Cell>>;

Grid::Cell pointsCell(int points) {
    return {QString::number(points), static_cast<double>(points)};
}

Grid::Cell cardCount(double count) {
    return {countText(count), count};
}

Grid::Cell cardShare(double share) {
    return {percentText(share), share};
}

Grid::Cell cardFigure(double value, int decimals = 3) {
    return {fixedText(value, decimals), value};
}

Grid::Heading pointsHeading(const CardWords& words) {
    return {tr("Points"), tr("What the bin adds to the total. More points make %1 likelier.").arg(words.goodOutcome())};
}

Grid::Heading trainingRateHeading(const CardWords& words) {
    return {tr("Rate"), tr("The rate of %1 in training.").arg(words.style().outcomeText(words.experiment()))};
}

Grid::Heading holdoutRateHeading() {
    return {tr("Holdout"), tr("The same rate among the rows that the card did not learn from.")};
}

Grid::Heading evidenceHeading() {
    return {tr("Weight of evidence"), tr("The logarithm of the bin's share of the good rows over its share of the bad "
                                         "ones. Points follow it. It is 0 in a bin of too few rows.")};
}

Grid::Heading informationHeading() {
    return {tr("Information value"),
            tr("How well the bins alone tell good from bad. Under 0.02 is next to nothing, and "
               "over 0.3 is strong.")};
}

QString fileCategories(const Characteristic& each, int bin, const Features& features) {
    const Binning& binning = each.binning;
    if (bin >= binning.valueBins() && bin < binning.missingValuesBin())
        return features[each.codeFeature]->categories.text(binning.missingCodes[bin - binning.valueBins()]);
    QStringList names;
    for (const int code : binning.categoriesOf(bin)) {
        const QString name = features[each.feature]->categories.text(code);
        names << (name.contains(',') ? '"' + name + '"' : name);
    }
    return names.join(", ");
}

const char* fileKind(const Binning& binning, int bin, const Column& column) {
    if (bin >= binning.valueBins())
        return bin == binning.unknownBin() ? "unknown" : bin == binning.missingValuesBin() ? "missing" : "code";
    return !column.isCategory() ? "range" : bin == binning.otherBin ? "other" : "categories";
}

Grid scaleGrid(const CardWords& words) {
    const PointScale& scale = words.card().parts().scale;
    return Grid::of({{tr("Setting"), {}, true}, {tr("Value")}},
                    {{{tr("More points make likelier")}, {words.goodOutcome()}},
                     {{tr("Base points")}, pointsCell(scale.basePoints)},
                     {{tr("Base odds")}, pointsCell(scale.baseOdds)},
                     {{tr("Points that double the odds")}, pointsCell(scale.doubleOdds)},
                     {{tr("Points of an unknown value")}, pointsCell(0)}});
}

} // namespace

Grid cardGrid(const CardWords& words) {
    const Scorecard& card = words.card();
    CardRows rows = {{{tr("Starting points")}, {tr("every row")}, pointsCell(card.parts().startingPoints), {}, {}, {}}};
    for (const Characteristic& each : card.parts().characteristics) {
        const SampleBins training = trainingBinsOf(each);
        for (const int bin : shownBins(each.binning))
            rows.push_back({{words.name(each.feature)},
                            {words.bin(each, bin, 200)},
                            pointsCell(each.points[bin]),
                            cardCount(static_cast<double>(training.tallies[bin].rows)),
                            cardShare(training.rate(bin, words.isBadPositive())),
                            cardFigure(each.binning.evidence[bin], 2)});
    }
    return Grid::of({{tr("Characteristic"), {}, true},
                     {tr("Bin"), {}, true},
                     pointsHeading(words),
                     {words.style().rowsHeading(), tr("Training rows in this bin.")},
                     trainingRateHeading(words),
                     evidenceHeading()},
                    std::move(rows));
}

Grid cardFileGrid(const CardWords& words) {
    const Scorecard& card = words.card();
    std::vector<Grid::Heading> headings;
    for (const char* title : {"feature", "bin", "over", "up_to", "categories", "points", "rows", "rate",
                              "weight_of_evidence", "information_value", "note"})
        headings.push_back({title});
    CardRows rows = {
        {{}, {"base"}, {}, {}, {}, {QString::number(card.parts().startingPoints)}, {}, {}, {}, {}, {words.scale()}}};
    for (const Characteristic& each : card.parts().characteristics) {
        const Binning& binning = each.binning;
        const Column& column = card.columnOf(each);
        const SampleBins training = trainingBinsOf(each);
        const bool hasUnknown = column.isCategory() && binning.otherBin == noBranch;
        for (int bin = 0; bin < binning.size() + int{hasUnknown}; ++bin) {
            const auto edge = [&](int place) {
                return bin >= binning.valueBins() || place < 0 || place >= std::ssize(binning.edges)
                           ? QString()
                           : column.valueText(binning.edges[place]);
            };
            const std::int64_t count = training.tallies[bin].rows;
            rows.push_back({{column.name},
                            {fileKind(binning, bin, column)},
                            {edge(bin - 1)},
                            {edge(bin)},
                            {fileCategories(each, bin, card.features())},
                            {QString::number(each.pointsAt(bin))},
                            {QString::number(count)},
                            {count > 0 ? exactText(training.rate(bin, words.isBadPositive())) : QString()},
                            {exactText(bin < binning.size() ? binning.evidence[bin] : 0)},
                            {exactText(binning.informationValue())},
                            {}});
        }
    }
    return Grid::of(std::move(headings), std::move(rows));
}

Grid binGrid(const CardWords& words, const Characteristic& each, const SampleBins& holdout) {
    const SampleBins training = trainingBinsOf(each);
    const Binning& binning = each.binning;
    std::vector<Grid::Heading> headings = {{tr("Bin"), {}, true},
                                           {words.style().rowsHeading(), tr("Training rows in this bin.")},
                                           trainingRateHeading(words)};
    if (!holdout.tallies.empty())
        headings.push_back(holdoutRateHeading());
    headings.push_back({tr("WoE"), evidenceHeading().title + ": " + evidenceHeading().explanation});
    if (!each.points.empty())
        headings.push_back(pointsHeading(words));
    CardRows rows;
    for (const int bin : shownBins(binning)) {
        const bool isPooled = bin == binning.missingValuesBin() && binning.missingWith != noBranch;
        const QString name =
            isPooled ? tr("missing, with %1").arg(words.shortBin(each, binning.missingWith)) : words.bin(each, bin, 6);
        std::vector<Grid::Cell>& row = rows.emplace_back();
        row = {{name, static_cast<double>(bin)},
               cardCount(static_cast<double>(binning.bins[bin].rows)),
               cardShare(training.rate(bin, words.isBadPositive()))};
        if (!holdout.tallies.empty())
            row.push_back(cardShare(holdout.rate(bin, words.isBadPositive())));
        row.push_back(cardFigure(binning.evidence[bin], 2));
        if (!each.points.empty())
            row.push_back(pointsCell(each.points[bin]));
    }
    return Grid::of(std::move(headings), std::move(rows));
}

Grid characteristicGrid(const CardWords& words, const Analysis& analysis) {
    const Scorecard& card = words.card();
    const Sample* holdout = words.experiment().holdout.get();
    std::vector<Grid::Heading> headings = {
        {tr("Characteristic"), {}, true}, informationHeading(), {tr("Fewest points")}, {tr("Most points")}};
    const auto addStability = [&](const QString& sample) {
        headings.push_back({tr("PSI, %1").arg(sample),
                            tr("The population stability index: how far the bins' shares have moved from training's. "
                               "Under 0.1 is stable, and over 0.25 is a large shift.")});
    };
    if (holdout)
        addStability(sampleName(analysis, *holdout));
    constexpr std::size_t mostTables = 3;
    std::vector<NewTablePtr> tables;
    std::ranges::copy_if(analysis.newTables, std::back_inserter(tables),
                         [](const NewTablePtr& table) { return table->table != nullptr; });
    tables.erase(tables.begin(), tables.end() - std::min(tables.size(), mostTables));
    for (const NewTablePtr& table : tables)
        addStability(table->name);
    CardRows rows;
    for (const Characteristic& each : card.parts().characteristics) {
        const SampleBins training = trainingBinsOf(each);
        std::vector<Grid::Cell>& row = rows.emplace_back();
        row = {{words.name(each.feature)},
               cardFigure(each.binning.informationValue()),
               pointsCell(each.pointRange().first),
               pointsCell(each.pointRange().second)};
        if (holdout)
            row.push_back(cardFigure(binsIn(holdout, card, each).stability(training)));
        for (const NewTablePtr& table : tables)
            row.push_back(cardFigure(binsIn(*table, card, each).stability(training)));
    }
    return Grid::of(std::move(headings), std::move(rows));
}

Grid leftOutGrid(const CardWords& words, std::span<const LeftOut> leftOut) {
    CardRows rows;
    for (const LeftOut& each : leftOut)
        rows.push_back({{words.name(each.characteristic.feature)},
                        cardFigure(each.characteristic.binning.informationValue()),
                        {words.reason(each)}});
    return Grid::of({{tr("Feature"), {}, true}, informationHeading(), {tr("Why it is left out"), {}, true}},
                    std::move(rows));
}

Grid applicantGrid(const CardWords& words, Row row) {
    const Scorecard& card = words.card();
    const RowPoints explained = card.explain(card.features(), row);
    const std::vector<int> reasons = explained.reasons();
    CardRows rows = {{{tr("Starting points")}, {}, {}, pointsCell(card.parts().startingPoints), {}, {}}};
    for (int place = 0; const Characteristic& each : card.parts().characteristics) {
        const RowPoints::Line& line = explained.lines[place];
        const auto reason = std::ranges::find(reasons, place++);
        rows.push_back({{words.name(each.feature)},
                        {readableName(shownCell(card.columnOf(each), row))},
                        {words.bin(each, line.bin, 3)},
                        pointsCell(line.points),
                        pointsCell(line.lost),
                        reason == reasons.end() ? Grid::Cell() : pointsCell(reason - reasons.begin() + 1)});
    }
    rows.push_back({{tr("Total")}, {}, {}, pointsCell(explained.total), {}, {}});
    return Grid::of({{tr("Characteristic"), {}, true},
                     {tr("Value"), {}, true},
                     {tr("Bin"), {}, true},
                     pointsHeading(words),
                     {tr("Lost"), tr("The points that the characteristic's best bin would have earned more.")},
                     {tr("Reason"), tr("The reason codes: the four characteristics that lose most points.")}},
                    std::move(rows));
}

QString applicantSentence(const CardWords& words, Row row) {
    const Scorecard& card = words.card();
    const Experiment& experiment = words.experiment();
    const RowPoints explained = card.explain(card.features(), row);
    QStringList sentences = {tr("Row %1 has %2 points, so its chance of %3 is %4.")
                                 .arg(QString::number(std::int64_t{sourceRow(*experiment.table, row)} + 1),
                                      QString::number(explained.total), words.style().outcomeText(experiment),
                                      percentText(card.scoreAt(explained.total, experiment.positive)))};
    QStringList reasons;
    for (const int place : explained.reasons())
        reasons << readableName(words.name(card.parts().characteristics[place].feature));
    if (!reasons.isEmpty())
        sentences << tr("It loses most on %1.").arg(listText(reasons));
    if (const QString decision = words.decisions().at(explained.total); !decision.isEmpty())
        sentences << tr("The decision is %1.").arg(quoted(decision));
    return sentences.join(' ');
}

Grid bandGrid(const CardWords& words, const PointsSpread& spread, bool areDecisions) {
    using Figure = std::function<Grid::Cell(const ScoreBand&)>;
    const PointDecisions& decisions = words.decisions();
    const SegmentSums& whole = spread.whole();
    const bool hasHoldout = whole.holdout.rows > 0;
    std::vector<Grid::Heading> headings;
    std::vector<Figure> figures;
    const auto add = [&](bool applies, const Grid::Heading& heading, const Figure& figure) {
        if (applies) {
            headings.push_back(heading);
            figures.push_back(figure);
        }
    };
    add(true, {tr("Band"), tr("The total points."), true},
        [](const ScoreBand& band) { return Grid::Cell{bandText(band), band.from ? *band.from : -1e9}; });
    add(!decisions.isEmpty(), {tr("Decision"), {}, true},
        [](const ScoreBand& band) { return Grid::Cell{band.decision}; });
    add(true, {words.style().rowsHeading(), tr("Training rows with these points.")},
        [](const ScoreBand& band) { return cardCount(band.own.training.rows); });
    add(true, {tr("Share"), tr("Their share of all training rows.")},
        [&](const ScoreBand& band) { return cardShare(band.own.training.weight / whole.training.weight); });
    add(true, {tr("Predicted"), tr("The rate that their points stand for.")},
        [](const ScoreBand& band) { return cardShare(band.predicted); });
    add(true, trainingRateHeading(words), [](const ScoreBand& band) { return cardShare(band.own.training.rate()); });
    add(!areDecisions, {tr("Share so far"), tr("The share of the training rows in this band and those above it.")},
        [&](const ScoreBand& band) { return cardShare(band.running.training.weight / whole.training.weight); });
    add(!areDecisions, {tr("Rate so far"), tr("The rate among those training rows.")},
        [](const ScoreBand& band) { return cardShare(band.running.training.rate()); });
    add(hasHoldout, holdoutRateHeading(), [](const ScoreBand& band) { return cardShare(band.own.holdout.rate()); });
    const auto amountOf = [](const SegmentSums& sums) { return sums.training.amount + sums.holdout.amount; };
    add(spread.hasAmount(), {tr("Amount"), tr("The sum of the amount, over training and holdout together.")},
        [&](const ScoreBand& band) {
            return Grid::Cell{amountText(amountOf(band.own), std::abs(amountOf(whole)), 1e12), amountOf(band.own)};
        });
    CardRows rows;
    for (const ScoreBand& band : areDecisions ? spread.decided(decisions) : spread.bands(decisions))
        for (std::vector<Grid::Cell>& row = rows.emplace_back(); const Figure& figure : figures)
            row.push_back(figure(band));
    return Grid::of(std::move(headings), std::move(rows));
}

std::vector<Sheet> cardSheets(const CardWords& words, const Analysis& analysis, Progress& progress) {
    std::vector<Sheet> sheets = {sheetOf(tr("Scorecard"), cardGrid(words)), sheetOf(tr("Scale"), scaleGrid(words)),
                                 sheetOf(tr("Characteristics"), characteristicGrid(words, analysis))};
    if (!words.experiment().holdsRows())
        return sheets;
    const PointsSpread spread(words.experiment(), words.card(), progress);
    const std::vector<LeftOut> leftOut = leftOutOf(words.card(), scorecardInputsOf(words.experiment()), progress);
    sheets.push_back(sheetOf(tr("Left out"), leftOutGrid(words, leftOut)));
    sheets.push_back(sheetOf(tr("Score bands"), bandGrid(words, spread)));
    if (!words.decisions().isEmpty())
        sheets.push_back(sheetOf(tr("Decisions"), bandGrid(words, spread, true)));
    return sheets;
}

} // namespace coppice
