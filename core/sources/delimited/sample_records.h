#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace coppice {

/// One of the first records of a file, from which its layout is worked out.
struct SampleRecord {
    /// Trimmed.
    std::vector<std::string> cells;
    const char* start = nullptr;

    int size() const { return static_cast<int>(cells.size()); }
    std::string_view at(int column) const { return column < size() ? cells[column] : std::string_view(); }
    /// How many cells are not empty.
    int filled() const;
    /// The position after the last cell that is not empty.
    int extent() const;
};

using SampleRecords = std::vector<SampleRecord>;

/// The first few hundred records that hold anything.
SampleRecords sampleRecords(std::string_view text, char separator);
/// The commonest number of fields; of equally common ones, the earliest.
int usualWidth(const SampleRecords& records);
/// The separator that gives most records the same number of fields.
char findSeparator(std::string_view text);

} // namespace coppice
