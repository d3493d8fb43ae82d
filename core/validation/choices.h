#pragma once

#include "core/base/keys.h"

#include "core/metrics/verdict.h"

#include <QString>

#include <cstdint>
#include <vector>

namespace coppice {

enum class Period : std::uint8_t { Month, Quarter, Year };
const Keys<Period>& periods();

/// Never show one by colour alone: lights() has a word for each, and lists them from the worst to the best.
enum class Light : std::uint8_t { Red, Amber, TooFew, Unjudged, Green };
const Keys<Light>& lights();

/// Where a figure turns amber, and red.
struct AlertLimit {
    double amber = 0;
    double red = 0;
    bool operator==(const AlertLimit&) const = default;
};

/// Each AlertLimit has an entry in limitKinds().
struct Limits {
    AlertLimit ratio{0.3, 0.1};
    AlertLimit ratioFall{0.05, 0.1};
    AlertLimit gap{0.1, 0.25};
    AlertLimit pValue{0.05, 0.01};
    AlertLimit psi{0.1, 0.25};
    AlertLimit concentration{0.5, 0.75};
    /// With fewer rows, a sample, group or grade is not judged.
    int leastRows = fewestJudgedRows;
    /// Nor is an accuracy ratio with fewer positives, or fewer others.
    int leastPositives = fewestJudgedOfClass;
    bool operator==(const Limits&) const = default;
};

struct LimitKind {
    const char* key;
    /// The title and the explanation are not yet translated.
    const char* title;
    const char* explanation;
    AlertLimit Limits::* member;
    bool higherIsWorse;
    /// Limits lie from 0 to this.
    double most;
    /// What a rule calls the figure; not yet translated.
    const char* shortTitle;

    Light judge(const Limits& limits, double value) const;
    /// Both lie in range, and red is no milder than amber.
    bool accepts(const AlertLimit& limit) const;
};

const std::vector<LimitKind>& limitKinds();

/// What the analyst has set about validation. It is saved with the project.
struct ValidationChoices {
    /// The column whose values or periods are the groups; empty for none.
    QString by;
    /// If that is a date.
    Period period = Period::Quarter;
    Limits limits;
    bool operator==(const ValidationChoices&) const = default;
};

} // namespace coppice
