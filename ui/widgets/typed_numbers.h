#pragma once

#include "core/data/import_options.h"
#include "core/data/numbers.h"

namespace coppice {

/// A number as the analyst typed it. Where it can be read two ways, as 1,250 can, the table's decimal mark decides.
inline std::optional<double> typedNumber(const QString& text, const Dialect& dialect) {
    const NumberReadings number = readNumber(text.trimmed().toStdString());
    if (const std::optional<double> value = number.with(dialect.decimal.value_or('.')))
        return value;
    return number.withPoint ? number.withPoint : number.withComma;
}

/// Text for a field, which typedNumber() reads back as the same value.
inline QString textToType(double value, const Dialect& dialect) {
    return exactText(value).replace('.', dialect.decimal.value_or('.'));
}

} // namespace coppice
