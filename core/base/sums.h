#pragma once

#include <span>

namespace coppice {

/// A sum that keeps what each addition rounds away, and so has about twice a double's digits.
class PreciseSum {
public:
    PreciseSum& operator+=(double term) {
        const double sum = high_ + term;
        const double taken = sum - high_;
        low_ += (high_ - (sum - taken)) + (term - taken);
        high_ = sum;
        return *this;
    }
    PreciseSum& operator+=(const PreciseSum& other) {
        low_ += other.low_;
        return *this += other.high_;
    }

    double value() const { return high_ + low_; }
    /// Rounded only once, so the mean of equal values is that value.
    double dividedBy(double divisor) const;

private:
    double high_ = 0;
    double low_ = 0;
};

/// Of the values that are not NaN, however large they are.
double preciseMean(std::span<const double> values);

} // namespace coppice
