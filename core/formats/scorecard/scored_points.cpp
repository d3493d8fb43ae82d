#include "core/formats/scorecard/scored_points.h"

namespace coppice {

ScoredPoints::ScoredPoints(const Scorecard& card, Features columns, bool withReasons,
                           const QMap<QString, QString>& names)
    : card_(card), columns_(std::move(columns)), withReasons_(withReasons) {
    for (const Characteristic& each : card.parts().characteristics)
        reasons_.push_back(names.value(card.columnOf(each).name, card.columnOf(each).name).toStdString());
}

QStringList ScoredPoints::names() const {
    QStringList all = {"points"};
    for (int reason = 1; withReasons_ && reason <= Scorecard::reasonCount; ++reason)
        all << "reason_" + QString::number(reason);
    return all;
}

ScoredPoints::Cells ScoredPoints::cellsOf(Row row) const {
    const RowPoints explained = card_.explain(columns_, row);
    Cells cells{explained.total, {}};
    if (!withReasons_)
        return cells;
    for (const int place : explained.reasons())
        cells.texts.emplace_back(reasons_[place]);
    cells.texts.resize(Scorecard::reasonCount);
    return cells;
}

} // namespace coppice
