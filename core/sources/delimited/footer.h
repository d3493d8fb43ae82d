#pragma once

#include "core/sources/delimited/layout.h"

namespace coppice {

/// Takes footnotes and a labelled row of totals off the end of the layout's body, with a note for each.
void removeFooter(const SourceText& source, Layout& layout);

} // namespace coppice
