#include "ui/drawing/charts.h"

#include "ui/drawing/importance_chart.h"
#include "ui/drawing/pruning_chart.h"
#include "ui/drawing/ranking_charts.h"

namespace coppice {

const std::vector<Chart>& charts() {
    static const std::vector<Chart> all = {
        chartOfCurve(capCurve(), QT_TR_NOOP("CAP"), QT_TR_NOOP("CAP chart")),
        chartOfCurve(liftCurve(), QT_TR_NOOP("Lift"), QT_TR_NOOP("Lift chart")),
        chartOfCurve(rocCurve(), QT_TR_NOOP("ROC"), QT_TR_NOOP("ROC curve")),
        decileChart(),
        importanceChart(),
        pruningChart(),
    };
    return all;
}

const Chart& chartOf(const QString& key) {
    QStringList keys;
    for (const Chart& chart : charts()) {
        if (key == chart.key)
            return chart;
        keys << chart.key;
    }
    throw unknownKey(key, keys);
}

} // namespace coppice
