#include "core/models/scorecard/settings.h"

#include <algorithm>
#include <cmath>

namespace coppice {

double PointScale::riskAt(double points) const {
    return 1 / (1 + baseOdds * std::exp2((points - basePoints) / doubleOdds));
}

double PointScale::pointsAt(double risk) const {
    return basePoints + doubleOdds * std::log2((1 - risk) / risk / baseOdds);
}

void ScorecardSettings::changeColumnNames(const std::function<void(QString&)>& change) {
    for (QStringList* names : {characteristics ? &*characteristics : nullptr, &turning}) {
        if (names) {
            std::ranges::for_each(*names, change);
            names->removeAll(QString());
        }
    }
    const auto changeKeys = [&](auto& byColumn) {
        const auto before = std::exchange(byColumn, {});
        for (const auto& [column, value] : before.asKeyValueRange()) {
            QString name = column;
            change(name);
            byColumn.insert(name, value);
        }
        byColumn.remove(QString());
    };
    changeKeys(bins);
    changeKeys(missingWith);
}

} // namespace coppice
