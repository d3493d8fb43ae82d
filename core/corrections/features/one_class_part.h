#pragma once

#include "core/tree/target.h"

#include <optional>
#include <span>

namespace coppice {

/// Some of a column's values, whose rows are all of one class, as happens when it is only filled in afterwards.
struct OneClassPart {
    enum class Kind : std::uint8_t { Above, Below, Category };

    Kind kind = Kind::Above;
    /// The value that the part lies beyond, or the category's code.
    double edge = 0;
    int label = 0;
    std::int64_t rows = 0;
    /// Of all rows of its class.
    double share = 0;
};

/// The largest such part that holds a third of its class, is beyond chance, and ends abruptly. A range that shades off
/// into the other classes is what any good predictor has.
std::optional<OneClassPart> findOneClassPart(const Column& column, const Target& target, std::span<const Row> rows);

} // namespace coppice
