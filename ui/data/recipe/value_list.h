#pragma once

#include "core/recipe/conditions.h"

#include <QTreeWidget>

namespace coppice {

/// A column's values, each with its rows.
class ValueList : public QTreeWidget {
    Q_OBJECT
public:
    /// More than these are too many to pick from.
    static constexpr int mostValues = 2000;

    ValueList();

    /// `ticks` gives each a box, ticked if the value is marked.
    void fill(const ValueCounts& counts, bool ticks);
    /// In the list's order. Missing is an empty text.
    QStringList values(const std::function<bool(const QTreeWidgetItem&)>& wanted = {}) const;
    static QString valueOf(const QTreeWidgetItem& item) { return item.data(0, Qt::UserRole).toString(); }
};

} // namespace coppice
