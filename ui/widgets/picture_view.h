#pragma once

#include "ui/document/jobs.h"
#include "ui/drawing/picture.h"

#include <QWidget>

namespace coppice {

/// Shows a picture without its frame, in the window's theme. It is made in the background, once it is in view.
class PictureView : public QWidget {
    Q_OBJECT

public:
    /// `draw` is called again whenever the theme changes. If it throws an Error, that is shown.
    void setPicture(std::function<Picture(const Theme&)> draw, const Style& style = {});
    /// Empty until it is made, or if it could not be.
    const Picture& picture() const { return picture_; }

Q_SIGNALS:
    void drawn();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void make();

    std::function<Picture(const Theme&)> draw_;
    Style style_;
    /// The theme that `picture_` was asked for in; null if it must be made again.
    const Theme* theme_ = nullptr;
    Picture picture_;
    QString problem_;
    Jobs jobs_;
};

} // namespace coppice
