#pragma once

#include "core/metrics/figures.h"

/// The rule of thumb that puts a CAP's height at half the rows into a word. Every view takes its word from here.
namespace coppice {

enum class Verdict : std::uint8_t { None, VeryPoor, Poor, Good, VeryGood, Excellent };

/// Nothing is judged on fewer rows, or on fewer of either class, unless the analyst sets other limits.
constexpr int fewestJudgedRows = 30;
constexpr int fewestJudgedOfClass = 10;

/// The height at half the rows, on the scale on which guessing reads 50% and a perfect model 100%.
double scaledReading(const Figures& figures);
/// None without a CAP, or on too few rows.
Verdict verdictOf(const Figures& figures);
/// "very poor" to "excellent", untranslated; null for none.
const char* verdictKey(Verdict verdict);
QString verdictText(const Figures& figures);
/// What to bear in mind with that word; often empty.
QString verdictCaution(const Figures& figures);
/// How the word is chosen, in sentences.
QString verdictRule();

} // namespace coppice
