#include "core/models/model.h"

#include <QHash>

namespace coppice {

QString kindKey(ModelKind kind) {
    static const QStringList keys = {"tree", "forest", "svm", "score"};
    return keys[static_cast<int>(kind)];
}

Features Model::featuresIn(const Table& table) const {
    QHash<QString, ColumnPtr> byName;
    for (const ColumnPtr& column : table.columns)
        byName.insert(column->name, column);
    Features found;
    for (const ColumnPtr& feature : features_)
        found.push_back(byName.value(feature->name));
    return found;
}

} // namespace coppice
