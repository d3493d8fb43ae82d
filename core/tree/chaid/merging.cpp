#include "core/tree/chaid/merging.h"

#include "core/metrics/chance.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace coppice::chaid {
namespace {

using Compared = std::span<const Group* const>;

/// Each group keeps its weighted shares, and counts as its effective rows.
SplitTest chiSquareTest(Compared groups, double allRows) {
    SplitTest test;
    int classes = 0;
    for (std::size_t label = 0; label < groups.front()->classes.size(); ++label) {
        const auto observed = [label](const Group* group) {
            return group->classes[label] * (group->weight / group->squaredWeights);
        };
        double inClass = 0;
        for (const Group* group : groups)
            inClass += observed(group);
        if (inClass == 0)
            continue;
        ++classes;
        for (const Group* group : groups) {
            const double expected = group->effectiveRows() * inClass / allRows;
            test.statistic += (observed(group) - expected) * (observed(group) - expected) / expected;
        }
    }
    test.degrees = (classes - 1) * (static_cast<int>(groups.size()) - 1);
    test.logP = test.degrees > 0 ? logChiSquareTail(test.statistic, test.degrees) : 0;
    return test;
}

SplitTest fTest(Compared groups, double allRows) {
    const double origin = groups.front()->mean;
    double mean = 0;
    for (const Group* group : groups)
        mean += group->effectiveRows() / allRows * (group->mean - origin);
    double between = 0;
    double within = 0;
    for (const Group* group : groups) {
        between += group->effectiveRows() * (group->mean - origin - mean) * (group->mean - origin - mean);
        within += group->squares * (group->weight / group->squaredWeights);
    }
    const int degrees = static_cast<int>(groups.size()) - 1;
    const double errorDegrees = std::max(0.0, allRows - degrees - 1);
    if (between == 0 || errorDegrees < 1e-9)
        return {0, degrees, errorDegrees};
    const double ratio = between / degrees / (within / errorDegrees);
    return {ratio, degrees, errorDegrees, logFTail(ratio, degrees, errorDegrees)};
}

SplitTest compare(Compared groups) {
    double allRows = 0;
    for (const Group* group : groups)
        allRows += group->effectiveRows();
    return groups.front()->classes.empty() ? fTest(groups, allRows) : chiSquareTest(groups, allRows);
}

double waysToChoose(int count, int chosen) {
    double ways = chosen <= count ? 1 : 0;
    for (int step = 1; step <= chosen; ++step)
        ways = ways * (count - chosen + step) / step;
    return ways;
}

/// Stirling's number of the second kind.
double waysToPartition(int count, int parts) {
    std::vector<double> ways(parts + 1);
    ways[0] = 1;
    for (int item = 0; item < count; ++item) {
        for (int part = parts; part > 0; --part)
            ways[part] = part * ways[part] + ways[part - 1];
        ways[0] = 0;
    }
    return ways[parts];
}

/// Groups, with the p-value of each pair that has been tested since either last changed.
class Merger {
public:
    /// Two positions in the list of those that are left, the lower first.
    struct Pair {
        std::size_t first = 0;
        std::size_t second = 0;
        double logP = missingNumber;
    };

    Merger(std::vector<Group> groups, bool isOrdered)
        : groups_(std::move(groups)), isOrdered_(isOrdered), left_(groups_.size()),
          logPs_(groups_.size() * groups_.size(), missingNumber) {
        std::iota(left_.begin(), left_.end(), 0);
    }

    std::size_t size() const { return left_.size(); }
    const Group& at(std::size_t position) const { return groups_[left_[position]]; }

    /// Among all that may merge, or those that include `member`. Of equals, the first.
    Pair mostAlike(std::optional<std::size_t> member = {}) {
        Pair best;
        for (std::size_t first = 0; first < size(); ++first) {
            for (std::size_t second = first + 1; second < size(); ++second) {
                if ((member && first != *member && second != *member) ||
                    (isOrdered_ && second > first + 1 && !at(second).isOnlyMissing()))
                    continue;
                double& logP = logPs_[left_[first] * groups_.size() + left_[second]];
                if (std::isnan(logP))
                    logP = compare(std::array{&at(first), &at(second)}).logP;
                // Rounding must not choose between pairs that are equally alike.
                if (std::isnan(best.logP) || logP > best.logP * (1 - 1e-10) + 1e-12)
                    best = {first, second, logP};
            }
        }
        return best;
    }

    std::size_t smallest() const {
        return std::ranges::min_element(left_, {}, [this](std::size_t group) { return groups_[group].rows; }) -
               left_.begin();
    }

    void merge(const Pair& pair) {
        const std::size_t kept = left_[pair.first];
        groups_[kept].merge(at(pair.second));
        left_.erase(left_.begin() + static_cast<std::ptrdiff_t>(pair.second));
        for (const std::size_t other : left_)
            logPs_[std::min(kept, other) * groups_.size() + std::max(kept, other)] = missingNumber;
    }

private:
    std::vector<Group> groups_;
    bool isOrdered_;
    std::vector<std::size_t> left_;
    std::vector<double> logPs_;
};

} // namespace

SplitTest testOf(std::span<const Group> groups) {
    std::vector<const Group*> all;
    all.reserve(groups.size());
    for (const Group& group : groups)
        all.push_back(&group);
    return compare(all);
}

double logWaysToGroup(std::span<const Group> categories, int groups, bool isOrdered) {
    const auto count = static_cast<int>(categories.size());
    if (count <= groups) // a split made by hand can cut a band
        return 0;
    if (!isOrdered)
        return std::log(waysToPartition(count, groups));
    if (!categories.back().isOnlyMissing())
        return std::log(waysToChoose(count - 1, groups - 1));
    // Missing values stand alone, or join any of the groups.
    return std::log(waysToChoose(count - 2, groups - 2) + groups * waysToChoose(count - 2, groups - 1));
}

std::vector<Group> merged(std::vector<Group> groups, bool isOrdered, double alpha, int leastRows) {
    Merger merger(std::move(groups), isOrdered);
    while (merger.size() > 1) {
        if (const Merger::Pair pair = merger.mostAlike(); merger.size() > 2 && pair.logP > std::log(alpha))
            merger.merge(pair);
        else if (const std::size_t smallest = merger.smallest(); merger.at(smallest).rows < leastRows)
            merger.merge(merger.mostAlike(smallest));
        else
            break;
    }
    std::vector<Group> left;
    left.reserve(merger.size());
    for (std::size_t position = 0; position < merger.size(); ++position)
        left.push_back(merger.at(position));
    return left;
}

} // namespace coppice::chaid
