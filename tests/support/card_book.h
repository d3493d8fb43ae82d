#pragma once

#include "core/analysis/analysis.h"

namespace coppice::test {

/// Part of the synthetic card applications as CSV. A part has 900 rows, and parts 0 to 6 precede the cards' own drift.
QByteArray cardPart(int part, int parts = 1);
/// The same with every income halved, and without outcomes.
QByteArray driftedCardPart(int part);
/// For a tree of Defaulted, on five features.
Settings cardSettings();
/// Trained on the first four parts, with two more as new tables and then a drifted one.
AnalysisPtr monitoredCards(const SetUp& setUp);

} // namespace coppice::test
