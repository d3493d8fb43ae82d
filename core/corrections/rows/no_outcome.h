#pragma once

#include "core/data/correction.h"

#include <optional>

namespace coppice {

/// The target's categories that say that the outcome is not known, such as NA. `positive` is never among them.
std::optional<Correction> findNoOutcome(const Column& target, const QString& positive);

} // namespace coppice
