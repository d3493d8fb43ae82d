#pragma once

#include "core/base/keys.h"

#include <cstdint>

namespace coppice {

enum class Appearance : std::uint8_t { System, Light, Dark };

const Keys<Appearance>& appearances();

Appearance savedAppearance();
/// Styles the whole application, and remembers the choice.
void applyAppearance(Appearance appearance);

} // namespace coppice
