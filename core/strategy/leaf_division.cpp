#include "core/strategy/leaf_division.h"

#include "core/analysis/editing/distribution.h"
#include "core/base/parallel.h"
#include "core/base/sort.h"

namespace coppice {
namespace {

struct PartOffer {
    Split split;
    /// How far the part's rate lies from the leaf's, in the wanted direction.
    double lead = 0;
};

PartOffer bestPartOf(int feature, const Experiment& experiment, const Rows& rows, const WantedPart& wanted) {
    const Column& column = *experiment.features[feature];
    const Target& target = *experiment.target;
    const auto barOf = [&](Row row) {
        return Bar{1, target.weight(row) * target.gain(row, experiment.positive), target.weight(row)};
    };
    Buffer<Keyed> order;
    Bar all, missing;
    for (const Row row : rows) {
        all = all + barOf(row);
        if (column.isMissing(row))
            missing = missing + barOf(row);
        else
            order.push_back({column.numbers[row], row});
    }
    sortByValue(order);
    PartOffer best;
    Bar below;
    for (std::size_t next = 1; next < order.size(); ++next) {
        below = below + barOf(order[next - 1].index);
        if (order[next - 1].value == order[next].value)
            continue;
        const bool missingGoesLeft = 2 * below.weight >= (all - missing).weight;
        const Bar left = missingGoesLeft ? below + missing : below;
        for (const Bar& part : {left, all - left}) {
            const double lead = (part.rate() - all.rate()) * (wanted.hasHighRate ? 1 : -1);
            if (lead <= best.lead || std::abs(part.weight / all.weight - wanted.share) > wanted.tolerance)
                continue;
            best.lead = lead;
            best.split.feature = feature;
            best.split.branches = 2;
            best.split.threshold = thresholdBetween(order[next - 1].value, order[next].value);
            best.split.missingBranch = missing.rows == 0 ? noBranch : static_cast<int>(!missingGoesLeft);
        }
    }
    return best;
}

} // namespace

std::optional<Split> splitForPart(const Experiment& experiment, const Rows& rows, const WantedPart& wanted) {
    std::vector<PartOffer> offers(experiment.features.size());
    parallelFor(std::ssize(offers), [&](std::int64_t index) {
        // A feature with a set direction is left alone, since this threshold could go against it.
        if (const auto feature = static_cast<int>(index);
            !experiment.features[feature]->isCategory() && experiment.growing.monotone.of(feature) == Trend::Free)
            offers[feature] = bestPartOf(feature, experiment, rows, wanted);
    });
    const auto best = std::ranges::max_element(offers, {}, &PartOffer::lead);
    return best != offers.end() && best->lead > 0 ? std::optional(best->split) : std::nullopt;
}

} // namespace coppice
