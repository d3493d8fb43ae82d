#pragma once

#include "core/base/progress.h"

#include <functional>

namespace coppice::test {

/// Cancels `work` from another thread once it is in the first half of `stage`. True if it then throws Cancelled without
/// finishing that stage.
bool stopsMidway(const QString& stage, const std::function<void(Progress&)>& work);

} // namespace coppice::test
