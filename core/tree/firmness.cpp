#include "core/tree/firmness.h"

#include "core/base/random.h"
#include <set>

namespace coppice {

Firmness firmnessOf(const BinnedData& data, std::span<const Row> rows, GrowOptions options, int levels,
                    Progress& progress) {
    constexpr std::size_t affordableCells = 2'000'000;
    const std::size_t features = data.features().size();
    const int rounds = rows.size() * features <= affordableCells / 50 ? 50
                       : rows.size() * features <= affordableCells    ? 10
                                                                      : 5;
    Firmness firmness{2 * rounds, std::vector<int>(features)};
    options.maxDepth = levels;
    options.minLeaf = (options.minLeaf + 1) / 2;
    for (int round = 0; round < rounds; ++round) {
        Random random(options.seed, round);
        std::array<Rows, 2> halves;
        for (const Row row : rows)
            halves[random.below(2)].push_back(row);
        for (const Rows& half : halves) {
            progress.check();
            if (half.empty())
                continue;
            std::set<int> used;
            for (const Tree tree = growTree(data, {half}, options, progress); const Node& node : tree.nodes)
                if (!node.isLeaf() && used.insert(node.split.feature).second)
                    ++firmness.wins[node.split.feature];
        }
    }
    return firmness;
}

} // namespace coppice
