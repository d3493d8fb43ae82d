#pragma once

#include "ui/slides/drawingml.h"
#include "ui/slides/recorded_shapes.h"

namespace coppice {

/// The figure's labels as its own text: a paragraph for each line, spaced and tabbed to stand where they were drawn.
Xml figureText(const FigureShape& figure, const Inks& inks);

} // namespace coppice
