#include "ui/window/banner.h"

#include "core/base/text.h"
#include "ui/widgets/controls.h"

#include <QEvent>
#include <QMenuBar>
#include <QStyle>
#include <QToolBar>

#include <span>

namespace coppice {

Banner::Banner(QMainWindow* window)
    : QFrame(window), window_(window), area_(makeScrollArea(new QWidget)),
      more_(makeFlatButton(tr("More"), "wholeMessage")) {
    setObjectName("banner");
    setAccessibleName(tr("Message"));
    more_->setCheckable(true);
    QPushButton* close = makeFlatButton(QStringLiteral("×"), "dismissMessage", tr("Dismiss"));
    QHBoxLayout* row = makeRow({area_, more_, close}, 2);
    row->setContentsMargins(12, 3, 4, 3);
    row->setAlignment(more_, Qt::AlignTop);
    row->setAlignment(close, Qt::AlignTop);
    setLayout(row);
    window->installEventFilter(this);
    connect(more_, &QPushButton::toggled, this, &Banner::rebuild);
    connect(close, &QPushButton::clicked, this, &Banner::clearAlert);
    hide();
}

void Banner::showAlert(Message alert, bool isError) {
    alert_ = std::move(alert);
    isError_ = isError;
    more_->setChecked(false);
    rebuild();
}

void Banner::clearAlert() {
    if (std::exchange(alert_, std::nullopt))
        rebuild();
}

void Banner::rebuild() {
    auto* content = new QWidget;
    QVBoxLayout* layout = makeColumn(content, 0, 2);
    if (alert_) {
        const Message& message = *alert_;
        QLabel* text = makeLabel(message.text, TextStyle::Body, "noteText");
        text->setContentsMargins(0, 3, 0, 3);
        QHBoxLayout* row = makeRow({text}, 4);
        row->setStretch(0, 1);
        for (const Remedy& remedy : message.remedies) {
            QPushButton* button = makeFlatButton(withLiteralAmpersands(remedy.text), "remedy");
            row->addWidget(button, 0, Qt::AlignTop);
            connect(
                button, &QPushButton::clicked, this,
                [this, act = remedy.act] {
                    clearAlert();
                    act();
                },
                Qt::QueuedConnection);
        }
        layout->addLayout(row);
    }
    area_->takeWidget()->deleteLater();
    area_->setWidget(content);
    content->setAutoFillBackground(false);
    more_->setText(more_->isChecked() ? tr("Less") : tr("More"));
    setProperty("tone", isError_ ? "error" : "news");
    style()->unpolish(this);
    style()->polish(this);
    setAccessibleDescription(text());
    setVisible(alert_.has_value());
    place();
}

void Banner::place() {
    constexpr int gap = 5;
    constexpr int padding = 8;
    constexpr int tallest = 320;
    if (isHidden())
        return;
    const auto* tools = window_->findChild<QToolBar*>(QString(), Qt::FindDirectChildrenOnly);
    // Where there are many models, it lies over the last of them.
    const int toolsEnd = std::min(tools->sizeHint().width(), window_->width() * 3 / 5);
    const int left = std::max(window_->menuBar()->sizeHint().width(), toolsEnd) + 3 * gap;
    const int free = window_->menuBar()->sizeHint().height() + tools->sizeHint().height() - gap;
    const auto heightNeeded = [&] {
        resize(window_->width() - left - gap, height());
        layout()->activate();
        return area_->widget()->layout()->totalHeightForWidth(area_->width()) + padding;
    };
    more_->setVisible(more_->isChecked());
    if (heightNeeded() > free + padding) // or there would be no more to show than a margin
        more_->show();
    const int shown = std::min(heightNeeded(), more_->isChecked() || more_->isHidden() ? tallest : free);
    area_->setFixedHeight(shown - padding);
    area_->setVerticalScrollBarPolicy(more_->isChecked() ? Qt::ScrollBarAsNeeded : Qt::ScrollBarAlwaysOff);
    layout()->activate();
    setGeometry(left, std::max(0, free - shown) / 2 + gap / 2, width(), shown);
    raise();
}

bool Banner::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::Resize || event->type() == QEvent::Show)
        place();
    return QFrame::eventFilter(watched, event);
}

} // namespace coppice
