#include "core/analysis/editing/carried_tree.h"

#include "core/analysis/analyse.h"
#include "core/recipe/preparation.h"
#include "core/tree/chaid/chaid.h"
#include "core/tree/missing_shares.h"
#include "core/tree/node_figures.h"

#include <cstring>

namespace coppice {
namespace {

bool holdsSameValues(const Column& one, const Column& other) {
    const std::span numbers = std::as_bytes(std::span(one.numbers)); // by their bytes, since NaN equals nothing
    return &one == &other ||
           (one.type == other.type && one.size() == other.size() && one.codes == other.codes &&
            one.categories == other.categories &&
            (numbers.empty() ||
             std::memcmp(numbers.data(), std::as_bytes(std::span(other.numbers)).data(), numbers.size()) == 0));
}

/// The position of the same column, which may have been renamed; -1 if it is gone or changed.
int placeOfSame(const Column& known, const Features& columns) {
    auto found = std::ranges::find(columns, known.name, &Column::name);
    if (found == columns.end())
        found = std::ranges::find_if(columns, [&](const ColumnPtr& each) { return holdsSameValues(*each, known); });
    return found != columns.end() && holdsSameValues(**found, known) ? static_cast<int>(found - columns.begin()) : -1;
}

Features tickedColumns(const Table& table, const Settings& settings) {
    Features ticked = table.columns;
    std::erase_if(ticked, [&](const ColumnPtr& column) {
        return (settings.features && !settings.features->contains(column->name)) ||
               settings.ignored.contains(column->name);
    });
    return ticked;
}

/// Without a pass over the rows, and with all that the slider hides. Null unless every figure of the tree stays.
ModelPtr onSameRows(const ModelResult& earlier, const Experiment& now) {
    const Experiment& before = *earlier.experiment;
    const TreeModel& model = *earlier.asTree();
    if (sourceOf(before.table) != sourceOf(now.table) || before.training->rows != now.training->rows ||
        !holdsSameValues(*before.target->column, *now.target->column) ||
        before.target->weights != now.target->weights || model.tree()->criterion != now.growing.criterion)
        return nullptr;
    PruningState sizes = model.sizes();
    const std::vector<bool> used = sizes.featuresInUse();
    std::vector<int> places;
    for (const ColumnPtr& feature : model.features()) {
        places.push_back(placeOfSame(*feature, now.features));
        if (places.back() < 0 && used[places.size() - 1])
            return nullptr;
    }
    auto tree = std::make_shared<Tree>(sizes.translate(*model.tree(), now.features, places));
    narrowToHoldout(*tree, now);
    if (tree->edits.empty() || tree->edits.back().kind != HandEdit::Kind::Keeping)
        tree->edits.push_back(
            {.kind = HandEdit::Kind::Keeping, .leavesBefore = tree->leafCount(), .leavesAfter = tree->leafCount()});
    return std::make_shared<TreeModel>(tree, sizes.path, sizes.step, sizes);
}

/// The split in the experiment's features and category codes.
Split translated(Split split, const Column& known, const Features& features) {
    const auto found = std::ranges::lower_bound(features, known.name, {}, &Column::name);
    if (found == features.end() || (*found)->name != known.name || (*found)->type != known.type ||
        (known.type == ColumnType::Ordered && (*found)->categories != known.categories))
        throw Error(
            tr("The tree cannot be kept, because it splits on %1, which is no longer the same feature. Undo that "
               "change, or train again.")
                .arg(quoted(known.name)));
    split.feature = static_cast<int>(found - features.begin());
    for (CategoryRoute& route : split.categories)
        route.code = (*found)->codeOf(known.categories[route.code]);
    std::erase_if(split.categories, [](const CategoryRoute& route) { return route.code < 0; });
    return split;
}

/// The rows of each branch. The split records where the values that it never saw have gone, since its largest branch
/// may now be another.
std::vector<Rows> dealAsBefore(Split& split, const Column& column, const Rows& rows) {
    std::vector<Rows> branches(split.branches);
    std::vector<CategoryRoute> added;
    if (!column.isCategory())
        split.widen();
    for (const Row row : rows) {
        branches[split.branchOf(column, row)].push_back(row);
        if (column.isMissing(row))
            split.missingBranch = split.branchOfMissing();
        else if (!column.isCategory())
            split.narrowTo(column.numbers[row]);
        else if (split.knownBranchOf(column, row) == noBranch)
            added.push_back({column.codes[row], split.largestBranch});
    }
    std::ranges::copy(added, std::back_inserter(split.categories));
    std::ranges::sort(split.categories);
    split.categories.erase(std::unique(split.categories.begin(), split.categories.end()), split.categories.end());
    return branches;
}

/// `places` has each branch's new number, or noBranch.
void renumber(Split& split, const std::vector<int>& places, int branches) {
    std::vector<Limit> cuts;
    for (int branch = 1; branch < split.branches && !std::isnan(split.threshold); ++branch)
        if (places[branch] > 0) // the values of a band that is dropped join the one before it
            cuts.push_back(split.cut(branch - 1));
    if (!cuts.empty())
        split.setCuts(cuts);
    split.branches = branches;
    split.missingBranch = split.missingBranch == noBranch ? noBranch : places[split.missingBranch];
    for (CategoryRoute& route : split.categories)
        route.branch = places[route.branch];
    std::erase_if(split.categories, [](const CategoryRoute& route) { return route.branch == noBranch; });
}

} // namespace

Tree recounted(const Tree& old, const Experiment& experiment, Progress& progress) {
    const Criterion criterion = experiment.growing.criterion;
    TreeBuilder builder(experiment.features, criterion, experiment.target->classCount(), old.smoothing,
                        old.boundsScores && experiment.target->isRegression());
    std::vector<std::pair<int, Rows>> waiting = {{0, experiment.training->rows}};
    while (!waiting.empty()) {
        progress.check();
        const auto [id, rows] = std::move(waiting.back());
        waiting.pop_back();
        Node node = old.nodes[id];
        node.number = old.number(id);
        if (!node.isLeaf()) {
            node.split = translated(node.split, old.featureOf(id), experiment.features);
            std::vector<Rows> branches = dealAsBefore(node.split, *experiment.features[node.split.feature], rows);
            std::vector<int> places;
            places.reserve(branches.size());
            int reached = 0;
            for (const Rows& branch : branches)
                places.push_back(branch.empty() ? noBranch : reached++);
            const std::vector<int> children = old.children(id);
            for (int branch = node.split.branches - 1; branch >= 0; --branch)
                if (!branches[branch].empty())
                    waiting.emplace_back(children[branch], std::move(branches[branch]));
            if (reached == 1) // that child takes the node's place
                continue;
            renumber(node.split, places, reached);
        }
        const ClassSums sums = measureNode(node, rows, *experiment.target, criterion);
        builder.add(std::move(node), sums.counts, sums.weights);
    }
    Tree tree = builder.finish();
    tree.alpha = old.alpha;
    if (const Rows& rows = experiment.training->rows; tree.isChaid())
        Chaid(tree.features, *experiment.target, rows, progress).retest(tree, rows, progress);
    tree.edits = old.edits;
    tree.nextNumber = std::max(old.nextNumber, old.size());
    return tree;
}

bool holdsHandwork(const ModelResult& result) {
    return result.asTree() && (result.asTree()->hasHandwork() || !result.keptFrom.isEmpty());
}

bool sparesHandwork(const ModelResult& earlier, const Table& table, const Settings& settings) {
    if (!holdsHandwork(earlier))
        return false;
    const Experiment& before = *earlier.experiment;
    Settings others = settings;
    others.features = before.settings.features;
    others.ignored = before.settings.ignored;
    others.kept = before.settings.kept;
    others.monotone = before.settings.monotone;
    if (!keepsModel(earlier, others))
        return false;
    for (const ColumnPtr& column : {before.target->column, before.weightColumn()})
        if (column && placeOfSame(*column, table.columns) < 0)
            return false;
    const Features ticked = tickedColumns(table, settings);
    const std::vector<bool> used = earlier.asTree()->sizes().featuresInUse();
    for (std::size_t feature = 0; feature < used.size(); ++feature) {
        if (!used[feature])
            continue;
        const Column& known = *earlier.model->features()[feature];
        const int place = placeOfSame(known, ticked);
        if (place < 0 || settings.monotone.value(ticked[place]->name) != before.settings.monotone.value(known.name))
            return false;
    }
    return true;
}

bool canCarryTree(const ModelResult& earlier, const Table& table, const Settings& settings) {
    const Settings& before = earlier.experiment->settings;
    if (!earlier.asTree() || settings.kind != before.kind || settings.target != before.target ||
        settings.task != before.task)
        return false;
    const Features ticked = tickedColumns(table, settings);
    return std::ranges::all_of(earlier.model->requiredFeatures(), [&](const ColumnPtr& known) {
        const auto found = std::ranges::find(ticked, known->name, &Column::name);
        return placeOfSame(*known, ticked) >= 0 || (found != ticked.end() && (*found)->type == known->type);
    });
}

ModelResult carriedTree(const ModelResult& earlier, const ExperimentPtr& prepared, Notes& notes, Progress& progress) {
    const Experiment& experiment = *prepared;
    const Target& before = *earlier.experiment->target;
    if (before.column->name != experiment.target->column->name || before.task != experiment.target->task)
        throw Error(tr("The tree cannot be kept, because it predicts another target. Train again."));
    if (const ModelPtr same = onSameRows(earlier, experiment))
        return {.name = earlier.name,
                .learner = earlier.learner,
                .model = same,
                .experiment = prepared,
                .keptFrom = earlier.keptFrom};
    progress.begin(tr("Counting the tree's rows"), 1);
    auto tree = std::make_shared<Tree>(recounted(*earlier.tree(), experiment, progress));
    narrowToHoldout(*tree, experiment);
    measureMissing(*tree, experiment.training->rows);
    if (const int lost = earlier.tree()->leafCount() - tree->leafCount(); lost > 0)
        notes.push_back({plural("%n leaves of the kept tree were dropped, because no training row of %1 reaches them.",
                                "%n leaf of the kept tree was dropped, because no training row of %1 reaches it.", lost)
                             .arg(experiment.table->fileName())});
    return {.name = earlier.name,
            .learner = earlier.learner,
            .model = std::make_shared<TreeModel>(tree, std::make_shared<PruningPath>(tree), 0),
            .experiment = prepared,
            .keptFrom = earlier.keptFrom.isEmpty() ? earlier.experiment->table->fileName() : earlier.keptFrom};
}

} // namespace coppice
