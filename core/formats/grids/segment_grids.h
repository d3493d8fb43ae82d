#pragma once

#include "core/analysis/assessment/segments.h"
#include "core/analysis/wording/style.h"
#include "core/formats/grids/grid.h"

namespace coppice {

/// The words and figures of a segmentation, as the window and the report show them.
class SegmentWords {
public:
    SegmentWords(SegmentationPtr segmentation, Style style);

    /// A rate or a mean.
    QString rate(double value) const;
    /// In one unit throughout.
    QString amount(double value) const;
    /// "Rate", or "Mean".
    QString rateTitle() const;
    QString rateMeaning() const;
    /// The 95% interval of the rate or mean in training.
    QString interval(const Segment& segment) const;
    QString amountTitle() const;
    /// "LOAN, all rows: 84,200, of which 12,000 with BAD = 1". There must be an amount.
    QString total(const SegmentSums& sums) const;
    /// "Highest rate of BAD = 1 first."
    QString order() const;
    /// How weights and missing values enter the amounts; empty without an amount.
    QString amountNote() const;

    /// One figure of a decision, given its own figures and those of the whole sample.
    struct Measure {
        Grid::Heading heading;
        std::function<Grid::Cell(const SegmentFigures&, const SegmentFigures&)> cell;
    };
    /// The rows, their share and rate, and any amounts.
    std::vector<Measure> measures() const;

private:
    SegmentationPtr all_;
    Style style_;
    double largestAmount_ = 0;
};

/// Of segmentGrid(). The decision is its last column.
constexpr int segmentRuleColumn = 1;

/// One row per segment, with the figures of the chosen rows. The rule follows the name, after a line break.
Grid segmentGrid(const SegmentationPtr& segmentation, const Style& style, Counted counted);
/// For a page, which has no switch: sizes and totals of all rows, beside the rate or mean of each sample.
Grid reportedSegmentGrid(const SegmentationPtr& segmentation, const Style& style);
/// One row per decision and sample.
Grid decisionGrid(const SegmentationPtr& segmentation, const Style& style);

} // namespace coppice
