#include "ui/drawing/tree/tree_table.h"

#include "core/tree/chaid/test_text.h"
#include "ui/drawing/text_drawing.h"
#include "ui/drawing/tree/tree_diagram.h"

#include <algorithm>

namespace coppice {
namespace {

constexpr double tablePadding = 8;
constexpr double tableGap = 10;
constexpr double shortestBar = 44;
constexpr double usualBar = 110;
constexpr double longestBar = 190;

LeafTable::Column predictionColumn() {
    return {LeafColumn::Prediction,      tr("Predicts"), tr("The class that it predicts: the commonest in training."),
            &TreeContent::predictedName, Qt::AlignLeft,  true};
}

std::vector<LeafTable::Column> classColumns(const TreeContent& content) {
    std::vector<LeafTable::Column> columns;
    if (content.listsEachClass())
        for (int label = 0; label < content.tree().classCount; ++label)
            columns.push_back(
                {LeafColumn::Rate, content.className(label),
                 tr("This class's share of its training rows. It predicts the commonest."),
                 [label](const TreeContent& of, int node) { return percentText(of.tree().rate(node, label), 0); },
                 Qt::AlignRight, true, label});
    else
        columns = {predictionColumn(),
                   {LeafColumn::Rate, tr("Correct"),
                    tr("The share of its training rows that are of the predicted class."), &TreeContent::figureText}};
    columns.push_back({LeafColumn::Bar, {}, tr("How its training rows divide among the classes."), nullptr});
    return columns;
}

std::vector<LeafTable::Column> rateColumns(const TreeContent& content) {
    const QString outcome = readableName(content.style().outcomeText(content.experiment()));
    const auto figure = &TreeContent::figureText;
    if (content.hasManyClasses())
        return classColumns(content);
    if (content.isRegression())
        return {
            {LeafColumn::Rate, tr("Mean"), tr("The mean of %1 among its training rows.").arg(outcome), figure,
             Qt::AlignRight, true},
            {LeafColumn::Bar, {}, tr("Its mean, drawn from zero. The upright line is the mean of all rows."), nullptr}};
    return {{LeafColumn::Rate, tr("Rate"), tr("The share of its training rows with %1.").arg(outcome), figure,
             Qt::AlignRight, true},
            {LeafColumn::Bar, {}, tr("Its rate. The upright line is the rate of all rows."), nullptr}};
}

std::vector<LeafTable::Column> allLeafColumns(const TreeContent& content) {
    constexpr int mostClasses = 8;
    const int classes = content.tree().classCount;
    std::vector<LeafTable::Column> columns = rateColumns(content);
    columns.push_back(
        {LeafColumn::Size, readableName(content.style().rowsHeading()), tr("How many training rows reach it."),
         [](const TreeContent& of, int node) { return countText(static_cast<double>(of.tree().nodes[node].rows)); }});
    columns.push_back({LeafColumn::Share, content.isWeighted() ? tr("Weight") : tr("Share"),
                       content.isWeighted() ? tr("Its share of the weight of all training rows.")
                                            : tr("Its share of all training rows."),
                       [](const TreeContent& of, int node) { return percentText(of.share(node), 0); }});
    for (int label = 0; label < std::min(classes, mostClasses); ++label)
        columns.push_back({LeafColumn::Classes, content.className(label),
                           tr("Its training rows of this class, and their share."),
                           [label](const TreeContent& of, int node) { return of.classText(node, label); }});
    columns.push_back({LeafColumn::Impurity, content.impurityName(),
                       tr("How mixed its training rows are. It is 0 if they are all alike."),
                       &TreeContent::impurityText});
    const auto ofTest = [](const std::function<QString(const SplitTest&)>& text) {
        return [text](const TreeContent& of, int node) {
            const auto& test = of.tree().nodes[node].split.test;
            return test ? text(*test) : QString();
        };
    };
    columns.push_back({LeafColumn::Test, tr("Test of its split"),
                       tr("How far the outcomes differ between its branches, and the degrees of freedom."),
                       ofTest(statisticText)});
    columns.push_back({LeafColumn::Test, tr("Adjusted p"),
                       tr("The chance of so large a difference if there were none, allowing for the ways in which the "
                          "categories could be grouped."),
                       ofTest([](const SplitTest& test) { return pValueText(test.pValue()); })});
    // Beside a decision, the commonest class would only seem to contradict it.
    if (classes == 2 && content.tree().decisions().isEmpty())
        columns.emplace_back(predictionColumn()).alignment = Qt::AlignHCenter;
    // After all that is of the training rows, or those would seem to be the holdout's.
    if (content.hasHoldout())
        columns.push_back({LeafColumn::HoldoutRate, tr("Holdout"),
                           content.hasManyClasses()
                               ? tr("The predicted class's share of the rows that the tree did not learn from.")
                           : content.isRegression() ? tr("The mean among the rows that the tree did not learn from.")
                                                    : tr("The rate among the rows that the tree did not learn from."),
                           &TreeContent::holdoutText});
    columns.push_back({LeafColumn::Amount, content.amountName(), tr("The total over the rows that reach it."),
                       &TreeContent::amountText});
    columns.push_back({LeafColumn::Name, tr("Name"), tr("The name that you gave it."),
                       [](const TreeContent& of, int node) { return readableName(of.tree().nodes[node].name); },
                       Qt::AlignLeft});
    columns.push_back({LeafColumn::Decision, tr("Decision"), tr("What you decided to do with its rows."),
                       [](const TreeContent& of, int node) { return readableName(of.decision(node)); }, Qt::AlignLeft,
                       true});
    return columns;
}

} // namespace

LeafTable::LeafTable(const TreeContent& content, const std::vector<int>& nodes) {
    constexpr double widestColumn = 190;
    TextRuler plain(content.ink().font(treeTextPixels), 1.04);
    TextRuler bold(content.ink().font(treeTextPixels, QFont::DemiBold), 1.06);
    for (Column& column : allLeafColumns(content)) {
        if (!content.style().shows(column.kind))
            continue;
        for (std::size_t index = 0; column.text && index < nodes.size(); ++index)
            column.width =
                std::max(column.width, (column.isBold ? bold : plain).width(column.text(content, nodes[index])));
        if (column.text && column.width == 0)
            continue;
        if (column.kind == LeafColumn::Decision)
            column.width += DecisionTags::paddings;
        if (column.kind == LeafColumn::HoldoutRate &&
            std::ranges::any_of(nodes, [&](int node) { return content.isUnstable(node); }))
            column.width += signRoom;
        column.width =
            column.text ? std::min(widestColumn, std::max(column.width, bold.width(column.heading))) : shortestBar;
        leastWidth_ += column.width + (columns_.empty() ? 2 * tablePadding : tableGap);
        columns_.push_back(std::move(column));
    }
}

double LeafTable::usualWidth() const {
    return leastWidth_ + (find(LeafColumn::Bar) ? usualBar - shortestBar : 0);
}

void LeafTable::place(double right, double width) {
    const double longer = find(LeafColumn::Bar) ? std::clamp(width - leastWidth_, 0.0, longestBar - shortestBar) : 0;
    left_ = right - leastWidth_ - longer;
    double x = left_ + tablePadding;
    for (Column& column : columns_) {
        if (column.kind == LeafColumn::Bar)
            column.width = shortestBar + longer;
        column.left = x;
        x += column.width + tableGap;
    }
}

const LeafTable::Column* LeafTable::find(LeafColumn kind) const {
    const auto found = std::ranges::find(columns_, kind, &Column::kind);
    return found == columns_.end() ? nullptr : &*found;
}

const LeafTable::Column* LeafTable::at(double x) const {
    const auto found = std::ranges::find_if(columns_, [x](const Column& column) {
        return x >= column.left - tableGap / 2 && x < column.left + column.width + tableGap / 2;
    });
    return found == columns_.end() ? nullptr : &*found;
}

} // namespace coppice
