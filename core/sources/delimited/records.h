#pragma once

#include "core/sources/delimited/source_text.h"

#include <functional>
#include <span>
#include <string_view>
#include <vector>

namespace coppice {

/// A record's fields, unquoted. They last only as long as the call that receives them.
using Fields = std::span<const std::string_view>;
/// Receives the fields, and where the record starts in the text.
using RecordHandler = std::function<void(Fields, const char*)>;

/// Splits text that starts at a record into records. Empty lines are not records.
void forEachRecord(std::string_view text, char separator, const RecordHandler& handle);

/// Cuts `body`, a part of the source, between records into chunks of about `chunkBytes`, for parallel reading.
/// Throws for a quote that is never closed.
std::vector<std::string_view> cutIntoChunks(const SourceText& source, std::string_view body, char separator,
                                            std::size_t chunkBytes);

} // namespace coppice
