#pragma once

#include "core/analysis/wording/style.h"
#include "core/codec/field.h"

namespace coppice {

/// A style on its own is a JSON file, in which any key may be left out. docs/project-format.md lists the keys.
void saveStyle(const QString& path, const Style& style);
/// Throws an Error that names the file and what is wrong with it.
Style loadStyle(const QString& path);

namespace codec {

QCborMap write(const Style& style);
Style readStyle(const Field& field);

} // namespace codec

} // namespace coppice
