#pragma once

#include "ui/document/document.h"
#include "ui/window/banner.h"

namespace coppice {

/// Shows the document's failures, until the next change makes them old news.
void showAlertsIn(Banner& banner, Document& document);

} // namespace coppice
