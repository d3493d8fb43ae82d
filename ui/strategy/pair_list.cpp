#include "ui/strategy/pair_list.h"

#include "ui/widgets/controls.h"

namespace coppice {

QComboBox* makeTypedCombo(const QString& name, const QString& id, QObject* listener,
                          const std::function<void()>& edited) {
    QComboBox* combo = makeCombo(name, "");
    combo->setObjectName(id);
    combo->setEditable(true);
    combo->setInsertPolicy(QComboBox::NoInsert);
    combo->lineEdit()->setAccessibleName(name);
    combo->lineEdit()->setObjectName(id + "Text");
    QObject::connect(combo, &QComboBox::activated, listener, edited);
    QObject::connect(combo->lineEdit(), &QLineEdit::editingFinished, listener, edited);
    return combo;
}

void offerChoices(QComboBox* combo, const QStringList& choices) {
    QStringList offered;
    for (int index = 0; index < combo->count(); ++index)
        offered << combo->itemText(index);
    if (offered == choices)
        return;
    const QString text = combo->currentText();
    combo->clear();
    combo->addItems(choices);
    combo->setCurrentText(text);
}

PairList::PairList(Words words, const char* id, bool isTyped)
    : words_(std::move(words)), id_(id), isTyped_(isTyped), layout_(makeColumn(this, 0, 4)) {
    addLine();
}

void PairList::addLine() {
    const QString id = id_ + QString::number(lines_.size() + 1);
    const auto announce = [this] { Q_EMIT edited(); };
    const Line line{new QWidget,
                    isTyped_ ? makeTypedCombo(words_.choiceName, id + "Choice", this, announce)
                             : makeCombo(words_.choiceName, ""),
                    new QLineEdit};
    line.choice->setObjectName(id + "Choice");
    if (isTyped_) {
        line.choice->setFixedWidth(100);
        line.choice->lineEdit()->setPlaceholderText(words_.choiceName);
    } else {
        line.text->setFixedWidth(70);
        connect(line.choice, &QComboBox::activated, this, announce);
    }
    offerChoices(line.choice, choices_);
    line.text->setObjectName(id);
    line.text->setAccessibleName(words_.textName);
    line.text->setPlaceholderText(words_.example);
    connect(line.text, &QLineEdit::editingFinished, this, announce);
    line.widget->setLayout(makeRow({line.choice, line.text}, 4));
    layout_->addWidget(line.widget);
    if (!lines_.empty()) {
        setTabOrder(lines_.back().text, line.choice);
        setTabOrder(line.choice, line.text);
    }
    lines_.push_back(line);
}

void PairList::offer(const QStringList& choices) {
    choices_ = choices;
    for (const Line& line : lines_)
        offerChoices(line.choice, choices);
}

PairList::Pairs PairList::pairs() const {
    Pairs all;
    for (const Line& line : lines_)
        if (const std::pair pair(line.choice->currentText().simplified(), line.text->text().trimmed());
            !pair.first.isEmpty() && !pair.second.isEmpty())
            all << pair;
    return all;
}

void PairList::setPairs(const Pairs& pairs) {
    const bool differs = pairs != this->pairs();
    while (std::ssize(lines_) <= pairs.size())
        addLine();
    for (qsizetype index = 0; index < std::ssize(lines_); ++index) {
        const Line& line = lines_[index];
        if (differs) {
            line.choice->setCurrentText(pairs.value(index).first);
            line.text->setText(pairs.value(index).second);
            line.text->setCursorPosition(0);
        }
        line.widget->setVisible(index <= pairs.size() || !line.text->text().isEmpty());
    }
}

} // namespace coppice
