#include "ui/window/banner.h"

#include "core/base/text.h"
#include "ui/widgets/controls.h"

#include <QStyle>

#include <span>

namespace coppice {

Banner::Banner() : area_(makeScrollArea(new QWidget)), more_(makeFlatButton({}, "moreNotes")) {
    setObjectName("banner");
    setAccessibleName(tr("Notes"));
    more_->setCheckable(true);
    QPushButton* close = makeFlatButton(QStringLiteral("×"), "dismissNotes", tr("Dismiss"));
    QHBoxLayout* row = makeRow({area_, more_, close}, 2);
    row->setContentsMargins(14, 4, 6, 4);
    row->setAlignment(more_, Qt::AlignTop);
    row->setAlignment(close, Qt::AlignTop);
    setLayout(row);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    connect(more_, &QPushButton::toggled, this, &Banner::rebuild);
    connect(close, &QPushButton::clicked, this, [this] {
        if (!alert_)
            dismissed_ << texts();
        clearAlert();
        rebuild();
    });
    hide();
}

void Banner::setNotes(std::vector<Message> notes) {
    const QStringList before = texts();
    notes_ = std::move(notes);
    if (texts() != before)
        rebuild();
}

void Banner::forgetDismissed() {
    dismissed_.clear();
    rebuild();
}

void Banner::showAllNotes() {
    alert_.reset();
    more_->setChecked(true);
    forgetDismissed();
    if (notes_.empty())
        showAlert({tr("There are no notes on this table or its results.")}, false);
}

void Banner::showAlert(Message alert, bool isError) {
    alert_ = std::move(alert);
    isError_ = isError;
    rebuild();
}

void Banner::clearAlert() {
    if (std::exchange(alert_, std::nullopt))
        rebuild();
}

std::vector<Banner::Message> Banner::messages() const {
    if (alert_)
        return {*alert_};
    std::vector<Message> shown = notes_;
    std::erase_if(shown, [this](const Message& note) { return dismissed_.contains(note.text); });
    return shown;
}

QStringList Banner::texts() const {
    QStringList all;
    for (const Message& message : messages())
        all << message.text;
    return all;
}

void Banner::rebuild() {
    constexpr std::ptrdiff_t mostRows = 100;
    const std::vector<Message> all = messages();
    auto* content = new QWidget;
    QVBoxLayout* layout = makeColumn(content, 0, 2);
    for (const Message& message : std::span(all).first(std::min(std::ssize(all), more_->isChecked() ? mostRows : 1))) {
        QLabel* text = makeLabel(message.text, TextStyle::Body, "noteText");
        text->setContentsMargins(0, 4, 0, 4);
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
    more_->setVisible(all.size() > 1);
    more_->setText(more_->isChecked() ? tr("Fewer") : plural("%n more", "%n more", std::ssize(all) - 1));
    setProperty("error", alert_ && isError_);
    style()->unpolish(this);
    style()->polish(this);
    setAccessibleDescription(texts().join(' '));
    setVisible(!all.empty());
    fitHeight();
}

void Banner::fitHeight() {
    constexpr int tallest = 170;
    layout()->activate();
    if (const QLayout* content = area_->widget()->layout())
        area_->setFixedHeight(std::clamp(content->totalHeightForWidth(area_->width()), 24, tallest));
}

void Banner::resizeEvent(QResizeEvent* /*event*/) {
    fitHeight();
}

} // namespace coppice
