#include "core/tree/selection_bias.h"

#include "core/tree/coded/cut_search.h"

#include <numbers>

namespace coppice {
namespace {

/// The impurity, times weight, that one chi-square unit stands for in the node.
double noiseUnit(const Tree& tree, int id) {
    const double rowWeight = tree.nodes[id].weight / static_cast<double>(tree.nodes[id].rows);
    if (tree.criterion == Criterion::Entropy)
        return rowWeight / (2 * std::numbers::ln2);
    return rowWeight * tree.nodes[id].impurity / std::max(1, tree.classCount - 1);
}

} // namespace

std::optional<int> biasedFeature(const Tree& grown) {
    constexpr int manyCategories = 40;
    constexpr double biasedShare = 0.2;
    constexpr double beyondDoubt = 5;
    const auto totalImpurity = [&](int id) { return grown.nodes[id].weight * grown.nodes[id].impurity; };
    std::vector<double> luck(grown.features.size());
    double allGains = 0;
    for (int id = 0; id < grown.size(); ++id) {
        if (grown.nodes[id].isLeaf())
            continue;
        double gain = totalImpurity(id);
        for (const int child : grown.children(id))
            gain -= totalImpurity(child);
        allGains += gain;
        const Split& split = grown.nodes[id].split;
        if (grown.featureOf(id).categories.size() < manyCategories)
            continue;
        const double byChance =
            noiseUnit(grown, id) * coded::freedomOfGroups(static_cast<int>(split.categories.size()));
        luck[split.feature] += std::min(gain, byChance);
        if (std::ssize(split.categories) >= manyCategories && gain > beyondDoubt * byChance)
            luck[split.feature] = -HUGE_VAL; // it has earned its place
    }
    const auto worst = std::ranges::max_element(luck);
    return allGains > 0 && *worst > biasedShare * allGains ? std::optional(static_cast<int>(worst - luck.begin()))
                                                           : std::nullopt;
}

} // namespace coppice
