#pragma once

#include "core/validation/validation.h"

namespace coppice {

/// The position in lights(), where the worst comes first.
int mildness(Light light);
bool isAlert(Light light);
/// Whether an accuracy ratio rests on too few rows, positives or others to be judged.
bool hasTooFew(const Figures& figures, const Limits& limits);
/// Of a new table's accuracy ratio against the judged sample's. Both samples' errors count.
Light lightOfFall(const Figures& earlier, const Figures& present, const Limits& limits);

} // namespace coppice
