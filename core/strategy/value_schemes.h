#pragma once

#include "core/strategy/strategy.h"

namespace coppice {

/// A line of business, in whose own terms the analyst gives the values of decisions.
struct ValueScheme {
    struct Term {
        /// Not yet translated. %1 stands for the positive outcome.
        const char* title;
        const char* example;
        /// A share of the amount, so a column of numbers like 12.5 holds per cent.
        bool isRate = false;
    };

    const char* key;
    const char* title;
    std::vector<Term> terms;
    /// Sets the formulas, from one for each term and the condition that a row is positive.
    void (*write)(Strategy&, const QStringList& terms, const QString& isPositive, const Experiment&);
};

const std::vector<ValueScheme>& valueSchemes();

/// The strategy with the values that follow from the terms, each of which is a number, a percentage, a column or a
/// formula. It has no values until all are given. The target must have classes.
Strategy valuedBy(Strategy strategy, const ValueScheme& scheme, const QStringList& terms, const Experiment& experiment);
/// False if a scheme wrote the values, and would now write others, since the target or its positive class has changed.
bool followsItsTerms(const Strategy& strategy, const Experiment& experiment);

} // namespace coppice
