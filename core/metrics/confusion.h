#pragma once

#include <vector>

namespace coppice {

/// How many rows of each actual class are predicted as each class, by weight. The actual class `classCount()` stands
/// for those that training never saw.
class Confusion {
public:
    explicit Confusion(int classCount = 0)
        : classCount_(classCount), rows_(static_cast<std::size_t>(classCount + 1) * classCount) {}

    /// 0 if the model predicts no class.
    int classCount() const { return classCount_; }
    void add(int actual, int predicted, double rows = 1) { rows_[actual * classCount_ + predicted] += rows; }
    double rows(int actual, int predicted) const { return rows_[actual * classCount_ + predicted]; }
    double rowsOf(int actual) const {
        double sum = 0;
        for (int predicted = 0; predicted < classCount_; ++predicted)
            sum += rows(actual, predicted);
        return sum;
    }

private:
    int classCount_;
    std::vector<double> rows_;
};

} // namespace coppice
