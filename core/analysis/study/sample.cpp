#include "core/analysis/study/sample.h"

#include <algorithm>
#include <numeric>

namespace coppice {

Sample::Sample(Role part, TablePtr source, TargetPtr outcomes, Rows members, int positiveClass)
    : role(part), table(std::move(source)), target(std::move(outcomes)), rows(std::move(members)),
      positive(positiveClass), gains(rows.size()) {
    std::ranges::transform(rows, gains.begin(), [&](Row row) { return target->gain(row, positive); });
    if (target->isWeighted()) {
        weights.resize(rows.size());
        std::ranges::transform(rows, weights.begin(), [&](Row row) { return target->weights[row]; });
    }
    totalWeight = target->weightOf(rows);
    const double sum = std::accumulate(gains.begin(), gains.end(), 0.0);
    totalGain = weights.empty() ? sum : std::inner_product(gains.begin(), gains.end(), weights.begin(), 0.0);
    positives = target->isRegression() ? undefined : sum;
    const QString column = quoted(target->column->name);
    const auto explain = [&](const QString& pattern) {
        whyNoCap = [=](const QString& sample) { return pattern.arg(sample, column); };
    };
    const bool varies = std::ranges::adjacent_find(gains, std::not_equal_to()) != gains.end();
    if (!target->isRegression()) {
        if (varies)
            perfect = std::make_shared<Ranking>(perfectRanking(totalWeight, totalGain));
        else
            whyNoCap = [column, all = totalGain > 0, label = quoted(target->classes[positive])](const QString& sample) {
                return (all ? tr("There is no CAP for the sample (%1), because it has only one class: every row has %2 "
                                 "= %3.")
                            : tr("There is no CAP for the sample (%1), because it has only one class to chart: no row "
                                 "has %2 = %3."))
                    .arg(sample, column, label);
            };
    } else if (std::ranges::any_of(gains, [](double gain) { return gain < 0; })) {
        explain(tr("There is no CAP for the sample (%1), because %2 has negative values, so shares of its total mean "
                   "nothing."));
    } else if (!varies) {
        explain(tr("There is no CAP for the sample (%1), because %2 is the same in every row."));
    } else {
        perfect = std::make_shared<Ranking>(ranked(gains));
    }
}

ColumnPtr Sample::columnToGroupBy(const QString& wanted) const {
    Features all = ownColumns ? ownColumns->columns : Features();
    all.insert(all.end(), table->columns.begin(), table->columns.end());
    QStringList names;
    for (const ColumnPtr& column : all)
        names << column->name;
    const int index = matchName(names, wanted);
    return index < 0 ? nullptr : all[index];
}

} // namespace coppice
