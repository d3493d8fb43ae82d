#pragma once

#include "core/data/table.h"
#include "core/sources/delimited/layout.h"

namespace coppice {

/// Finds a table's cells again in the text that it was read from, which is quicker and smaller than storing each.
class WrittenText : public WrittenCells {
public:
    /// Where a column stands among a record's fields.
    struct Place {
        int field = 0;
        bool isPlain = false;
    };
    /// Whole records of the text, and the row of the first.
    struct Block {
        std::string_view text;
        Row firstRow = 0;
    };

    WrittenText(SourceText text, Layout layout, std::vector<Place> places, std::vector<Block> blocks)
        : text_(std::move(text)), layout_(std::move(layout)), places_(std::move(places)), blocks_(std::move(blocks)) {}

    int blockCount() const override { return static_cast<int>(blocks_.size()); }
    bool isPlain(int column) const override { return places_[column].isPlain; }
    void visit(int block, const RowHandler& handle) const override;

private:
    /// Owns what the layout and the blocks point into.
    SourceText text_;
    Layout layout_;
    std::vector<Place> places_;
    std::vector<Block> blocks_;
};

} // namespace coppice
