#pragma once

#include "core/recipe/conditions.h"
#include "ui/data/recipe/step_dialog.h"

#include <QButtonGroup>

namespace coppice {

/// Says of each value of the target whether it is positive, other, or left out.
class GroupDialog : public StepDialog {
    Q_OBJECT
public:
    enum Part : std::uint8_t { Positive, Other, LeftOut };
    /// More than these are too many to show.
    static constexpr int mostValues = 200;

    /// A value that `counts` does not mark is left out.
    GroupDialog(const QString& column, const ValueCounts& counts, const QStringList& positive, QWidget* parent);

    QStringList values(Part part) const;

private:
    void describe();

    ValueCounts counts_;
    std::vector<QButtonGroup*> choices_;
};

} // namespace coppice
