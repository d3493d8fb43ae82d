#pragma once

#include "core/data/import_options.h"

#include <functional>

namespace coppice {

/// A flag that says how a table is read.
struct ReadingFlag {
    /// Without its dashes.
    QString name;
    /// What the help calls its word; empty if it takes none.
    QString placeholder;
    const char* help;
    /// Throws a usage error that says what to give.
    std::function<void(const QString&, ImportOptions&)> parse;
    /// The words that parse() would make the options from, one for each time that the flag is given.
    std::function<QStringList(const ImportOptions&)> words;
    bool repeatable = false;
    /// It sets column types, which a holdout takes from the training table.
    bool setsTypes = false;
};

const std::vector<ReadingFlag>& readingFlags();

} // namespace coppice
