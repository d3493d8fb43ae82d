#pragma once

#include "core/models/scorecard/scorecard.h"

namespace coppice {

/// Why a feature is not on a card.
struct Omission {
    enum class Reason : std::uint8_t {
        TooWeak,    ///< by itself it tells next to nothing
        NearCopy,   ///< of `original`
        Reversed,   ///< beside the others, its worst bin would earn the most points
        AddsLittle, ///< the others tell nearly all that it does
        WouldAdd,   ///< but the card is full, or the analyst left it out
    };

    Reason reason = Reason::TooWeak;
    /// A position among the candidates.
    int original = -1;
};

/// Chooses among `candidates`, which are binned features in the order of falling information value.
class Selector {
public:
    /// All that it is given must outlive it.
    Selector(const Features& features, std::span<const Characteristic> candidates, const Target& target, int badClass,
             std::span<const Row> rows);

    /// Starts from those at the positions in `fixed`, and adds the one that adds most, one at a time, until there are
    /// `most` or none adds enough. It passes over near-copies, and drops any whose sign a later one reverses.
    std::vector<int> choose(const std::vector<int>& fixed, int most, Progress& progress) const;
    /// For each candidate, as against a card of those at the positions in `chosen`.
    std::vector<Omission> omissions(const std::vector<int>& chosen, Progress& progress) const;

private:
    struct Trial;

    const Features& features_;
    std::span<const Characteristic> candidates_;
    Rows rows_;
    Outcomes outcomes_;
};

} // namespace coppice
