#pragma once

#include <cstdint>

namespace coppice {

enum class Appearance : std::uint8_t { System, Light, Dark };

Appearance savedAppearance();
/// Styles the whole application, and remembers the choice.
void applyAppearance(Appearance appearance);

} // namespace coppice
