#include "core/formats/grids/validation_grids.h"

#include "core/analysis/assessment/cross_validation.h"

#include <algorithm>

namespace coppice {
namespace {

/// Builds a grid column by column, from a list of items.
template <class Item>
class GridOver {
public:
    explicit GridOver(const std::vector<Item>& items) : items_(items), rows_(items.size()) {}

    template <class CellOf>
    void add(Grid::Heading heading, const CellOf& cellOf) {
        headings_.push_back(std::move(heading));
        for (std::size_t row = 0; row < rows_.size(); ++row)
            rows_[row].push_back(cellOf(items_[row]));
    }
    Grid finish() { return Grid::of(std::move(headings_), std::move(rows_)); }

private:
    const std::vector<Item>& items_;
    std::vector<Grid::Heading> headings_;
    std::vector<std::vector<Grid::Cell>> rows_;
};

Grid::Cell wordsCell(const QString& text) {
    return {text};
}
Grid::Cell decimalCell(double value, int decimals = 3) {
    return {fixedText(value, decimals), value};
}
Grid::Cell shareCell(double share, int decimals = 1) {
    return {percentText(share, decimals), share};
}
Grid::Cell wholeCell(double count) {
    return {std::isnan(count) ? fixedText(count) : countText(count), count};
}
Grid::Cell chanceCell(double pValue) {
    return {pValue < 0.0001 ? "< " + fixedText(0.0001, 4) : fixedText(pValue, 4), pValue};
}

Grid::Heading lightHeading() {
    return {tr("Status"), tr("Green, amber or red by the limits, unless there is too little to judge."), true};
}
Grid::Heading ruleHeading() {
    return {tr("Rule"), tr("The limit that set the status."), true};
}
Grid::Heading psiHeading(const QString& title) {
    return {title, tr("The population stability index: how far the shares of the bands have shifted from the baseline. "
                      "0 is not at all.")};
}

template <class Item, class Rule>
void addRulingColumns(GridOver<Item>& grid, const Rule& rule) {
    grid.add(lightHeading(), [&](const Item& item) { return lightCell(rule(item).light); });
    grid.add(ruleHeading(), [&](const Item& item) { return wordsCell(rule(item).rule); });
}

template <class Item>
void addRatioColumns(GridOver<Item>& grid, bool withClasses) {
    if (withClasses)
        grid.add({tr("Positives"), tr("Counted, whatever they weigh.")},
                 [](const Item& item) { return wholeCell(item.figures.positives); });
    grid.add(
        {tr("Accuracy ratio"), tr("How much of the way from guessing (0) to a perfect ranking (1) the model gets.")},
        [](const Item& item) { return decimalCell(item.figures.accuracyRatio); });
    if (!withClasses)
        return;
    grid.add({tr("95% low"), tr("The lower end of the accuracy ratio's 95% interval.")},
             [](const Item& item) { return decimalCell(item.figures.intervalLow); });
    grid.add({tr("95% high"), tr("The upper end of that interval.")},
             [](const Item& item) { return decimalCell(item.figures.intervalHigh); });
}

} // namespace

Grid::Cell lightCell(Light light) {
    return {light == Light::Unjudged ? fixedText(undefined) : lights().title(light),
            static_cast<double>(lights().indexOf(light))};
}

Grid findingGrid(const Validation& validation, const std::vector<Finding>& findings) {
    GridOver grid(findings);
    grid.add(lightHeading(), [](const Finding& finding) { return wordsCell(lights().title(finding.light)); });
    grid.add({tr("Sample"), {}, true},
             [&](const Finding& finding) { return wordsCell(validation.reviews[finding.review].name); });
    grid.add({tr("Finding"), {}, true}, [](const Finding& finding) { return wordsCell(finding.text); });
    grid.add(ruleHeading(), [](const Finding& finding) { return wordsCell(finding.rule); });
    return grid.finish();
}

Grid limitGrid(const Limits& limits) {
    std::vector<std::vector<Grid::Cell>> rows;
    for (const LimitKind& kind : limitKinds()) {
        const auto beyond = [&](double limit) {
            return wordsCell((kind.higherIsWorse ? tr("over %1") : tr("under %1")).arg(exactText(limit)));
        };
        rows.push_back({{tr(kind.title)},
                        beyond((limits.*kind.member).amber),
                        beyond((limits.*kind.member).red),
                        {tr(kind.explanation)}});
    }
    rows.push_back({{tr("Too few")},
                    {},
                    {},
                    {tr("Nothing is judged on fewer than %1, and no accuracy ratio on fewer than %2 of either class.")
                         .arg(rowsText(limits.leastRows), countText(limits.leastPositives))}});
    return Grid::of(
        {{tr("Figure"), {}, true}, {tr("Amber"), {}, true}, {tr("Red"), {}, true}, {tr("Meaning"), {}, true}},
        std::move(rows));
}

Grid gradeGrid(const Experiment& experiment, const Calibration& calibration, const Limits& limits) {
    const bool withClasses = !experiment.target->isRegression();
    const bool hasPredictions = !std::isnan(calibration.whole.predicted);
    const auto level = [=](double Grade::* member) {
        return [=](const Grade& grade) {
            return withClasses ? shareCell(grade.*member, 2) : Grid::Cell{numberText(grade.*member), grade.*member};
        };
    };
    GridOver grid(calibration.grades);
    grid.add({tr("Grade"), tr("A leaf, a value of the grade column, or a band of the score from the lowest up."), true},
             [](const Grade& grade) { return wordsCell(grade.title); });
    grid.add({tr("Rows"), tr("Counted, whatever they weigh.")},
             [](const Grade& grade) { return wholeCell(grade.rows); });
    if (withClasses)
        grid.add({tr("Positives"), tr("Counted, whatever they weigh.")},
                 [](const Grade& grade) { return wholeCell(grade.positives); });
    if (hasPredictions)
        grid.add({tr("Predicted"), tr("The mean prediction for the grade's rows.")}, level(&Grade::predicted));
    grid.add({tr("Observed"), tr("The share of positives, or the mean, among them.")}, level(&Grade::observed));
    if (hasPredictions)
        addRulingColumns(grid, [&](const Grade& grade) { return rulingOn(calibration, grade, limits); });
    grid.add({tr("95% low"), tr("The lower end of the observed figure's 95% interval.")}, level(&Grade::low));
    grid.add({tr("95% high"), tr("The upper end of that interval.")}, level(&Grade::high));
    if (calibration.isTested) {
        // Both ask whether the prediction is too low, so they would read 1 beside the light of one that is too high.
        const auto ifTooLow = [](double Grade::* member) {
            return [=](const Grade& grade) {
                return chanceCell(grade.observed < grade.predicted ? undefined : grade.*member);
            };
        };
        grid.add({tr("Jeffreys p"),
                  tr("For a rate above its prediction, the chance that the true rate is no higher than predicted.")},
                 ifTooLow(&Grade::jeffreysP));
        grid.add({tr("Binomial p"), tr("The chance of so many positives or more, if the prediction were right.")},
                 ifTooLow(&Grade::binomialP));
    }

    return grid.finish();
}

Grid calibrationGrid(const Calibration& calibration) {
    return Grid::of(
        {{tr("Grades"), tr("Those that have rows.")},
         {tr("Brier score"), tr("The mean squared gap between probability and outcome. Lower is better.")},
         {tr("Hosmer-Lemeshow"), tr("The squared gaps between predicted and observed positives, each over its "
                                    "variance, summed over the grades.")},
         {tr("p-value"), tr("The chance of so large a sum, if every prediction were right.")},
         {tr("Concentration"), tr("From 0, when all grades are of one size, to 1, when one grade holds every row.")}},
        {{wholeCell(static_cast<double>(calibration.grades.size())), decimalCell(calibration.brier, 4),
          std::isinf(calibration.hosmerLemeshow) ? wordsCell(tr("infinite"))
                                                 : decimalCell(calibration.hosmerLemeshow, 2),
          chanceCell(calibration.hosmerLemeshowP), decimalCell(calibration.concentration)}});
}

Grid groupGrid(const Review& review, const Limits& limits) {
    GridOver grid(review.groups->groups);
    grid.add({review.groups->column, {}, true}, [](const RankedGroup& group) { return wordsCell(group.title); });
    grid.add({tr("Rows"), tr("Counted, whatever they weigh.")},
             [](const RankedGroup& group) { return wholeCell(group.figures.rows); });
    addRatioColumns(grid, !std::isnan(review.figures.positives));
    addRulingColumns(grid, [&](const RankedGroup& group) { return rulingOn(review, group, limits); });
    return grid.finish();
}

Grid featureShiftGrid(const Review& review, const Limits& limits, const Style& style) {
    GridOver grid(review.features);
    grid.add({tr("Feature"), {}, true}, [&](const Shift& shift) { return wordsCell(style.columnName(shift.column)); });
    grid.add(psiHeading(tr("PSI")), [](const Shift& shift) { return decimalCell(shift.psi); });
    addRulingColumns(grid, [&](const Shift& shift) { return rulingOn(review, shift, limits); });
    return grid.finish();
}

Grid shiftGrid(const Shift& shift) {
    GridOver grid(shift.bands);
    grid.add({tr("Band"), {}, true}, [](const ShiftBand& band) { return wordsCell(band.title()); });
    grid.add({tr("Baseline"), tr("The band's share of the rows that the new table is set against.")},
             [](const ShiftBand& band) { return shareCell(band.expected); });
    grid.add({tr("New"), tr("Its share of the new table.")},
             [](const ShiftBand& band) { return shareCell(band.actual); });
    grid.add({tr("Part of PSI"), tr("(new − baseline) × ln(new / baseline). The parts add up to the index.")},
             [](const ShiftBand& band) { return decimalCell(band.psi, 4); });
    return grid.finish();
}

Grid historyGrid(const Validation& validation, const Style& style) {
    const bool withClasses = !validation.analysis->experiment->target->isRegression();
    GridOver grid(validation.reviews);
    grid.add({tr("Sample"), {}, true}, [](const Review& review) {
        return wordsCell(review.isOfEarlierModel ? tr("%1 (earlier model)").arg(review.name) : review.name);
    });
    grid.add({style.rowsHeading(), tr("With an outcome or not.")},
             [](const Review& review) { return wholeCell(static_cast<double>(review.rows)); });
    addRatioColumns(grid, withClasses);
    if (withClasses)
        grid.add(
            {tr("Fall p"), tr("The chance of so low an AUC, if the true one were still that of the first sample.")},
            [](const Review& review) { return chanceCell(review.shift ? review.shift->aucFallP : undefined); });
    grid.add(psiHeading(tr("Score PSI")),
             [](const Review& review) { return decimalCell(review.shift ? review.shift->score.psi : undefined); });
    grid.add({tr("Most shifted"), tr("The feature with the largest PSI."), true}, [&](const Review& review) {
        return wordsCell(review.features.empty() ? fixedText(undefined)
                                                 : style.columnName(review.features.front().column));
    });
    grid.add(psiHeading(tr("Its PSI")), [](const Review& review) {
        return decimalCell(review.features.empty() ? undefined : review.features.front().psi);
    });
    return grid.finish();
}

Grid foldGrid(const Analysis& analysis) {
    std::vector<ModelResult> models = analysis.models;
    std::erase_if(models, [](const ModelResult& result) { return !result.crossValidated; });
    GridOver grid(models);
    grid.add({tr("Model"), {}, true}, [](const ModelResult& result) {
        const bool differs = result.asTree() && result.tree()->differsFromTrained();
        return wordsCell(differs ? tr("Tree without your edits") : result.title());
    });
    grid.add({tr("Accuracy ratio"), tr("The mean over the folds, each judged by a model that was trained without it. "
                                       "Edits by hand play no part.")},
             [](const ModelResult& result) { return decimalCell(result.crossValidated->accuracyRatio()); });
    grid.add({tr("Standard deviation"), tr("How much the folds differ.")},
             [](const ModelResult& result) { return decimalCell(result.crossValidated->spread()); });
    const int folds = models.empty() ? 0 : models.front().crossValidated->folds();
    for (int fold = 0; folds <= 10 && fold < folds; ++fold) // more would not fit a page
        grid.add({tr("Fold %1").arg(fold + 1), tr("The accuracy ratio on this fold.")},
                 [=](const ModelResult& result) { return decimalCell(result.crossValidated->perFold[fold]); });
    return grid.finish();
}

} // namespace coppice
