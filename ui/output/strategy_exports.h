#pragma once

#include "ui/output/exports.h"

namespace coppice {

/// The views of Compare › Decisions, each as a picture and as a table.
std::vector<Export> strategyExports();

/// The picture of a tree, with the rules that come first and the totals by decision in its subtitle, if it has any.
Picture withStrategyCaption(Picture picture, const ExportRequest& request);

} // namespace coppice
