#pragma once

#include "core/formats/grids/workbook.h"

namespace coppice {

/// Gathers grids into sheets. Those with one name stand one under another, so that a spreadsheet can filter them.
class SheetStack {
public:
    /// A heading, and what all of one grid's rows have under it: the sample, say.
    using Tags = std::vector<std::pair<QString, QString>>;

    /// Columns are matched by their titles.
    void add(const QString& name, const Grid& grid, const Tags& tags = {});
    void add(const Sheet& sheet);
    /// In the order in which they were begun.
    std::vector<Sheet> sheets() const;

private:
    struct Pile {
        Sheet sheet;
        std::vector<Grid> grids;
    };
    std::vector<Pile> piles_;
};

} // namespace coppice
