#pragma once

#include "ui/output/exports.h"

namespace coppice {

std::vector<Export> treePictureExports();
std::vector<Export> treeTextExports();

} // namespace coppice
