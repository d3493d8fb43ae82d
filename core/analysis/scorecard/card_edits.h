#pragma once

#include "core/analysis/settings/settings.h"
#include "core/models/scorecard/scorecard.h"

namespace coppice {

/// Which way a number's bins make the positive class's rate run.
enum class Direction : std::uint8_t { Automatic, Rising, Falling, Turning };

const Keys<Direction>& directions();
Direction directionOf(const Settings& settings, const QString& column);

/// Turns what the analyst does to one characteristic into settings. Each edit fixes the list of characteristics as it
/// stands, so that none comes or goes while another is being worked on, and puts this one on the card.
class CharacteristicEditor {
public:
    /// `settings` are the card's. All three must outlive the editor.
    CharacteristicEditor(Settings& settings, const Scorecard& card, const Characteristic& subject);

    void takeOffCard();
    /// Ascending.
    void setEdges(const std::vector<double>& edges);
    /// For each category's code its bin, or noBranch. `missingWith` is the bin that missing values join, or noBranch.
    void setGroups(const std::vector<int>& binOfCategory, int missingWith);
    /// Whether merge() can make one of these bins, which are ascending: any of values, and the one of missing values.
    static bool canMerge(const Binning& binning, const std::vector<int>& bins);
    /// The bins of a number also take in those between them.
    void merge(const std::vector<int>& bins);
    /// Whether split() could do something with the bin.
    static bool canSplit(const Binning& binning, const Column& column, int bin);
    /// Divides a bin where that tells most, or frees missing values from the bin that they joined. Throws if all its
    /// rows have one value.
    void split(int bin, const Outcomes& outcomes);
    void setDirection(Direction direction);
    /// Forgets the analyst's bins.
    void makeAutomatic();

private:
    void store(const Binning& changed);
    void splitCategories(int bin, const Outcomes& outcomes);

    Settings& settings_;
    const Column& column_;
    const Binning& binning_;
};

} // namespace coppice
