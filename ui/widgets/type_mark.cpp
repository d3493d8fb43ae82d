#include "ui/widgets/type_mark.h"

namespace coppice {

QIcon typeMark(ColumnType type) {
    static QHash<QString, QIcon> marks;
    const QString key = columnTypes().key(type);
    if (!marks.contains(key))
        marks.insert(key, QIcon(":/icons/" + key + ".svg"));
    return marks.value(key);
}

} // namespace coppice
