#include "core/analysis/monitoring/history_of_tables.h"

#include "core/analysis/monitoring/column_matches.h"
#include "core/analysis/monitoring/stability.h"
#include "core/analysis/revisions.h"

#include <algorithm>
#include <ranges>

namespace coppice {
namespace {

NewTablePtr asSummary(const Analysis& analysis, const NewTablePtr& table, Progress& progress) {
    if (table->summary)
        return table;
    return std::make_shared<NewTable>(
        NewTable{.name = table->name,
                 .filtered = table->filtered,
                 .summary = std::make_shared<TableSummary>(summariseTable(analysis, *table, progress)),
                 .fingerprint = table->fingerprint});
}

void removeNewTable(Analysis& analysis, const QString& name) {
    std::erase_if(analysis.samples,
                  [&](const SamplePtr& each) { return each->role == Role::NewData && each->name == name; });
    std::erase_if(analysis.newTables, [&](const NewTablePtr& each) { return each->name == name; });
}

/// The same file again takes its own place, and another of the same name gets a number.
QString nameInHistory(const Analysis& analysis, const Table& table) {
    const auto isOther = [&](const QString& name) {
        const auto found = std::ranges::find(analysis.newTables, name, &NewTable::name);
        return found != analysis.newTables.end() && (!table.fingerprint || (*found)->fingerprint != table.fingerprint);
    };
    QString name = table.fileName();
    for (int copy = 2; isOther(name); ++copy)
        name = QStringLiteral("%1 (%2)").arg(table.fileName(), QString::number(copy));
    return name;
}

/// Each table that keeps its rows slows every edit, and swells the project. The newest with outcomes keeps them even
/// so, since its verdict leads.
void summariseOldest(Analysis& analysis, const NewTable& fresh, Progress& progress) {
    const SamplePtr leading = fresh.sample ? nullptr : analysis.sample(Role::NewData);
    std::int64_t rows = 0;
    for (NewTablePtr& table : std::views::reverse(analysis.newTables)) {
        rows += std::ssize(table->rows);
        if (rows <= mostEarlierRows || (leading && table->sample == leading))
            continue;
        const SamplePtr sample = table->sample;
        table = asSummary(analysis, table, progress);
        std::erase(analysis.samples, sample);
    }
}

} // namespace

Features requiredByModels(const Analysis& analysis) {
    Features required;
    for (const ModelResult& result : analysis.models)
        std::ranges::copy(result.model->requiredFeatures(), std::back_inserter(required));
    return required;
}

AnalysisPtr withNewData(const Analysis& analysis, const Table& table, Progress& progress,
                        const ColumnMatches& matches) {
    auto revised = std::make_shared<Analysis>(analysis);
    const QString name = nameInHistory(analysis, table);
    auto fresh = std::make_shared<NewTable>(newTableOf(table, name, *analysis.experiment, requiredByModels(analysis)));
    revised->notes.clear();
    revised->matches = allMatches(analysis, matches);
    removeNewTable(*revised, name);
    summariseOldest(*revised, *fresh, progress);
    revised->addNewTable(std::move(fresh));
    revised->judge(progress);
    return revised;
}

AnalysisPtr withoutNewData(const Analysis& analysis, const QString& name, Progress& progress) {
    auto revised = std::make_shared<Analysis>(analysis);
    removeNewTable(*revised, name);
    revised->judge(progress);
    return revised;
}

void inheritNewTables(Analysis& analysis, const Analysis& earlier, Progress& progress) {
    const Experiment& experiment = *analysis.experiment;
    analysis.matches = earlier.matches;
    analysis.matches.removeIf([&](const auto& match) {
        return !(experiment.table->source ? experiment.table->source : experiment.table)
                    ->names()
                    .contains(match.value()) &&
               !experiment.table->names().contains(match.value());
    });
    QStringList reasons;
    for (const NewTablePtr& table : earlier.newTables) {
        try {
            if (!table->summary && earlier.experiment->table != experiment.table)
                throw Error(tr("The table has changed. Open the new data again."));
            if (!table->summary && earlier.experiment->target->column != experiment.target->column)
                throw Error(tr("The target has changed. Open the new data again."));
            analysis.addNewTable(table->summary ? table
                                                : std::make_shared<NewTable>(
                                                      newTableAgain(*table, experiment, requiredByModels(analysis))));
        } catch (const Error& error) {
            reasons << error.message();
            analysis.addNewTable(asSummary(earlier, table, progress));
        }
    }
    reasons.removeDuplicates();
    for (const QString& reason : reasons)
        analysis.notes.push_back(
            {tr("The new data is no longer judged, and the history keeps its figures for the earlier models. %1")
                 .arg(reason)});
}

} // namespace coppice
