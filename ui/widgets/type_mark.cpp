#include "ui/widgets/type_mark.h"

namespace coppice {

QIcon typeMark(ColumnType type) {
    static const QList<QIcon> marks = {QIcon(":/icons/number.svg"), QIcon(":/icons/category.svg"),
                                       QIcon(":/icons/date.svg")};
    return marks[static_cast<int>(type)];
}

QString typeText(ColumnType type) {
    return type == ColumnType::Number ? tr("Number") : type == ColumnType::Date ? tr("Date") : tr("Category");
}

} // namespace coppice
