#include "ui/widgets/picture_view.h"

#include "core/base/error.h"
#include "ui/widgets/controls.h"

namespace coppice {

void PictureView::setPicture(std::function<Picture(const Theme&)> draw) {
    draw_ = std::move(draw);
    theme_ = nullptr;
    update();
}

const Picture& PictureView::picture() {
    if (!draw_ || std::exchange(theme_, &currentTheme()) == &currentTheme())
        return picture_;
    picture_ = {};
    try {
        picture_ = draw_(*theme_);
    } catch (const Error& error) {
        problem_ = error.message();
    }
    return picture_;
}

void PictureView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    if (picture().paint) {
        picture_.paint(painter, rect());
        return;
    }
    painter.setPen(currentTheme().muted);
    painter.drawText(rect().adjusted(16, 0, -16, 0), Qt::AlignCenter | Qt::TextWordWrap, problem_);
}

} // namespace coppice
