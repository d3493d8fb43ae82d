#include "core/analysis/study/experiment.h"

#include "core/analysis/assessment/amounts.h"
#include "core/analysis/learners/learner.h"
#include "core/analysis/monitoring/new_table.h"
#include "core/analysis/monitoring/training_overlap.h"
#include "core/analysis/settings/setting_table.h"
#include "core/analysis/study/sampling.h"
#include "core/analysis/study/study_corrections.h"
#include "core/analysis/study/targets.h"
#include "core/analysis/study/weighting.h"
#include "core/corrections/values/date_numbers.h"
#include "core/data/limits.h"
#include "core/data/reshaping.h"
#include "core/recipe/preparation.h"
#include "core/tree/guided/guided.h"
#include "core/tree/narrowing.h"
#include "core/tree/router.h"

#include <algorithm>
#include <set>

namespace coppice {
namespace {

void divideRows(Experiment& experiment, Rows rows, Progress& progress) {
    const Settings& settings = experiment.settings;
    const auto sample = [&](Role role, Rows members) {
        return members.empty() ? nullptr
                               : std::make_shared<Sample>(role, experiment.table, experiment.target, std::move(members),
                                                          experiment.positive);
    };
    if (!settings.dividesRows) {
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
    const ColumnPtr by = settings.holdout.by.isEmpty() ? nullptr : experiment.table->column(settings.holdout.by);
    RowSplit split = count == 0 ? RowSplit{std::move(rows), {}}
                     : by && holdsDates(*by)
                         ? drawLatest(*by, rows, count)
                         : drawRows(*experiment.target, rows, count, settings.holdout.sampling, settings.seed);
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

/// Throws if most rows of the holdout's table are training rows.
Notes overlapNotes(Experiment study, const Features& used, const Table& holdout) {
    study.features = used;
    const TrainingOverlap overlap = trainingOverlap(study, holdout);
    if (overlap.holdsTrainingRows())
        throw Error(tr("%1 cannot be the holdout, since the models would learn from its rows. Choose a table of other "
                       "rows, or hold out a share of this one.")
                        .arg(holdout.fileName()));
    return overlap.learned > 0 ? Notes{{overlap.note(holdout.fileName())}} : Notes();
}

bool sharesSamples(const Experiment& earlier, const Experiment& now) {
    return earlier.positive == now.positive && now.settings.holdout.file.isEmpty() &&
           sameRows(earlier.settings, now.settings);
}

/// What the experiments of one study have in common, but for the samples. `rows` gets those that count.
Experiment studyOf(const TablePtr& table, const Settings& settings, Rows& rows) {
    Experiment study;
    study.table = table;
    study.settings = settings;
    Weighed weighed = weighRows(*table, correctedTarget(*table, settings, study.corrections), settings);
    study.target = weighed.target;
    study.positive = weighed.positive;
    const Target& target = *study.target;
    rows = std::move(weighed.rows);
    Notes& notes = study.notes =
        settings.weights.countsCases() ? mistypedLabels(classesAmong(target, rows)) : mistypedLabels(target);
    study.dropped = weighed.unknown + weighed.weightless;
    std::ranges::copy(weighed.notes, std::back_inserter(notes));
    if (weighed.unknown > 0)
        notes.push_back({plural("Dropped %n rows where the target %1 is missing.",
                                "Dropped %n row where the target %1 is missing.", weighed.unknown)
                             .arg(quoted(target.column->name))});
    std::ranges::copy(amountNotes(*table, settings, rows), std::back_inserter(notes));
    return study;
}

/// The study with one model's settings and features. Those of a sibling serve if they were chosen alike.
Experiment withFeatures(const Experiment& study, const Settings& settings,
                        std::span<const std::shared_ptr<Experiment>> siblings, Progress& progress) {
    const Learner& learner = learnerOf(settings.kind);
    const auto twin = std::ranges::find_if(siblings, [&](const std::shared_ptr<Experiment>& each) {
        return learner.learns() && each->learns() && sameInputs(each->settings, settings) &&
               growsClassicCart(each->settings) == growsClassicCart(settings) &&
               each->settings.confirmed == settings.confirmed;
    });
    Experiment experiment = twin == siblings.end() ? study : **twin;
    experiment.settings = settings;
    Notes& notes = experiment.notes;
    if (!learner.learns()) {
        experiment.features = learner.givenColumns(experiment, notes);
    } else if (twin == siblings.end()) {
        experiment.features = chooseFeatures(experiment, progress);
    }
    return experiment;
}

} // namespace

QStringList Experiment::featureNames() const {
    QStringList names;
    for (const ColumnPtr& column : table->columns)
        if (std::ranges::binary_search(features, column->name, {}, &Column::name))
            names << column->name;
    return names;
}

bool Experiment::learns() const {
    return learnerOf(settings.kind).learns();
}

Settings Experiment::settled() const {
    Settings all = settings;
    all.target = target->column->name;
    all.task = target->task;
    all.positive = target->isRegression() ? QString() : target->classes[positive];
    all.features = featureNames();
    all.ignored.clear();
    all.kept.clear();
    if (weightColumn())
        all.weights.column = weightColumn()->name;
    if (const ColumnPtr amount = amountColumn(*table, settings))
        all.amount = amount->name;
    all.holdout.fraction = holdout ? settings.holdout.fraction.value_or(usualHoldout) : 0;
    all.tree.minLeaf = growing.minLeaf;
    all.tree.prune = prune;
    if (settings.tree.method == TreeMethod::Cart && prune)
        all.tree.maxLeaves = settings.tree.maxLeaves.value_or(usualMostLeaves);
    return all;
}

void Experiment::readyForLearner(int minLeaf, std::span<const ExperimentPtr> siblings, Progress& progress) {
    growing.criterion = target->isRegression() ? Criterion::SquaredError : settings.tree.criterion;
    growing.multiway = settings.tree.multiway && settings.tree.method == TreeMethod::Cart;
    growing.monotone = monotoneOf(*this);
    growing.maxDepth = settings.tree.depthLimit();
    growing.alpha = settings.tree.method == TreeMethod::Chaid ? settings.tree.alpha : 0;
    growing.minLeaf = minLeaf;
    if (!learnerOf(settings.kind).usesBins)
        return;
    const auto twin = std::ranges::find_if(
        siblings, [&](const ExperimentPtr& each) { return each->binned && each->features == features; });
    binned = twin == siblings.end() ? std::make_shared<BinnedData>(features, target, progress) : (*twin)->binned;
}

std::vector<ExperimentPtr> prepareModels(const TablePtr& table, const SetUp& setUp, Progress& progress,
                                         const TablePtr& holdoutTable, std::vector<ExperimentPtr> earlier) {
    progress.begin(tr("Preparing"), 1);
    Rows rows;
    Experiment study = studyOf(table, setUp.settingsOf(0), rows);
    const bool isSmall = std::ssize(rows) < smallTable;
    if (!earlier.empty() && !sharesSamples(*earlier.front(), study))
        earlier.clear();
    if (earlier.empty()) {
        divideRows(study, std::move(rows), progress);
    } else {
        study.training = earlier.front()->training;
        study.holdout = earlier.front()->holdout;
    }

    std::vector<ExperimentPtr> all;
    std::vector<std::shared_ptr<Experiment>> fresh;
    Features used;
    for (int index = 0; index < std::ssize(setUp.models); ++index) {
        const Settings settings = setUp.settingsOf(index);
        if (const auto same = std::ranges::find(earlier, settings, &Experiment::settings); same != earlier.end()) {
            all.push_back(*same);
            continue;
        }
        fresh.push_back(std::make_shared<Experiment>(withFeatures(study, settings, fresh, progress)));
        all.push_back(fresh.back());
        const std::set<ColumnPtr> known(used.begin(), used.end());
        std::ranges::copy_if(all.back()->features, std::back_inserter(used),
                             [&](const ColumnPtr& column) { return !known.contains(column); });
    }
    Notes shared;
    if (study.settings.dividesRows && !study.settings.holdout.file.isEmpty()) {
        if (!holdoutTable)
            throw std::logic_error("the holdout table was not read");
        study.holdout = sampleOf(Role::Holdout, *holdoutTable, study, used);
        std::ranges::copy(study.holdout->notes, std::back_inserter(shared));
        std::ranges::copy(overlapNotes(study, used, *holdoutTable), std::back_inserter(shared));
    }

    for (const std::shared_ptr<Experiment>& experiment : fresh) {
        const Settings& settings = experiment->settings;
        experiment->holdout = study.holdout;
        std::ranges::copy(shared, std::back_inserter(experiment->notes));
        if (!experiment->learns())
            continue;
        experiment->prune = settings.tree.prune.value_or(settings.tree.method == TreeMethod::Guided ||
                                                         (settings.tree.method == TreeMethod::Cart && !isSmall));
        experiment->readyForLearner(minLeafFor(settings, *study.training, isSmall), earlier, progress);
        earlier.push_back(experiment);
    }
    return all;
}

Experiment previewOf(const TablePtr& table, const Settings& settings, Progress& progress) {
    Rows rows;
    Experiment study = studyOf(table, settings, rows);
    divideRows(study, std::move(rows), progress);
    if (study.training)
        study.features = chooseFeatures(study, progress);
    return study;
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
    narrowToRows(tree, experiment.holdout->table->columnsLike(tree.features), experiment.holdout->rows);
}

} // namespace coppice
