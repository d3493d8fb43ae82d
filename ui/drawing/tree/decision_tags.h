#pragma once

#include "core/tree/tree.h"
#include "ui/drawing/theme.h"

#include <QHash>
#include <QPainter>

namespace coppice {

/// Draws decisions as tags: from warm to cool, or in grey from dark to white, as their scores fall.
class DecisionTags {
public:
    static constexpr double height = 16;
    /// On both sides of the text together.
    static constexpr double paddings = 14;

    DecisionTags() = default;
    /// Highest score first.
    explicit DecisionTags(const QStringList& decisions);
    DecisionTags(const Tree& tree, int positive);

    /// The colour of the decision at this position among so many.
    static QColor colourAt(qsizetype position, qsizetype count, const Theme& theme);
    /// At the left of `box`, and no wider.
    void paint(QPainter& painter, const QRectF& box, const QString& decision, const Theme& theme) const;

private:
    QHash<QString, qsizetype> positions_;
};

} // namespace coppice
