#include "core/analysis/settings/escaped_lists.h"

#include <QRegularExpression>

#include <algorithm>

namespace coppice {

QString escaped(const QString& text) {
    static const QRegularExpression special(R"(([\\,|=]))");
    return QString(text).replace(special, R"(\\1)");
}

QString unescaped(const QString& text) {
    static const QRegularExpression special(R"(\\([\\,|=]))");
    return QString(text).replace(special, R"(\1)");
}

QStringList splitEscaped(const QString& text, QChar separator) {
    QStringList parts(text.isEmpty() ? 0 : 1);
    bool isPlain = false;
    for (const QChar letter : text) {
        if (letter == separator && !isPlain)
            parts << QString();
        else
            parts.back() += letter;
        isPlain = letter == '\\' && !isPlain;
    }
    return parts;
}

QString escapedList(const QStringList& items, QChar separator) {
    QStringList parts(items.size());
    std::ranges::transform(items, parts.begin(), escaped);
    return parts.join(separator);
}

QStringList unescapedList(const QString& text, QChar separator) {
    QStringList items = splitEscaped(text, separator);
    std::ranges::transform(items, items.begin(), unescaped);
    return items;
}

} // namespace coppice
