#pragma once

#include "ui/output/exports.h"

namespace coppice {

/// The request's slides, fitted to its template. Any thread may call these.
PreparedExport prepareSlides(const ExportRequest& request, Progress& progress);
std::vector<Picture> slidePreviews(const ExportRequest& request, Progress& progress);

} // namespace coppice
