#pragma once

#include "core/data/summary.h"

namespace coppice {

/// Why a column is no feature by default.
enum class Exclusion : std::uint8_t { None, Identifier, FreeText, Constant, Empty };

Exclusion exclusionOf(const Column& column);
/// Such as customer_id or AccountNo. Only the values can confirm it.
bool isNamedLikeAnId(const QString& name);
/// "identifier", "free text", ...
QString exclusionText(Exclusion exclusion);

} // namespace coppice
