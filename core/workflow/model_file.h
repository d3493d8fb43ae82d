#pragma once

#include "core/formats/project/project.h"

namespace coppice {

/// The current model alone, as a project that can be handed on: it scores, draws and gives SQL, and holds no row and no
/// path. Of the columns that the model reads, it keeps the categories and 21 quantiles; of the others, only the names.
/// Throws for a model that has rows in it.
Project modelFileOf(const AnalysisPtr& analysis, const Style& style);

/// Throws an Error that says what such a file can do, if the project at `path` is one.
void requireRows(const Project& project, const QString& path);

} // namespace coppice
