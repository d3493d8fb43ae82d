#include "core/formats/scorecard/card_words.h"

#include "core/data/reshaping.h"
#include "core/tree/conditions.h"

namespace coppice {
namespace {

/// The bin of a column whose values can be counted through, by its first and last value. Empty for any other column.
QString countedRange(const ColumnPtr& column, const Binning& binning, int bin) {
    const bool isOrdered = column->type == ColumnType::Ordered;
    const std::optional<WholeRange> whole = column->type == ColumnType::Number ? wholeRangeOf(column) : std::nullopt;
    if (!isOrdered && !(whole && whole->isCount()))
        return {};
    const bool isLast = bin == std::ssize(binning.edges);
    const double lowest = isOrdered ? 1 : whole->lowest;
    const double first = bin == 0 ? lowest : std::floor(binning.edges[bin - 1]) + 1;
    const double last = !isLast ? std::floor(binning.edges[bin]) : isOrdered ? column->categories.size() : HUGE_VAL;
    const auto text = [&](double value) { return readableName(thresholdText(value, *column)); };
    if (std::isinf(last))
        return tr("%1 or more").arg(text(first));
    if (first > last)
        return {};
    if (first == last && (bin > 0 || isOrdered || first == 0))
        return text(first);
    return bin == 0 && !isOrdered ? tr("%1 or less").arg(text(last)) : tr("%1 to %2").arg(text(first), text(last));
}

/// The categories that have a bin, in their natural order, if each bin is a run of them as with grades. Otherwise
/// empty.
std::vector<int> gradesInRuns(const Binning& binning, const Column& column) {
    constexpr int leastGrades = 7; // fewer could be in runs by chance
    constexpr int mostGrades = 100;
    if (!column.isCategory() || binning.otherBin != noBranch || column.categories.size() > mostGrades)
        return {};
    std::vector<int> codes = naturalOrder(column);
    std::erase_if(codes, [&](int code) { return binning.binOfCategory[code] == noBranch; });
    const bool areRuns = std::ranges::is_sorted(codes, {}, [&](int code) { return binning.binOfCategory[code]; });
    return areRuns && std::ssize(codes) >= leastGrades && binning.valueBins() > 2 ? codes : std::vector<int>();
}

} // namespace

CardWords::CardWords(const ModelResult& result, Style style)
    : experiment_(result.experiment), card_(result.model, scorecardOf(result)), decisions_(pointDecisionsOf(result)),
      style_(std::move(style)) {}

QString CardWords::categories(const Characteristic& each, int bin, int mostNames) const {
    const ColumnPtr& column = card_->features()[each.feature];
    std::vector<int> codes = gradesInRuns(each.binning, *column);
    std::erase_if(codes, [&](int code) { return each.binning.binOfCategory[code] != bin; });
    if (std::ssize(codes) > std::max(2, mostNames))
        return tr("%1 to %2")
            .arg(readableName(column->categories.text(codes.front())),
                 readableName(column->categories.text(codes.back())));
    if (codes.empty())
        codes = each.binning.categoriesOf(bin);
    if (std::ssize(codes) > mostNames) // those that are named should be the common ones
        std::ranges::stable_sort(codes, std::greater(),
                                 [rows = categoryRowsOf(column)](int code) { return (*rows)[code]; });
    QStringList names;
    for (const int code : codes) {
        const QString name = readableName(column->categories.text(code));
        names << (name.contains(',') ? quoted(name) : name);
    }
    QString list = names.size() > mostNames ? listText(names, mostNames) : names.join(", ");
    if (bin != each.binning.otherBin)
        return list;
    return names.isEmpty() ? tr("any other") : tr("%1, or any other").arg(list);
}

QString CardWords::bin(const Characteristic& each, int bin, int mostNames) const {
    const Binning& binning = each.binning;
    const ColumnPtr& column = card_->features()[each.feature];
    if (bin == binning.unknownBin())
        return tr("unknown");
    if (bin == binning.missingValuesBin())
        return tr("missing");
    if (bin >= binning.valueBins())
        return tr("code %1").arg(readableName(
            card_->features()[each.codeFeature]->categories.text(binning.missingCodes[bin - binning.valueBins()])));
    if (binning.valueBins() == 1)
        return tr("any value");
    if (column->isCategory())
        return categories(each, bin, mostNames);
    if (QString counted = countedRange(column, binning, bin); !counted.isEmpty())
        return counted;
    const auto edge = [&](int place) { return thresholdText(binning.edges[place], *column); };
    if (bin == 0)
        return tr("up to %1").arg(edge(0));
    const bool isTime = column->isDateOrTime();
    return bin == std::ssize(binning.edges)
               ? (isTime ? tr("after %1") : tr("over %1")).arg(edge(bin - 1))
               : (isTime ? tr("after %1, up to %2") : tr("over %1, up to %2")).arg(edge(bin - 1), edge(bin));
}

QString CardWords::shortBin(const Characteristic& each, int bin) const {
    const std::vector<double>& edges = each.binning.edges;
    const ColumnPtr& column = card_->features()[each.feature];
    if (edges.empty() || bin > std::ssize(edges) || !countedRange(column, each.binning, bin).isEmpty())
        return this->bin(each, bin, 2);
    const bool isLast = bin == std::ssize(edges);
    return (isLast ? QStringLiteral(">") : QStringLiteral("≤")) + ' ' +
           thresholdText(edges[isLast ? bin - 1 : bin], *column);
}

QString CardWords::outcome(int label) const {
    const Target& target = *experiment_->target;
    const QString& name = target.classes[label];
    return style_.classNames.contains(name) ? style_.className(name)
                                            : style_.columnName(target.column->name) + " = " + style_.className(name);
}

QString CardWords::scale() const {
    const PointScale& scale = card_->parts().scale;
    return tr("More points are better: they make %1 likelier. At %2 points its odds are %3 to 1, and they double with "
              "every %4 points more. A value that training never had earns no points.")
        .arg(goodOutcome(), QString::number(scale.basePoints), countText(scale.baseOdds),
             QString::number(scale.doubleOdds));
}

QString CardWords::shortReason(const LeftOut& leftOut) const {
    switch (leftOut.reason) {
    case Omission::Reason::TooWeak:
        return tr("too weak");
    case Omission::Reason::NearCopy:
        return tr("near-copy");
    case Omission::Reason::Reversed:
        return tr("wrong sign");
    case Omission::Reason::AddsLittle:
        return tr("adds little");
    case Omission::Reason::WouldAdd:
        break;
    }
    return experiment_->settings.scorecard.characteristics ? tr("would add") : tr("no room");
}

QString CardWords::reason(const LeftOut& leftOut) const {
    switch (leftOut.reason) {
    case Omission::Reason::TooWeak:
        return tr("By itself it tells little, or no more than chance would.");
    case Omission::Reason::NearCopy:
        return tr("It is a near-copy of %1.").arg(quoted(name(leftOut.original)));
    case Omission::Reason::Reversed:
        return tr("Beside the others, its worst bin would earn the most points.");
    case Omission::Reason::AddsLittle:
        return tr("It adds too little to what the others tell.");
    case Omission::Reason::WouldAdd:
        break;
    }
    return experiment_->settings.scorecard.characteristics
               ? tr("It would add something, but is not among those chosen by hand.")
               : tr("It would add something, but others that add more have filled the card.");
}

QString CardWords::caution(const Characteristic& each) const {
    const Binning& binning = each.binning;
    if (!each.earnsPoints())
        return binning.informationValue() > 0
                   ? tr("It earns no points: beside the others it adds nothing, or its sign would be reversed.")
                   : tr("It earns no points, since its bins do not differ. Split one, or try another direction.");
    for (int bin = 0; bin < binning.valueBins(); ++bin)
        if (bin > 0 && binning.evidence[bin] == binning.evidence[bin - 1] && binning.evidence[bin] != 0)
            return tr("Bins that are tiny or go against the direction share their neighbour's points.");
    for (const int bin : shownBins(binning))
        if (binning.evidence[bin] == 0 && (bin >= binning.valueBins() || binning.valueBins() > 1))
            return tr("The bin %1 has too few rows to earn points.").arg(quoted(this->bin(each, bin, 2)));
    return {};
}

QString CardWords::bandFigures(const ScoreBand& band, const SegmentSums& whole) const {
    const auto line = [&](const QString& sample, SegmentFigures SegmentSums::* part) {
        return tr("%1: %2 of %3, rate %4")
            .arg(sample, percentText((band.own.*part).weight / (whole.*part).weight), style_.rows(),
                 percentText((band.own.*part).rate()));
    };
    const QString training = line(tr("Training"), &SegmentSums::training);
    return whole.holdout.rows > 0 ? training + '\n' + line(tr("Holdout"), &SegmentSums::holdout) : training;
}

std::vector<int> shownBins(const Binning& binning) {
    std::vector<int> bins;
    for (int bin = 0; bin < binning.size(); ++bin)
        if (bin != binning.missingValuesBin() || binning.bins[bin].rows > 0 || binning.missingWith != noBranch)
            bins.push_back(bin);
    return bins;
}

QString signedPoints(int points) {
    return (points > 0 ? "+" : "") + QString::number(points);
}

QString pointRangeText(const Characteristic& each) {
    const auto [low, high] = each.pointRange();
    return each.earnsPoints() ? tr("%1 to %2").arg(signedPoints(low), signedPoints(high)) : tr("no points");
}

QString bandText(const ScoreBand& band) {
    if (!band.from)
        return band.to ? tr("under %1").arg(*band.to + 1) : tr("any");
    if (!band.to)
        return tr("%1 or more").arg(*band.from);
    return band.from == band.to ? QString::number(*band.to) : tr("%1 to %2").arg(*band.from).arg(*band.to);
}

} // namespace coppice
