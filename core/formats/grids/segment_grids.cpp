#include "core/formats/grids/segment_grids.h"

#include "core/analysis/assessment/amounts.h"
#include "core/analysis/wording/narrative.h"
#include "core/tree/conditions.h"

namespace coppice {
namespace {

struct SegmentColumn {
    Grid::Heading heading;
    std::function<Grid::Cell(const Segment&)> cell;
};

/// It sorts by the upper figure.
Grid::Cell stacked(double value, const QString& upper, const QString& lower) {
    return {lower.isEmpty() ? upper : upper + '\n' + lower, value};
}

QString intervalText(const Segmentation& all, const Segment& segment) {
    const RateInterval interval = all.intervalOf(segment);
    if (std::isnan(interval.low))
        return fixedText(undefined);
    if (all.isRegression())
        return u'±' + numberText((interval.high - interval.low) / 2, 3);
    const int decimals = interval.high < 0.01 ? 2 : 1;
    return tr("%1–%2%").arg(fixedText(100 * interval.low, decimals), fixedText(100 * interval.high, decimals));
}

std::vector<SegmentColumn> namingColumns(const SegmentationPtr& all, const Style& style) {
    const Wording wording{.glued = true, .names = style.columnNames};
    std::vector<SegmentColumn> columns = {
        {{tr("Leaf"), tr("The leaf's number in the tree.")},
         [=](const Segment& each) {
             const int number = all->tree->number(each.node);
             return stacked(number, QString::number(number), {});
         }},
        {{tr("Segment"), tr("The name that you gave it, and what a row must satisfy to be in it."), true},
         [=, rules = std::make_shared<const TreeWords>(*all->tree)](const Segment& each) {
             const QString name = all->nodeOf(each).name.simplified();
             return Grid::Cell{(name.isEmpty() ? name : name + '\n') +
                               rules->rule(each.node, wording).replace('\n', ' ')};
         }}};
    if (all->tree->classCount > 2)
        columns.push_back({{tr("Class,\ncorrect"),
                            tr("The commonest class among its training rows, and that class's share of them."), true},
                           [=](const Segment& each) {
                               const int label = all->tree->majority(each.node);
                               return stacked(undefined,
                                              readableName(style.className(all->experiment->target->classes[label])),
                                              percentText(all->tree->rate(each.node, label)));
                           }});
    return columns;
}

/// The lift if there is a CAP, and the score if it is not the rate.
std::vector<SegmentColumn> liftColumns(const SegmentationPtr& all, const SegmentWords& words) {
    const QString lift = tr("How many times the overall training rate or mean it has.");
    const QString score = tr("The score is what its rows are ranked by: its rate or mean, drawn toward those of the "
                             "nodes above it the more the fewer rows they have.");
    const bool guided = all->tree->isGuided();
    if (all->training->ranking)
        return {{guided ? Grid::Heading{tr("Lift,\nscore"), lift + ' ' + score} : Grid::Heading{tr("Lift"), lift},
                 [=](const Segment& each) {
                     const double times = each.own.training.rate() / all->whole().training.rate();
                     return stacked(times, fixedText(times, 2), guided ? words.rate(each.score) : QString());
                 }}};
    if (guided)
        return {{{tr("Score"), score},
                 [=](const Segment& each) { return stacked(each.score, words.rate(each.score), {}); }}};
    return {};
}

std::vector<SegmentColumn> figureColumns(const SegmentationPtr& all, const SegmentWords& words, const Style& style) {
    const bool regression = all->isRegression();
    const QString outcome = style.outcomeText(*all->experiment);
    const SegmentFigures whole = all->whole().training;
    const bool captures = all->training->ranking != nullptr;
    std::vector<SegmentColumn> columns = {
        {{tr("%1,\nshare").arg(readableName(style.rowsHeading())),
          tr("How many training rows are in it, and their share of all.")},
         [=](const Segment& each) {
             const SegmentFigures& own = each.own.training;
             return stacked(own.rows, countText(own.rows), percentText(own.weight / whole.weight));
         }},
        {{tr("%1,\n95% range").arg(words.rateTitle()),
          (regression ? tr("The mean of %1 among its training rows, and its 95% interval.")
                      : tr("The share of its training rows with %1, and its 95% interval."))
                  .arg(outcome) +
              ' ' + tr("The tree chose its leaves on these rows, so the holdout is the fairer test.")},
         [=](const Segment& each) {
             const double rate = each.own.training.rate();
             return stacked(rate, words.rate(rate), intervalText(*all, each));
         }}};
    if (all->holdout)
        columns.push_back(
            {{(regression ? tr("Holdout\nmean, %1") : tr("Holdout\nrate, %1")).arg(readableName(style.rows())),
              tr("The same figure for rows that the tree did not learn from, and how many they are.")},
             [=](const Segment& each) {
                 const SegmentFigures& held = each.own.holdout;
                 return stacked(held.rate(), words.rate(held.rate()), countText(held.rows));
             }});
    std::ranges::move(liftColumns(all, words), std::back_inserter(columns));
    columns.push_back(
        {{captures ? tr("Running,\ncaptured") : tr("Running"),
          captures ? tr("This segment and those that score higher, together: their share of all training rows, and "
                        "the share of all %1 that they capture.")
                         .arg(outcome)
                   : tr("The share of all training rows in this segment and those that score higher.")},
         [=](const Segment& each) {
             const SegmentFigures& sum = each.running.training;
             return stacked(sum.weight, percentText(sum.weight / whole.weight),
                            captures ? percentText(sum.gain / whole.gain) : QString());
         }});
    if (all->amount)
        columns.push_back({{regression ? words.amountTitle() : tr("%1,\npositive").arg(words.amountTitle()),
                            (regression ? tr("The total of %1 over its training rows.").arg(words.amountTitle())
                                        : tr("The total of %1 over its training rows, and over those with %2.")
                                              .arg(words.amountTitle(), outcome)) +
                                ' ' + words.amountNote()},
                           [=](const Segment& each) {
                               const SegmentFigures& own = each.own.training;
                               return stacked(own.amount, words.amount(own.amount),
                                              regression ? QString() : words.amount(own.positiveAmount));
                           }});
    return columns;
}

} // namespace

SegmentWords::SegmentWords(SegmentationPtr segmentation, Style style)
    : all_(std::move(segmentation)), style_(std::move(style)) {
    for (const Segment& segment : all_->segments)
        largestAmount_ += std::abs(segment.own.training.amount);
}

QString SegmentWords::rate(double value) const {
    return rateText(*all_->experiment, value);
}

QString SegmentWords::amount(double value) const {
    return amountText(value, largestAmount_, 1e9);
}

QString SegmentWords::rateTitle() const {
    return all_->isRegression() ? tr("Mean") : tr("Rate");
}

QString SegmentWords::amountTitle() const {
    return readableName(style_.columnName(all_->amount->name));
}

QString SegmentWords::order() const {
    return (all_->tree->isGuided() ? tr("Highest score for %1 first.")
            : all_->isRegression() ? tr("Highest mean of %1 first.")
                                   : tr("Highest rate of %1 first."))
        .arg(readableName(style_.outcomeText(*all_->experiment)));
}

QString SegmentWords::amountNote() const {
    if (!all_->amount)
        return {};
    const WeightSettings& weights = all_->experiment->settings.weights;
    return weights.column.isEmpty() && !weights.populationRate
               ? tr("A missing amount adds nothing.")
               : tr("Each amount counts times its row's weight, and a missing one adds nothing.");
}

std::vector<SegmentWords::Measure> SegmentWords::measures() const {
    using Part = const SegmentFigures&;
    constexpr int longestTitle = 9;
    const QString outcome = style_.outcomeText(*all_->experiment);
    std::vector<Measure> all = {
        {{tr("Share"), tr("Its share of all rows. For a decision to approve, this is the approval rate.")},
         [](Part own, Part whole) {
             return Grid::Cell{percentText(own.weight / whole.weight), own.weight / whole.weight};
         }},
        {{readableName(style_.rowsHeading()), tr("How many rows get it.")},
         [](Part own, Part) { return Grid::Cell{countText(own.rows), own.rows}; }},
        {{rateTitle(),
          (all_->isRegression() ? tr("The mean of %1 among them.") : tr("The share of them with %1.")).arg(outcome)},
         [words = *this](Part own, Part) { return Grid::Cell{words.rate(own.rate()), own.rate()}; }}};
    const auto addAmount = [&](const QString& title, const QString& explanation, double SegmentFigures::* member) {
        all.push_back({{title, explanation + ' ' + amountNote()}, [words = *this, member](Part own, Part) {
                           return Grid::Cell{words.amount(own.*member), own.*member};
                       }});
    };
    if (all_->amount)
        addAmount(amountTitle(), tr("The total of %1 over them.").arg(amountTitle()), &SegmentFigures::amount);
    if (all_->amount && !all_->isRegression())
        addAmount(outcome.size() <= longestTitle ? tr("With %1").arg(outcome) : tr("Positive part"),
                  tr("The total of %1 over those with %2.").arg(amountTitle(), outcome),
                  &SegmentFigures::positiveAmount);
    return all;
}

Grid segmentGrid(const SegmentationPtr& segmentation, const Style& style) {
    const SegmentWords words(segmentation, style);
    std::vector<SegmentColumn> columns = namingColumns(segmentation, style);
    std::ranges::move(figureColumns(segmentation, words, style), std::back_inserter(columns));
    columns.push_back(
        {{tr("Decision"), tr("What is to be done with its rows, in your own words."), true},
         [segmentation](const Segment& each) { return Grid::Cell{segmentation->nodeOf(each).decision}; }});
    Grid grid;
    for (const SegmentColumn& column : columns)
        grid.headings.push_back(column.heading);
    grid.rowCount = static_cast<int>(segmentation->segments.size());
    grid.cell = [columns, segmentation](int row, int column) {
        return columns[column].cell(segmentation->segments[row]);
    };
    return grid;
}

Grid decisionGrid(const SegmentationPtr& segmentation, const Style& style) {
    const std::vector<SegmentWords::Measure> measures = SegmentWords(segmentation, style).measures();
    std::vector<Grid::Heading> headings = {{tr("Decision"), {}, true}, {tr("Sample"), {}, true}, {tr("Segments")}};
    for (const SegmentWords::Measure& measure : measures)
        headings.push_back(measure.heading);
    const std::vector<DecisionSummary> summaries = summariseDecisions(*segmentation);
    std::vector<std::vector<Grid::Cell>> rows;
    const auto addSample = [&](const QString& name, SegmentFigures SegmentSums::* sample) {
        for (const DecisionSummary& summary : summaries) {
            rows.push_back({{summary.decision.isEmpty() ? tr("Undecided") : summary.decision},
                            {name},
                            {countText(summary.segments), static_cast<double>(summary.segments)}});
            for (const SegmentWords::Measure& measure : measures)
                rows.back().push_back(measure.cell(summary.sums.*sample, segmentation->whole().*sample));
        }
    };
    addSample(tr("Training"), &SegmentSums::training);
    if (segmentation->holdout)
        addSample(tr("Holdout"), &SegmentSums::holdout);
    return Grid::of(std::move(headings), std::move(rows));
}

} // namespace coppice
