#pragma once

#include "core/analysis/settings/set_up.h"

namespace coppice {

/// A built-in table, with the settings that show it best.
struct SampleTable {
    const char* id;
    QString title;
    QString description;
    QString path;
    SetUp setUp;
};

std::vector<SampleTable> sampleTables();

} // namespace coppice
