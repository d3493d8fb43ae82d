#include "core/formats/text/scorecard_text.h"

#include "core/base/text.h"
#include "core/data/shown_values.h"
#include "core/tree/conditions.h"

namespace coppice {
namespace {

using Characteristic = Scorecard::Characteristic;

QStringList categoriesOfBin(const Binning& binning, int bin, const Column& column) {
    QStringList names;
    for (const CategoryRoute& route : binning.categories) {
        if (route.branch != bin)
            continue;
        const QString name = column.categories.text(route.code);
        names << (name.contains(',') ? '"' + name + '"' : name);
    }
    return names;
}

QString binWords(const Binning& binning, int bin, const Column& column) {
    if (bin == binning.missingValuesBin())
        return tr("missing");
    if (binning.bins.size() == 2)
        return tr("any value");
    if (column.isCategory()) {
        constexpr int mostNames = 8;
        QStringList names = categoriesOfBin(binning, bin, column);
        std::ranges::transform(names, names.begin(), readableName);
        if (bin != binning.otherBin)
            return listText(names, mostNames);
        return names.isEmpty() ? tr("any other") : tr("%1, or any other").arg(listText(names, mostNames));
    }
    const auto edge = [&](int place) { return shownValue(column, binning.edges[place]); };
    if (bin == 0)
        return tr("up to %1").arg(edge(0));
    return bin == std::ssize(binning.edges) ? tr("over %1").arg(edge(bin - 1))
                                            : tr("over %1, up to %2").arg(edge(bin - 1), edge(bin));
}

/// Calls `use(characteristic, column, bin, weight of evidence)` for every bin.
void forEachScorecardBin(const Scorecard& scorecard,
                         const std::function<void(const Characteristic&, const Column&, int, double)>& use) {
    for (const Characteristic& each : scorecard.parts().characteristics) {
        const std::vector<double> weights = each.binning.weightsOfEvidence();
        for (int bin = 0; bin < std::ssize(weights); ++bin)
            use(each, *scorecard.features()[each.feature], bin, weights[bin]);
    }
}

} // namespace

Grid scorecardGrid(const Scorecard& scorecard) {
    const auto pointsCell = [](int points) { return Grid::Cell{QString::number(points), static_cast<double>(points)}; };
    std::vector<std::vector<Grid::Cell>> rows = {
        {{tr("Base points")}, {tr("every row")}, pointsCell(scorecard.parts().basePoints), {}, {}, {}, {}}};
    forEachScorecardBin(scorecard, [&](const Characteristic& each, const Column& column, int bin, double weight) {
        const auto count = static_cast<double>(each.binning.bins[bin].rows);
        const double rate = count > 0 ? each.binning.bins[bin].positives / each.binning.bins[bin].weight : undefined;
        const double value = each.binning.informationValue();
        rows.push_back({{column.name},
                        {binWords(each.binning, bin, column)},
                        pointsCell(each.points[bin]),
                        {countText(count), count},
                        {percentText(rate), rate},
                        {fixedText(weight, 2), weight},
                        {fixedText(value), value}});
    });
    return Grid::of(
        {{tr("Feature"), {}, true},
         {tr("Bin"), {}, true},
         {tr("Points"), tr("What a row in this bin adds to its total. More points make a positive less likely.")},
         {tr("Rows"), tr("Training rows in this bin.")},
         {tr("Rate"), tr("The share of positives among those rows.")},
         {tr("Weight of evidence"),
          tr("The logarithm of the bin's share of the other rows over its share of the positives.")},
         {tr("Information value"), tr("How well the feature's bins alone tell positives from the rest. Under 0.02 is "
                                      "next to nothing, and over 0.3 is strong.")}},
        std::move(rows));
}

Grid scorecardFileGrid(const Scorecard& scorecard) {
    std::vector<Grid::Heading> headings;
    for (const char* title : {"feature", "bin", "over", "up_to", "categories", "points", "rows", "rate",
                              "weight_of_evidence", "information_value"})
        headings.push_back({title});
    std::vector<std::vector<Grid::Cell>> rows = {
        {{}, {"base"}, {}, {}, {}, {QString::number(scorecard.parts().basePoints)}, {}, {}, {}, {}}};
    forEachScorecardBin(scorecard, [&](const Characteristic& each, const Column& column, int bin, double weight) {
        const Binning& binning = each.binning;
        const bool isMissing = bin == binning.missingValuesBin();
        const auto edge = [&](int place) {
            return isMissing || place < 0 || place >= std::ssize(binning.edges)
                       ? QString()
                       : column.valueText(binning.edges[place]);
        };
        const char* const ofValues = !column.isCategory() ? "range" : bin == binning.otherBin ? "other" : "categories";
        rows.push_back({{column.name},
                        {isMissing ? "missing" : ofValues},
                        {edge(bin - 1)},
                        {edge(bin)},
                        {categoriesOfBin(binning, bin, column).join(", ")},
                        {QString::number(each.points[bin])},
                        {QString::number(binning.bins[bin].rows)},
                        {binning.bins[bin].rows > 0 ? exactText(binning.bins[bin].positives / binning.bins[bin].weight)
                                                    : QString()},
                        {exactText(weight)},
                        {exactText(binning.informationValue())}});
    });
    return Grid::of(std::move(headings), std::move(rows));
}

QString scorecardScaleText(const Scorecard& scorecard) {
    return tr("Add the points of a row's bins to the base of %1. At %2 points the odds against a positive are %3 to 1, "
              "and "
              "they double with every %4 points more.")
        .arg(scorecard.parts().basePoints)
        .arg(Scorecard::anchorPoints)
        .arg(Scorecard::anchorOdds)
        .arg(Scorecard::pointsToDouble);
}

} // namespace coppice
