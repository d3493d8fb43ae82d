#pragma once

#include "core/corrections/screening.h"

namespace coppice {

/// The columns of a derived target's formula, those that add up to the target, and a score that is named after it.
Corrections findPartsOfTarget(const Screening& screening);
/// Columns that are filled in, or other than zero, for hardly any but one outcome.
Corrections findValuesAfterOutcome(const Screening& screening);
/// Columns that alone give the target, or that the target alone gives.
Corrections findRestatements(const Screening& screening);
/// Dates that every future row will lie beyond.
Corrections findOwnDates(const Screening& screening);
/// Columns that repeat an earlier one, perhaps in other units or words.
Corrections findCopiedColumns(const Screening& screening);
/// Columns so telling that only the analyst can know whether they are honest.
Corrections findPossibleLeaks(const Screening& screening);
/// Columns whose many categories would win a greedy tree's splits by chance.
Corrections findManyCategories(const Screening& screening);

/// Where a column has a value, or has none, and the outcome that nearly all those rows have.
struct OneSidedPart {
    /// The part's share of the other outcomes, against their usual share.
    double othersKept = 1;
    /// The part's share of all rows with its outcome.
    double coverage = 0;
    bool isConclusive = false;
    /// A clause, which starts with the column's name.
    QString text;
    QStringList evidence;
};

std::optional<OneSidedPart> findOneSidedPart(const Screening& screening, const Column& column);

/// A few lines that show how the target goes with the column.
QStringList outcomesAlong(const Screening& screening, const Column& column);

} // namespace coppice
