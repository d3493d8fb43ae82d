#pragma once

#include "core/analysis/settings/settings.h"

namespace coppice {

/// A built-in table, with the settings that show it best.
struct SampleTable {
    const char* id;
    QString title;
    QString description;
    QString path;
    Settings settings;
};

std::vector<SampleTable> sampleTables();

} // namespace coppice
