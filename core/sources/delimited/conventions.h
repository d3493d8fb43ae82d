#pragma once

#include "core/sources/delimited/column_census.h"

namespace coppice {

/// The decimal mark and the date order with which a column is read.
struct Convention {
    char decimal = '.';
    DateOrder dateOrder = DateOrder::DayFirst;
    /// The user named the decimal mark, so cells written another way are not read.
    bool decimalNamed = false;
    /// The column's type was settled beforehand, by the user or by the table that it is read like.
    bool typeIsFixed = false;
    /// The file's numbers suggest that a point which could be either mark parts thousands.
    bool pointsAreThousands = false;
    /// `>90` is 90, and `inf` an infinity.
    bool readsBounds = false;
    /// A two-digit year that would lie in the future lies a century earlier.
    bool endsToday = false;
    /// Nothing in the file settled it.
    bool guessed = false;
    /// Of two-digit years, if the user named it.
    std::optional<int> firstYear;
    /// The user named the column's type, so cells like `36 months` and 20241231 convert to it.
    bool typeNamed = false;
    /// Its numbers are percentages that a workbook stores as fractions, so a typed 45% is 0.45 too.
    bool holdsFractions = false;
    /// The table that it is read like holds only 0 and 1 here, so TRUE is 1.
    bool holdsFlags = false;
};

/// Settles each column's convention: as `named`, else from its own cells, else from the file's other columns,
/// else as `usual`, else from the separator.
std::vector<Convention> settleConventions(const std::vector<ColumnCensus>& columns, char separator,
                                          const Dialect& named, const Dialect& usual);

} // namespace coppice
