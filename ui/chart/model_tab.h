#pragma once

#include "ui/document/focus.h"

#include <QWidget>

namespace coppice {

/// The second tab of a model that has no picture of its own: what moves its score.
class ModelTab : public QWidget {
    Q_OBJECT

public:
    ModelTab(Document& document, Focus& focus);
};

} // namespace coppice
