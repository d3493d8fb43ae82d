#include "ui/widgets/controls.h"

#include "core/base/keys.h"
#include "ui/drawing/text_drawing.h"

#include <QAbstractItemView>
#include <QAction>
#include <QApplication>
#include <QFocusEvent>
#include <QLineEdit>
#include <QPointer>
#include <QStyledItemDelegate>
#include <QTimer>

namespace coppice {
namespace {

void addAll(QBoxLayout* layout, std::initializer_list<QWidget*> widgets) {
    for (QWidget* widget : widgets)
        widget ? layout->addWidget(widget) : layout->addStretch(1);
}

/// Lets the wheel scroll the panel, where it would change a value on its way past.
template <class Field>
class Steady : public Field {
public:
    Steady() { this->setFocusPolicy(Qt::StrongFocus); }

protected:
    void wheelEvent(QWheelEvent* event) override { this->hasFocus() ? Field::wheelEvent(event) : event->ignore(); }
};

/// A click selects all of it, since nothing can be typed beside a word such as "None".
class SteadySpin : public Steady<QSpinBox> {
protected:
    void focusInEvent(QFocusEvent* event) override {
        QSpinBox::focusInEvent(event);
        if (event->reason() == Qt::MouseFocusReason)
            QTimer::singleShot(0, this, &QSpinBox::selectAll);
    }
};

/// A click gives a button no focus, so what was typed just before would never be taken.
void finishTyping() {
    QWidget* const field = QApplication::focusWidget();
    const auto* combo = qobject_cast<QComboBox*>(field);
    if (!qobject_cast<QLineEdit*>(field) && !qobject_cast<QAbstractSpinBox*>(field) && !(combo && combo->isEditable()))
        return;
    const QPointer<QWidget> kept(field);
    field->clearFocus();
    if (kept && !QApplication::focusWidget())
        kept->setFocus();
}

} // namespace

const Theme& currentTheme() {
    return Theme::of(QApplication::palette());
}

QLabel* makeCaption(const QString& text, TextStyle style, const char* id) {
    static const Keys<TextStyle> styles = {{TextStyle::Body, "body"},
                                           {TextStyle::Muted, "muted"},
                                           {TextStyle::Section, "section"},
                                           {TextStyle::Title, "title"},
                                           {TextStyle::Warning, "warning"}};
    auto* label = new QLabel;
    label->setObjectName(id);
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setProperty("textStyle", styles.key(style));
    return label;
}

QLabel* makeLabel(const QString& text, TextStyle style, const char* id) {
    QLabel* label = makeCaption(text, style, id);
    label->setWordWrap(true);
    label->setMinimumWidth(1);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setFocusPolicy(Qt::NoFocus);
    return label;
}

void setTextOrHide(QLabel* label, const QString& text) {
    label->setText(text);
    label->setVisible(!text.isEmpty());
}

QPushButton* makeButton(const QString& text, const char* id, const QString& tip) {
    auto* button = new QPushButton(text);
    button->setObjectName(id);
    button->setToolTip(plainTip(tip));
    button->setAccessibleDescription(tip);
    button->setAutoDefault(false);
    button->setFocusPolicy(Qt::TabFocus);
    QObject::connect(button, &QPushButton::clicked, button, finishTyping);
    return button;
}

QPushButton* makeFlatButton(const QString& text, const char* id, const QString& tip) {
    QPushButton* button = makeButton(text, id, tip);
    button->setFlat(true);
    if (text.size() == 1)
        button->setAccessibleName(tip);
    return button;
}

QPushButton* makeButton(QAction* action, const QString& text) {
    QPushButton* button = makeButton(text, "", action->statusTip());
    button->setObjectName(action->objectName() + "Button");
    button->setEnabled(action->isEnabled());
    QObject::connect(action, &QAction::enabledChanged, button, &QWidget::setEnabled);
    QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
    return button;
}

QComboBox* makeCombo(const QString& name, const char* id, const QStringList& items) {
    auto* combo = new Steady<QComboBox>;
    combo->setObjectName(id);
    combo->setAccessibleName(name);
    combo->addItems(items);
    combo->setItemDelegate(new QStyledItemDelegate(combo));
    combo->setMaxVisibleItems(18);
    if (items.isEmpty()) {
        combo->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        combo->setMinimumContentsLength(6);
    }
    return combo;
}

QSpinBox* makeSpin(const QString& name, const char* id, int least, int most, const QString& atLeastText) {
    auto* spin = new SteadySpin;
    spin->setObjectName(id);
    spin->setAccessibleName(name);
    spin->setRange(least, most);
    spin->setSpecialValueText(atLeastText);
    spin->setKeyboardTracking(false);
    return spin;
}

QScrollArea* makeScrollArea(QWidget* content) {
    auto* area = new QScrollArea;
    area->setWidget(content);
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    content->setMinimumWidth(1);
    content->setAutoFillBackground(false);
    area->viewport()->setAutoFillBackground(false);
    return area;
}

QHBoxLayout* makeRow(std::initializer_list<QWidget*> widgets, int spacing) {
    auto* row = new QHBoxLayout;
    row->setContentsMargins({});
    row->setSpacing(spacing);
    addAll(row, widgets);
    return row;
}

QVBoxLayout* makeColumn(QWidget* owner, int margin, int spacing, std::initializer_list<QWidget*> widgets) {
    auto* column = new QVBoxLayout(owner);
    column->setContentsMargins(margin, margin, margin, margin);
    column->setSpacing(spacing);
    addAll(column, widgets);
    return column;
}

QString withLiteralAmpersands(QString text) {
    return text.replace('&', "&&");
}

} // namespace coppice
