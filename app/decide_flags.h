#pragma once

#include "core/strategy/strategy.h"

#include <optional>

namespace CLI {
class App;
} // namespace CLI

namespace coppice {

/// What `decide` is asked. Whatever it is not given stays as the project has it.
struct DecideFlags {
    std::vector<DecisionFormula> values, firstRules;
    std::vector<DecisionLimit> limits;
    std::optional<QString> fallback, champion, by;
    std::set<int> pinned;
    bool best = false;
    bool match = false;

    void declareOn(CLI::App& command);
    Strategy appliedTo(Strategy strategy) const;
};

} // namespace coppice
