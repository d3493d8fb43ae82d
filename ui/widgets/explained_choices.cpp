#include "ui/widgets/explained_choices.h"

#include "ui/drawing/text_drawing.h"
#include "ui/widgets/controls.h"

#include <QAbstractItemView>
#include <QStyledItemDelegate>

namespace coppice {
namespace {

constexpr int meaningRole = Qt::AccessibleDescriptionRole;
constexpr int meaningPixels = 12;
constexpr int explainedListWidth = 330;

class MeaningDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& index) const override {
        const QString meaning = index.data(meaningRole).toString();
        const QRect room(0, 0, explainedListWidth - 3 * margin, 0);
        const int height = QFontMetrics(font_).boundingRect(room, Qt::TextWordWrap, meaning).height();
        return {1, titleHeight + (meaning.isEmpty() ? 0 : height + margin / 2)};
    }
    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const Theme& theme = currentTheme();
        painter->save();
        if (option.state.testFlag(QStyle::State_Selected))
            painter->fillRect(option.rect, withAlpha(theme.accent, 0.16));
        const QRect box = option.rect.adjusted(margin, 0, -margin, 0);
        drawLabel(*painter, QRect(box.topLeft(), QSize(box.width(), titleHeight)), index.data().toString(),
                  drawingFont(13, QFont::Medium), theme.text);
        painter->setFont(font_);
        painter->setPen(theme.muted);
        painter->drawText(box.adjusted(0, titleHeight - 3, 0, 0), Qt::TextWordWrap, index.data(meaningRole).toString());
        painter->restore();
    }

private:
    static constexpr int margin = 8;
    static constexpr int titleHeight = 26;
    QFont font_ = drawingFont(meaningPixels);
};

} // namespace

void explainChoices(QComboBox* combo, const QStringList& meanings) {
    if (meanings.join(QString()).isEmpty())
        return;
    for (int index = 0; index < meanings.size(); ++index)
        combo->setItemData(index, meanings[index], meaningRole);
    combo->setItemDelegate(new MeaningDelegate(combo));
    combo->view()->setMinimumWidth(explainedListWidth);
}

ExplainedMenu::ExplainedMenu(const QString& title, QWidget* parent) : QMenu(title, parent) {
    connect(this, &QMenu::aboutToShow, this, [this] {
        constexpr int arrowRoom = 34;
        const QFontMetrics metrics(drawingFont(meaningPixels));
        int widest = 0;
        for (const QAction* action : actions())
            widest = std::max(widest, metrics.horizontalAdvance(action->statusTip()));
        setMinimumWidth(meaningsLeft() + widest + arrowRoom);
    });
}

int ExplainedMenu::meaningsLeft() const {
    constexpr int margins = 40;
    int widest = 0;
    for (const QAction* action : actions())
        widest = std::max(widest, fontMetrics().horizontalAdvance(action->iconText()));
    return widest + margins;
}

void ExplainedMenu::paintEvent(QPaintEvent* event) {
    QMenu::paintEvent(event);
    QPainter painter(this);
    for (QAction* action : actions()) {
        QRect box = actionGeometry(action);
        box.setLeft(meaningsLeft());
        drawLabel(painter, box, action->statusTip(), drawingFont(meaningPixels), currentTheme().muted);
    }
}

} // namespace coppice
