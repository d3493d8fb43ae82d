#include "core/base/sums.h"

#include <cmath>

namespace coppice {
namespace {

double meanAtScale(std::span<const double> values, double scale) {
    PreciseSum sum;
    double count = 0;
    for (const double value : values) {
        if (std::isnan(value))
            continue;
        sum += value * scale;
        ++count;
    }
    return sum.dividedBy(count) / scale;
}

} // namespace

double PreciseSum::dividedBy(double divisor) const {
    const double rough = value() / divisor;
    return rough + (std::fma(-rough, divisor, high_) + low_) / divisor;
}

double preciseMean(std::span<const double> values) {
    const double mean = meanAtScale(values, 1);
    return std::isfinite(mean) ? mean : meanAtScale(values, 0x1p-64);
}

} // namespace coppice
