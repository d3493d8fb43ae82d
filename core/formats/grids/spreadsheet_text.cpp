#include "core/formats/grids/spreadsheet_text.h"

#include "core/data/numbers.h"

#include <algorithm>

namespace coppice {

bool readsAsFormula(std::string_view text) {
    const std::string_view bare = trimmed(text);
    return bare.size() > 1 && std::string_view("=+-@").find(bare.front()) != std::string_view::npos &&
           !readNumber(bare).any();
}

void appendCell(std::string& line, std::string_view text, char separator) {
    // Semicolons and tabs are quoted too, since a spreadsheet may take them for the separator.
    const bool quote = std::ranges::any_of(text, [&](char byte) {
        return byte == separator || byte == '"' || byte == ';' || byte == '\t' || isLineEnd(byte);
    });
    if (quote)
        line += '"';
    if (readsAsFormula(text))
        line += '\'';
    if (!quote) {
        line += text;
        return;
    }
    for (const char byte : text)
        line.append(byte == '"' ? 2 : 1, byte);
    line += '"';
}

QString spreadsheetCell(const QString& text, char separator) {
    std::string cell;
    appendCell(cell, text.toStdString(), separator);
    return QString::fromStdString(cell);
}

} // namespace coppice
