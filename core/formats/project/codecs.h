#pragma once

#include "core/analysis/analysis.h"
#include "core/formats/project/field.h"

/// The parts of a project file. Reading checks every index and size, so that nothing read can make the program
/// misbehave.
namespace coppice::codec {

QCborMap write(const Table& table, Progress& progress);
/// With `like`, the table is coded as that one is, and may hold unseen categories in all columns but `target`.
TablePtr readTable(const Field& field, Progress& progress, const Table* like = nullptr, const QString& target = {});
/// The columns that `field` names.
Features readFeatures(const Field& field, const Table& table);
QCborArray writeFeatures(const Features& features);
/// Rows whose target is known.
Rows readRows(const Field& field, const Target& target);

QCborMap write(const Settings& settings);
Settings readSettings(const Field& field);

QCborMap write(const TreeModel& model);
ModelPtr readTreeModel(const Field& field, const Experiment& experiment);

QCborMap write(const Model& model, Progress& progress);
ModelPtr readModel(const Field& field, const Experiment& experiment, Progress& progress);

QCborMap write(const Analysis& analysis, Progress& progress);
AnalysisPtr readAnalysis(const Field& field, const TablePtr& table, Progress& progress);

} // namespace coppice::codec
