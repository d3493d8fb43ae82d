#include "core/analysis/analyse.h"
#include "core/analysis/settings/renaming.h"
#include "core/formats/reading/holdout_table.h"
#include "core/formats/reading/refresh.h"
#include "core/recipe/preparation.h"
#include "ui/document/document.h"

#include <QSet>

namespace coppice {
namespace {

SetUp setUpFor(const TablePtr& table) {
    return {table, std::make_shared<std::vector<ColumnAdvice>>(adviseOnColumns(*table)), {}};
}

/// Ticks the columns that a change of recipe has added, or made fit to be features.
void tickNewFeatures(const SetUp& before, SetUp& after) {
    const QStringList listed = after.settings.features.value_or(QStringList());
    const QSet<QString> ticked(listed.begin(), listed.end());
    // A step adds a column at the end, removes one, or leaves all in their places.
    const auto isNew = [&](int index) {
        return index >= before.table->columnCount() || (after.table->columnCount() == before.table->columnCount() &&
                                                        (*before.advice)[index].exclusion != Exclusion::None);
    };
    QStringList features;
    for (int index = 0; index < after.table->columnCount(); ++index) {
        const QString& name = after.table->columns[index]->name;
        if (name != after.settings.target &&
            (ticked.contains(name) || (isNew(index) && (*after.advice)[index].exclusion == Exclusion::None)))
            features << name;
    }
    after.settings.features = features;
}

} // namespace

void Document::changeRecipe(const QString& name, const std::function<Recipe(const Table&)>& edit,
                            const std::function<void(Settings&)>& adjust, const std::function<void()>& then) {
    const auto done = [=, this](SetUp changed) {
        changed.settings = settings();
        if (adjust)
            adjust(changed.settings);
        const QString condition = changed.settings.holdout.condition;
        const QString weight = changed.settings.weights.column;
        if (changed.table != table()) {
            dropWhatIsGone(changed.settings, *changed.table);
            changed.settings = openingSettings(*changed.table, *changed.advice, changed.settings);
            tickNewFeatures(setUp(), changed);
        }
        if (changed.table != table() || changed.settings != settings())
            commitSetUp(name, changed, analysis());
        if (settings().holdout.condition != condition)
            Q_EMIT failed(tr("The holdout is a share of the rows again, because its condition %1 no longer fits the "
                             "table. Undo brings it back.")
                              .arg(quoted(condition)));
        if (settings().weights.column != weight)
            Q_EMIT failed(
                tr("The rows are no longer weighted, because %1 is gone. Undo brings it back.").arg(quoted(weight)));
        if (then)
            then();
    };
    request({name, Change::Prepared, [=, this] {
                 actions_.jobs().start(
                     [edit, now = setUp()](Progress& progress) {
                         const Recipe recipe = inWorkingOrder(edit(*now.table));
                         return recipe == recipeOf(*now.table)
                                    ? now
                                    : setUpFor(prepared(now.table, recipe, Fit::Columns, progress));
                     },
                     done);
             }});
}

void Document::refreshFrom(const QString& path, bool keepTree) {
    const auto start = [=, this] {
        const auto work = [=, now = setUp(), earlier = analysis()](Progress& progress) {
            SetUp changed = setUpFor(openSuccessor(path, now.table, now.settings, progress));
            changed.settings = now.settings;
            if (!earlier)
                return std::pair(changed, AnalysisPtr());
            const TablePtr holdout = openHoldout(*changed.table, now.settings, earlier.get(), progress);
            return std::pair(
                changed,
                analyse(
                    changed.table, now.settings, progress,
                    {.earlier = earlier, .regrowTree = !keepTree, .holdoutTable = holdout, .carriesTree = keepTree}));
        };
        actions_.jobs().start(work, [this](const std::pair<SetUp, AnalysisPtr>& result) {
            commitSetUp(tr("Refresh"), result.first, result.second);
            Q_EMIT announced(tr("The table is now %1.").arg(table()->fileName()));
        });
    };
    request({tr("Refresh"), Change::Prepared, start});
}

void Document::commitSetUp(const QString& name, const SetUp& changed, const AnalysisPtr& made) {
    if (history_.has(history_.index()))
        history_.keepSettings(settings());
    else
        history_.push({{}, Change::Trained, nullptr, nullptr, setUp()});
    history_.push({name, Change::Prepared, nullptr, made, changed});
    showSetUp(changed, made);
    followTimer_.start();
    Q_EMIT settingsChanged();
}

/// All changes at once, before any panel hears of one.
void Document::showSetUp(const SetUp& shown, const AnalysisPtr& made) {
    const bool newTable = std::exchange(project_.table, shown.table) != shown.table;
    const AnalysisPtr before = analysis(); // copied, since `made` may be this very pointer
    project_.analysis = made;
    columnAdvice_ = shown.advice;
    project_.settings = shown.settings;
    targetAdvice_ = {};
    adviseOnTarget();
    if (newTable)
        Q_EMIT tableChanged();
    if (before != made)
        Q_EMIT analysisChanged(before, Change::Trained);
    Q_EMIT targetAdviceChanged();
    Q_EMIT savedStateChanged();
}

} // namespace coppice
