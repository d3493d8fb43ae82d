#pragma once

class QWidget;

namespace coppice {

void showAbout(QWidget* parent);

} // namespace coppice
