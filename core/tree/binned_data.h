#pragma once

#include "core/base/progress.h"
#include "core/tree/split.h"
#include "core/tree/target.h"

#include <array>

namespace coppice {

constexpr int binCount = 256;
constexpr int missingBin = binCount - 1;

/// How one feature's values map to bins.
struct Bins {
    /// A number's bin is the last whose lower edge it reaches. Unused bins have infinite edges.
    std::array<double, binCount> lowerEdges{};
    /// The bin holds one value only, its lower edge, so no cut lies inside it.
    std::array<std::uint8_t, binCount> single{};
    /// A category column with more categories than bins, whose codes are read from the column itself.
    bool wide = false;
    /// A number's values lie in the first so many bins.
    std::int16_t used = 0;

    /// Of a number that is not missing.
    std::size_t binOf(double value) const {
        std::size_t bin = 0;
        for (std::size_t step = binCount / 2; step > 0; step /= 2)
            bin += step * static_cast<std::size_t>(lowerEdges[bin + step] <= value);
        return bin;
    }
};

/// Features and a target, with every value also coded as a byte. All trees, folds and edits of an analysis share it.
class BinnedData {
public:
    /// `features` must be in the order of their names. The bins affect speed only, never a result.
    BinnedData(Features features, TargetPtr target, Progress& progress);

    const Features& features() const { return features_; }
    int featureCount() const { return static_cast<int>(features_.size()); }
    const Target& target() const { return *target_; }
    const Bins& bins(int feature) const { return bins_[feature]; }
    /// The row's bin in each feature.
    const std::uint8_t* codesOf(Row row) const { return codes_.data() + row * features_.size(); }

private:
    Features features_;
    TargetPtr target_;
    std::vector<Bins> bins_;
    Buffer<std::uint8_t> codes_;
};

} // namespace coppice
