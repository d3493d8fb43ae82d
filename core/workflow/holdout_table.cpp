#include "core/workflow/holdout_table.h"

#include "core/corrections/corrected_table.h"
#include "core/recipe/preparation.h"
#include "core/sources/open_table.h"

#include <QFileInfo>

namespace coppice {
namespace {

/// A relative path, which format 1 could store, may mean another file in this folder than it did.
bool isLost(const QString& path) {
    return QFileInfo(path).isRelative() || !QFileInfo::exists(path);
}

bool holdsCopy(const Experiment& earlier, const Table& table, const Settings& settings) {
    return recipeOf(*earlier.table) == recipeOf(table) && earlier.training && earlier.holdout &&
           earlier.settings.holdout.file == settings.holdout.file &&
           earlier.settings.holdout.options == settings.holdout.options && earlier.settings.target == settings.target;
}

} // namespace

TablePtr openHoldout(const Table& table, const Settings& settings, const Analysis* earlier, Progress& progress) {
    const HoldoutSettings& holdout = settings.holdout;
    if (holdout.file.isEmpty() || !settings.dividesRows)
        return nullptr;
    if (!earlier || !isLost(holdout.file) || !holdsCopy(*earlier->experiment, table, settings))
        return correctedLike(openTable(holdout.file, holdout.options, progress, {.like = &table}), table);
    auto copy = std::make_shared<Table>(*earlier->experiment->holdout->table);
    copy->notes << tr("The file was not found, so the copy in the project is the holdout.");
    copy->notes.removeDuplicates();
    return copy;
}

} // namespace coppice
