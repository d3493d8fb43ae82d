#include "core/analysis/study/experiment.h"

#include "core/analysis/assessment/amounts.h"
#include "core/analysis/leakage.h"
#include "core/analysis/learners/learner.h"
#include "core/analysis/missing_codes.h"
#include "core/analysis/monitoring/new_table.h"
#include "core/analysis/settings/setting_table.h"
#include "core/analysis/study/feature_advice.h"
#include "core/analysis/study/sampling.h"
#include "core/analysis/study/targets.h"
#include "core/analysis/study/weighting.h"
#include "core/base/parallel.h"
#include "core/data/limits.h"
#include "core/data/reshaping.h"
#include "core/recipe/preparation.h"
#include "core/tree/guided/guided.h"
#include "core/tree/router.h"

#include <algorithm>
#include <set>

namespace coppice {
namespace {

Features usualFeatures(const Table& table, const std::set<ColumnPtr>& barred, Notes& notes) {
    std::vector<Exclusion> exclusions(table.columns.size());
    parallelFor(table.columnCount(),
                [&](std::int64_t index) { exclusions[index] = exclusionOf(*table.columns[index]); });
    Features features;
    QStringList left;
    for (int index = 0; index < table.columnCount(); ++index) {
        const ColumnPtr& column = table.columns[index];
        if (barred.contains(column))
            continue;
        if (exclusions[index] == Exclusion::None)
            features.push_back(column);
        else
            left << QStringLiteral("%1 (%2)").arg(quoted(column->name), exclusionText(exclusions[index]));
    }
    if (!left.isEmpty())
        notes.push_back({tr("Left out of the features: %1.").arg(listText(left, 20))});
    return features;
}

Features chooseFeatures(const Table& table, const Settings& settings, const ColumnPtr& target, Notes& notes) {
    std::set<ColumnPtr> barred = {target};
    for (const ColumnPtr& column : table.columnsNamed(settings.ignored))
        barred.insert(column);
    if (!settings.weights.column.isEmpty())
        barred.insert(table.column(settings.weights.column));
    Features features;
    Notes reasons;
    if (!settings.features) {
        for (const ColumnPtr& date : datesIn(table, settings.holdout.condition))
            if (barred.insert(date).second)
                notes.push_back(
                    {tr("%1 chooses the holdout, so it is left out of the features.").arg(quoted(date->name))});
        features = usualFeatures(table, barred, reasons);
    }
    for (const ColumnPtr& column : table.columnsNamed(settings.features.value_or(QStringList()))) {
        if (column == target)
            throw Error(tr("%1 is the target, so it cannot be a feature too.").arg(quoted(column->name)));
        if (!barred.contains(column))
            features.push_back(column);
    }
    if (features.empty())
        throw Error(tr("There are no features to predict %1 from. Choose at least one other column. %2")
                        .arg(quoted(target->name), reasons.empty() ? QString() : reasons.front().text)
                        .trimmed());
    notes.insert(notes.end(), reasons.begin(), reasons.end());
    std::ranges::sort(features, {}, &Column::name);
    features.erase(std::unique(features.begin(), features.end()), features.end());
    return features;
}

void requireProbabilities(const Column& column, const Table& table, const Target& target) {
    if (target.isRegression())
        throw Error(tr("%1 is predicted as a number, so %2 cannot be its probability. Make it a plain score.")
                        .arg(quoted(target.column->name), quoted(column.name)));
    if (column.type != ColumnType::Number)
        throw Error(
            tr("%1 is not read as numbers, so it holds no probabilities. Make it a plain score, or change its type.")
                .arg(quoted(column.name)));
    const auto stray = std::ranges::find_if(column.numbers, [](double value) { return value < 0 || value > 1; });
    if (stray != column.numbers.end())
        throw Error(tr("%1 is %2 in row %3, and a probability lies from 0 to 1. If it is in percent, derive a column "
                       "that divides it by 100; otherwise make it a plain score.")
                        .arg(quoted(column.name), exactText(*stray),
                             countText(sourceRow(table, static_cast<Row>(stray - column.numbers.begin())) + 1.0)));
}

Features scoreColumns(const Table& table, const Settings& settings, const Target& target, Notes& notes) {
    Features columns;
    for (const ScoreChoice& score : settings.scores) {
        const Column& column = *columns.emplace_back(table.column(score.column));
        if (score.isProbability)
            requireProbabilities(column, table, target);
        if (!score.grade.isEmpty())
            table.column(score.grade); // throws if it is absent
        if (!column.isCategory())
            continue;
        if (column.categories.size() > limits::orderedValues)
            throw Error(tr("%1 holds more than %2 categories, and a score must be a number or a grade. Choose another "
                           "column, or check how this one was read.")
                            .arg(quoted(column.name), countText(limits::orderedValues)));
        notes.push_back({tr("The score %1 holds categories, which rank from low to high as %2. If that is wrong, put "
                            "them in order.")
                             .arg(quoted(column.name), listText(inNaturalOrder(column), 8))});
    }
    return columns;
}

void noteScoresAmongFeatures(const Features& scores, const Features& features, Notes& notes) {
    const std::set<ColumnPtr> learnedFrom(features.begin(), features.end());
    for (const ColumnPtr& score : scores)
        if (learnedFrom.contains(score))
            notes.push_back({tr("%1 is both a benchmark score and a feature, so the models build on the score that "
                                "they are compared with. For a fair contest, leave it out of the features.")
                                 .arg(quoted(score->name)),
                             score->name});
}

void divideRows(Experiment& experiment, Rows rows, Progress& progress) {
    const Settings& settings = experiment.settings;
    const auto sample = [&](Role role, Rows members) {
        return members.empty() ? nullptr
                               : std::make_shared<Sample>(role, experiment.table, experiment.target, std::move(members),
                                                          experiment.positive);
    };
    if (settings.models.empty()) {
        experiment.holdout = sample(Role::Holdout, std::move(rows));
        return;
    }
    if (!settings.holdout.condition.isEmpty()) {
        RowSplit split = drawWhere(*experiment.table, rows, settings.holdout.condition, progress);
        experiment.training = sample(Role::Training, std::move(split.rest));
        experiment.holdout = sample(Role::Holdout, std::move(split.drawn));
        return;
    }
    const double usual = std::ssize(rows) < smallTable ? 0 : usualHoldout;
    const double fraction = settings.holdout.file.isEmpty() ? settings.holdout.fraction.value_or(usual) : 0;
    const auto count = static_cast<std::int64_t>(std::ceil(fraction * static_cast<double>(rows.size())));
    if (count >= std::ssize(rows))
        throw Error(tr("A holdout of %1 would leave none of the %2 to train on. Choose a smaller one.")
                        .arg(percentText(fraction, 0), rowsText(rows.size())));
    RowSplit split = count > 0 ? drawRows(*experiment.target, rows, count, settings.holdout.sampling, settings.seed)
                               : RowSplit{std::move(rows), {}};
    experiment.training = sample(Role::Training, std::move(split.rest));
    experiment.holdout = sample(Role::Holdout, std::move(split.drawn));
}

int minLeafFor(const Settings& settings, const Sample& training, bool isSmall) {
    constexpr int least = 5;
    if (settings.tree.minLeaf)
        return *settings.tree.minLeaf;
    if (settings.tree.method == TreeMethod::Guided)
        return usualGuidedLeaf(training.rows.size());
    if (settings.tree.method == TreeMethod::Chaid)
        return usualChaidLeaf;
    return isSmall ? 1 : std::max(least, static_cast<int>(std::sqrt(training.rows.size())));
}

Monotone monotoneOf(const Experiment& experiment) {
    const Features& features = experiment.features;
    Monotone monotone{{}, experiment.positive};
    for (const auto& [name, trend] : experiment.settings.monotone.asKeyValueRange()) {
        const ColumnPtr& column = experiment.table->column(name);
        const auto feature = std::ranges::find(features, column);
        if (feature == features.end())
            continue;
        if (column->isCategory())
            throw Error(
                tr("%1 holds categories, which have no order, so it cannot be monotone.").arg(quoted(column->name)));
        monotone.trends.resize(features.size(), Trend::Free);
        monotone.trends[feature - features.begin()] = trend;
    }
    return monotone;
}

bool sharesSamples(const Experiment* earlier, const Experiment& now) {
    return earlier && earlier->positive == now.positive && now.settings.holdout.file.isEmpty() &&
           sameRows(earlier->settings, now.settings);
}

} // namespace

QStringList Experiment::featureNames() const {
    QStringList names;
    for (const ColumnPtr& column : table->columns)
        if (std::ranges::binary_search(features, column->name, {}, &Column::name))
            names << column->name;
    return names;
}

Settings Experiment::settled() const {
    Settings all = settings;
    all.target = target->column->name;
    all.task = target->task;
    all.positive = target->isRegression() ? QString() : target->classes[positive];
    all.features = featureNames();
    all.ignored.clear();
    if (weightColumn())
        all.weights.column = weightColumn()->name;
    if (const ColumnPtr amount = amountColumn(*table, settings))
        all.amount = amount->name;
    all.holdout.fraction = holdout ? settings.holdout.fraction.value_or(usualHoldout) : 0;
    all.tree.minLeaf = growing.minLeaf;
    all.tree.prune = prune;
    if (settings.tree.method == TreeMethod::Cart)
        all.tree.maxLeaves = settings.tree.maxLeaves.value_or(usualMostLeaves);
    return all;
}

void Experiment::readyForLearners(int minLeaf, Progress& progress) {
    growing.criterion = target->isRegression() ? Criterion::SquaredError : settings.tree.criterion;
    growing.multiway = settings.tree.multiway && settings.tree.method == TreeMethod::Cart;
    growing.monotone = monotoneOf(*this);
    growing.maxDepth = settings.tree.depthLimit();
    growing.alpha = settings.tree.method == TreeMethod::Chaid ? settings.tree.alpha : 0;
    growing.minLeaf = minLeaf;
    if (std::ranges::any_of(settings.models, [](const QString& key) { return learnerOf(key).usesBins; }))
        binned = std::make_shared<BinnedData>(features, target, progress);
}

ExperimentPtr prepare(const TablePtr& table, const Settings& settings, Progress& progress, const TablePtr& holdoutTable,
                      const Experiment* earlier) {
    if (settings.models.empty() && settings.scores.empty())
        throw Error(tr("No model is chosen. Tick a model, or a score column to chart."));
    progress.begin(tr("Preparing"), 1);
    auto experiment = std::make_shared<Experiment>();
    experiment->table = table;
    experiment->settings = settings;
    Weighed weighed = weighRows(*table, makeTarget(table->column(settings.target), settings.task), settings);
    experiment->target = weighed.target;
    experiment->positive = weighed.positive;
    const Target& target = *experiment->target;
    Rows rows = std::move(weighed.rows);
    Notes& notes = experiment->notes =
        settings.weights.countsCases() ? mistypedLabels(classesAmong(target, rows)) : mistypedLabels(target);
    Features required = scoreColumns(*table, settings, target, notes);

    const std::int64_t known = std::ssize(rows);
    experiment->dropped = weighed.unknown + weighed.weightless;
    std::ranges::copy(weighed.notes, std::back_inserter(notes));
    if (weighed.unknown > 0)
        notes.push_back({plural("Dropped %n rows where the target %1 is missing.",
                                "Dropped %n row where the target %1 is missing.", weighed.unknown)
                             .arg(quoted(target.column->name))});
    std::ranges::copy(amountNotes(*table, settings, rows), std::back_inserter(notes));
    if (!settings.models.empty()) {
        experiment->features = chooseFeatures(*table, settings, target.column, notes);
        std::ranges::copy(leakageWarnings(experiment->features, target, distinctRows(rows), progress),
                          std::back_inserter(notes));
        noteScoresAmongFeatures(required, experiment->features, notes);
    }
    Features used = {target.column};
    for (const Features* more : {&experiment->features, &required})
        used.insert(used.end(), more->begin(), more->end());
    std::ranges::copy(missingCodeWarnings(used), std::back_inserter(notes));
    if (sharesSamples(earlier, *experiment)) {
        experiment->training = earlier->training;
        experiment->holdout = earlier->holdout;
    } else {
        divideRows(*experiment, std::move(rows), progress);
    }
    if (settings.models.empty())
        return experiment;
    if (!settings.holdout.file.isEmpty()) {
        if (!holdoutTable)
            throw std::logic_error("the holdout table was not read");
        required.insert(required.end(), experiment->features.begin(), experiment->features.end());
        experiment->holdout = sampleOf(Role::Holdout, *holdoutTable, *experiment, required);
        std::ranges::copy(experiment->holdout->notes, std::back_inserter(notes));
    }
    const bool isSmall = known < smallTable;
    experiment->prune = settings.tree.prune.value_or(settings.tree.method == TreeMethod::Guided ||
                                                     (settings.tree.method == TreeMethod::Cart && !isSmall));
    experiment->readyForLearners(minLeafFor(settings, *experiment->training, isSmall), progress);
    return experiment;
}

Experiment trainingOn(const Experiment& experiment, Rows rows) {
    const bool sharesTable = experiment.holdout && experiment.holdout->table == experiment.table;
    const bool isSmall =
        std::ssize(experiment.training->rows) + (sharesTable ? std::ssize(experiment.holdout->rows) : 0) < smallTable;
    Experiment other = experiment;
    other.training =
        std::make_shared<Sample>(Role::Training, other.table, other.target, std::move(rows), other.positive);
    other.holdout = nullptr;
    other.growing.minLeaf = minLeafFor(other.settings, *other.training, isSmall);
    return other;
}

void narrowToHoldout(Tree& tree, const Experiment& experiment) {
    if (!experiment.holdout)
        return;
    const Features columns = experiment.holdout->table->columnsLike(tree.features);
    const Rows& rows = experiment.holdout->rows;
    const Buffer<std::uint32_t> leaves = leavesOf(tree, columns, rows);
    for (std::size_t index = 0; index < rows.size(); ++index) {
        for (int id = tree.nodes[leaves[index]].parent; id >= 0; id = tree.nodes[id].parent) {
            Split& split = tree.nodes[id].split;
            if (!split.hasThreshold())
                continue;
            // Hardly any value lies in the gap, so one product spares nearly all of them a test that cannot be
            // foreseen.
            const double value = columns[split.feature]->numbers[rows[index]];
            if (split.branches > 2 ||
                static_cast<int>(value > split.below) * static_cast<int>(value < split.above) != 0)
                split.narrowTo(value);
        }
    }
}

} // namespace coppice
