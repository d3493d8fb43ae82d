#include "core/analysis/monitoring/column_matches.h"

#include "core/data/matching.h"
#include "core/recipe/missing_codes.h"
#include "core/recipe/preparation.h"
#include "core/recipe/tokens.h"

#include <QSet>

#include <algorithm>

namespace coppice {
namespace {

/// The file's columns behind a prepared one. The search ends at any that `isGiven`.
QStringList namesBehind(const Table& table, const QString& name, const std::function<bool(const QString&)>& isGiven) {
    QStringList sources;
    QSet<QString> seen;
    for (QStringList open(name); !open.isEmpty();) {
        const QString next = table.column(open.takeFirst())->name;
        if (seen.contains(next) || isGiven(next))
            continue;
        seen.insert(next);
        const Recipe& recipe = recipeOf(table);
        const auto renaming = std::ranges::find_if(
            recipe, [&](const Step& step) { return step.kind == Step::Kind::Rename && step.text == next; });
        if (const Step* derived = findStep(recipe, Step::Kind::Derive, next))
            open << namesIn(derived->text);
        else if (const Correction* codes = missingCodesOf(table, next); codes && codes->codeColumn == next)
            open << preparedName(table, codes->column);
        else
            sources << (renaming == recipe.end() ? next : renaming->column);
    }
    return sources;
}

/// As the training table's file has it, also if the recipe renames it.
QString ourName(const Experiment& experiment, const QString& name) {
    const Table& source = *sourceOf(experiment.table);
    if (matchName(source.names(), name) >= 0)
        return source.column(name)->name;
    const QString prepared = experiment.table->column(name)->name;
    return findStep(recipeOf(*experiment.table), Step::Kind::Derive, prepared)
               ? prepared
               : sourceNames(*experiment.table, prepared).front();
}

ColumnPtr columnCalled(const Column& column, const QString& name) {
    auto renamed = std::make_shared<Column>(column);
    renamed->name = name;
    return renamed;
}

} // namespace

QStringList sourceNames(const Table& table, const QString& name) {
    return namesBehind(table, name, [](const QString&) { return false; });
}

Unmatched unmatchedColumns(const Analysis& analysis, const Table& read) {
    const Experiment& experiment = *analysis.experiment;
    const Table& training = *experiment.table;
    const QStringList ours = sourceOf(experiment.table)->names();
    const QStringList theirs = read.names();
    const std::vector<int> places = matchNames(theirs, ours);
    QSet<QString> absent;
    Unmatched unmatched{{}, {}, theirs};
    for (int index = 0; index < ours.size(); ++index) {
        if (places[index] < 0)
            absent.insert(ours[index]);
        else
            unmatched.spare[places[index]].clear();
    }
    const QSet<QString> spare(unmatched.spare.begin(), unmatched.spare.end());
    const auto seek = [&](const QString& name, QStringList& list) {
        for (const QString& source :
             namesBehind(training, name, [&](const QString& each) { return spare.contains(each); }))
            if (absent.remove(source))
                list << source;
    };
    for (const ModelResult& result : analysis.models)
        for (const ColumnPtr& column : result.model->requiredFeatures())
            seek(column->name, unmatched.needed);
    seek(experiment.target->column->name, unmatched.optional);
    for (const Step& step : recipeOf(training))
        for (const QString& name : step.kind == Step::Kind::Filter ? namesIn(step.text) : QStringList())
            seek(name, unmatched.needed);
    if (const ColumnPtr weights = experiment.weightColumn())
        seek(weights->name, unmatched.optional);
    for (const ColumnPtr& feature : analysis.allFeatures())
        seek(feature->name, unmatched.optional);
    unmatched.spare.removeAll(QString());
    return unmatched;
}

ColumnMatches allMatches(const Analysis& analysis, const ColumnMatches& more) {
    ColumnMatches fresh;
    for (const auto& [theirs, given] : more.asKeyValueRange()) {
        const QString ours = ourName(*analysis.experiment, given);
        if (fresh.values().contains(ours))
            throw Error(tr("Two columns are matched to %1. Keep one of them.").arg(quoted(ours)), Error::Kind::Usage);
        fresh.insert(theirs, ours);
    }
    ColumnMatches all = analysis.matches;
    all.removeIf([taken = fresh.values()](const auto& match) { return taken.contains(match.value()); });
    all.insert(fresh);
    return all;
}

TablePtr patternFor(const Analysis& analysis, const ColumnMatches& more) {
    const Table& source = *sourceOf(analysis.experiment->table);
    auto pattern = std::make_shared<Table>(source);
    const ColumnMatches all = allMatches(analysis, more);
    for (const auto& [theirs, ours] : all.asKeyValueRange()) {
        const qsizetype known = source.names().indexOf(ours);
        const qsizetype taken = source.names().indexOf(theirs);
        if (known >= 0 && (taken < 0 || more.contains(theirs)))
            (taken < 0 ? pattern->columns.emplace_back() : pattern->columns[taken]) =
                columnCalled(*source.columns[known], theirs);
    }
    return pattern;
}

TablePtr withMatches(const Table& read, const Analysis& analysis, const ColumnMatches& more) {
    const QStringList before = read.names();
    QMap<int, QString> names;
    QStringList pairs;
    const ColumnMatches all = allMatches(analysis, more);
    for (const auto& [theirs, ours] : all.asKeyValueRange()) {
        const int index = more.contains(theirs)          ? requireName(before, theirs, read.fileName())
                          : matchName(before, ours) >= 0 ? -1
                                                         : matchName(before, theirs);
        if (index < 0)
            continue;
        names.insert(index, ours);
        pairs << tr("%1 as %2").arg(quoted(before[index]), quoted(ours));
    }
    auto table = std::make_shared<Table>(read);
    const QStringList given = names.values();
    for (int index = 0; index < read.columnCount(); ++index) {
        QString name = names.value(index, before[index]);
        // A column whose name a match has taken steps aside.
        if (!names.contains(index) && given.contains(name))
            while (before.contains(name) || given.contains(name))
                name += " (unmatched)";
        if (name != before[index])
            table->columns[index] = columnCalled(*read.columns[index], name);
    }
    if (!pairs.isEmpty())
        table->notes << tr("Columns were matched by hand: %1.").arg(listText(pairs, 20));
    return table;
}

} // namespace coppice
