#include "core/analysis/sample.h"

#include <algorithm>
#include <numeric>

namespace coppice {

Sample::Sample(TablePtr source, TargetPtr outcomes, Rows members, int positiveClass)
    : table(std::move(source)), target(std::move(outcomes)), rows(std::move(members)), positive(positiveClass),
      gains(rows.size()) {
    std::ranges::transform(rows, gains.begin(), [&](Row row) { return target->gain(row, positive); });
    totalGain = std::accumulate(gains.begin(), gains.end(), 0.0);
    const QString name = quoted(target->column->name);
    const bool varies = std::ranges::adjacent_find(gains, std::not_equal_to()) != gains.end();
    if (!target->isRegression()) {
        if (varies)
            perfect = std::make_shared<Ranking>(perfectRanking(static_cast<double>(rows.size()), totalGain));
        else
            whyNoCap = (totalGain > 0 ? tr("it has only one class: every row has %1 = %2")
                                      : tr("it has only one class to chart: no row has %1 = %2"))
                           .arg(name, quoted(target->classes[positive]));
    } else if (std::ranges::any_of(gains, [](double gain) { return gain < 0; })) {
        whyNoCap = tr("%1 has negative values, so shares of its total mean nothing").arg(name);
    } else if (!varies) {
        whyNoCap = tr("%1 is the same in every row").arg(name);
    } else {
        perfect = std::make_shared<Ranking>(Ranking::fromRows(gains, gains));
    }
}

} // namespace coppice
