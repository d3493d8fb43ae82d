#pragma once

class QWidget;

namespace coppice {

/// How to read a tree and a CAP chart, from the program's own resources.
void showGuide(QWidget* parent);
void showAbout(QWidget* parent);

} // namespace coppice
