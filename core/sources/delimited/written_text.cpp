#include "core/sources/delimited/written_text.h"

#include "core/data/cells.h"

namespace coppice {

void WrittenText::visit(int block, const RowHandler& handle) const {
    std::vector<std::string_view> cells(places_.size());
    Row row = blocks_[block].firstRow;
    layout_.forEachLine(blocks_[block].text, [&](Fields fields, const char* /*start*/) {
        if (!layout_.isRow(fields))
            return;
        for (std::size_t column = 0; column < cells.size(); ++column)
            cells[column] = places_[column].field < std::ssize(fields) ? trimmed(fields[places_[column].field]) : "";
        handle(row++, cells);
    });
}

} // namespace coppice
