#pragma once

#include "app/arguments.h"

namespace coppice {

/// `style`, or that of --style in its place, with the other flags applied. `target` is null if there is none.
Style styleOf(const Arguments& arguments, Style style, const Table& table, const Target* target);

} // namespace coppice
