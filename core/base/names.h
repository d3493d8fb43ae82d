#pragma once

#include <QStringList>

/// The analyst's own text, such as the names of columns and categories, as it is shown among Coppice's words.
namespace coppice {

/// Between invisible marks if it has right-to-left letters, so that it cannot turn round the signs and numbers beside
/// it. Marks are used and not isolates, which spreadsheets and slides draw as boxes.
QString isolated(const QString& text);
/// Cut to about so many letters. It keeps its end, where long names tend to differ.
QString withoutMiddle(const QString& text, qsizetype longest);
/// For a list with room for about so many letters. A longer name loses the words that it starts with in common with
/// another, so that the words which tell the two apart come first.
QStringList toldApart(const QStringList& names, qsizetype room);

} // namespace coppice
