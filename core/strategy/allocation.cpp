#include "core/strategy/allocation.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace coppice {
namespace {

using Option = Allocation::Option;

/// So that a limit which is met exactly is not missed by rounding.
std::vector<double> lenientBudgets(const Allocation& problem) {
    std::vector<double> budgets = problem.budgets;
    for (std::size_t limit = 0; limit < budgets.size(); ++limit)
        for (const std::vector<Option>& options : problem.options)
            for (const Option& option : options)
                budgets[limit] += 1e-12 * std::abs(option.costs[limit]);
    return budgets;
}

double pricedValue(const Option& option, const std::vector<double>& prices) {
    return option.value - std::inner_product(prices.begin(), prices.end(), option.costs.begin(), 0.0);
}

/// For each budget in turn, the least price of its costs at which the units' own choices keep to it. Any prices give a
/// true bound, and these give a close one.
std::vector<double> pricesOf(const Allocation& problem, const std::vector<double>& budgets) {
    std::vector<double> prices(budgets.size());
    const auto keepsTo = [&](std::size_t limit, double price) {
        prices[limit] = price;
        double spent = 0;
        for (const std::vector<Option>& options : problem.options)
            spent += std::ranges::max_element(options, {}, [&](const Option& each) {
                         return pricedValue(each, prices);
                     })->costs[limit];
        return spent <= budgets[limit];
    };
    for (std::size_t round = 0; round < (prices.size() > 1 ? 8 : 1) * prices.size(); ++round) {
        const std::size_t limit = round % prices.size();
        if (keepsTo(limit, 0))
            continue;
        double low = 0;
        double high = 1e-9;
        for (; high < 1e15 && !keepsTo(limit, high); high *= 4)
            low = high;
        for (int step = 0; step < 40; ++step) {
            const double middle = (low + high) / 2;
            (keepsTo(limit, middle) ? high : low) = middle;
        }
        prices[limit] = high < 1e14 ? high : 0;
    }
    return prices;
}

class BoundedSearch {
public:
    BoundedSearch(const Allocation& problem, Progress& progress)
        : problem_(problem), progress_(progress), room_(lenientBudgets(problem)), prices_(pricesOf(problem, room_)) {
        for (int unit = 0; unit < std::ssize(problem.options); ++unit) {
            const std::vector<Option>& options = problem.options[unit];
            Level& level = levels_.emplace_back(Level{unit, std::vector<int>(options.size())});
            std::iota(level.order.begin(), level.order.end(), 0);
            const auto priced = [&](int option) { return pricedValue(options[option], prices_); };
            std::ranges::stable_sort(level.order, std::greater(), priced);
            level.regret = options.size() > 1 ? priced(level.order[0]) - priced(level.order[1]) : HUGE_VAL;
            level.bestAhead = priced(level.order[0]);
        }
        // The units that are nearly indifferent come last, where the search varies them first.
        std::ranges::stable_sort(levels_, std::greater(), &Level::regret);
        levels_.push_back({-1, {}, 0, 0, std::vector<double>(room_.size())});
        for (auto depth = std::ssize(levels_) - 2; depth >= 0; --depth) {
            Level& level = levels_[depth];
            level.bestAhead += levels_[depth + 1].bestAhead;
            level.leastAhead = levels_[depth + 1].leastAhead;
            for (std::size_t limit = 0; limit < room_.size(); ++limit)
                level.leastAhead[limit] +=
                    std::ranges::min_element(problem.options[level.unit], {}, [=](const Option& each) {
                        return each.costs[limit];
                    })->costs[limit];
        }
    }

    std::optional<std::vector<int>> run() {
        constexpr int mostSteps = 5'000'000;
        const auto last = std::ssize(levels_) - 1;
        // By depth: how many of the unit's options were tried. The latest of them is taken.
        std::vector<int> tried(levels_.size());
        std::ptrdiff_t depth = 0;
        for (int step = 0; depth >= 0 && step < mostSteps; ++step) {
            if (step % 65'536 == 0)
                progress_.check();
            const Level& level = levels_[depth];
            const bool isOpen = tried[depth] > 0 || promises(level);
            if (isOpen && depth == last)
                record(tried);
            if (isOpen && tried[depth] < std::ssize(level.order)) {
                take(level, tried[depth]++, 1);
                tried[++depth] = 0;
            } else if (--depth >= 0) {
                take(levels_[depth], tried[depth] - 1, -1);
            }
        }
        return best_;
    }

private:
    struct Level {
        int unit = 0;
        /// Its options, the best at the prices first.
        std::vector<int> order;
        double regret = 0;
        /// Of this unit and all later ones: the most priced value, and the least of each cost.
        double bestAhead = 0;
        std::vector<double> leastAhead = {};
    };

    bool promises(const Level& level) const {
        return std::ranges::equal(level.leastAhead, room_, std::less_equal()) &&
               value_ + level.bestAhead + std::inner_product(prices_.begin(), prices_.end(), room_.begin(), 0.0) >
                   bestValue_;
    }
    void take(const Level& level, int place, double sign) {
        const Option& option = problem_.options[level.unit][level.order[place]];
        value_ += sign * option.value;
        for (std::size_t limit = 0; limit < room_.size(); ++limit)
            room_[limit] -= sign * option.costs[limit];
    }
    void record(const std::vector<int>& tried) {
        if (value_ <= bestValue_)
            return;
        bestValue_ = value_;
        std::vector<int>& best = best_.emplace(problem_.options.size());
        for (std::size_t depth = 0; depth < best.size(); ++depth)
            best[levels_[depth].unit] = levels_[depth].order[tried[depth] - 1];
    }

    const Allocation& problem_;
    Progress& progress_;
    /// What is left of each budget.
    std::vector<double> room_;
    std::vector<double> prices_;
    std::vector<Level> levels_;
    double value_ = 0;
    double bestValue_ = -HUGE_VAL;
    std::optional<std::vector<int>> best_;
};

class RunSearch {
public:
    RunSearch(const Allocation& problem, Progress& progress)
        : problem_(problem), progress_(progress), budgets_(lenientBudgets(problem)),
          units_(static_cast<int>(problem.options.size())), isUsed_(problem.options.front().size()),
          choices_(problem.options.size()) {
        // About a million ways at most: the orders of the options, times the places of the ends.
        const auto options = static_cast<double>(isUsed_.size());
        const double ends = options <= 3 ? units_ : std::max(3.0, std::pow(1e6 / options, 1 / (options - 1)) - 1);
        stride_ = static_cast<int>(std::ceil(units_ / ends));
    }

    std::optional<std::vector<int>> run() {
        extend(0, {0, std::vector<double>(budgets_.size())}, static_cast<int>(isUsed_.size()));
        return best_;
    }

private:
    /// It goes no deeper than there are options.
    void extend(int first, const Option& sum, int unused) { // NOLINT(misc-no-recursion)
        progress_.check();
        for (int option = 0; option < std::ssize(isUsed_); ++option) {
            if (isUsed_[option])
                continue;
            isUsed_[option] = true;
            Option longer = sum;
            for (int unit = first; unit < units_; ++unit) {
                const Option& own = problem_.options[unit][option];
                longer.value += own.value;
                std::ranges::transform(longer.costs, own.costs, longer.costs.begin(), std::plus());
                choices_[unit] = option;
                if (unused > 1 && unit + 1 < units_ && (unit + 1) % stride_ == 0)
                    extend(unit + 1, longer, unused - 1);
            }
            isUsed_[option] = false;
            if (longer.value > bestValue_ && std::ranges::equal(longer.costs, budgets_, std::less_equal())) {
                bestValue_ = longer.value;
                best_ = choices_;
            }
        }
    }

    const Allocation& problem_;
    Progress& progress_;
    std::vector<double> budgets_;
    int units_;
    int stride_ = 1;
    std::vector<bool> isUsed_;
    std::vector<int> choices_;
    double bestValue_ = -HUGE_VAL;
    std::optional<std::vector<int>> best_;
};

} // namespace

std::optional<std::vector<int>> bestAllocation(const Allocation& problem, Progress& progress) {
    return BoundedSearch(problem, progress).run();
}

std::optional<std::vector<int>> bestRuns(const Allocation& problem, Progress& progress) {
    return RunSearch(problem, progress).run();
}

} // namespace coppice
