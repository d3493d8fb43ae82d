#include "core/formats/grids/sheet_stack.h"

#include <algorithm>

namespace coppice {
namespace {

Grid withTags(Grid grid, const SheetStack::Tags& tags) {
    const auto count = static_cast<int>(tags.size());
    for (int index = 0; index < count; ++index)
        grid.headings.insert(grid.headings.begin() + index, {tags[index].first, {}, true});
    grid.cell = [tags, count, cell = grid.cell](int row, int column) {
        return column < count ? Grid::Cell{tags[column].second} : cell(row, column - count);
    };
    return grid;
}

Grid piledUp(const std::vector<Grid>& grids) {
    Grid all;
    // By a title, and by how many columns before it have the same.
    std::vector<std::pair<QString, qsizetype>> columns;
    std::vector<std::vector<int>> places;
    std::vector<int> starts;
    for (const Grid& grid : grids) {
        QStringList titles;
        places.emplace_back();
        for (const Grid::Heading& heading : grid.headings) {
            const std::pair key(heading.title, titles.count(heading.title));
            titles << heading.title;
            places.back().push_back(static_cast<int>(std::ranges::find(columns, key) - columns.begin()));
            if (places.back().back() == all.columnCount()) {
                columns.push_back(key);
                all.headings.push_back(heading);
            }
        }
        starts.push_back(all.rowCount);
        all.rowCount += grid.rowCount;
    }
    all.cell = [grids, places, starts](int row, int column) {
        const auto index = std::ranges::upper_bound(starts, row) - starts.begin() - 1;
        const auto own = static_cast<int>(std::ranges::find(places[index], column) - places[index].begin());
        return own < grids[index].columnCount() ? grids[index].cell(row - starts[index], own) : Grid::Cell();
    };
    return all;
}

} // namespace

void SheetStack::add(const QString& name, const Grid& grid, const Tags& tags) {
    auto pile =
        std::ranges::find_if(piles_, [&](const Pile& each) { return each.sheet.name == name && !each.grids.empty(); });
    if (pile == piles_.end())
        pile = piles_.insert(pile, Pile{Sheet{name, {}, 0, {}}, {}});
    pile->grids.push_back(withTags(grid, tags));
}

void SheetStack::add(const Sheet& sheet) {
    piles_.push_back({sheet, {}});
}

std::vector<Sheet> SheetStack::sheets() const {
    std::vector<Sheet> all;
    all.reserve(piles_.size());
    for (const Pile& pile : piles_)
        all.push_back(pile.grids.empty() ? pile.sheet : sheetOf(pile.sheet.name, piledUp(pile.grids)));
    return all;
}

} // namespace coppice
