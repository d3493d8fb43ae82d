#include "core/analysis/scorecard/card_edits.h"

#include <numeric>

namespace coppice {

const Keys<Direction>& directions() {
    static const Keys<Direction> keys = {{Direction::Automatic, "automatic", QT_TR_NOOP("Either direction")},
                                         {Direction::Rising, "up", QT_TR_NOOP("Rate only rises")},
                                         {Direction::Falling, "down", QT_TR_NOOP("Rate only falls")},
                                         {Direction::Turning, "turning", QT_TR_NOOP("Peak or valley")}};
    return keys;
}

Direction directionOf(const Settings& settings, const QString& column) {
    const Trend trend = settings.monotone.value(column, Trend::Free);
    return trend == Trend::Rising                        ? Direction::Rising
           : trend == Trend::Falling                     ? Direction::Falling
           : settings.scorecard.turning.contains(column) ? Direction::Turning
                                                         : Direction::Automatic;
}

CharacteristicEditor::CharacteristicEditor(Settings& settings, const Scorecard& card, const Characteristic& subject)
    : settings_(settings), column_(card.columnOf(subject)), binning_(subject.binning) {
    std::optional<QStringList>& names = settings.scorecard.characteristics;
    if (!names) {
        names.emplace();
        for (const Characteristic& each : card.parts().characteristics)
            *names << card.columnOf(each).name;
    }
    if (!names->contains(column_.name))
        *names << column_.name;
    names->sort();
}

void CharacteristicEditor::takeOffCard() {
    settings_.scorecard.characteristics->removeAll(column_.name);
}

void CharacteristicEditor::store(const Binning& changed) {
    ScorecardSettings& card = settings_.scorecard;
    card.bins[column_.name] = ownBinsOf(changed, column_);
    if (changed.missingWith == noBranch)
        card.missingWith.remove(column_.name);
    else
        card.missingWith[column_.name] = changed.missingWith + 1;
}

void CharacteristicEditor::setEdges(const std::vector<double>& edges) {
    Binning changed = binning_;
    changed.edges = edges;
    // While edges only move, missing values stay with their bin. Otherwise they go with its highest values.
    if (const int joined = binning_.missingWith; joined != noBranch && edges.size() != binning_.edges.size())
        changed.missingWith = static_cast<int>(
            std::ranges::lower_bound(edges, joined < std::ssize(binning_.edges) ? binning_.edges[joined] : HUGE_VAL) -
            edges.begin());
    store(changed);
}

void CharacteristicEditor::setGroups(const std::vector<int>& binOfCategory, int missingWith) {
    std::vector<int> used = binOfCategory;
    std::erase(used, noBranch);
    std::ranges::sort(used);
    used.erase(std::unique(used.begin(), used.end()), used.end());
    const auto renumbered = [&](int bin) {
        const auto found = std::ranges::lower_bound(used, bin);
        return found != used.end() && *found == bin ? static_cast<int>(found - used.begin()) : noBranch;
    };
    Binning changed = binning_;
    std::ranges::transform(binOfCategory, changed.binOfCategory.begin(), renumbered);
    changed.missingWith = renumbered(missingWith);
    store(changed);
}

bool CharacteristicEditor::canMerge(const Binning& binning, const std::vector<int>& bins) {
    return bins.size() > 1 && std::ranges::all_of(bins, [&](int bin) {
               return bin < binning.valueBins() || bin == binning.missingValuesBin();
           });
}

void CharacteristicEditor::merge(const std::vector<int>& bins) {
    const bool withMissing = bins.back() == binning_.missingValuesBin();
    const int first = bins.front();
    const int last = bins[bins.size() - (withMissing ? 2 : 1)];
    if (column_.isCategory()) {
        const auto merged = [&](int bin) { return std::ranges::binary_search(bins, bin) ? first : bin; };
        std::vector<int> groups = binning_.binOfCategory;
        std::ranges::transform(groups, groups.begin(), merged);
        setGroups(groups, withMissing ? first : merged(binning_.missingWith));
        return;
    }
    Binning changed = binning_;
    changed.edges.erase(changed.edges.begin() + first, changed.edges.begin() + last);
    if (withMissing || changed.missingWith > first)
        changed.missingWith = withMissing ? first : std::max(first, changed.missingWith - (last - first));
    store(changed);
}

bool CharacteristicEditor::canSplit(const Binning& binning, const Column& column, int bin) {
    if (bin >= binning.valueBins())
        return bin == binning.missingValuesBin() && binning.missingWith != noBranch;
    return binning.valueBins() < Binning::mostValueBins &&
           (column.isCategory() ? binning.categoriesOf(bin).size() > 1 : binning.bins[bin].rows > 1);
}

void CharacteristicEditor::split(int bin, const Outcomes& outcomes) {
    if (bin == binning_.missingValuesBin()) {
        settings_.scorecard.missingWith.remove(column_.name);
    } else if (column_.isCategory()) {
        splitCategories(bin, outcomes);
    } else if (const std::optional<double> edge = bestEdgeWithin(binning_, bin, column_, outcomes)) {
        std::vector<double> edges = binning_.edges;
        edges.insert(edges.begin() + bin, *edge);
        setEdges(edges);
    } else {
        throw Error(tr("All training rows in that bin have the same value of %1, so it cannot be split.")
                        .arg(quoted(column_.name)));
    }
}

void CharacteristicEditor::splitCategories(int bin, const Outcomes& outcomes) {
    const auto shifted = [bin](int own) { return own > bin ? own + 1 : own; };
    std::vector<int> groups = binning_.binOfCategory;
    std::ranges::transform(groups, groups.begin(), shifted);
    for (const int code : worseCategoriesWithin(binning_, bin, column_, outcomes))
        groups[code] = bin + 1;
    setGroups(groups, shifted(binning_.missingWith));
}

void CharacteristicEditor::setDirection(Direction direction) {
    settings_.monotone.remove(column_.name);
    settings_.scorecard.turning.removeAll(column_.name);
    if (direction == Direction::Turning)
        settings_.scorecard.turning << column_.name;
    else if (direction != Direction::Automatic)
        settings_.monotone.insert(column_.name, direction == Direction::Rising ? Trend::Rising : Trend::Falling);
}

void CharacteristicEditor::makeAutomatic() {
    settings_.scorecard.bins.remove(column_.name);
    settings_.scorecard.missingWith.remove(column_.name);
}

} // namespace coppice
