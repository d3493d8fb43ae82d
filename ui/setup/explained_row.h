#pragma once

#include "ui/widgets/controls.h"

namespace coppice {

/// A setting under Advanced: the field after its accessible name, and its meaning below.
inline QWidget* makeExplainedRow(QWidget* field, const QString& meaning) {
    field->setAccessibleDescription(meaning);
    field->setFixedWidth(104);
    auto* row = new QWidget;
    makeColumn(row, 0, 1, {makeLabel(meaning, TextStyle::Muted)})
        ->insertLayout(0, makeRow({makeLabel(field->accessibleName()), field}));
    return row;
}

} // namespace coppice
