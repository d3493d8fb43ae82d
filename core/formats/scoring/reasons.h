#pragma once

#include "core/tree/thresholds.h"

#include <QMap>

namespace coppice {

/// Tells why rows end in their leaves, in plain words and with each row's own values. The tree must outlive it.
class Reasons {
public:
    /// All that a leaf asks of one feature.
    struct Point {
        Clause clause;
        QString name;
        /// For a number that lies clear of the thresholds: "over 645".
        QString range;
    };
    using Points = std::vector<Point>;

    /// `coded` are the tree's features in the rows' table, with training's codes; `spelled` are the same with the
    /// table's own categories. `names` are display names, by the columns' real ones.
    Reasons(const Tree& tree, Features coded, Features spelled, QMap<QString, QString> names);

    /// In the order in which the tree asks.
    Points pointsOf(int leaf) const;
    /// Those first that move the score most in the direction in which the leaf's differs from the root's.
    /// `onlyMain` keeps up to three that do move it that way, which is as much as a caller can use.
    Points strongestFirst(int leaf, int positive, bool onlyMain) const;
    /// For a row of the points' leaf: "duration is 812 (over 645); contact is cellular".
    QString text(const Points& points, Row row) const;

private:
    QString rangeText(const Clause& clause, bool exact) const;
    QString factText(const Point& point, Row row) const;

    const Tree& tree_;
    RuleBook rules_;
    std::vector<ThresholdFormat> formats_;
    Features coded_, spelled_;
    QMap<QString, QString> names_;
};

} // namespace coppice
