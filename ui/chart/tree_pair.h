#pragma once

#include "ui/document/focus.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/picture_view.h"

#include <array>

namespace coppice {

/// Two of the project's trees side by side, with their paired test.
class TreePair : public QWidget {
    Q_OBJECT

public:
    TreePair(Document& document, const Focus& focus, QAction* copyModel);

private:
    struct Side {
        QComboBox* choice;
        QLabel* facts;
        PictureView* picture;
    };

    void listTrees();
    void draw();

    Document& document_;
    const Focus& focus_;
    QLabel* verdict_;
    QPushButton* copy_;
    QWidget* pair_ = new QWidget;
    std::array<Side, 2> sides_{};
};

} // namespace coppice
