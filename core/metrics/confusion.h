#pragma once

#include <cstdint>
#include <vector>

namespace coppice {

/// How many rows of each actual class are predicted as each class. The actual class `classCount()` stands for those
/// that training never saw.
class Confusion {
public:
    explicit Confusion(int classCount = 0)
        : classCount_(classCount), rows_(static_cast<std::size_t>(classCount + 1) * classCount) {}

    /// 0 if the model predicts no class.
    int classCount() const { return classCount_; }
    void add(int actual, int predicted, std::uint32_t rows = 1) { rows_[actual * classCount_ + predicted] += rows; }
    std::int64_t rows(int actual, int predicted) const { return rows_[actual * classCount_ + predicted]; }
    std::int64_t rowsOf(int actual) const {
        std::int64_t sum = 0;
        for (int predicted = 0; predicted < classCount_; ++predicted)
            sum += rows(actual, predicted);
        return sum;
    }

private:
    int classCount_;
    std::vector<std::uint32_t> rows_;
};

} // namespace coppice
