#pragma once

#include "core/analysis/analysis.h"
#include "core/codec/table_codec.h"

namespace coppice::codec {

/// The parts of a project file. Reading checks every index and size, so that nothing read can make the program
/// misbehave.

QCborMap write(const Settings& settings);
Settings readSettings(const Field& field, const Table& table);

QCborMap write(const SetUp& setUp);
SetUp readSetUp(const Field& field, const Table& table);
/// Of formats 1 and 2, in which one set of settings listed the models and served them all.
SetUp readSharedSettings(const Field& field, const Table& table);

QCborMap write(const Analysis& analysis, Encoder& encoder);
AnalysisPtr readAnalysis(const Field& field, const TablePtr& table, Progress& progress);

} // namespace coppice::codec
