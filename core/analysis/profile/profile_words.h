#pragma once

#include "core/analysis/profile/profile.h"
#include "core/analysis/wording/style.h"

namespace coppice {

/// "Leaf 4: Young renters", "Decision: Call" or "Above the cut-off". `tree` may be null for the last.
QString segmentTitle(const SegmentChoice& choice, const Tree* tree);
/// "314 rows, 35.2% of all by weight", of the first segment.
QString segmentSizeText(const Profile& profile, const Style& style);
/// The category, "(missing)" or "mean".
QString profileValueText(const ProfileLine& line, const Experiment& experiment, const Style& style);
/// One of the line's shares or means.
QString profileFigureText(const ProfileLine& line, double value);
/// A dash unless both figures are at least 0, since the ratio would mislead.
QString profileIndexText(const ProfileLine& line, int segment = 0);

/// From the columns in which the first segment stands out most, but never the target: "Female, high Fare". Empty if
/// none does.
QString suggestedName(const Profile& profile, const Style& style);

} // namespace coppice
