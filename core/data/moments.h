#pragma once

namespace coppice {

/// What the tests of chance need to know of some weighted values.
struct Moments {
    double weight = 0;
    double squaredWeights = 0;
    double mean = 0;
    /// The weighted sum of squared distances from the mean.
    double squares = 0;

    /// Kish's effective size, which without weights is the number of values.
    double effectiveRows() const { return weight * (weight / squaredWeights); }
    void absorb(const Moments& other) {
        if (other.weight == 0)
            return;
        const double gap = other.mean - mean;
        const double share = other.weight / (weight + other.weight);
        mean += gap * share;
        squares += other.squares + gap * gap * weight * share;
        weight += other.weight;
        squaredWeights += other.squaredWeights;
    }
};

/// Gathers moments in one pass. It sums distances from the first value, so that equal values leave no rounding error.
class MomentSum {
public:
    void add(double value, double weight, double squaredWeight) {
        if (weight_ == 0) [[unlikely]]
            origin_ = value;
        const double distance = value - origin_;
        weight_ += weight;
        squaredWeights_ += squaredWeight;
        distances_ += weight * distance;
        squares_ += weight * distance * distance;
    }
    Moments moments() const {
        const double shift = weight_ > 0 ? distances_ / weight_ : 0;
        const double squares = squares_ - shift * distances_;
        return {weight_, squaredWeights_, origin_ + shift, squares > 0 ? squares : 0};
    }

private:
    double weight_ = 0;
    double squaredWeights_ = 0;
    double distances_ = 0;
    double squares_ = 0;
    double origin_ = 0;
};

} // namespace coppice
