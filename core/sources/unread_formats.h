#pragma once

#include "core/sources/source.h"

namespace coppice {

/// Throws an Error that names the format and the way out, if the file is of a known kind that Coppice does not read.
void refuseUnreadFormats(const Source& source);

} // namespace coppice
