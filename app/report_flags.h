#pragma once

#include "core/formats/project/report_choices.h"

#include <optional>

namespace CLI {
class App;
}

namespace coppice {

/// What the command line changes of a project's choices for its report.
struct ReportFlags {
    std::optional<QString> author;
    std::optional<QString> comments;
    /// Keys of sections: the only ones to write, if there are any, and those to leave out.
    QStringList only;
    QStringList without;

    void declareOn(CLI::App& command);
    ReportChoices appliedTo(ReportChoices saved) const;
};

} // namespace coppice
