#pragma once

#include "ui/drawing/theme.h"
#include "ui/slides/slide_template.h"

namespace coppice {

/// White 16:9 slides in the theme's colours, for an analyst who has given no template.
SlideTemplate plainTemplate(const Theme& theme);

/// Adds the master of the notes' pages, and returns its name.
QString addNotesMaster(Package& package);

} // namespace coppice
