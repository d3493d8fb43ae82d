#pragma once

#include "core/tree/grow.h"

#include <cstring>

namespace coppice::splitter {

/// `ifOne` or `ifZero`, by a mask: a branch on which way a row goes would be mispredicted half the time.
inline std::size_t pickWithoutBranch(std::size_t bit, std::size_t ifOne, std::size_t ifZero) {
    const std::size_t allOnesIfOne = 0 - bit;
    return ifZero ^ ((ifOne ^ ifZero) & allOnesIfOne);
}

/// One training row as the splitter keeps it: row number, class, repeats, in regression the target, any sampling
/// weight, then its bins.
class Record {
public:
    explicit Record(const std::uint8_t* bytes) : bytes_(bytes) {}

    Row row() const { return read<Row>(0); }
    std::uint16_t label() const { return read<std::uint16_t>(4); }
    std::uint16_t repeats() const { return read<std::uint16_t>(6); }
    double value() const { return read<double>(8); }
    /// Of all its repeats. Only the records of a weighted target have one.
    double weight(Task task) const { return read<double>(weightOffset(task)); }
    static constexpr std::size_t weightOffset(Task task) { return task == Task::Regress ? 16 : 8; }
    std::uint8_t byteAt(std::size_t offset) const { return bytes_[offset]; }

private:
    template <class T>
    T read(std::size_t offset) const {
        T field;
        std::memcpy(&field, bytes_ + offset, sizeof field);
        return field;
    }

    const std::uint8_t* bytes_;
};

/// A node's records. They lie together, so every pass over a node reads memory in order at any table size.
struct Records {
    static constexpr std::size_t unit = 16;

    std::uint8_t* bytes = nullptr;
    std::size_t count = 0;
    /// A multiple of `unit`.
    std::size_t stride = 0;
    /// Where a record's bins start.
    std::size_t binsOffset = 0;

    Record operator[](std::size_t index) const { return Record(bytes + index * stride); }
    Records slice(std::size_t begin, std::size_t size) const {
        return {bytes + begin * stride, size, stride, binsOffset};
    }
    void swap(std::size_t one, std::size_t other) const {
        std::uint8_t* const own = bytes + one * stride;
        std::uint8_t* const theirs = bytes + other * stride;
        using Unit = std::array<std::uint8_t, unit>;
        for (std::size_t offset = 0; offset < stride; offset += unit) {
            Unit first, second;
            std::memcpy(first.data(), own + offset, unit);
            std::memcpy(second.data(), theirs + offset, unit);
            std::memcpy(own + offset, second.data(), unit);
            std::memcpy(theirs + offset, first.data(), unit);
        }
    }
    void copyTo(std::size_t index, const Records& to, std::size_t place) const {
        const std::uint8_t* const source = bytes + index * stride;
        std::uint8_t* const target = to.bytes + place * stride;
        for (std::size_t offset = 0; offset < stride; offset += unit)
            std::memcpy(target + offset, source + offset, unit);
    }
};

/// Lays the sample's records out in `storage`.
Records makeRecords(const BinnedData& data, DrawnRows sample, Buffer<std::uint8_t>& storage, Progress& progress);

using TwoCounts = std::array<std::uint32_t, 2>;

/// In registers, since a sum in memory would make each record wait for the last.
inline TwoCounts countTwoClasses(const Records records) {
    std::uint32_t all = 0;
    std::uint32_t second = 0;
    for (std::size_t index = 0; index < records.count; ++index) {
        all += records[index].repeats();
        second += records[index].repeats() * records[index].label();
    }
    return {all - second, second};
}

/// What is known of a node before it is split.
struct NodeTotals {
    double rows = 0;
    double weight = 0;
    double impurity = 0;
    bool pure = false;
    std::vector<std::uint32_t> counts;
    /// Of the classes; empty without sampling weights.
    std::vector<double> weights;
    /// In regression, the least weight of a row.
    double lightest = 1;
    double mean = 0;
    /// The sum of differences from `mean`, which rounding leaves not quite zero.
    double residual = 0;

    void measure(const Records& records, Criterion criterion, const Target& target);
    /// In place of measure(), for two classes without weights.
    void setCounts(TwoCounts two, Criterion criterion);
    /// The class's share, or in regression the mean.
    double rate(int label) const {
        if (counts.empty())
            return mean;
        return (weights.empty() ? counts[label] : weights[label]) / weight;
    }
};

} // namespace coppice::splitter
