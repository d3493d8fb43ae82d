#pragma once

#include "ui/drawing/validation/reviewed.h"

namespace coppice {

bool hasNewTables(const Analysis& analysis);
QString noNewTablesText();
/// What a table's features, or its score, are set against: "training" or "holdout".
QString baselineName(const Analysis& analysis, bool isHoldout = false);
/// "PSI 0.312", and the light on a line of its own.
QString psiTip(const QString& name, const Shift& shift, const Ruling& ruling);
/// "Amber is above 0.1 and red above 0.25."
QString psiLimitsText(const Limits& limits);

} // namespace coppice
