#pragma once

#include "app/arguments.h"
#include "core/analysis/analysis.h"

namespace coppice {

void runInspect(const Arguments& arguments, Progress& progress);
void runTrain(const Arguments& arguments, Progress& progress);
void runCap(const Arguments& arguments, Progress& progress);
void runEvaluate(const Arguments& arguments, Progress& progress);
void runPredict(const Arguments& arguments, Progress& progress);
void runDecide(const Arguments& arguments, Progress& progress);
void runExport(const Arguments& arguments, Progress& progress);
/// Returns the exit status.
int runWindow(const Arguments& arguments, char** words);

} // namespace coppice
