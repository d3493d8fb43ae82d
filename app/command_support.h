#pragma once

#include "app/arguments.h"
#include "core/formats/project/project.h"

/// What several commands do alike.
namespace coppice {

/// The table that the arguments name, which may be that of a project.
TablePtr openTable(const Arguments& arguments, Progress& progress);
/// Throws if an output would overwrite a table that the project was made from.
Project loadAsInput(const QString& path, const Arguments& arguments, Progress& progress);
/// Corrected as the arguments say, and with these steps after any that the table of a project has.
TablePtr readied(const TablePtr& table, const Arguments& arguments, const Recipe& steps, Progress& progress);
/// Throws if the project holds no trained model.
Project openTrained(const Arguments& arguments, Progress& progress);
/// Throws, before any long work, if an output is misnamed, or would overwrite an input or another output.
void checkOutputs(const Arguments& arguments);

/// Exports `subject` as the flags say. Does nothing if `path` is empty.
void saveExport(const Project& project, const QString& subject, const Arguments& arguments, const QString& path,
                Progress& progress);

/// To standard output, unless an output is written there.
void printSummary(const Arguments& arguments, const QString& text);
/// The models' figures on a sample, their readings, and the comparisons.
QString resultsText(const Analysis& analysis, const Sample& sample);

} // namespace coppice
