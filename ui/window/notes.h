#pragma once

#include "ui/document/document.h"
#include "ui/window/banner.h"

class QAction;

namespace coppice {

/// Keeps the document's notes and errors in the banner, each with its remedy.
void showNotesIn(Banner& banner, Document& document, QAction* importOptions);

} // namespace coppice
