#pragma once

#include "ui/document/focus.h"
#include "ui/output/exports.h"

namespace coppice {

/// For the document's analysis, as the window now shows it, and on the page last chosen.
ExportRequest requestFor(const Document& document, const Focus& focus, const QString& subject);

/// Draws one of the request's pages as pixels, off the GUI thread where it can be, at the size that `sizeOf` gives it.
void renderRequest(Jobs& jobs, const ExportRequest& request, int page,
                   const std::function<ImageSize(const Picture&)>& sizeOf,
                   const std::function<void(const std::vector<Picture>&, const QImage&)>& done);
void saveRequest(Jobs& jobs, const ExportRequest& request, const QString& path, const std::function<void()>& done);
void copyRequest(Jobs& jobs, const ExportRequest& request, const std::function<void()>& done);

/// The most leaves of the request's tree that can be read on its page, or without a page, that a PNG can hold.
int leavesThatFit(ExportRequest request, Progress& progress);

} // namespace coppice
