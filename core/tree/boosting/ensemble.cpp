#include "core/tree/boosting/ensemble.h"

#include "core/base/parallel.h"
#include "core/base/system.h"

#include <algorithm>

namespace coppice::boosting {
namespace {

using coded::Code;

void finishSums(const Ensemble& ensemble, std::span<const double> sums, std::vector<double>& outputs) {
    if (ensemble.classCount == 0) {
        outputs[0] = ensemble.mean + ensemble.spread * sums[0];
    } else if (ensemble.classCount <= 2) {
        outputs[0] = 1 / (1 + std::exp(sums[0]));
        outputs[1] = 1 / (1 + std::exp(-sums[0]));
    } else {
        const double top = std::ranges::max(sums);
        double total = 0;
        for (std::size_t label = 0; label < sums.size(); ++label)
            total += outputs[label] = std::exp(sums[label] - top);
        for (double& output : outputs)
            output /= total;
    }
}

void addValues(const SmallTree& tree, std::span<const Code> leaves, std::size_t width, double* sums) {
    const float* const values = tree.values.data();
    if (width == 1) {
        for (const Code leaf : leaves)
            *sums++ += values[leaf];
        return;
    }
    for (const Code leaf : leaves)
        for (const float value : std::span(values + leaf * width, width))
            *sums++ += value;
}

/// In masks of 16 bits, which keep the most rows in one instruction.
COPPICE_WIDE_VECTORS void moveAbove(Code* leaves, const Code* codes, std::size_t count, Code from, Code move, Code last,
                                    Code alsoRight) {
    const auto mask = [](bool holds) { return static_cast<Code>(holds ? -1 : 0); };
    for (std::size_t index = 0; index < count; ++index) {
        const auto goesRight = static_cast<Code>(mask(codes[index] > last) | mask(codes[index] == alsoRight));
        leaves[index] = static_cast<Code>(leaves[index] + (goesRight & mask(leaves[index] == from) & move));
    }
}

} // namespace

/// Fork after fork over all the rows: more comparisons than a walk down the tree, but in vector instructions.
void SmallTree::route(const coded::CodedRows& rows, std::size_t first, std::span<Code> leaves) const {
    std::ranges::fill(leaves, 0);
    Code* const current = leaves.data();
    const std::size_t count = leaves.size();
    Code added = 0;
    for (const auto& [leaf, cut] : forks) {
        const Code* const codes = rows.columns[cut.feature].data() + first;
        const Code from = leaf;
        const auto move = static_cast<Code>(++added - from);
        if (const std::uint8_t* const sides = cut.sides.data(); !cut.sides.empty()) {
            for (std::size_t index = 0; index < count; ++index)
                current[index] =
                    static_cast<Code>(current[index] + move * (int{current[index] == from} & sides[codes[index]]));
            continue;
        }
        moveAbove(current, codes, count, from, move, cut.last, cut.missingGoesRight ? coded::missingValues : Code{-1});
    }
}

std::vector<int> Ensemble::usedFeatures() const {
    std::vector<bool> isUsed(scales.size());
    for (const SmallTree& tree : trees)
        for (const SmallTree::Fork& fork : tree.forks)
            isUsed[fork.cut.feature] = true;
    std::vector<int> used;
    for (int feature = 0; feature < std::ssize(scales); ++feature)
        if (isUsed[feature])
            used.push_back(feature);
    return used;
}

void Ensemble::predict(const coded::CodedRows& rows, Progress& progress,
                       const std::function<void(std::size_t, std::span<const double>)>& use) const {
    const std::size_t size = width();
    const std::int64_t batch = std::clamp<std::int64_t>(32'768 / width(), 32, 1024); // stays in the cache
    parallelRanges(static_cast<std::int64_t>(rows.count), batch, [&](std::int64_t begin, std::int64_t end) {
        std::vector<Code> leaves(end - begin);
        std::vector<double> sums;
        for (std::size_t index = 0; index < leaves.size(); ++index)
            sums.insert(sums.end(), start.begin(), start.end());
        for (const SmallTree& tree : trees) {
            tree.route(rows, begin, leaves);
            addValues(tree, leaves, size, sums.data());
        }
        std::vector<double> outputs(classCount == 0 ? 1 : std::max(classCount, 2));
        for (std::size_t index = 0; index < leaves.size(); ++index) {
            finishSums(*this, std::span(sums).subspan(index * size, size), outputs);
            use(begin + index, outputs);
        }
        progress.advance(end - begin);
    });
}

} // namespace coppice::boosting
