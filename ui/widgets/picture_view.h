#pragma once

#include "ui/drawing/picture.h"
#include "ui/drawing/theme.h"

#include <QWidget>

namespace coppice {

/// Shows a picture without its frame, in the window's theme.
class PictureView : public QWidget {
    Q_OBJECT

public:
    /// `draw` is called again whenever the theme changes. If it throws an Error, that is shown.
    void setPicture(std::function<Picture(const Theme&)> draw);
    /// Empty if it could not be drawn.
    const Picture& picture();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::function<Picture(const Theme&)> draw_;
    /// The theme that `picture_` was made in; null if it must be made again.
    const Theme* theme_ = nullptr;
    Picture picture_;
    QString problem_;
};

} // namespace coppice
