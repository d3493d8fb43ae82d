#pragma once

#include "core/base/progress.h"
#include "core/codec/field.h"
#include "core/data/table.h"

namespace coppice::codec {

QCborArray writeRecipeOf(const Table& table);
/// The table under the stored recipe, which is `table` itself if it already is.
TablePtr readPrepared(const Field& field, const TablePtr& table, Progress& progress);

} // namespace coppice::codec
