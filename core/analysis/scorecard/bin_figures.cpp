#include "core/analysis/scorecard/bin_figures.h"

namespace coppice {
namespace {

std::optional<BinnedColumns> columnsOfTable(const Table& table, const Scorecard& card, const Characteristic& each) {
    const BinnedColumns columns = each.columnsIn(card.featuresIn(table));
    return columns.values && (columns.codes || each.codeFeature < 0) ? std::optional(columns) : std::nullopt;
}

} // namespace

double SampleBins::rows() const {
    double sum = 0;
    for (const BinTally& tally : tallies)
        sum += static_cast<double>(tally.rows);
    return sum;
}

double SampleBins::share(int bin) const {
    double total = 0;
    for (const BinTally& tally : tallies)
        total += tally.weight;
    return total > 0 ? tallies[bin].weight / total : undefined;
}

double SampleBins::rate(int bin, bool isBadPositive) const {
    if (tallies.empty() || tallies[bin].rows == 0)
        return undefined;
    return (isBadPositive ? tallies[bin].bad : tallies[bin].good()) / tallies[bin].weight;
}

double SampleBins::stability(const SampleBins& baseline) const {
    double sum = tallies.empty() ? undefined : 0;
    for (int bin = 0; bin < std::ssize(tallies); ++bin)
        sum += stabilityTerm({baseline.share(bin), baseline.rows()}, {share(bin), rows()});
    return sum;
}

SampleBins trainingBinsOf(const Characteristic& characteristic) {
    SampleBins bins{characteristic.binning.bins};
    bins.tallies.emplace_back();
    return bins;
}

SampleBins binsIn(const Sample* sample, const Scorecard& card, const Characteristic& characteristic) {
    const auto columns = sample ? columnsOfTable(*sample->table, card, characteristic) : std::nullopt;
    if (!columns || sample->rows.empty())
        return {};
    return {characteristic.binning.tally(*columns, Outcomes(*sample->target, card.parts().badClass, sample->rows))};
}

SampleBins binsIn(const NewTable& table, const Scorecard& card, const Characteristic& characteristic) {
    const auto columns = table.table ? columnsOfTable(*table.table, card, characteristic) : std::nullopt;
    if (!columns)
        return {};
    SampleBins bins{std::vector<BinTally>(characteristic.binning.size() + 1)};
    for (std::size_t index = 0; index < table.rows.size(); ++index)
        bins.tallies[characteristic.binning.binOf(*columns, table.rows[index])] +=
            {1, table.weights.empty() ? 1 : table.weights[index], 0};
    return bins;
}

} // namespace coppice
