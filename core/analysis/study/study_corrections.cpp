#include "core/analysis/study/study_corrections.h"

#include "core/analysis/study/sampling.h"
#include "core/analysis/study/targets.h"
#include "core/analysis/study/weighting.h"
#include "core/base/parallel.h"
#include "core/corrections/corrected_table.h"
#include "core/corrections/exclusions.h"
#include "core/corrections/guesses.h"
#include "core/corrections/kinds.h"
#include "core/corrections/rows/groups.h"
#include "core/corrections/rows/no_outcome.h"
#include "core/corrections/values/date_numbers.h"
#include "core/recipe/preparation.h"

#include <set>

namespace coppice {
namespace {

using ColumnSet = std::set<ColumnPtr>;

std::vector<Exclusion> exclusionsOf(const Features& columns) {
    std::vector<Exclusion> exclusions(columns.size());
    parallelFor(std::ssize(columns), [&](std::int64_t index) { exclusions[index] = exclusionOf(*columns[index]); });
    return exclusions;
}

/// All but the target, the weight, and the columns that only tell codes for missing apart.
Features columnsBeside(const Table& table, const Settings& settings, const ColumnPtr& target) {
    ColumnSet apart = {target, settings.weights.column.isEmpty() ? nullptr : table.column(settings.weights.column)};
    for (const Correction& correction : table.corrections)
        if (correction.isOn && matchName(table.names(), correction.codeColumn) >= 0)
            apart.insert(table.column(correction.codeColumn));
    Features columns = table.columns;
    std::erase_if(columns, [&](const ColumnPtr& column) { return apart.contains(column); });
    return columns;
}

Features withoutExcluded(const Features& columns, const std::vector<Exclusion>& exclusions) {
    Features usable;
    for (std::size_t index = 0; index < columns.size(); ++index)
        if (exclusions[index] == Exclusion::None)
            usable.push_back(columns[index]);
    return usable;
}

/// Null unless the analyst holds out whole groups of it.
ColumnPtr groupingByHand(const Table& table, const Settings& settings) {
    const ColumnPtr column = settings.holdout.by.isEmpty() ? nullptr : table.column(settings.holdout.by);
    return column && !holdsDates(*column) ? column : nullptr;
}

Rows groupsOf(const Table& table, const Settings& settings, const ColumnPtr& target, Corrections& corrections) {
    if (const ColumnPtr column = groupingByHand(table, settings)) {
        Rows leaders = leadersBy(*column);
        if (std::ranges::count(leaders, 0) == std::ssize(leaders))
            throw Error(tr("%1 has only one value, so no rows can be held out by it. Choose another column.")
                            .arg(quoted(column->name)));
        return leaders;
    }
    if (!table.isCorrected)
        return {};
    const auto isTaken = [&](std::optional<RowGroups>& found) {
        if (found) {
            found->correction.isOn = !isTakenBack(found->correction, settings.takenBack);
            corrections.push_back(found->correction);
        }
        return found && found->correction.isOn;
    };
    const Features columns = columnsBeside(table, settings, target);
    if (std::optional<RowGroups> owners = findRepeatedIdentifier(columns); isTaken(owners))
        return std::move(owners->leaders);
    // In a table of counts, each pattern has a row for every outcome.
    if (settings.weights.countsCases())
        return {};
    std::optional<RowGroups> copies = findCopiedRows(withoutExcluded(columns, exclusionsOf(columns)));
    return isTaken(copies) ? std::move(copies->leaders) : Rows();
}

const Correction* madeOfKind(const Corrections& corrections, const char* kind) {
    const auto found =
        std::ranges::find_if(corrections, [&](const Correction& each) { return each.isOn && each.kind == kind; });
    return found == corrections.end() ? nullptr : &*found;
}

TargetPtr withGroups(const TargetPtr& target, Rows groups) {
    if (groups.empty())
        return target;
    auto grouped = std::make_shared<Target>(*target);
    grouped->groups = std::move(groups);
    return grouped;
}

Corrections screened(const Experiment& experiment, Features columns, Progress& progress) {
    const Settings& settings = experiment.settings;
    Screening screening(*experiment.table, experiment.target, std::move(columns),
                        distinctRows(experiment.training->rows), progress);
    screening.isGreedy = growsClassicCart(settings);
    return screenFeatures(std::move(screening));
}

/// The columns that divide the rows, which a model could use to tell training from holdout.
ColumnSet dividingColumns(const Experiment& experiment, Notes& notes) {
    const Table& table = *experiment.table;
    const HoldoutSettings& holdout = experiment.settings.holdout;
    Features columns = datesIn(table, holdout.condition);
    if (!holdout.by.isEmpty())
        columns.push_back(table.column(holdout.by));
    for (const ColumnPtr& column : columns)
        notes.push_back({tr("%1 chooses the holdout, so it is left out of the features.").arg(quoted(column->name))});
    if (const Correction* owners = madeOfKind(experiment.corrections, repeatedIdentifierKind))
        columns.push_back(table.column(owners->column));
    return {columns.begin(), columns.end()};
}

/// Takes out of `features` what the findings set aside. If that would be all, the honest ones stay, or else all do.
void setAside(Features& features, const Corrections& findings) {
    for (const bool onlyLeaks : {false, true}) {
        QSet<QString> names;
        for (const Correction& found : findings)
            if (onlyLeaks ? kindOf(found).effect == CorrectionKind::Effect::Leak : kindOf(found).setsAside())
                names.insert(found.column);
        const auto isNamed = [&](const ColumnPtr& column) { return names.contains(column->name); };
        if (!std::ranges::all_of(features, isNamed)) {
            std::erase_if(features, isNamed);
            return;
        }
    }
}

QString leftOutText(const Features& columns, const std::vector<Exclusion>& exclusions, const ColumnSet& barred) {
    QStringList left;
    for (std::size_t index = 0; index < columns.size(); ++index)
        if (exclusions[index] != Exclusion::None && !barred.contains(columns[index]))
            left << QStringLiteral("%1 (%2)").arg(quoted(columns[index]->name), exclusionText(exclusions[index]));
    return left.isEmpty() ? QString() : tr("Left out of the features: %1.").arg(listText(left, 20));
}

/// Gives each finding its state, and drops those that have no bearing on these features.
void record(Corrections findings, const Features& features, const Experiment& experiment, Corrections& corrections) {
    QSet<QString> used;
    for (const ColumnPtr& feature : features)
        used.insert(feature->name);
    for (Correction& found : findings) {
        const bool isUsed = used.contains(found.column);
        const bool isDoubt = isQuestion(found) || kindOf(found).effect == CorrectionKind::Effect::Leak;
        found.isOn =
            isQuestion(found) ? !experiment.settings.confirmed.contains(found.column, Qt::CaseInsensitive) : !isUsed;
        if (isQuestion(found) || !experiment.table->isCorrected ? isUsed && isDoubt : true)
            corrections.push_back(std::move(found));
    }
}

/// The dates of a leak are of no further use.
void askForOrigins(const Features& columns, const Settings& settings, Corrections& corrections) {
    QSet<QString> leaks;
    for (const Correction& each : corrections)
        if (kindOf(each).effect == CorrectionKind::Effect::Leak)
            leaks.insert(each.column);
    for (const ColumnPtr& column : columns)
        if (std::optional<Correction> question =
                leaks.contains(column->name) ? std::nullopt : askForDateOrigin(*column)) {
            question->isOn = !settings.confirmed.contains(column->name, Qt::CaseInsensitive);
            corrections.push_back(std::move(*question));
        }
}

} // namespace

TargetPtr correctedTarget(const Table& table, const Settings& settings, Corrections& corrections) {
    if (settings.target.isEmpty())
        throw Error(tr("Choose the target first: it is the column to predict."));
    const ColumnPtr& column = table.column(settings.target);
    QStringList noOutcome;
    if (std::optional<Correction> found =
            table.isCorrected ? findNoOutcome(*column, settings.positive) : std::nullopt) {
        found->isOn = !isTakenBack(*found, settings.takenBack);
        noOutcome = found->isOn ? found->values : QStringList();
        corrections.push_back(std::move(*found));
    }
    const bool countsEvents = table.isCorrected && !settings.task && settings.positive.isEmpty() &&
                              !settings.weights.populationRate && holdsCounts(*column);
    const TargetPtr target = makeTarget(column, countsEvents ? Task::Regress : settings.task, noOutcome);
    return withGroups(target, groupsOf(table, settings, column, corrections));
}

TargetPtr correctedTargetAgain(const Table& table, const Settings& settings, Task task,
                               const Corrections& corrections) {
    const ColumnPtr& column = table.column(settings.target);
    const Correction* const unknown = madeOfKind(corrections, noOutcomeKind);
    const TargetPtr target = makeTarget(column, task, unknown ? unknown->values : QStringList());
    if (const Correction* owners = madeOfKind(corrections, repeatedIdentifierKind))
        return withGroups(target, leadersBy(*table.column(owners->column)));
    Corrections alreadyKnown;
    return madeOfKind(corrections, copiedRowsKind) || groupingByHand(table, settings)
               ? withGroups(target, groupsOf(table, settings, column, alreadyKnown))
               : target;
}

Features chooseFeatures(Experiment& experiment, Progress& progress) {
    const Table& table = *experiment.table;
    const Settings& settings = experiment.settings;
    const ColumnPtr& target = experiment.target->column;
    const Features columns = columnsBeside(table, settings, target);
    const std::vector<Exclusion> exclusions = exclusionsOf(columns);
    const Features ignored = table.columnsNamed(settings.ignored);
    const Features listed = table.columnsNamed(settings.features.value_or(settings.kept));
    if (std::ranges::count(listed, target) > 0)
        throw Error(tr("%1 is the target, so it cannot be a feature too.").arg(quoted(target->name)));

    ColumnSet barred = settings.features ? ColumnSet() : dividingColumns(experiment, experiment.notes);
    const ColumnSet wanted(listed.begin(), listed.end());
    Features candidates;
    for (std::size_t index = 0; index < columns.size(); ++index)
        if ((exclusions[index] == Exclusion::None && !barred.contains(columns[index])) ||
            wanted.contains(columns[index]))
            candidates.push_back(columns[index]);
    const Corrections findings = screened(experiment, candidates, progress);

    const ColumnSet unwanted(ignored.begin(), ignored.end());
    barred.insert(ignored.begin(), ignored.end());
    barred.insert(listed.begin(), listed.end()); // what the analyst chose needs no note
    Features features = candidates;
    std::erase_if(features, [&](const ColumnPtr& column) {
        return unwanted.contains(column) || (settings.features && !wanted.contains(column));
    });
    if (!settings.features && table.isCorrected) {
        Corrections standing = findings;
        std::erase_if(standing, [&](const Correction& each) {
            return isTakenBack(each, settings.takenBack) || settings.kept.contains(each.column);
        });
        setAside(features, standing);
    }
    const QString leftOut = settings.features ? QString() : leftOutText(columns, exclusions, barred);
    if (features.empty())
        throw Error(tr("There are no features to predict %1 from. Choose at least one other column. %2")
                        .arg(quoted(target->name), leftOut)
                        .trimmed());
    if (!leftOut.isEmpty())
        experiment.notes.push_back({leftOut});
    record(findings, features, experiment, experiment.corrections);
    if (table.isCorrected)
        askForOrigins(columns, settings, experiment.corrections);

    for (const ColumnPtr& feature : Features(features))
        if (const ColumnPtr codes = codeColumnOf(table, *feature); codes && !unwanted.contains(codes))
            features.push_back(codes);
    std::ranges::sort(features, {}, &Column::name);
    return features;
}

Corrections doubtsAboutFeatures(const Experiment& experiment, Progress& progress) {
    Corrections doubts;
    record(screened(experiment, experiment.features, progress), experiment.features, experiment, doubts);
    return doubts;
}

Corrections correctionsOf(const Table& table) {
    Corrections all = table.isCorrected ? table.corrections : Corrections();
    for (Correction& correction : all)
        correction.otherColumn = nullptr;
    return all;
}

Corrections correctionsOf(const Experiment& experiment) {
    Corrections all = experiment.corrections;
    std::ranges::move(correctionsOf(*experiment.table), std::back_inserter(all));
    std::ranges::stable_sort(all, {}, [](const Correction& each) { return &kindOf(each); });
    return all;
}

Corrections madeAmong(Corrections corrections) {
    std::erase_if(corrections, [](const Correction& each) { return !each.isOn || isQuestion(each); });
    return corrections;
}

Corrections questionsAmong(Corrections corrections) {
    std::erase_if(corrections, [](const Correction& each) { return !each.isOn || !isQuestion(each); });
    return corrections;
}

QString correctionText(const Correction& correction) {
    if (!kindOf(correction).setsAside())
        return correction.text;
    return correction.text + ' ' + (correction.isOn ? tr("It is set aside.") : tr("The model uses it anyway."));
}

} // namespace coppice
