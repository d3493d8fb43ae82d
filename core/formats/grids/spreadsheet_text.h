#pragma once

#include <QString>

#include <string>
#include <string_view>

namespace coppice {

/// Whether a spreadsheet would run it.
bool readsAsFormula(std::string_view text);
/// Appends text as a cell of delimited text, quoted if need be. Text that a spreadsheet would run as a formula gets
/// an apostrophe in front, so that it stays text; numbers stay as they are.
void appendCell(std::string& line, std::string_view text, char separator);
QString spreadsheetCell(const QString& text, char separator);

} // namespace coppice
