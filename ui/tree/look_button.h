#pragma once

#include "ui/document/focus.h"

#include <QPushButton>

namespace coppice {

/// Its menu chooses the tree's layout, and the figures that its cards and lines show.
QPushButton* makeLookButton(const Document& document, Focus& focus);

} // namespace coppice
