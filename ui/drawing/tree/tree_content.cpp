#include "ui/drawing/tree/tree_content.h"

#include "core/analysis/assessment/amounts.h"
#include "core/base/names.h"

#include "core/tree/labels.h"
#include <algorithm>

namespace coppice {

TreeContent::TreeContent(ExperimentPtr experiment, const ModelResult& result, const Style& style)
    : experiment_(std::move(experiment)), tree_(result.tree()), holdout_(result.on(Role::Holdout)),
      ink_(Theme::light().styled(style)), words_(*tree_), tags_(*tree_, experiment_->positive),
      decisions_(sharedDecisions(*tree_)), lowRate_(isRegression() ? rate(0) : 0), highRate_(rate(0)) {
    constexpr int longestName = 200;
    QStringList names;
    for (const ColumnPtr& feature : tree_->features)
        names << style.columnName(feature->name);
    names = toldApart(names, longestName);
    for (qsizetype feature = 0; feature < names.size(); ++feature)
        names_.insert(tree_->features[feature]->name, names[feature]);
    if (holdout_)
        doubts_ = leafDoubts(*tree_, experiment_->positive, holdout_->nodes);
    if (const NodeAmounts* amounts = amountsOn(result, Role::Training)) {
        amounts_ = amounts->totals;
        const NodeAmounts* held = amountsOn(result, Role::Holdout);
        if (held)
            std::ranges::transform(amounts_, held->totals, amounts_.begin(), std::plus());
        amountName_ = readableName(style.columnName(amounts->column->name));
        if (holdout_)
            amountName_ =
                (held ? tr("%1, all %2").arg(amountName_, style.rows()) : tr("%1, training").arg(amountName_));
        largestAmount_ = std::max(std::ranges::max(amounts_), -std::ranges::min(amounts_));
    }
    for (int node = 1; node < tree_->size(); ++node) {
        lowRate_ = std::min(lowRate_, rate(node));
        highRate_ = std::max(highRate_, rate(node));
    }
    // Three digits of the spread tell the nodes apart.
    const double size = std::max(-lowRate_, highRate_);
    const double spread = highRate_ > lowRate_ ? highRate_ - lowRate_ : size;
    const auto forThreeDigits = [](double value) { return 2 - static_cast<int>(std::floor(std::log10(value))); };
    // One more where a few far means make the spread much larger than the usual mean.
    if (spread >= 1e-6 && size < 1e15)
        decimals_ = std::max(0, forThreeDigits(std::clamp(3 * std::abs(rate(0)), spread / 10, spread)));
}

Wording TreeContent::wording(int mostCategories) const {
    return {.mostCategories = mostCategories, .names = names_};
}

QString TreeContent::rootText() const {
    return style().rowsWord.isEmpty() ? words_.branch(0) : tr("All %1").arg(readableName(style().rowsWord));
}

QString TreeContent::rateText(double rate) const {
    if (!isRegression())
        return percentText(rate);
    return decimals_ ? fixedText(rate, *decimals_) : numberText(rate);
}

QString TreeContent::figureText(int node) const {
    return rateText(hasManyClasses() ? tree_->rate(node, tree_->majority(node)) : rate(node));
}

QString TreeContent::holdoutText(int node) const {
    const NodeTallies& held = holdout_->nodes;
    return rateText(hasManyClasses() && held.rows[node] > 0 ? held.correct[node] / held.rows[node] : held.rate(node));
}

QString TreeContent::rowsText(int node) const {
    return style().rowsText(static_cast<double>(tree_->nodes[node].rows));
}

QString TreeContent::shareText(int node) const {
    const QString text = percentText(share(node), 0);
    return isWeighted() ? tr("%1 by weight").arg(text) : text;
}

QString TreeContent::classText(int node, int label) const {
    return (isWeighted() ? tr("%1 (%2 wtd)") : tr("%1 (%2)"))
        .arg(countText(tree_->countsOf(node)[label]), percentText(tree_->rate(node, label), 0));
}

QString TreeContent::impurityName() const {
    return isRegression() ? tr("Variance") : criteria().title(tree_->criterion);
}

QString TreeContent::impurityText(int node) const {
    const double impurity = tree_->nodes[node].impurity;
    return isRegression() ? numberText(impurity) : fixedText(impurity);
}

double TreeContent::alongBar(double rate) const {
    const double low = std::min(0.0, lowRate_);
    // The bars of a rare outcome would be too short to compare on a scale up to 100%.
    const double high = !isRegression() && highRate_ > 0.5 ? 1 : std::max(0.0, highRate_);
    return high > low ? (rate - low) / (high - low) : 0;
}

QString TreeContent::doubtText(int node) const {
    if (!isUnstable(node))
        return {};
    if (const int other = doubts_[node].reversedWith; other >= 0)
        return tr("Unstable: the holdout ranks it and leaf %1 the other way round.").arg(tree_->number(other));
    return isRegression() ? tr("Unstable: its mean moved in the holdout, unlike that of all rows.")
                          : tr("Unstable: its rate moved in the holdout, unlike that of all rows.");
}

QString TreeContent::amountText(int node) const {
    return amounts_.empty() ? QString() : coppice::amountText(amounts_[node], largestAmount_, 1e7);
}

QString TreeContent::className(int label) const {
    return readableName(style().className(experiment_->target->classes[label]));
}

QColor TreeContent::classColour(int label) const {
    if (style().isGrey())
        return mixed(QColor(0xc8c8c8), QColor(0x202020), label / (tree_->classCount - 1.0));
    // The positive class has the colour of high rates, so the series' own orange is passed over.
    if (label == experiment_->positive)
        return ink_.positive;
    constexpr int seriesColours = 7;
    const int place = label < experiment_->positive ? label : label - 1;
    if (place < seriesColours)
        return ink_.series(place == 0 ? 0 : place + 1);
    constexpr int goldenAngle = 137;
    return QColor::fromHsl((place * goldenAngle + 105) % 360, 130, 85 + 30 * (place % 3)).toRgb();
}

ClassPatch TreeContent::classPatch(int label) const {
    static constexpr std::array hatchings = {Qt::SolidPattern, Qt::BDiagPattern, Qt::VerPattern, Qt::FDiagPattern};
    return {classColour(label), style().isGrey() ? hatchings[label % hatchings.size()] : Qt::SolidPattern};
}

QColor TreeContent::fill(int node) const {
    // A figure from a handful of rows should not catch the eye.
    const double weight = tree_->nodes[node].rows < 20 && share(node) < 0.02 ? 0.35 : 1;
    if (hasManyClasses() && style().isGrey())
        return QColor::fromRgb(0xf4, 0xf4, 0xf4); // a tint of one class's grey would pass for another class
    if (hasManyClasses()) {
        const int label = tree_->majority(node);
        const double chance = 1.0 / tree_->classCount;
        const double purity = (tree_->rate(node, label) - chance) / (1 - chance);
        return mixed(Qt::white, classColour(label), 0.12 + 0.28 * purity * weight);
    }
    const double excess = rate(node) - rate(0);
    const double reach = excess < 0 ? rate(0) - lowRate_ : highRate_ - rate(0);
    const double position = reach > 0 ? std::pow(std::abs(excess) / reach, 0.8) : 0;
    // One ramp of greys must keep the order of the rates.
    return ink_.rateFill(std::copysign(position, excess) * (style().isGrey() ? 1 : weight));
}

} // namespace coppice
