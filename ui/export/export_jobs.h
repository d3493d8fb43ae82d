#pragma once

#include "ui/document/focus.h"
#include "ui/output/exports.h"

namespace coppice {

/// For the document's analysis, as the window now shows it.
ExportRequest requestFor(const Document& document, const Focus& focus, const QString& subject);

/// Draws the request's picture, off the GUI thread where it can be, at the size that `sizeOf` gives it.
void renderRequest(Jobs& jobs, const ExportRequest& request, ImageFormat format,
                   const std::function<ImageSize(const Picture&)>& sizeOf,
                   const std::function<void(const Picture&, const RenderedImage&)>& done);
void saveRequest(Jobs& jobs, const ExportRequest& request, const QString& path, const std::function<void()>& done);
void copyRequest(Jobs& jobs, const ExportRequest& request, const std::function<void()>& done);

} // namespace coppice
