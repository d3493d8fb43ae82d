#pragma once

#include "core/analysis/settings/settings.h"

namespace coppice {

/// Makes the settings call a column, one of `names`, by another name.
void renameColumn(Settings& settings, const QStringList& names, const QString& from, const QString& to);
/// Clears a holdout's condition that does not fit the table.
void dropUnfitCondition(Settings& settings, const Table& table);
/// Takes out of the settings whatever the table cannot serve. A target that it lacks is left for the caller to replace.
void dropWhatIsGone(Settings& settings, const Table& table);

} // namespace coppice
