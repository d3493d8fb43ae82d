#include "core/analysis/monitoring/new_table.h"

#include "core/analysis/monitoring/alignment.h"
#include "core/analysis/monitoring/column_matches.h"
#include "core/analysis/monitoring/training_overlap.h"
#include "core/analysis/study/targets.h"
#include "core/analysis/study/weighting.h"
#include "core/data/matching.h"
#include "core/data/reshaping.h"
#include "core/data/summary.h"
#include "core/recipe/preparation.h"
#include "core/recipe/tokens.h"

#include <algorithm>

namespace coppice {
namespace {

std::shared_ptr<Table> alignedWithNotes(const Table& other, const Experiment& experiment, const Features& required,
                                        Notes& notes) {
    for (const QString& note : other.notes)
        notes.push_back({note.startsWith(other.fileName()) ? note : other.fileName() + ": " + note});
    if (const std::int64_t filtered = filteredRows(other); filtered > 0)
        notes.push_back({plural("The filter left out %n rows of %1.", "The filter left out %n row of %1.", filtered)
                             .arg(other.fileName())});
    auto aligned = std::make_shared<Table>(*alignTable(other, *experiment.table, required, notes));
    markAsPrepared(*aligned);
    return aligned;
}

/// The columns that training lacks, or whose categories it does not all know, if they could divide the rows.
TablePtr ownColumnsOf(const Table& other, const Table& aligned, const Table& training) {
    auto own = std::make_shared<Table>();
    const std::vector<int> places = matchNames(other.names(), training.names());
    const Features coded = aligned.columnsLike(training.columns);
    std::vector<int> known(other.columns.size(), -1);
    for (int place = 0; place < std::ssize(places); ++place)
        if (places[place] >= 0)
            known[places[place]] = place;
    for (int index = 0; index < other.columnCount(); ++index) {
        const Column& column = *other.columns[index];
        const Column* twin = known[index] < 0 ? nullptr : coded[known[index]].get();
        if (twin && std::ranges::find(twin->codes, unseenCode) == twin->codes.end())
            continue;
        const auto values = [&] {
            return column.isCategory() ? column.categories.size() : std::ssize(distinctNumbers(column, mostGroups));
        };
        const bool isRecoded = std::ranges::find(column.codes, unseenCode) != column.codes.end();
        if (isRecoded || column.type == ColumnType::Ordered ||
            (column.type != ColumnType::Date && values() > mostGroups))
            continue;
        auto kept = std::make_shared<Column>(column);
        kept->name = twin ? twin->name : column.name;
        own->columns.push_back(kept);
    }
    return own->columns.empty() ? nullptr : own;
}

bool hasValues(const ColumnPtr& column) {
    for (Row row = 0; column && row < column->size(); ++row)
        if (!column->isMissing(row))
            return true;
    return false;
}

/// The training table without the filters that ask about the outcome, which a table that has none could not pass.
Table withoutOutcomeFilters(const Experiment& experiment, const Table& read, Notes& notes) {
    Table training = *experiment.table;
    if (!training.preparation || read.preparation)
        return training;
    QStringList unknown = sourceNames(training, experiment.target->column->name);
    unknown.removeIf([&](const QString& name) {
        return hasValues(counterpartOf(training.source->column(name), read, *training.source));
    });
    const auto asks = [&](const QString& name) {
        return std::ranges::any_of(sourceNames(training, name),
                                   [&](const QString& each) { return unknown.contains(each); });
    };
    auto fewer = std::make_shared<Preparation>();
    for (std::size_t index = 0; index < recipeOf(training).size(); ++index) {
        const Step& step = recipeOf(training)[index];
        if (step.kind == Step::Kind::Filter && std::ranges::any_of(namesIn(step.text), asks)) {
            notes.push_back({tr("The filter %1 asks about the outcome, so it was not applied to %2.")
                                 .arg(quoted(step.text), read.fileName())});
            continue;
        }
        fewer->recipe.push_back(step);
        fewer->outcomes.push_back(training.preparation->outcomes[index]);
    }
    training.preparation = fewer;
    return training;
}

NewTable tableWithoutOutcomes(const Table& read, const Experiment& experiment, const Features& required,
                              bool hasTarget) {
    NewTable fresh;
    const QString& target = experiment.target->column->name;
    fresh.notes.push_back(
        {(hasTarget ? tr("In %1, the target %2 is missing in every row, so only stability is measured.")
                    : tr("%1 has no column named %2, which is the target, so only stability is measured."))
             .arg(read.fileName(), quoted(target))});
    const TablePtr ready =
        preparedLike(withoutOutcomeFilters(experiment, read, fresh.notes), read, Replay::Filtered, required);
    const std::shared_ptr<Table> aligned = alignedWithNotes(*ready, experiment, required, fresh.notes);
    std::erase_if(aligned->columns, [&](const ColumnPtr& column) { return column->name == target; });
    if (aligned->columns.empty())
        throw Error(tr("%1 has none of the columns of %2. Choose another table, or rename its columns.")
                        .arg(read.fileName(), experiment.table->fileName()));
    fresh.table = aligned;
    fresh.filtered = filteredRows(*ready);
    return fresh;
}

/// Beside two classes, a third such as "Pending" is no outcome yet, and so not a good one.
Column withKnownOutcomes(const Column& own, const Target& target, const QString& fileName, Notes& notes) {
    constexpr int mostOthers = 100;
    if (target.classCount() != 2)
        return own;
    const Column texts = asCategories(own);
    QStringList others;
    QStringList named;
    for (int code = 0; code < texts.categories.size(); ++code) {
        if (const QString text = texts.categories.text(code); !target.classes.contains(text)) {
            others << text;
            named << quoted(text);
        }
    }
    if (others.isEmpty() || others.size() == texts.categories.size() || others.size() > mostOthers)
        return own;
    notes.push_back({tr("In %1, %2 has classes that training never saw, which count as no outcome: %3.")
                         .arg(fileName, quoted(own.name), listText(named))});
    return withMissing(own, others);
}

NewTable tableOfSample(const SamplePtr& sample) {
    return {.name = sample->name,
            .table = sample->table,
            .sample = sample,
            .notes = sample->notes,
            .filtered = sample->filtered};
}

} // namespace

WeightSettings weightsFor(Role role, WeightSettings settings) {
    if (role == Role::NewData)
        settings.populationRate.reset();
    return settings;
}

std::shared_ptr<Sample> sampleOf(Role role, const Table& read, const Experiment& experiment, const Features& required) {
    const TablePtr ready = preparedLike(*experiment.table, read, Replay::Filtered, required);
    const Table& other = *ready;
    Notes notes;
    const std::shared_ptr<Table> aligned = alignedWithNotes(other, experiment, required, notes);
    const ColumnPtr& known = experiment.target->column;
    const ColumnPtr own = counterpartOf(known, other, *experiment.table);
    if (!own)
        throw Error(tr("%1 has no column named %2, which is the target. Add or rename it.")
                        .arg(other.fileName(), quoted(known->name)));
    if (own->type != known->type)
        throw Error(tr("In %1, %2 must be read as a %3 column, as it was for training.")
                        .arg(other.fileName(), quoted(own->name), columnTypes().key(known->type)));
    // The target keeps its own labels, so that those unknown to training can be named.
    const auto outcomes =
        std::make_shared<Column>(withKnownOutcomes(*own, *experiment.target, other.fileName(), notes));
    outcomes->name = known->name;
    *std::ranges::find(aligned->columns, known->name, &Column::name) = outcomes;
    const ColumnPtr weights =
        experiment.weightColumn() ? counterpartOf(experiment.weightColumn(), other, *experiment.table) : nullptr;
    Weighed weighed = weighRows(other, matchTarget(*experiment.target, outcomes, other.fileName(), notes),
                                experiment.positive, weights.get(), weightsFor(role, experiment.settings.weights));
    if (experiment.settings.weights.populationRate)
        notes.push_back(
            {(role == Role::NewData
                  ? tr("%1 is judged with its own share of positives, and not with the population rate.")
                  : tr("%1 is weighted to the population rate too, so its own share of positives does not show."))
                 .arg(other.fileName())});
    if (weighed.rows.empty())
        throw Error(tr("In %1, the target %2 is missing in every row, so there is nothing to judge the model by.")
                        .arg(other.fileName(), quoted(own->name)));
    std::ranges::copy(weighed.notes, std::back_inserter(notes));
    if (weighed.unknown > 0)
        notes.push_back({plural("Dropped %n rows of %1 where the target is missing.",
                                "Dropped %n row of %1 where the target is missing.", weighed.unknown)
                             .arg(other.fileName())});
    auto sample = std::make_shared<Sample>(role, aligned, weighed.target, std::move(weighed.rows), experiment.positive);
    sample->notes = std::move(notes);
    sample->filtered = filteredRows(other);
    sample->ownColumns = ownColumnsOf(other, *aligned, *experiment.table);
    return sample;
}

NewTable newTableOf(Table read, const QString& name, const Experiment& experiment, const Features& required) {
    if (const QString note = trainingOverlap(experiment, read).note(read.fileName()); !note.isEmpty())
        read.notes.prepend(note);
    const TablePtr whole = preparedLike(*experiment.table, read, Replay::EveryRow, required);
    const ColumnPtr outcomes = counterpartOf(experiment.target->column, *whole, *experiment.table);
    NewTable fresh;
    if (hasValues(outcomes)) {
        const std::shared_ptr<Sample> sample = sampleOf(Role::NewData, read, experiment, required);
        sample->name = name;
        fresh = tableOfSample(sample);
    } else {
        fresh = tableWithoutOutcomes(read, experiment, required, outcomes != nullptr);
        fresh.name = name;
    }
    fresh.fingerprint = read.fingerprint;
    weighNewTable(fresh, experiment);
    return fresh;
}

NewTable newTableAgain(const NewTable& earlier, const Experiment& experiment, const Features& required) {
    NewTable fresh = earlier;
    if (earlier.sample) {
        const std::shared_ptr<Sample> sample = sampleOf(Role::NewData, *earlier.table, experiment, required);
        sample->name = earlier.name;
        sample->filtered = earlier.filtered;
        sample->ownColumns = earlier.sample->ownColumns;
        fresh = tableOfSample(sample);
        fresh.fingerprint = earlier.fingerprint;
    } else {
        Notes alreadyKnown;
        alignTable(*earlier.table, *experiment.table, required, alreadyKnown); // throws if a column is absent
    }
    weighNewTable(fresh, experiment);
    return fresh;
}

void weighNewTable(NewTable& fresh, const Experiment& experiment) {
    const Table& table = *fresh.table;
    const WeightSettings settings = weightsFor(Role::NewData, experiment.settings.weights);
    if (fresh.sample && std::ssize(knownRows(*fresh.sample->target)) == table.rowCount()) {
        fresh.rows = fresh.sample->rows;
        fresh.weights = fresh.sample->weights;
        return;
    }
    const ColumnPtr weights =
        experiment.weightColumn() ? table.columnsLike({experiment.weightColumn()}).front() : nullptr;
    auto present =
        std::make_shared<Column>(Column{{}, ColumnType::Number, Buffer<double>(table.rowCount(), 0), {}, {}});
    // Beside rows that are judged, one with neither an outcome nor a weight is no error.
    for (Row row = 0; weights && fresh.sample && row < table.rowCount(); ++row)
        if (weights->isMissing(row))
            present->numbers[row] = missingNumber;
    Weighed weighed =
        weighRows(table, std::make_shared<Target>(Target{present, Task::Regress, {}, {}}), 0, weights.get(), settings);
    fresh.rows = std::move(weighed.rows);
    fresh.weights.resize(weighed.target->isWeighted() ? fresh.rows.size() : 0);
    for (std::size_t index = 0; index < fresh.weights.size(); ++index)
        fresh.weights[index] = weighed.target->weights[fresh.rows[index]];
    for (const Note& note : fresh.sample ? Notes() : weighed.notes)
        if (std::ranges::find(fresh.notes, note.text, &Note::text) == fresh.notes.end())
            fresh.notes.push_back(note);
}

} // namespace coppice
