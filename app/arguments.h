#pragma once

#include "app/decide_flags.h"
#include "app/report_flags.h"
#include "core/analysis/settings/setting_table.h"
#include "core/analysis/settings/settings.h"
#include "core/formats/scoring/score_file.h"
#include "core/recipe/recipe.h"
#include "ui/output/exports.h"

#include <variant>

namespace coppice {

/// The command line, parsed. Lists of columns are not yet split, since only the table can tell a name with a comma.
struct Arguments {
    /// Null opens the window.
    void (*command)(const Arguments&, Progress&) = nullptr;
    QString table;
    QString project;
    bool json = false;
    int threads = 0;
    ImportOptions import;
    bool asIs = false;
    bool noWeight = false;
    bool inPlace = false;
    Recipe recipe;
    Settings settings;
    /// The flags that set them, each with its word.
    std::vector<std::pair<const Setting*, QString>> givenSettings;
    /// The models to make: kinds that learn, existing scores, and typed rules.
    QStringList kinds;
    std::vector<ScoreChoice> scores;
    QStringList rules;
    /// Of the one model to make.
    QString name;
    /// Every --positive. The settings hold only the last.
    QStringList positives;
    bool ascending = false;
    QString grade;
    QString by;
    std::optional<Period> period;
    /// Each is THEIRS=OURS.
    QStringList renames;

    QString save;
    QString treeImage;
    QString capImage;
    QString output;
    QString model;
    ScoringChoices scoring;
    DecideFlags deciding;
    /// All but the analysis and what follows from it. Only `export` gives it a subject.
    ExportRequest exporting;
    ReportFlags report;
    std::optional<TreeLayout> layout;
    QString styleFile;
    QString slideTemplate;
    QString logo;
    std::optional<Palette> palette;
    /// Each is NAME=TEXT.
    QStringList labels;
    bool noFooter = false;
    bool band = false;

    /// `train` or `cap` adds its models to the project that TABLE names, and does not start anew on its table.
    bool addsToProject() const;
    /// The files to write, in no order.
    QStringList outputs() const;
    /// The table, and those that are added to it.
    QStringList tables() const;
};

/// The arguments, or the exit status once help, the version or a usage error has been printed.
std::variant<Arguments, int> parseArguments(int count, char** words);

} // namespace coppice
