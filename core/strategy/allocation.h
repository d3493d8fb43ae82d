#pragma once

#include "core/base/progress.h"

#include <optional>
#include <vector>

namespace coppice {

/// Each unit takes one of its options, so that the sum of their values is highest while each sum of costs stays within
/// its budget: a knapsack with several choices and several limits.
struct Allocation {
    struct Option {
        double value = 0;
        /// One for each budget. They may be negative.
        std::vector<double> costs;
    };

    /// By unit; each has at least one.
    std::vector<std::vector<Option>> options;
    std::vector<double> budgets;
};

/// The position of each unit's option; nothing if no way was found within the budgets. The search is by branch and
/// bound. It is exact unless it runs out of steps, and then gives the best that it found.
std::optional<std::vector<int>> bestAllocation(const Allocation& problem, Progress& progress);

/// The same where all units have the same options, and each option may take only one run of neighbouring units. It is
/// exact for up to three options; with more, runs end only at every so many units.
std::optional<std::vector<int>> bestRuns(const Allocation& problem, Progress& progress);

} // namespace coppice
