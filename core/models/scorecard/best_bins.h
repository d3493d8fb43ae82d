#pragma once

#include "core/models/scorecard/binning.h"
#include "core/models/scorecard/settings.h"

namespace coppice {

/// What the analyst has asked of one column's bins.
struct BinRequest {
    std::optional<OwnBins> own = {};
    /// Which way the bad rate must run. If it is free, the data choose.
    Trend risk = Trend::Free;
    /// A peak or a valley need not be clearly better than one direction.
    bool mayTurn = false;
    /// The bin, counted from 1, that missing values join; 0 for none.
    int missingWith = 0;

    bool operator==(const BinRequest&) const = default;
};

/// The analyst's own bins, or else the few that tell good from bad best. Throws if own bins do not fit the column.
Binning binningOf(const BinnedColumns& columns, const Outcomes& outcomes, const BinRequest& request = {});

/// False once the column has changed so that they mean nothing in it.
bool suitsColumn(const OwnBins& own, const Column& column);
/// The bins of the values, as the settings hold them.
OwnBins ownBinsOf(const Binning& binning, const Column& column);

/// Where a further edge would tell most within one bin of a number; nothing if its rows cannot be divided.
std::optional<double> bestEdgeWithin(const Binning& binning, int bin, const Column& column, const Outcomes& outcomes);
/// The same for a bin of several categories: those that would leave it, which have the higher bad rates.
std::vector<int> worseCategoriesWithin(const Binning& binning, int bin, const Column& column, const Outcomes& outcomes);

/// The information value of a column for class `positive` against the rest, from at most 50,000 of `rows`, whose target
/// must be known. It takes a few milliseconds.
double informationValue(const Column& column, const Target& target, int positive, std::span<const Row> rows);

} // namespace coppice
