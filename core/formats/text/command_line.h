#pragma once

#include "core/analysis/analysis.h"

namespace coppice {

/// The word as a POSIX shell needs it.
QString shellWord(QString word);
/// The command that repeats the analysis, up to any edits by hand, quoted for a POSIX shell.
QString commandLineOf(const Analysis& analysis);

/// The notes, each followed by the flags that mend it, where one of the `remedies` is for it.
QStringList withRemedyFlags(QStringList notes, const std::vector<ReadingRemedy>& remedies);
/// The corrections that were made and the questions that are open, each with the flags that undo or answer it.
QStringList correctionLines(const Corrections& corrections);

} // namespace coppice
