#include "core/formats/grids/figure_grids.h"

#include "core/analysis/monitoring/stability.h"
#include "core/analysis/wording/narrative.h"
#include "core/analysis/wording/score_words.h"
#include "core/metrics/verdict.h"

#include <algorithm>

namespace coppice {
namespace {

Grid::Cell fixedCell(double value, int decimals = 3) {
    return {fixedText(value, decimals), value};
}
Grid::Cell percentCell(double share) {
    return {percentText(share), share};
}
Grid::Cell countCell(double count) {
    return {countText(count), count};
}
Grid::Cell signedCell(double value) {
    return {(value >= 0.0005 ? "+" : "") + fixedText(value), value};
}

/// A column's heading with the way to make its cells.
template <class... Arguments>
struct GridColumn {
    Grid::Heading heading;
    std::function<Grid::Cell(Arguments...)> cell;
};

using ModelColumn = GridColumn<const ModelResult&, const Figures&>;

std::vector<ModelColumn> rankingColumns(bool endsApart) {
    std::vector<ModelColumn> columns = {
        {{tr("95% interval"), tr("How far the accuracy ratio may be off because the sample has only so many rows. It "
                                 "does not cover training again.")},
         [](auto&, auto& f) {
             return Grid::Cell{std::isnan(f.intervalLow)
                                   ? fixedText(undefined)
                                   : tr("%1 to %2").arg(fixedText(f.intervalLow), fixedText(f.intervalHigh)),
                               f.intervalLow};
         }},
        {{tr("AUC"), tr("The chance that a random positive row scores above a random other row. 0.5 is guessing and 1 "
                        "is perfect.")},
         [](auto&, auto& f) { return fixedCell(f.auc); }},
        {{tr("KS"), tr("The widest gap, over all cut-offs, between the share of positives taken and the share of other "
                       "rows taken.")},
         [](auto&, auto& f) { return fixedCell(f.ks); }},
        {{tr("Accuracy"), tr("The share of rows whose class is predicted correctly. When one class is rare, even a "
                             "useless model scores high.")},
         [](auto&, auto& f) { return percentCell(f.accuracy); }},
    };
    if (endsApart) {
        columns.front() = {{tr("95% high")}, [](auto&, auto& f) { return fixedCell(f.intervalHigh); }};
        columns.insert(columns.begin(), {{tr("95% low")}, [](auto&, auto& f) { return fixedCell(f.intervalLow); }});
    }
    return columns;
}

std::vector<ModelColumn> regressionColumns() {
    return {
        {{tr("RMSE"), tr("The typical size of an error, in the target's units: the root of the mean squared error.")},
         [](auto&, auto& f) { return Grid::Cell{numberText(f.rmse), f.rmse}; }},
        {{tr("R²"), tr("The share of the target's variance that the model explains. 0 is no better than the mean, and "
                       "1 is perfect.")},
         [](auto&, auto& f) { return fixedCell(f.rSquared); }},
    };
}

std::vector<ModelColumn> changeColumns(const Analysis& analysis, const Sample& sample) {
    const Role role = sample.role;
    const Role earlier = role == Role::NewData ? analysis.judgedRole() : Role::Training;
    if (role == earlier || !analysis.sample(earlier))
        return {};
    const auto before = [earlier](const ModelResult& result) {
        return result.on(earlier) ? result.on(earlier)->figures.accuracyRatio : undefined;
    };
    const ModelColumn shift = {
        {tr("PSI"), tr("The population stability index: how far the scores of the rows with outcomes have shifted "
                       "since training, or for boosting, the forest and the SVM since the holdout. Under 0.1 is "
                       "stable, and over 0.25 is a large shift.")},
        [&sample](auto& result, auto&) { return fixedCell(result.stability(sample)); }};
    if (role != Role::Holdout)
        return {{{tr("Change"),
                  tr("The accuracy ratio on the new data less that on the holdout, or on training if there is none.")},
                 [=](auto& result, auto& f) { return signedCell(f.accuracyRatio - before(result)); }},
                shift};
    std::vector<ModelColumn> columns = {
        {{tr("Training gap"), tr("The accuracy ratio on the training rows less that on the holdout. A large gap means "
                                 "that the model has learned noise.")},
         [=](auto& result, auto& f) { return signedCell(before(result) - f.accuracyRatio); }}};
    if (holdoutMayShift(*analysis.experiment))
        columns.push_back(shift);
    return columns;
}

Grid::Cell lastScoreCell(const ModelResult& result, double threshold) {
    const ScoreWords words(result);
    const double last = std::isinf(threshold) ? undefined : words.number(threshold);
    return {words.areGrades() && !std::isnan(last) ? words.text(threshold) : numberText(last), last};
}

} // namespace

Grid modelGrid(const Analysis& analysis, const Sample& sample, bool endsApart) {
    std::vector<ModelColumn> columns = {
        {{tr("Model"), {}, true}, [](auto& result, auto&) { return Grid::Cell{result.title()}; }},
        {{tr("Accuracy ratio"), tr("How much of the way from guessing (0) to a perfect ranking (1) the model gets. "
                                   "Also called the Gini coefficient.")},
         [](auto&, auto& f) { return fixedCell(f.accuracyRatio); }}};
    std::ranges::move(analysis.experiment->target->isRegression() ? regressionColumns() : rankingColumns(endsApart),
                      std::back_inserter(columns));
    columns.push_back(
        {{tr("At 50%"), tr("The share of all positives found in the half of the rows that the model ranks highest.")},
         [](auto&, auto& f) { return percentCell(f.capturedAtHalf); }});
    columns.push_back({{tr("Verdict"), verdictRule(), true},
                       [](auto&, auto& f) { return Grid::Cell{verdictText(f), scaledReading(f)}; }});
    std::ranges::move(changeColumns(analysis, sample), std::back_inserter(columns));

    const auto cellOf = [&](const ModelColumn& column, const ModelResult& result) {
        return column.cell(result, result.on(sample) ? result.on(sample)->figures : Figures());
    };
    std::erase_if(columns, [&](const ModelColumn& column) {
        return std::ranges::all_of(analysis.models, [&](const ModelResult& result) {
            return cellOf(column, result).text == fixedText(undefined);
        });
    });
    std::vector<Grid::Heading> headings;
    std::vector<std::vector<Grid::Cell>> rows(analysis.models.size());
    for (const ModelColumn& column : columns) {
        headings.push_back(column.heading);
        for (std::size_t row = 0; row < rows.size(); ++row)
            rows[row].push_back(cellOf(column, analysis.models[row]));
    }
    return Grid::of(std::move(headings), std::move(rows));
}

Grid decileGrid(const Experiment& experiment, const ModelResult& result, const Ranking& ranking) {
    const bool regression = experiment.target->isRegression();
    std::vector<std::vector<Grid::Cell>> rows;
    // Running totals are rounded, so that the whole numbers add up.
    double rowsSoFar = 0;
    double gainSoFar = 0;
    const auto whole = [](double total, double& before) {
        return countCell(std::round(total) - std::exchange(before, std::round(total)));
    };
    for (const Decile& decile : decilesOf(ranking)) {
        const double rate = decile.gain / decile.rows;
        rows.push_back(
            {countCell(static_cast<double>(rows.size()) + 1),
             lastScoreCell(result, decile.cumulative.threshold),
             whole(decile.cumulative.rows, rowsSoFar),
             regression ? Grid::Cell{numberText(decile.gain), decile.gain} : whole(decile.cumulative.gain, gainSoFar),
             {rateText(experiment, rate), rate},
             fixedCell(decile.lift, 2),
             percentCell(decile.cumulative.captured),
             fixedCell(decile.cumulative.lift, 2)});
    }
    return Grid::of(
        {{tr("Decile"), tr("A tenth of the rows, from the highest score down.")},
         {tr("Last score"), tr("The score of the last row in this tenth.")},
         {tr("Rows"), tr("The rows in this tenth.")},
         {regression ? tr("Total") : tr("Positives"), tr("What this tenth holds. Rows with equal scores are shared "
                                                         "evenly between tenths, and counts are then rounded.")},
         {regression ? tr("Mean") : tr("Rate"), tr("The share of positives, or the mean, in this tenth.")},
         {tr("Lift"), regression ? tr("How many times the overall mean this tenth has.")
                                 : tr("How many times the overall rate this tenth has.")},
         {tr("Captured"), tr("The share of all positives in this tenth and those above it.")},
         {tr("Cumulative lift"), tr("How many times better than chance this tenth and those above it do together.")}},
        std::move(rows));
}

Grid cutoffGrid(const Analysis& analysis, const ModelResult& result, double share) {
    const Experiment& experiment = *analysis.experiment;
    std::vector<std::vector<Grid::Cell>> rows;
    if (const AssessmentPtr judged = result.on(analysis.judgedSample()); judged && judged->ranking) {
        const Cutoff cutoff = cutoffAt(*judged->ranking, share);
        rows.push_back({{sampleName(analysis, analysis.judgedSample())},
                        percentCell(cutoff.share),
                        countCell(cutoff.rows),
                        lastScoreCell(result, cutoff.threshold),
                        {rateText(experiment, cutoff.precision), cutoff.precision},
                        percentCell(cutoff.captured),
                        fixedCell(cutoff.lift, 2)});
    }
    return Grid::of({{tr("Sample"), {}, true},
                     {tr("Share")},
                     {tr("Rows")},
                     {tr("Last score")},
                     {experiment.target->isRegression() ? tr("Mean") : tr("Rate")},
                     {tr("Captured")},
                     {tr("Lift")}},
                    std::move(rows));
}

} // namespace coppice
