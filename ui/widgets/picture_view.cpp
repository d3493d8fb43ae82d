#include "ui/widgets/picture_view.h"

#include "core/base/error.h"
#include "ui/widgets/controls.h"

namespace coppice {

void PictureView::setPicture(std::function<Picture(const Theme&)> draw, const Style& style) {
    draw_ = std::move(draw);
    style_ = style;
    theme_ = nullptr;
    picture_ = {};
    problem_.clear();
    jobs_.cancel();
    update();
}

void PictureView::make() {
    jobs_.replace([draw = draw_, theme = theme_->styled(style_)](Progress&) { return draw(theme); },
                  [this](Picture made) {
                      picture_ = std::move(made);
                      update();
                      Q_EMIT drawn();
                  },
                  [this](const Error& error) {
                      problem_ = error.message();
                      update();
                  });
}

void PictureView::paintEvent(QPaintEvent* /*event*/) {
    if (draw_ && std::exchange(theme_, &currentTheme()) != &currentTheme())
        make();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    if (picture_.paint) {
        picture_.paint(painter, rect());
        return;
    }
    painter.setPen(currentTheme().muted);
    painter.drawText(rect().adjusted(16, 0, -16, 0), Qt::AlignCenter | Qt::TextWordWrap, problem_);
}

} // namespace coppice
