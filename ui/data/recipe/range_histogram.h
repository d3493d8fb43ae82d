#pragma once

#include "ui/widgets/histogram.h"

#include <array>

namespace coppice {

/// A histogram with two handles, between which rows are picked. A handle at its end sets no limit.
class RangeHistogram : public Histogram {
    Q_OBJECT
public:
    RangeHistogram();

    void present(const Distribution& distribution, bool regression);
    /// An infinity is no limit.
    void setRange(double low, double high);
    /// Only the lower handle shows and moves.
    void setOpenEnded(bool openEnded) { openEnded_ = openEnded; }
    double low() const { return limits_[0]; }
    double high() const { return limits_[1]; }

Q_SIGNALS:
    void rangeChanged();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    double snapped(double value) const;
    void moveHandle(double value);

    ColumnPtr column_;
    std::array<double, 2> ends_{};
    std::array<double, 2> limits_ = {-HUGE_VAL, HUGE_VAL};
    /// The handle that was moved last, and whether the mouse still holds it.
    int handle_ = 0;
    bool held_ = false;
    bool openEnded_ = false;
};

} // namespace coppice
