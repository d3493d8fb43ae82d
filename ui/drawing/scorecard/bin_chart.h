#pragma once

#include "core/analysis/scorecard/bin_figures.h"
#include "core/formats/scorecard/card_words.h"
#include "ui/drawing/validation/sketch.h"

namespace coppice {

/// One characteristic's rate and share of the rows by bin, training beside holdout, under each bin's points. Its spots
/// are the shownBins(), of which those at the positions in `selected` are lit.
Sketch binSketch(const CardWords& words, const Characteristic& each, const SampleBins& holdout, const Theme& theme,
                 const std::vector<int>& selected = {});

/// "Information value 0.412, PSI in the holdout 0.003."
QString strengthAndStability(const Characteristic& each, const SampleBins& holdout);

/// With its name and those figures as its titles.
Picture binPicture(const CardWords& words, const Characteristic& each, const Theme& theme);

} // namespace coppice
