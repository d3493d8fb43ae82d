#pragma once

#include <string_view>
#include <vector>

namespace coppice {

/// A row of an xlsx sheet in the form that nearly all have: ASCII, and no formula, entity or prefix. Reading that form
/// directly takes a fifth of Expat's time.
struct PlainRow {
    /// An attribute that is absent is empty.
    struct Cell {
        std::string_view reference, style, type, text;
        bool isInline = false;
    };

    std::string_view number;
    std::vector<Cell> cells;

    /// Whether the markup is one such row and nothing else.
    bool read(std::string_view markup);
};

} // namespace coppice
