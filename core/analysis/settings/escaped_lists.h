#pragma once

#include <QStringList>

/// Lists within one word of the command line. A backslash makes the comma, bar or equals sign after it plain text.
namespace coppice {

QString escaped(const QString& text);
QString unescaped(const QString& text);
/// The parts keep their backslashes, so that they can be split again. An empty text has none.
QStringList splitEscaped(const QString& text, QChar separator);
QString escapedList(const QStringList& items, QChar separator);
QStringList unescapedList(const QString& text, QChar separator);

} // namespace coppice
