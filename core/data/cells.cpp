#include "core/data/cells.h"

#include "core/base/text.h"

#include <algorithm>
#include <array>

namespace coppice {

bool isAscii(std::string_view cell) {
    unsigned char bits = 0;
    for (const char byte : cell)
        bits |= static_cast<unsigned char>(byte);
    return bits < 0x80;
}

bool equalsWord(std::string_view cell, std::string_view word) {
    return std::ranges::equal(cell, word,
                              [](char got, char want) { return (isLetter(got) ? got | 0x20 : got) == want; });
}

QString cleanText(std::string_view cell) {
    QString text = fromUtf8(cell);
    text.remove(QChar(0xfeff)).remove(QChar(0x200b)).replace(QChar::Nbsp, ' ');
    return text.trimmed().normalized(QString::NormalizationForm_C);
}

QString looseSpelling(const QString& text) {
    QString loose = text.normalized(QString::NormalizationForm_KC).toCaseFolded().simplified();
    if (loose.endsWith('.'))
        loose.chop(1);
    return loose;
}

bool isMissingMarker(std::string_view cell) {
    static constexpr auto markers = std::to_array<std::string_view>(
        {"na",   "n/a", "nan",     "-nan",    "null",  "?",      ".",     "nat",    "<na>",    "\\n",
         "#n/a", "#na", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!", "#spill!", "#calc!"});
    return std::ranges::any_of(markers, [&](std::string_view marker) { return equalsWord(cell, marker); });
}

bool isInfinity(std::string_view cell) {
    if (cell.starts_with('-') || cell.starts_with('+'))
        cell.remove_prefix(1);
    return equalsWord(cell, "inf") || equalsWord(cell, "infinity") || cell == "∞";
}

} // namespace coppice
