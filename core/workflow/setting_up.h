#pragma once

#include "core/formats/project/project.h"
#include "core/recipe/preparation.h"
#include "core/workflow/advice.h"

/// Keeps a set-up in step with its table.
namespace coppice {

/// A table with what the set-up shows of its columns.
struct AdvisedTable {
    /// It reads every column.
    explicit AdvisedTable(TablePtr read = {});

    TablePtr table;
    std::shared_ptr<const std::vector<ColumnAdvice>> advice;
};

/// A project that was just read, with whatever of its set-up still fits its table.
Project readyToEdit(Project project);

/// For a table that was just read: weighted as its file declares, unless the set-up has a weight or another use for it.
SetUp withDeclaredWeight(SetUp setUp, const Table& table);

/// With these settings for the study and the current model. A new target leaves the features of every model, and the
/// former one joins them.
SetUp withSettings(SetUp setUp, const Settings& settings, const AdvisedTable& table);

/// The table under another recipe, whose steps may be in any order; the same table if the recipe is the same.
AdvisedTable withRecipe(const AdvisedTable& table, const Recipe& steps, Progress& progress);

/// After a change of recipe: without what is gone, and with the new columns among every model's features.
SetUp followingRecipe(SetUp setUp, const AdvisedTable& before, const AdvisedTable& after);

/// For reading the table again with other options. A column that was no feature only because it was misread becomes
/// one.
SetUp followingOptions(SetUp setUp, const ImportOptions& change, const AdvisedTable& table);

/// The target is plain to see, and the table is large enough to judge a tree on but takes only a moment.
bool invitesTraining(const Table& table, const Settings& settings);

} // namespace coppice
