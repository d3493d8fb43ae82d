#include "core/data/table.h"

#include "core/base/error.h"

#include <QFileInfo>

#include <numeric>

namespace coppice {

QString Table::fileName() const {
    return QFileInfo(path).fileName();
}

QStringList Table::names() const {
    QStringList all;
    for (const ColumnPtr& each : columns)
        all << each->name;
    return all;
}

const ColumnPtr& Table::column(const QString& name) const {
    for (const ColumnPtr& each : columns)
        if (each->name == name)
            return each;
    return columns[requireName(names(), name, fileName())];
}

int matchName(const QStringList& names, const QString& wanted) {
    const QString name = wanted.trimmed().normalized(QString::NormalizationForm_C);
    for (const Qt::CaseSensitivity sensitivity : {Qt::CaseSensitive, Qt::CaseInsensitive})
        for (int index = 0; index < names.size(); ++index)
            if (names[index].compare(name, sensitivity) == 0)
                return index;
    return -1;
}

int requireName(const QStringList& names, const QString& wanted, const QString& fileName) {
    if (const int index = matchName(names, wanted); index >= 0)
        return index;
    QStringList nearest = nearestNames(wanted, names);
    for (QString& name : nearest)
        name = quoted(name);
    throw Error(
        tr("%1 has no column named %2. Did you mean %3?").arg(fileName, quoted(wanted), nearest.join(tr(" or "))));
}

QStringList splitNames(const QString& list, const QStringList& names) {
    return matchName(names, list) >= 0 ? QStringList(list) : list.split(',', Qt::SkipEmptyParts);
}

Rows allRows(std::int64_t count) {
    Rows rows(count);
    std::iota(rows.begin(), rows.end(), 0);
    return rows;
}

} // namespace coppice
