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

Grid::Cell shareOf(double part, double whole) {
    return {percentText(part / whole), part / whole};
}

std::vector<SegmentColumn> namingColumns(const SegmentationPtr& all, const Style& style) {
    const Wording wording{.names = style.columnNames};
    std::vector<SegmentColumn> columns = {
        {{tr("Leaf"), tr("The leaf's number in the tree.")},
         [=](const Segment& each) {
             const int number = all->tree->number(each.node);
             return Grid::Cell{QString::number(number), static_cast<double>(number)};
         }},
        {{tr("Segment"), tr("The name that you gave it, and what a row must satisfy to be in it."), true},
         [=, rules = std::make_shared<const TreeWords>(*all->tree)](const Segment& each) {
             const QString name = all->nodeOf(each).name.simplified();
             Wording ending = wording;
             ending.ownLast = true;
             // Finding them takes a step for each level.
             constexpr int deepest = 100;
             if (all->nodeOf(each).depth <= deepest)
                 ending.strongestFor = all->experiment->positive;
             return Grid::Cell{(name.isEmpty() ? name : name + '\n') +
                               rules->rule(each.node, ending).replace('\n', ' ')};
         }}};
    if (all->tree->classCount > 2)
        columns.push_back(
            {{tr("Predicts"), tr("The class that it predicts: the commonest among its training rows."), true},
             [=](const Segment& each) {
                 const int label = all->tree->majority(each.node);
                 return Grid::Cell{readableName(style.className(all->experiment->target->classes[label]))};
             }});
    return columns;
}

void addSizeColumns(std::vector<SegmentColumn>& columns, const Segmentation& all, const Style& style, Counted counted) {
    columns.push_back({{readableName(style.rowsHeading()), tr("How many rows are in it.")}, [=](const Segment& each) {
                           const double rows = each.own.of(counted).rows;
                           return Grid::Cell{countText(rows), rows};
                       }});
    columns.push_back({all.experiment->target->isWeighted()
                           ? Grid::Heading{tr("Weight"), tr("Its share of the rows' weight.")}
                           : Grid::Heading{tr("Share"), tr("Its share of the rows.")},
                       [counted, whole = all.whole().of(counted)](const Segment& each) {
                           return shareOf(each.own.of(counted).weight, whole.weight);
                       }});
}

SegmentColumn rateColumn(const Grid::Heading& heading, const SegmentWords& words, Counted counted) {
    return {heading, [=](const Segment& each) {
                const double rate = each.own.of(counted).rate();
                return Grid::Cell{words.rate(rate), rate};
            }};
}

SegmentColumn amountColumn(const SegmentWords& words, Counted counted) {
    return {
        {words.amountTitle(), tr("The total of %1 over its rows.").arg(words.amountTitle()) + ' ' + words.amountNote()},
        [=](const Segment& each) {
            const double amount = each.own.of(counted).amount;
            return Grid::Cell{words.amount(amount), amount};
        }};
}

SegmentColumn decisionColumn(const SegmentationPtr& all) {
    return {{tr("Decision"), tr("What is to be done with its rows, in your own words."), true},
            [all](const Segment& each) { return Grid::Cell{all->nodeOf(each).decision}; }};
}

Grid gridOfSegments(const SegmentationPtr& all, const std::vector<SegmentColumn>& columns) {
    Grid grid;
    for (const SegmentColumn& column : columns)
        grid.headings.push_back(column.heading);
    grid.rowCount = static_cast<int>(all->segments.size());
    grid.cell = [columns, all](int row, int column) { return columns[column].cell(all->segments[row]); };
    return grid;
}

} // namespace

SegmentWords::SegmentWords(SegmentationPtr segmentation, Style style)
    : all_(std::move(segmentation)), style_(std::move(style)) {
    for (const Segment& segment : all_->segments)
        largestAmount_ +=
            std::fmax(std::abs(segment.own.training.amount), std::abs(segment.own.of(Counted::All).amount));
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

QString SegmentWords::rateMeaning() const {
    return (all_->isRegression() ? tr("The mean of %1 among its rows.") : tr("The share of its rows with %1."))
        .arg(style_.outcomeText(*all_->experiment));
}

QString SegmentWords::interval(const Segment& segment) const {
    const RateInterval range = all_->intervalOf(segment);
    if (std::isnan(range.low))
        return fixedText(undefined);
    return all_->isRegression() ? u'±' + numberText((range.high - range.low) / 2, 3)
                                : tr("%1–%2").arg(percentText(range.low).remove('%'), percentText(range.high));
}

QString SegmentWords::amountTitle() const {
    return readableName(style_.columnName(all_->amount->name));
}

QString SegmentWords::total(const SegmentSums& sums) const {
    const SegmentFigures own = sums.of(Counted::All);
    const QString text = tr("%1, all %2: %3").arg(amountTitle(), style_.rows(), amount(own.amount));
    return all_->isRegression() ? text
                                : tr("%1, of which %2 with %3")
                                      .arg(text, amount(own.positiveAmount), style_.outcomeText(*all_->experiment));
}

QString SegmentWords::order() const {
    return (all_->tree->isGuided() ? tr("Ranked for %1 by the training rows.")
            : all_->isRegression() ? tr("Ranked by the training mean of %1.")
                                   : tr("Ranked by the training rate of %1."))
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

Grid segmentGrid(const SegmentationPtr& segmentation, const Style& style, Counted counted) {
    const SegmentWords words(segmentation, style);
    const SegmentFigures whole = segmentation->whole().of(counted);
    std::vector<SegmentColumn> columns = namingColumns(segmentation, style);
    addSizeColumns(columns, *segmentation, style, counted);
    columns.push_back(rateColumn({words.rateTitle(), words.rateMeaning()}, words, counted));
    if (segmentation->training->ranking) {
        columns.push_back(
            {{tr("Lift"), segmentation->isRegression() ? tr("Its mean, as a multiple of the mean of all segments.")
                                                       : tr("Its rate, as a multiple of the rate of all segments.")},
             [=](const Segment& each) {
                 const double times = each.own.of(counted).rate() / whole.rate();
                 return Grid::Cell{fixedText(times, 2), times};
             }});
        columns.push_back({{tr("Captured"), tr("The share of all %1 in this segment and those that score higher.")
                                                .arg(style.outcomeText(*segmentation->experiment))},
                           [=](const Segment& each) { return shareOf(each.running.of(counted).gain, whole.gain); }});
    }
    if (segmentation->amount)
        columns.push_back(amountColumn(words, counted));
    columns.push_back(decisionColumn(segmentation));
    return gridOfSegments(segmentation, columns);
}

Grid reportedSegmentGrid(const SegmentationPtr& segmentation, const Style& style) {
    const SegmentWords words(segmentation, style);
    const bool regression = segmentation->isRegression();
    std::vector<SegmentColumn> columns = namingColumns(segmentation, style);
    addSizeColumns(columns, *segmentation, style, Counted::All);
    columns.push_back(rateColumn({regression ? tr("Training\nmean") : tr("Training\nrate"), words.rateMeaning()}, words,
                                 Counted::Training));
    columns.push_back({{tr("95% range"), tr("How far the training figure may be off by chance. The tree chose its "
                                            "leaves on those rows, so a holdout is the fairer test.")},
                       [=](const Segment& each) { return Grid::Cell{words.interval(each)}; }});
    if (segmentation->holdout)
        columns.push_back(rateColumn({regression ? tr("Holdout\nmean") : tr("Holdout\nrate"),
                                      tr("The same figure among the rows that the tree did not learn from.")},
                                     words, Counted::Holdout));
    if (segmentation->tree->isGuided())
        columns.push_back({{tr("Score"), tr("What its rows are ranked by. It leans from the training figure toward "
                                            "those of the nodes above, as few rows prove little.")},
                           [=](const Segment& each) { return Grid::Cell{words.rate(each.score), each.score}; }});
    if (segmentation->amount)
        columns.push_back(amountColumn(words, Counted::All));
    if (!segmentation->tree->decisions().isEmpty())
        columns.push_back(decisionColumn(segmentation));
    return gridOfSegments(segmentation, columns);
}

Grid decisionGrid(const SegmentationPtr& segmentation, const Style& style) {
    const std::vector<SegmentWords::Measure> measures = SegmentWords(segmentation, style).measures();
    std::vector<Grid::Heading> headings = {{tr("Decision"), {}, true}, {tr("Sample"), {}, true}, {tr("Segments")}};
    for (const SegmentWords::Measure& measure : measures)
        headings.push_back(measure.heading);
    const std::vector<DecisionSummary> summaries = summariseDecisions(*segmentation);
    std::vector<std::vector<Grid::Cell>> rows;
    const auto addSample = [&](Counted counted) {
        for (const DecisionSummary& summary : summaries) {
            rows.push_back({{summary.decision.isEmpty() ? tr("Undecided") : summary.decision},
                            {countedRows().title(counted)},
                            {countText(summary.segments), static_cast<double>(summary.segments)}});
            for (const SegmentWords::Measure& measure : measures)
                rows.back().push_back(measure.cell(summary.sums.of(counted), segmentation->whole().of(counted)));
        }
    };
    addSample(Counted::All);
    if (segmentation->holdout) {
        addSample(Counted::Training);
        addSample(Counted::Holdout);
    }
    return Grid::of(std::move(headings), std::move(rows));
}

} // namespace coppice
