#pragma once

#include "core/validation/findings.h"
#include "ui/drawing/chart/charts.h"

namespace coppice {

/// The input's own, or else one that is made now.
ValidationPtr validationOf(const ChartInput& input);

/// What a chart needs of a review.
using ReviewNeed = bool (*)(const Review&);
bool hasGrades(const Review& review);
bool hasGroups(const Review& review);
bool hasFeatureShifts(const Review& review);
bool hasScoreShift(const Review& review);
bool hasLeafShift(const Review& review);
bool hasAnyShift(const Review& review);

/// The review that the input names, or else the newest that meets the need; null if none does.
const Review* reviewFor(const Validation& validation, const ValidationInput& input, ReviewNeed need);

/// The sample that a chart shows.
struct Reviewed {
    /// Throws an Error of `whyNone` if no review meets the need.
    Reviewed(const ChartInput& input, ReviewNeed need, const QString& whyNone);

    const Analysis& analysis() const { return *validation->analysis; }
    const Experiment& experiment() const { return *analysis().experiment; }
    /// "Decision tree, holdout: 1,500 rows.", and anything that the reader must know about them.
    QString lead(const Style& style) const;
    /// A further sentence, with a space before it; empty without weights.
    QString weightedText() const;
    /// The rule of a leaf as a further line of a tip; empty if it is none of today's tree.
    std::function<QString(int node)> ruleLines(const Style& style) const;

    ValidationPtr validation;
    const Review* review;
    Limits limits;
};

QString modelTitle(const ModelResult& result, const Style& style);
/// For an axis: the reviews' names without extensions, and without the words that all new tables start with.
QStringList shortNames(const Validation& validation);
/// For a file of points: in full, or empty for NaN.
Grid::Cell exactCell(double value);

/// The usual table of a chart, whose caption is the picture's subtitle.
template <Picture (*Draw)(const ChartInput&, const Theme&), Grid (*Fill)(const ChartInput&)>
std::pair<QString, Grid> captionedGrid(const ChartInput& input) {
    ChartInput once = input;
    once.validating.made = validationOf(input);
    return {Draw(once, Theme::light().styled(input.validating.style)).subtitle, Fill(once)};
}

} // namespace coppice
