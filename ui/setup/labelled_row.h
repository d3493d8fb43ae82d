#pragma once

#include "ui/widgets/controls.h"

namespace coppice {

/// A line of the set-up panel. All have labels of one width, so their fields stand in a column.
inline QWidget* makeLabelledRow(const QString& title, std::initializer_list<QWidget*> fields,
                                TextStyle style = TextStyle::Section) {
    constexpr int labelWidth = 62;
    QLabel* label = makeCaption(title, style);
    label->setBuddy(*fields.begin());
    label->setMinimumWidth(std::max(labelWidth, label->sizeHint().width()));
    label->setToolTip((*fields.begin())->toolTip());
    QHBoxLayout* layout = makeRow({label}, 5);
    for (QWidget* field : fields)
        layout->addWidget(field, 1);
    auto* row = new QWidget;
    row->setLayout(layout);
    return row;
}

} // namespace coppice
