#pragma once

#include "core/analysis/scorecard/bin_figures.h"
#include "core/formats/grids/grid.h"
#include "core/formats/grids/workbook.h"
#include "core/formats/scorecard/card_words.h"

namespace coppice {

/// The starting points, and then a row for each bin of each characteristic.
Grid cardGrid(const CardWords& words);
/// The same rows for a program: in English, with plain numbers, exact limits and every category.
Grid cardFileGrid(const CardWords& words);
/// One characteristic, with a row for each of its shownBins().
Grid binGrid(const CardWords& words, const Characteristic& each, const SampleBins& holdout);
/// Each characteristic's information value and range of points, and its stability in the holdout and the new tables.
Grid characteristicGrid(const CardWords& words, const Analysis& analysis);
Grid leftOutGrid(const CardWords& words, std::span<const LeftOut> leftOut);
/// How one row of the training table comes by its points.
Grid applicantGrid(const CardWords& words, Row row);
QString applicantSentence(const CardWords& words, Row row);
/// For score bands, and with `areDecisions` for one row a decision.
Grid bandGrid(const CardWords& words, const PointsSpread& spread, bool areDecisions = false);

/// The card, its characteristics, those left out, its score bands and its scale.
std::vector<Sheet> cardSheets(const CardWords& words, const Analysis& analysis, Progress& progress);

} // namespace coppice
