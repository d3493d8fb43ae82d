#pragma once

#include "core/analysis/wording/style.h"
#include "core/strategy/appraisal.h"

namespace coppice {

/// The rows of the judged sample that get one decision from the champion, and one from the challenger.
struct SwapSet {
    Rows rows;
    /// Who they are, in up to three conditions, and how well that fits.
    QString description;
};

SwapSet swapSetOf(const Appraisal& appraisal, int champion, int challenger, const Style& style, Progress& progress);

} // namespace coppice
