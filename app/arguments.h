#pragma once

#include "core/analysis/settings.h"
#include "core/formats/sql.h"
#include "ui/drawing/image_export.h"

#include <variant>

namespace coppice {

enum class Command : std::uint8_t { Window, Inspect, Train, Cap, Evaluate, Predict, Export };

/// The command line, parsed. Lists of columns are not yet split, since only the table can tell a name with a comma.
struct Arguments {
    Command command = Command::Window;
    QString table;
    QString project;
    bool json = false;
    int threads = 0;
    ImportOptions import;
    Settings settings;
    bool ascending = false;

    QString save;
    QString treeImage;
    QString capImage;
    QString output;
    /// What `export` exports.
    QString subject;
    QString model;
    QString sqlTable = QStringLiteral("data");
    SqlDialect dialect = SqlDialect::Ansi;

    ImageSize imageSize;
    std::optional<QString> title;
    bool noFooter = false;
    int depth = 0;
    int node = 0;
    bool counts = false;
    bool band = false;
};

/// The arguments, or the exit status once help, the version or a usage error has been printed.
std::variant<Arguments, int> parseArguments(int count, char** words);

} // namespace coppice
