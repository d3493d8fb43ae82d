#pragma once

#include "core/analysis/analysis.h"

namespace coppice {

/// What an analysis may take over from an earlier one.
struct Inheritance {
    /// Each of its models is kept, by its name, where the settings that made it are unchanged. Its new data is kept
    /// where the target is.
    AnalysisPtr earlier;
    /// The names of models that are trained anew even so.
    QStringList retrained = {};
    /// The study's holdout file, read like the table. It must be given if the study names one.
    TablePtr holdoutTable = {};
    /// The names of trees that keep their splits whatever has changed. Others do only where that sparesHandwork().
    QStringList carried = {};
};

/// Turns a table and a set-up into trained and judged models.
AnalysisPtr analyse(const TablePtr& table, const SetUp& setUp, Progress& progress, const Inheritance& inheritance = {});

/// Whether analysing the same table with `settings` is sure to keep the earlier model as it is, with any edits.
bool keepsModel(const ModelResult& earlier, const Settings& settings);

} // namespace coppice
