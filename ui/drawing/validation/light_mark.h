#pragma once

#include "core/validation/traffic_lights.h"
#include "ui/drawing/theme.h"

#include <QPainter>

namespace coppice {

QColor lightColour(Light light, const Theme& theme);
/// Each light has a shape of its own, so that it can be told without its colour.
void paintLight(QPainter& painter, QPointF centre, Light light, const Theme& theme, double size = 14);

} // namespace coppice
