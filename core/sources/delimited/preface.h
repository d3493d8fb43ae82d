#pragma once

#include "core/data/import_options.h"

#include <string_view>

namespace coppice {

/// The prose, or the list of facts such as "Author,Jane", that a text starts with; empty if there is none. It is found
/// before the separator, since its commas and its many short lines would mislead that search. It counts only if a table
/// with a header and a column of values follows.
std::string_view prefaceOf(std::string_view text, const ImportOptions& options);

} // namespace coppice
