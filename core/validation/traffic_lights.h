#pragma once

#include "core/validation/validation.h"

/// Every light comes from here, with the rule that set it, so that no two views can judge one figure differently.
namespace coppice {

struct Ruling {
    Light light = Light::Unjudged;
    /// "PSI 0.312 > 0.25". Empty if nothing was judged.
    QString rule = {};
};

/// The position in lights(), where the worst comes first.
int mildness(Light light);
bool isAlert(Light light);
/// Of equals, the first.
Ruling worseOf(const Ruling& first, const Ruling& second);

/// A figure against its own limit.
Ruling rulingOn(const Limits& limits, AlertLimit Limits::* member, double value);
/// Nothing unless an accuracy ratio rests on too few rows, positives or others to be judged.
std::optional<Ruling> tooFewIn(const Figures& figures, const Limits& limits);
/// Of a new table's accuracy ratio against the judged sample's. Both samples' errors count.
Ruling rulingOnFall(const Figures& earlier, const Figures& present, const Limits& limits);
/// Of a group's accuracy ratio against its sample's.
Ruling rulingOnFall(const Review& review, const RankedGroup& group, const Limits& limits);

/// Grades and groups allow for how many are tested at once. A group must pass the limit of any accuracy ratio too.
Ruling rulingOn(const Calibration& calibration, const Grade& grade, const Limits& limits);
Ruling rulingOn(const Review& review, const RankedGroup& group, const Limits& limits);
Ruling rulingOn(const Review& review, const Shift& shift, const Limits& limits);

} // namespace coppice
