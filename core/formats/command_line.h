#pragma once

#include "core/analysis/analysis.h"

namespace coppice {

/// The word as a POSIX shell needs it.
QString shellWord(QString word);
/// The command that repeats the analysis, up to any edits by hand, quoted for a POSIX shell.
QString commandLineOf(const Analysis& analysis);

} // namespace coppice
